/* What the fuzzers share. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads all but the last byte, which picks the options: mostly none, so that detection decides. */
lif_pattern *read_fuzzed(const uint8_t *data, size_t size);

#endif
