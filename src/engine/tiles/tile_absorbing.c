/* A tree that gives way to its tiles, slice by slice. */
#include "engine/tiles/tiles.h"
#include "pattern/measure.h"

enum {
    SLICES = 8
};

/* No fewer than the tiles that a side of a box meets, even once its leaves are whole. */
static double tiles_across(int64_t first, int64_t last, unsigned core)
{
    return ((double)((uint64_t)last - (uint64_t)first) + 2 * LIF_LEAF_SIDE) / core + 2;
}

/* The most tiles that a tree can take, if it fills its box well enough to be their size; or 0. */
static size_t count_if_crowded(lif_memory *memory, const lif_store *store, lif_tree tree)
{
    enum {
        LEAVES_IN_A_TILE = 4
    };
    lif_box box;
    if (!tree.root || lif_tree_box(memory, store, tree, &box) != LIF_OK)
        return 0;
    double tiles = tiles_across(box.left, box.right, LIF_CORE_WIDTH) *
                   tiles_across(box.top, box.bottom, LIF_CORE_HEIGHT);
    return tiles * LEAVES_IN_A_TILE <= (double)store->leaves.count ? (size_t)tiles : 0;
}

/* The last leaves go first. The planes of a layered leaf are older than it, and so outlast it,
 * unless it shares its number with an older leaf that has the same bits. */
void lif_tiles_absorb(lif_tiles *field, lif_store *store, lif_tree tree)
{
    lif_selection wanted = {store, lif_grid_box((lif_grid){0}), 0, store->leaves.count};
    size_t tiles =
        store->layered && store->shared ? 0 : count_if_crowded(field->memory, store, tree);
    if (!tiles || field->memory->failed || !lif_tiles_expect(field, tiles)) {
        lif_load_selection(field, &wanted, tree);
        return;
    }
    for (size_t slice = SLICES; slice--; wanted.end = wanted.first) {
        wanted.first = store->leaves.count / SLICES * slice;
        lif_load_selection(field, &wanted, tree);
        LIF_SHRINK(store->memory, store->leaves, LIF_MAX(wanted.first, (size_t)1));
    }
}
