# Builds web/build/readers.wasm. Run from the repository's root: make -f web/explorer/files/read/Makefile
CLANG ?= clang
SOURCES := $(wildcard cli/read/*.c) web/explorer/files/read/readers.c
EXPORTS := malloc tidy_grid read_file

# Clang passes the result through wasm-opt, which needs the list of features that --strip-all would remove.
web/build/readers.wasm: $(SOURCES) $(wildcard cli/read/*.h)
	@mkdir -p $(@D)
	@$(CLANG) --target=wasm32-wasi -mbulk-memory -mnontrapping-fptoint -std=c11 -D_DEFAULT_SOURCE -Os -ffp-contract=off \
		-Wall -Wextra -Iinclude -Icli -mexec-model=reactor \
		-Wl,--stack-first,-z,stack-size=262144,--max-memory=2147418112,--import-undefined,--strip-debug \
		$(EXPORTS:%=-Xlinker --export=%) $(SOURCES) -o $@
