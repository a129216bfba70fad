# Builds the WebAssembly in web/build/. Run from the repository's root: make -f web/wasm/Makefile
#
# cuesta.wasm holds all but export formats and the import of heights. Those are extras.wasm, a shared library that is
# fetched when first needed and uses cuesta.wasm's memory and functions, so that no code is in both.
CLANG ?= clang
LAUNCHER ?= $(shell command -v ccache)
OUT := web/build

EXTRAS := $(wildcard src/engines/*.c src/gis/*.c src/tiled/*.c src/import/*.c) src/world/import.c \
	$(filter-out $(patsubst %,src/export/%.c,documents json own_peoples own_species place),$(wildcard src/export/*.c))
CORE := $(filter-out $(EXTRAS),$(wildcard src/*/*.c web/wasm/*.c))

# The files whose loops decide how long a world, a region or a map takes are compiled for speed, and the rest for size,
# without the inlining and vectors that the source asks for.
FAST := $(patsubst %,src/%.c,$(shell grep '^[a-z]' web/wasm/fast.txt))
FOR_SPEED := -O2 -msimd128 -fno-unroll-loops
FOR_SIZE := -Oz -Dalways_inline=

FEATURES := -mbulk-memory -mnontrapping-fptoint -msign-ext -mmutable-globals
FLAGS := $(FEATURES) -std=c11 -ffp-contract=off -fno-math-errno -fno-trapping-math -DCUESTA_CONTRACTION_IS_OFF \
	-DCUESTA_NO_THREADS -DNDEBUG -fvisibility=hidden -Iinclude -Isrc -MMD -MP
FLAGS += -mllvm -disable-lsr # strength reduction only adds locals here: up to 8% of a file
STRIP ?= --strip-all,--compress-relocations
SHRINK := wasm-opt -Oz $(if $(findstring --strip-debug,$(STRIP)),--debuginfo) $(patsubst %,--enable-%,simd bulk-memory nontrapping-float-to-int sign-ext mutable-globals)

# Memory stops short of 2 GiB, so that every address is a positive number in JavaScript.
LINK := -mexec-model=reactor -Wl,--stack-first,-z,stack-size=1048576,--max-memory=2147418112,$(STRIP) \
	-Wl,--export-dynamic,--export=malloc,--export=free,--export-table,--growable-table

# Clang 14 makes position-independent code only for Emscripten's target, whose ABI is WASI's.
WASI_HEADERS := $(shell $(CLANG) --target=wasm32-wasi -E -v -x c /dev/null 2>&1 | grep '^ .*/wasm32-wasi[a-z0-9]*$$')
SHARED := --target=wasm32-unknown-emscripten -fPIC -nostdlibinc $(WASI_HEADERS:%=-idirafter %)
LINKER := $(shell $(CLANG) --target=wasm32-wasi -print-prog-name=wasm-ld)
comma := ,

$(OUT)/cuesta.wasm: $(CORE:%.c=$(OUT)/%.o) $(OUT)/extras.wasm
	@needs=$$(node web/wasm/export-flags.js $(OUT)/extras.wasm) && \
		$(CLANG) --target=wasm32-wasi $(LINK) $$needs $(filter %.o,$^) -o $@.linked
	@$(SHRINK) --low-memory-unused --zero-filled-memory $@.linked -o $@

$(OUT)/extras.wasm: $(EXTRAS:%.c=$(OUT)/%.pic.o)
	@$(LINKER) --experimental-pic -shared -Bsymbolic --allow-undefined $(subst $(comma), ,$(STRIP)) $^ -o $@.linked
	@$(SHRINK) $@.linked -o $@

$(OUT)/%.o: %.c web/wasm/Makefile web/wasm/fast.txt
	@mkdir -p $(@D)
	@$(LAUNCHER) $(CLANG) --target=wasm32-wasi $(FLAGS) $(if $(filter $(FAST),$<),$(FOR_SPEED),$(FOR_SIZE)) -c $< -o $@

$(OUT)/%.pic.o: %.c web/wasm/Makefile
	@mkdir -p $(@D)
	@$(LAUNCHER) $(CLANG) $(SHARED) $(FLAGS) -Os -c $< -o $@

-include $(wildcard $(OUT)/*/*/*.d)
