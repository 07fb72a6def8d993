/* The one kernel under both engines.
 *
 * It steps strips: columns of 64-bit rows, one bit plane after another. Each lane of a vector takes
 * a strip of its own, so rows never have to move between lanes. Every generation spoils one more
 * cell around the edge of a strip, so only what lies inside a margin is of use afterwards. */
#ifndef LIF_ENGINE_STEP_H
#define LIF_ENGINE_STEP_H

#include "engine/logic.h"
#include "pattern/store.h"

enum {
    LIF_MAX_LANES = 8,

    /* A tile is a core of cells with a margin that copies its neighbours' edges. */
    LIF_TILE_MARGIN = 4,
    LIF_TILE_ROWS = 64,
    LIF_CORE_WIDTH = 64 - 2 * LIF_TILE_MARGIN,
    LIF_CORE_HEIGHT = LIF_TILE_ROWS - 2 * LIF_TILE_MARGIN,
    LIF_NEAR_TILES = 9, /* a tile and its neighbours, row by row */
    LIF_SELF = 4,

    LIF_LEAF_GENERATIONS = LIF_LEAF_SIDE / 2
};

#define LIF_CORE_BITS (UINT64_MAX >> 2 * LIF_TILE_MARGIN << LIF_TILE_MARGIN)

/* The columns that are marked in the first rows of a core, in any row, and in the last rows. */
typedef struct {
    uint64_t top, any, bottom;
} lif_marks;

typedef struct lif_stepper lif_stepper;

typedef struct {
    size_t lanes;

    /* Copies into the margin of a tile from the cores around it. */
    void (*fill_margin)(uint64_t *tiles, const uint32_t near[LIF_NEAR_TILES], unsigned planes);

    /* Steps up to LIF_MAX_LANES tiles by up to LIF_TILE_MARGIN, and marks what changed. */
    void (*step_tiles)(const lif_stepper *stepper, uint64_t *const *tiles, size_t count,
                       uint64_t generation, unsigned generations, lif_marks *changes);

    /* The cells in the cores of a run of tiles whose state is not 0. */
    uint64_t (*count_cells)(const uint64_t *tiles, size_t count, unsigned planes);

    /* Steps squares of four leaves by up to LIF_LEAF_GENERATIONS, and writes their centres. */
    void (*step_squares)(const lif_stepper *stepper, const lif_leaf *const *quadrants, size_t count,
                         uint64_t generation, unsigned generations, lif_leaf *centres);
} lif_step_kernel;

struct lif_stepper {
    lif_logic logic;
    const lif_step_kernel *kernel;
    unsigned tile_cost; /* of stepping one tile as far as it can go, in nanoseconds or so */
    void *room;         /* the kernel's working vectors */
};

/* The vectors that one plane takes in the kernel: a block may run on past the last row. */
enum {
    LIF_PLANE_VECTORS = LIF_TILE_ROWS + LIF_BLOCK_ROWS + 2
};

/* Room for three copies of the planes, two single planes and the signals. */
static inline size_t lif_signals_start(unsigned planes)
{
    return (3 * (size_t)planes + 2) * LIF_PLANE_VECTORS;
}

/* NULL on failure. Free it with lif_release. */
lif_stepper *lif_stepper_new(lif_memory *memory, const lif_rule *rule, unsigned states);

#endif
