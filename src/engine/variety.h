/* Estimates, from a sample, how many of some things are distinct. */
#ifndef LIF_ENGINE_VARIETY_H
#define LIF_ENGINE_VARIETY_H

#include "base/number.h"

enum {
    LIF_USUAL_SAMPLE = 2048,
    LIF_SAMPLED_HASHES = 16 * LIF_USUAL_SAMPLE
};

/* Zeroed, it has seen nothing. */
typedef struct {
    size_t count, distinct;
    uint64_t seen[LIF_SAMPLED_HASHES / 64];
} lif_variety;

static inline void lif_add_to_variety(lif_variety *variety, uint64_t hash)
{
    hash %= LIF_SAMPLED_HASHES;
    variety->count++;
    variety->distinct += !(variety->seen[hash / 64] >> hash % 64 & 1);
    variety->seen[hash / 64] |= (uint64_t)1 << hash % 64;
}

#endif
