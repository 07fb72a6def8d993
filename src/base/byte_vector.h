/* A vector of bytes, for kernels. The compiler has every operation but one: gathering the top bits
 * into an integer, which each instruction set spells its own way. */
#ifndef LIF_BASE_BYTE_VECTOR_H
#define LIF_BASE_BYTE_VECTOR_H

#include "base/kernel.h"

#include <stdint.h>
#include <string.h>

#if defined __SSE2__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef uint8_t lif_bytes __attribute__((vector_size(LIF_VECTOR_SIZE)));

static inline lif_bytes lif_load_bytes(const uint8_t *from)
{
    lif_bytes vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

static inline void lif_store_bytes(uint8_t *to, lif_bytes vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* Comparisons give 0xFF where they hold, and 0 elsewhere. */
static inline lif_bytes lif_equal(lif_bytes vector, uint8_t byte)
{
    return (lif_bytes)(vector == byte);
}

static inline lif_bytes lif_below(lif_bytes vector, uint8_t byte)
{
    return (lif_bytes)(vector < byte);
}

/* The top bit of each byte, such as those of a comparison. */
static inline uint64_t lif_mask_of(lif_bytes comparison)
{
#if LIF_VECTOR_SIZE == 64
    return _mm512_movepi8_mask((__m512i)comparison);
#elif LIF_VECTOR_SIZE == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)comparison);
#elif defined __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)comparison);
#elif defined __aarch64__
    const lif_bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)((lif_bytes)(comparison > 127) & weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#elif defined __wasm_simd128__
    return (uint32_t)wasm_i8x16_bitmask((v128_t)comparison);
#else
    uint64_t mask = 0;
    for (unsigned i = 0; i < LIF_VECTOR_SIZE; i++)
        mask |= (uint64_t)(comparison[i] >> 7) << i;
    return mask;
#endif
}

#endif
