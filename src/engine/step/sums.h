/* A counting rule, as running sums and a few taps.
 *
 * Summing the cells along a direction, and taking differences of the weights along it, leaves every
 * count as it was. For a regular shape a few such directions leave nearly all the weights 0: a
 * square of any size keeps only its four corners. The sums may wrap, as long as a count fits their
 * width. */
#ifndef LIF_ENGINE_STEP_SUMS_H
#define LIF_ENGINE_STEP_SUMS_H

#include "base/kernel.h"
#include "rule/definition.h"

enum {
    LIF_MOST_SUMMINGS = 3,
    LIF_COPY_OVERRUN = 15,
    LIF_SUM_BLOCK = 128, /* the most bytes of a row of sums that the kernel takes at once */
    LIF_SUM_MARGIN = 3   /* how far the differences can reach past the weights */
};

/* One pass over the sums. Each adds the one that is `across` to its left, and then the one that is
 * `down` above it and `slant` to the left. A distance of 0 is no direction. */
typedef struct {
    uint8_t across, down;
    int8_t slant;
} lif_summing;

typedef struct {
    uint16_t x, y; /* among the sums */
    int32_t weight;
} lif_tap;

/* Those of weight 1 come first, and then those of weight -1. */
typedef struct {
    lif_tap *items;
    size_t ones_end, minus_ones_end, count;
} lif_taps;

/* What a generation does with the cells as they are stored. */
typedef struct {
    uint32_t values[256]; /* what a state adds to the sums, which is 0 for state 0 */
    bool only_state_1_counts;
    lif_count_set sets[2]; /* the counts that keep or make a cell in that state alive */
    uint32_t biases[2];    /* what such a cell's taps lack of its count */
    bool inverts;          /* the next generation stores its dead cells */
} lif_phase;

typedef struct {
    unsigned states;
    unsigned width;      /* of a sum: 1, 2 or 4 bytes */
    int32_t least_count; /* that a cell can have */
    lif_phase phases[2]; /* for even and for odd generations */
    bool alternates;

    lif_summing passes[LIF_MOST_SUMMINGS];
    size_t pass_count;
    lif_taps taps[2]; /* the second is for the odd cells of a triangular rule */
    bool triangular;
    uint64_t row_cost; /* of a sheet, in nanoseconds or so */

    size_t side, margin; /* of a sheet, and of what must be known around it */
} lif_sums;

/* NULL on failure. */
const lif_sums *lif_sums_new(lif_arena *arena, const lif_definition *definition);

/* The columns of a sheet are stepped in multiples of this. */
static inline size_t lif_column_unit(const lif_sums *sums)
{
    return LIF_SUM_BLOCK / sums->width;
}

static inline size_t lif_whole_columns(const lif_sums *sums, size_t columns)
{
    return (columns + lif_column_unit(sums) - 1) & -lif_column_unit(sums);
}

/* The cells in a row of the window, and of the sums, when so many columns are stepped. */
static inline size_t lif_stride_for(const lif_sums *sums, size_t columns)
{
    size_t least = lif_whole_columns(sums, columns) + 2 * sums->margin + LIF_COPY_OVERRUN;
    return (least + LIF_WIDEST_VECTOR - 1) / LIF_WIDEST_VECTOR * LIF_WIDEST_VECTOR;
}

/* The kernel's room starts with the window, which its caller fills with a part of a sheet and its
 * margin. Then come three rows for the first sums to have behind them, and the sums. */
static inline size_t lif_sums_start(const lif_sums *sums, size_t stride)
{
    return (sums->side + 2 * sums->margin + 3 * (size_t)sums->width) * stride;
}

static inline size_t lif_room_for_sums(const lif_sums *sums)
{
    size_t stride = lif_stride_for(sums, sums->side);
    return lif_sums_start(sums, stride) + (sums->side + 2 * sums->margin) * stride * sums->width;
}

typedef struct {
    /* Writes the next generation of the cells in the window, and dead ones up to a whole unit of
     * columns. `parity` is that of x + y at their corner. Returns a box around what changed, from
     * that corner. */
    lif_box (*step)(const lif_sums *sums, uint8_t *window, uint64_t generation, size_t columns,
                    size_t rows, unsigned parity, uint8_t *to);

    /* Copies rows of a sheet, or dead cells if `from` is NULL, to a place in the window. Each may
     * run on for LIF_COPY_OVERRUN cells. */
    void (*copy)(const lif_sums *sums, const uint8_t *from, uint8_t *to, size_t stride,
                 size_t columns, size_t rows);

    /* The cells whose state is not 0, among a multiple of 64. */
    uint64_t (*count)(const uint8_t *cells, size_t size);

    /* One bit of each of 64 states in each row. */
    void (*pack)(const uint8_t *cells, size_t stride, size_t rows, unsigned plane, uint64_t *to);
} lif_sum_kernel;

const lif_sum_kernel *lif_pick_sum_kernel(void);

#endif
