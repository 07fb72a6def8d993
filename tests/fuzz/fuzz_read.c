/* Detection and every reader. */
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lif_pattern *pattern = read_fuzzed(data, size);
    check_facts(pattern);
    lif_pattern_free(pattern);
    return 0;
}
