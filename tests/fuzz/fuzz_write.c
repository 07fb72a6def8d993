/* Writing whatever was read, and reading that again. */
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lif_pattern *pattern = read_fuzzed(data, size);
    for (size_t i = 0; lif_format_at(i); i++)
        check_round_trip(pattern, lif_format_at(i), size % 2);
    lif_pattern_free(pattern);
    return 0;
}
