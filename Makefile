# A thin front on CMake.
JOBS ?= $(shell nproc)
MAKEFLAGS += --no-print-directory

.PHONY: all test configure clean

all: configure
	@cmake --build build -j$(JOBS)

configure:
	@cmake -S . -B build -G Ninja --log-level=WARNING -DLIFSCOPE_COMMAND=ON -DLIFSCOPE_TESTS=ON \
	    -DLIFSCOPE_WERROR=ON

test: all
	@ctest --test-dir build -j$(JOBS) --output-on-failure

clean:
	rm -rf build
