/* Integers wide enough for any population, and for coordinate sums that must not wrap. */
#ifndef LIF_BASE_NUMBER_H
#define LIF_BASE_NUMBER_H

#include "lifscope.h"

__extension__ typedef __int128 lif_i128;
__extension__ typedef unsigned __int128 lif_u128;

#define LIF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LIF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define LIF_LENGTH(array) (sizeof(array) / sizeof(array)[0])

static inline lif_count lif_to_count(lif_u128 value)
{
    return (lif_count){.low = (uint64_t)value, .high = (uint64_t)(value >> 64)};
}

static inline lif_u128 lif_from_count(lif_count count)
{
    return (lif_u128)count.high << 64 | count.low;
}

static inline bool lif_is_coordinate(lif_i128 value)
{
    return value >= INT64_MIN && value <= INT64_MAX;
}

/* A word with its `count` lowest bits set, for any count up to 64. */
static inline uint64_t lif_low_bits(unsigned count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* The index of the lowest set bit, or 64 if there is none. */
static inline unsigned lif_first_bit(uint64_t bits)
{
    return bits ? (unsigned)__builtin_ctzll(bits) : 64;
}

/* How many bits a value needs: 0 for 0. */
static inline unsigned lif_bit_length(uint64_t value)
{
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* Scatters two words over one, so that any part of the result can index a table. */
static inline uint64_t lif_mix(uint64_t a, uint64_t b)
{
    uint64_t hash = a * 0x9E3779B97F4A7C15U + (b ^ b >> 29) * 0xD6E8FEB86659FD93U;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U;
    return hash ^ hash >> 32;
}

#endif
