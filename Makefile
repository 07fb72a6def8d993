# A thin front on CMake. Each target first installs the Debian packages that it lacks.
#
#   make            build/lifscope, build/lifscope.html and liblifscope
#   make demo       the same, then shows an example
#   make test       every test. ONLY=REGEX picks some; AARCH64=ON adds the library's under qemu
#   make lint       every formatter and linter
#   make bench      the benchmark. ONLY="WORD ..." picks jobs; SEED=N changes the inputs
#   make package    a .deb in build/
#   make install    into PREFIX, below DESTDIR if that is set

PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
AARCH64 ?= OFF
SEED ?= 1
MAKEFLAGS += --no-print-directory

SETUP = scripts/setup.sh build
CONFIGURE = cmake -S . -B build -G Ninja --log-level=WARNING -DLIFSCOPE_COMMAND=ON \
            -DLIFSCOPE_WERROR=ON
BUILD = cmake --build build -j $(JOBS)

.PHONY: all demo test lint bench package install clean
.NOTPARALLEL:

all:
	@$(SETUP)
	@$(CONFIGURE) >/dev/null
	@$(BUILD) --target lifscope_product

demo: all
	@echo
	build/lifscope show examples/LONGLIFE.LIF
	@echo
	@echo "The page is $(CURDIR)/build/lifscope.html: open it in a browser."

test:
	@$(SETUP) check test package $(if $(filter ON,$(AARCH64)),aarch64)
	@$(CONFIGURE) -DLIFSCOPE_TESTS=ON -DLIFSCOPE_TEST_AARCH64=$(AARCH64) >/dev/null
	@$(BUILD)
	@ctest --test-dir build -j $(JOBS) --output-on-failure --no-tests=error -R '$(ONLY).*'

lint:
	@$(SETUP) check lint
	@$(CONFIGURE) -DLIFSCOPE_TESTS=ON >/dev/null
	@$(BUILD) --target lifscope_product
	@scripts/lint.sh build $(JOBS)

# Only the table goes to standard output.
bench:
	@$(SETUP) check >&2
	@$(CONFIGURE) >/dev/null
	@$(BUILD) --target lifscope_product lifscope_bench >&2
	@build/bench/lifscope-bench --seed=$(SEED) $(ONLY)

package:
	@$(SETUP) package
	@$(CONFIGURE) -DCMAKE_INSTALL_PREFIX=/usr >/dev/null
	@$(BUILD) --target lifscope_product
	@cd build && cpack

install:
	@$(SETUP)
	@$(CONFIGURE) -DCMAKE_INSTALL_PREFIX="$$(realpath -ms $(PREFIX))" >/dev/null
	@$(BUILD) --target lifscope_product
	@cmake --install build

clean:
	rm -rf build
