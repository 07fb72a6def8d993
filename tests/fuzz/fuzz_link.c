/* The byte link, which also holds each reader's fast scan against its replay. */
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lif_pattern *pattern = read_fuzzed(data, size);
    check_link(pattern, 12);
    lif_pattern_free(pattern);
    return 0;
}
