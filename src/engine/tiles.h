/* The engine for chaos: a sparse field of tiles, stepped in passes of a few generations. A tile
 * sleeps while a pass changes nothing in it or at its edges. */
#ifndef LIF_ENGINE_TILES_H
#define LIF_ENGINE_TILES_H

#include "engine/effort.h"
#include "engine/step.h"
#include "pattern/tree.h"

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
    LIF_ARRAY(uint8_t) awake;
    LIF_ARRAY(uint32_t) busy; /* the tiles of the latest pass */
    LIF_ARRAY(uint32_t) rim;  /* those that reach past the edge of a bounded grid */
    lif_index index;
    uint32_t recent;
    size_t swept_count;   /* how many tiles there were when the empty ones were last dropped */
    unsigned pass_length; /* of the latest pass; 0 if it says nothing about the next */
} lif_tiles;

enum {
    LIF_TILE_CLEARANCE = 256
};

void lif_tiles_load(lif_tiles *field, const lif_store *store, lif_tree tree);
lif_tree lif_tiles_save(const lif_tiles *field, lif_store *store);

/* Leaves it as it was started. */
void lif_tiles_free(lif_tiles *field);

/* Takes up to `*generations`, and leaves there how many it took, whatever the result. */
lif_result lif_tiles_advance(lif_tiles *field, lif_effort *effort, uint64_t generation,
                             uint64_t *generations);

/* Whether every later pass of the same length would change nothing. */
bool lif_tiles_at_rest(const lif_tiles *field);

/* The number of cells whose state is not 0, and their box, which is LIF_NO_BOX for none. */
uint64_t lif_tiles_population(const lif_tiles *field);
lif_box lif_tiles_box(const lif_tiles *field);

/* ---- For the parts of this engine ------------------------------------------------------------ */

static inline uint64_t *lif_tile_rows(const lif_tiles *field, size_t tile, unsigned plane)
{
    return field->rows.items + (tile * field->stepper->logic.planes + plane) * LIF_TILE_ROWS;
}

/* The cell at bit 0 of row 0, which is in the margin. */
static inline lif_point lif_tile_corner(const lif_tile *tile)
{
    return (lif_point){tile->place.x * LIF_CORE_WIDTH - LIF_TILE_MARGIN,
                       tile->place.y * LIF_CORE_HEIGHT - LIF_TILE_MARGIN};
}

/* The tile whose core holds a cell, made if need be. 0 on failure. */
uint32_t lif_tile_holding(lif_tiles *field, lif_point cell);

/* Wakes a tile, and each neighbour that its cells could reach, made if need be. */
void lif_rouse_tile(lif_tiles *field, uint32_t tile);

/* A bounded grid is emulated on the plane: before each pass the cells along its edges are copied
 * to just outside the edges that they are joined to, and afterwards all outside is cleared. */
bool lif_is_on_rim(const lif_tiles *field, const lif_tile *tile);
unsigned lif_longest_pass(lif_grid grid);
void lif_join_edges(lif_tiles *field);
void lif_clear_outside(lif_tiles *field);

#endif
