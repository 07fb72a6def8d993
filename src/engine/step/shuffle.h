/* What the kernels that hold a cell in a byte share. */
#ifndef LIF_ENGINE_STEP_SHUFFLE_H
#define LIF_ENGINE_STEP_SHUFFLE_H

#include "base/byte_vector.h"

/* Each 16 bytes of `table` serve the 16 indexes in the same place. An index past them gives 0.
 * Each instruction set has its own spelling of this. */
LIF_INLINE lif_bytes lif_shuffle(lif_bytes table, lif_bytes indexes)
{
#if LIF_VECTOR_SIZE == 64
    return (lif_bytes)_mm512_shuffle_epi8(
        (__m512i)table, _mm512_adds_epu8((__m512i)indexes, _mm512_set1_epi8(0x70)));
#elif LIF_VECTOR_SIZE == 32
    return (lif_bytes)_mm256_shuffle_epi8(
        (__m256i)table, _mm256_adds_epu8((__m256i)indexes, _mm256_set1_epi8(0x70)));
#elif defined __aarch64__
    return (lif_bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indexes);
#elif defined __wasm_simd128__
    return (lif_bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)indexes);
#else
    lif_bytes found;
    for (unsigned i = 0; i < LIF_VECTOR_SIZE; i++)
        found[i] = table[indexes[i] % 16];
    return found & lif_below(indexes, 16);
#endif
}

/* One bit of each of 64 states. */
LIF_INLINE uint64_t lif_plane_of_bytes(const uint8_t *states, size_t plane)
{
    uint8_t bit = (uint8_t)(1 << plane);
    uint64_t bits = 0;
    for (size_t x = 0; x < 64; x += LIF_VECTOR_SIZE)
        bits |= lif_mask_of(lif_equal(lif_load_bytes(states + x) & bit, bit)) << x;
    return bits;
}

#endif
