#include "support.h"

uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = (*seed ^ *seed >> 32) * 0xD6E8FEB86659FD93U;
    return (bits ^ bits >> 32) % limit;
}
