# Builds web/build/cuesta.wasm. Run from the repository's root: make -f web/wasm/Makefile
#
# All code is compiled for size, but for the functions in fast.txt. `npm run tune` chooses those from a profile.
CLANG ?= clang
LAUNCHER ?= $(shell command -v ccache)
OUT ?= web/build
FAST ?= web/wasm/fast.txt
STRIP ?= --strip-all,--compress-relocations

SOURCES := $(wildcard src/*/*.c web/wasm/*.c)
FEATURES := bulk-memory nontrapping-fptoint sign-ext mutable-globals simd128
llvm = $(1:%=-mllvm %)

FLAGS := --target=wasm32-wasi $(FEATURES:%=-m%) -std=c11 -ffp-contract=off -fno-math-errno -fno-trapping-math \
	-DCUESTA_CONTRACTION_IS_OFF -DCUESTA_NO_THREADS -DNDEBUG -fvisibility=hidden -Iinclude -Isrc $(MORE_FLAGS)
# INLINE becomes a hint that only the fast functions take.
FLAGS += -Oz -fvectorize -fno-slp-vectorize -fno-unroll-loops -Dalways_inline=used \
	$(call llvm,-inline-threshold=-30 -inlinehint-threshold=99999)
# These passes copy code or add locals, and the browser's own compiler does their work again.
FLAGS += $(call llvm,-disable-lsr -disable-lftr -jump-threading-threshold=0 -unswitch-threshold=0 -enable-pre=false \
	-enable-load-pre=false -pre-RA-sched=source)

# Clang has no attribute that makes one function fast in a file compiled for size; LLVM has. Vectors need rotated
# loops, which only a whole file can have.
fast_functions = $(shell sed -n 's|^$(1): ||p' $(FAST))
WAIVED ?= minsize optsize
for_speed = $(foreach name,$(1),-force-attribute=$(name):noinline $(WAIVED:%=-force-remove-attribute=$(name):%))
tuning = $(call llvm,$(or $(call for_speed,$(call fast_functions,$(1))),-rotation-max-header-size=0))

# Memory stops short of 2 GiB, so that every address is a positive number in JavaScript.
LINK := --target=wasm32-wasi -mexec-model=reactor -Wl,--stack-first,-z,stack-size=917504,--max-memory=2147418112 \
	-Wl,$(STRIP),--export-dynamic,--export=malloc,--export=free
SHRINK := wasm-opt -ocimfs 100 --flatten --rereloop -Oz -Oz --low-memory-unused --zero-filled-memory \
	$(patsubst %,--enable-%,simd bulk-memory nontrapping-float-to-int sign-ext mutable-globals) \
	$(if $(findstring --strip-debug,$(STRIP)),--debuginfo)

$(OUT)/cuesta.wasm: $(OUT)/linked.wasm
	@$(SHRINK) $< -o $@

$(OUT)/linked.wasm: $(SOURCES:%.c=$(OUT)/%.o)
	@$(CLANG) $(LINK) $^ -o $@

$(OUT)/%.o: %.c web/wasm/Makefile $(FAST)
	@mkdir -p $(@D)
	@$(LAUNCHER) $(CLANG) $(FLAGS) $(call tuning,$<) -MMD -MP -c $< -o $@

# For `npm run tune`: a file's functions before any is inlined, and its code alone, to be weighed.
$(OUT)/%.ll: %.c
	@mkdir -p $(@D)
	@$(CLANG) $(FLAGS) -S -emit-llvm -Xclang -disable-llvm-passes $< -o $@

$(OUT)/%.alone.wasm: $(OUT)/%.o
	@$(CLANG) --target=wasm32-wasi -nostdlib -Wl,--no-entry,--no-gc-sections,--allow-undefined,$(STRIP) $< -o $@

-include $(wildcard $(OUT)/*/*/*.d)
