/* Strips in and out of the lanes of vectors, for the kernel's own files. */
#ifndef LIF_ENGINE_STEP_LANES_H
#define LIF_ENGINE_STEP_LANES_H

#include "base/byte_vector.h"
#include "engine/step/step.h"

enum {
    LIF_LANES = LIF_FULL_VECTOR_SIZE / sizeof(uint64_t),
    LIF_LOOSE_ROWS = LIF_LANES < 4 ? LIF_LANES : 4
};

/* One row of each strip. */
typedef uint64_t lif_rows __attribute__((vector_size(LIF_FULL_VECTOR_SIZE)));

/* Rows of one strip, at any address. */
typedef uint64_t lif_loose_rows
    __attribute__((vector_size(LIF_LOOSE_ROWS * sizeof(uint64_t)), aligned(8), may_alias));

/* The rows from `first` up to `end`. */
typedef struct {
    size_t first, end;
} lif_row_range;

typedef struct {
    uint64_t generation;
    unsigned generations; /* up to 8 */
    lif_row_range rows;   /* that are wanted. Each generation needs one more above and below */
} lif_request;

/* Steps the planes at the start of the stepper's room, which stay as they are, and returns the new
 * ones. */
const lif_rows *LIF_KERNEL(lif_step_planes)(const lif_stepper *stepper, const lif_request *request);

/* The same, for one method. */
const lif_rows *LIF_KERNEL(lif_step_by_stages)(const lif_stepper *stepper,
                                               const lif_request *request);

/* Steps squares of four small leaves by up to 4 generations, and writes their centres. */
void LIF_KERNEL(lif_step_small_squares)(const lif_stepper *stepper,
                                        const lif_leaf *const *quadrants, size_t count,
                                        unsigned generations, lif_leaf *centres);

/* Shuffles that do the same in each run of four lanes. */
#if LIF_FULL_VECTOR_SIZE == 64
#define LIF_ROW_LANE(i) ((i) + ((i)&4))
#define LIF_SHUFFLE_ROWS(a, b, i, j, k, l)                                                         \
    __builtin_shufflevector(a, b, LIF_ROW_LANE(i), LIF_ROW_LANE(j), LIF_ROW_LANE(k),               \
                            LIF_ROW_LANE(l), LIF_ROW_LANE(i) + 4, LIF_ROW_LANE(j) + 4,             \
                            LIF_ROW_LANE(k) + 4, LIF_ROW_LANE(l) + 4)
#else
#define LIF_SHUFFLE_ROWS __builtin_shufflevector
#endif

/* Eight lanes are two blocks side by side. */
LIF_INLINE void lif_transpose(lif_rows block[LIF_LOOSE_ROWS])
{
#if LIF_FULL_VECTOR_SIZE == 16
    lif_rows first = LIF_SHUFFLE_ROWS(block[0], block[1], 0, 2);
    block[1] = LIF_SHUFFLE_ROWS(block[0], block[1], 1, 3);
    block[0] = first;
#else
    lif_rows even[2];
    lif_rows odd[2];
    for (size_t i = 0; i < 2; i++) {
        even[i] = LIF_SHUFFLE_ROWS(block[2 * i], block[2 * i + 1], 0, 4, 2, 6);
        odd[i] = LIF_SHUFFLE_ROWS(block[2 * i], block[2 * i + 1], 1, 5, 3, 7);
    }
    block[0] = LIF_SHUFFLE_ROWS(even[0], even[1], 0, 1, 4, 5);
    block[1] = LIF_SHUFFLE_ROWS(odd[0], odd[1], 0, 1, 4, 5);
    block[2] = LIF_SHUFFLE_ROWS(even[0], even[1], 2, 3, 6, 7);
    block[3] = LIF_SHUFFLE_ROWS(odd[0], odd[1], 2, 3, 6, 7);
#endif
}

LIF_INLINE lif_rows lif_load_loose(uint64_t *const *strips, size_t offset)
{
    lif_loose_rows rows = *(const lif_loose_rows *)(strips[0] + offset);
#if LIF_FULL_VECTOR_SIZE == 64
    __m256i beside = (__m256i) * (const lif_loose_rows *)(strips[4] + offset);
    return (lif_rows)_mm512_inserti64x4(_mm512_castsi256_si512((__m256i)rows), beside, 1);
#else
    return rows;
#endif
}

LIF_INLINE void lif_store_loose(uint64_t *const *strips, size_t offset, lif_rows rows)
{
#if LIF_FULL_VECTOR_SIZE == 64
    *(lif_loose_rows *)(strips[0] + offset) = __builtin_shufflevector(rows, rows, 0, 1, 2, 3);
    *(lif_loose_rows *)(strips[4] + offset) = __builtin_shufflevector(rows, rows, 4, 5, 6, 7);
#else
    *(lif_loose_rows *)(strips[0] + offset) = rows;
#endif
}

/* The number of rows is a multiple of 4, here and below. */
LIF_INLINE void lif_gather(lif_rows *restrict to, uint64_t *const strips[LIF_LANES], size_t offset,
                           size_t rows)
{
    for (size_t y = 0; y < rows; y += LIF_LOOSE_ROWS) {
        lif_rows block[LIF_LOOSE_ROWS];
        for (size_t i = 0; i < LIF_LOOSE_ROWS; i++)
            block[i] = lif_load_loose(strips + i, offset + y);
        lif_transpose(block);
        for (size_t i = 0; i < LIF_LOOSE_ROWS; i++)
            to[y + i] = block[i];
    }
}

LIF_INLINE void lif_scatter(const lif_rows *restrict from, uint64_t *const strips[LIF_LANES],
                            size_t offset, size_t rows)
{
    for (size_t y = 0; y < rows; y += LIF_LOOSE_ROWS) {
        lif_rows block[LIF_LOOSE_ROWS];
        for (size_t i = 0; i < LIF_LOOSE_ROWS; i++)
            block[i] = from[y + i];
        lif_transpose(block);
        for (size_t i = 0; i < LIF_LOOSE_ROWS; i++)
            lif_store_loose(strips + i, offset + y, block[i]);
    }
}

#endif
