/* The engine for chaos: a sparse field of tiles, stepped in passes of a few generations. Each slat
 * of a tile's rows sleeps while a pass changes nothing in it or near it. */
#ifndef LIF_ENGINE_TILES_TILES_H
#define LIF_ENGINE_TILES_TILES_H

#include "engine/crew.h"
#include "engine/effort.h"
#include "engine/patch.h"
#include "engine/step/step.h"
#include "engine/variety.h"
#include "pattern/tree.h"

enum {
    /* A tile is a core of cells with a margin that copies its neighbours' edges. */
    LIF_TILE_MARGIN = 4,
    LIF_TILE_ROWS = LIF_MOST_ROWS,
    LIF_CORE_WIDTH = 64 - 2 * LIF_TILE_MARGIN,
    LIF_CORE_HEIGHT = LIF_TILE_ROWS - 2 * LIF_TILE_MARGIN,
    LIF_TILE_SIZE_LEVEL = 6, /* of the squares that are about the size of a tile */
    LIF_NEAR_TILES = 9,      /* a tile and its neighbours, row by row */
    LIF_SELF = 4,

    /* A slat is as high as the margin. A set of slats has a bit for each, from the top. */
    LIF_SLATS = LIF_TILE_ROWS / LIF_TILE_MARGIN,
    LIF_CORE_SLATS = (1 << (LIF_SLATS - 1)) - 2,
    LIF_SPARE_SETS = 16 /* empty ones after the last tile's, for the kernel to read */
};

#define LIF_CORE_BITS (UINT64_MAX >> 2 * LIF_TILE_MARGIN << LIF_TILE_MARGIN)

typedef uint16_t lif_slats;

/* Three sets of slats, from the lowest bits up: those marked near the west edge of the core, those
 * marked anywhere, and those marked near its east edge. */
typedef uint64_t lif_marks;

typedef struct {
    uint32_t tile;
    lif_slats slats;
    bool is_on_border; /* a neighbour is in another thread's share */
    lif_marks changes;
} lif_busy_tile;

typedef struct {
    lif_point place;               /* in tiles, from the origin */
    uint32_t near[LIF_NEAR_TILES]; /* 0, the empty tile, where there is none */
} lif_tile;

/* Set the first three fields and zero the rest to start one. Failures show in the memory. Every
 * cell must stay LIF_TILE_CLEARANCE inside the range of coordinates. */
typedef struct {
    lif_memory *memory;
    const lif_stepper *stepper;
    lif_grid grid;

    LIF_ARRAY(lif_tile) tiles;
    LIF_ARRAY(uint64_t) rows; /* LIF_TILE_ROWS for each plane of each tile */
    LIF_ARRAY(lif_slats) awake;
    LIF_ARRAY(lif_busy_tile) busy; /* the tiles of the latest pass */
    LIF_ARRAY(uint32_t) rim;       /* those that reach past the edge of a bounded grid */
    lif_index index;
    uint32_t recent;
    uint64_t pass_cost;   /* of the latest pass, had it been of full length */
    size_t swept_count;   /* how many tiles there were when the empty ones were last dropped */
    unsigned pass_length; /* of the latest pass; 0 if it says nothing about the next */
} lif_tiles;

enum {
    LIF_TILE_CLEARANCE = 256
};

/* Adds every leaf of a tree that meets a box. */
void lif_tiles_load(lif_tiles *field, const lif_store *store, lif_tree tree, lif_box box);

/* Adds a whole tree. If that is crowded, its store gives up its leaves on the way, so that the
 * tiles grow in their room; the store can then only be freed. After a failure it is still whole. */
void lif_tiles_absorb(lif_tiles *field, lif_store *store, lif_tree tree);

void lif_tiles_each_patch(const lif_tiles *field, lif_patch_visitor *visit, void *context);

/* Visits and frees at once, so that a tree can grow in the room that the tiles give up. */
void lif_tiles_drain(lif_tiles *field, lif_patch_visitor *visit, void *context);

/* Leaves it as it was started. */
void lif_tiles_free(lif_tiles *field);

/* Takes up to `*generations`, and leaves there how many it took, whatever the result. */
lif_result lif_tiles_advance(lif_tiles *field, lif_crew *crew, lif_effort *effort,
                             uint64_t generation, uint64_t *generations);

/* Whether any multiple of LIF_TILE_MARGIN generations would change nothing. */
bool lif_tiles_at_rest(const lif_tiles *field);

/* Samples patches of 14 by 4 cells, that are not empty, from where the latest pass made changes. */
void lif_tiles_sample(const lif_tiles *field, lif_variety *variety);

/* The number of cells whose state is not 0. */
uint64_t lif_tiles_population(const lif_tiles *field);

/* ---- For the parts of this engine ------------------------------------------------------------ */

static inline uint64_t *lif_tile_rows(const lif_tiles *field, size_t tile, unsigned plane)
{
    return field->rows.items + (tile * field->stepper->planes + plane) * LIF_TILE_ROWS;
}

/* The cell at bit 0 of row 0, which is in the margin. */
static inline lif_point lif_tile_corner(const lif_tile *tile)
{
    return (lif_point){tile->place.x * LIF_CORE_WIDTH - LIF_TILE_MARGIN,
                       tile->place.y * LIF_CORE_HEIGHT - LIF_TILE_MARGIN};
}

/* The leaves that meet a box, and whose numbers are from `first` up to `end`. */
typedef struct {
    const lif_store *store;
    lif_box box;
    size_t first, end;
} lif_selection;

void lif_load_selection(lif_tiles *field, const lif_selection *wanted, lif_tree tree);

/* Gives an empty field room for so many tiles, so that making them cannot fail. If there is
 * none, it is left empty and the memory has not failed. */
bool lif_tiles_expect(lif_tiles *field, size_t count);

/* The tile whose core holds a cell, made if need be. 0 on failure. */
uint32_t lif_tile_holding(lif_tiles *field, lif_point cell);

/* Makes the neighbour of a tile in a direction, which counts row by row. 0 on failure. */
uint32_t lif_add_neighbour(lif_tiles *field, uint32_t tile, int direction);

typedef struct {
    /* Wakes each slat that a tile's cells could reach, in it or in a neighbour, made if need be. */
    void (*rouse)(lif_tiles *field, uint32_t tile);

    /* Steps the slats that are awake by up to LIF_TILE_MARGIN, and wakes those near a change. */
    void (*step)(lif_tiles *field, lif_crew *crew, uint64_t generation, unsigned generations);

    /* Whether a tile has no cells, and would have none in its margin. */
    bool (*is_blank)(const lif_tiles *field, uint32_t tile);

    uint64_t (*population)(const lif_tiles *field);
} lif_tile_kernel;

const lif_tile_kernel *lif_pick_tile_kernel(void);

/* A bounded grid is emulated on the plane: before each pass the cells along its edges are copied
 * to just outside the edges that they are joined to, and afterwards all outside is cleared. */
bool lif_is_on_rim(const lif_tiles *field, const lif_tile *tile);
unsigned lif_longest_pass(lif_grid grid);

/* Whether no cell could get past an edge, or be seen across one, in a pass of full length. */
bool lif_edges_are_clear(const lif_tiles *field);

void lif_join_edges(lif_tiles *field);
void lif_clear_outside(lif_tiles *field);

#endif
