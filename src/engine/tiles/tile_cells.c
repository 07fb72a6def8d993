/* Cells into tiles, and out again. */
#include "engine/tiles/tiles.h"

#include "pattern/measure.h"

enum {
    SLICES = 8 /* in which one of a tree and its tiles gives way to the other */
};

/* Adds the part of a leaf that lies in the same core as the cell at `first`. Returns the corner
 * just past that core. */
static lif_point add_overlap(lif_tiles *field, const lif_leaf *bits, unsigned plane,
                             lif_point corner, lif_point first)
{
    uint32_t tile = lif_tile_holding(field, first);
    if (!tile)
        return (lif_point){INT64_MAX, INT64_MAX};
    lif_point origin = lif_tile_corner(&field->tiles.items[tile]);
    lif_point end = {origin.x + LIF_TILE_MARGIN + LIF_CORE_WIDTH,
                     origin.y + LIF_TILE_MARGIN + LIF_CORE_HEIGHT};
    uint64_t *rows = lif_tile_rows(field, tile, plane);
    for (int64_t y = first.y; y < LIF_MIN(end.y, corner.y + LIF_LEAF_SIDE); y++)
        rows[y - origin.y] |= (uint64_t)bits->rows[y - corner.y] >> (first.x - corner.x)
                                                                        << (first.x - origin.x);
    return end;
}

static void add_leaf(lif_tiles *field, const lif_leaf *bits, unsigned plane, lif_point corner)
{
    lif_point end = corner;
    for (int64_t y = corner.y; y < corner.y + LIF_LEAF_SIDE; y = end.y)
        for (int64_t x = corner.x; x < corner.x + LIF_LEAF_SIDE; x = end.x)
            end = add_overlap(field, bits, plane, corner, (lif_point){x, y});
}

/* The leaves to add: those that meet a box, and whose numbers are in a range. */
typedef struct {
    const lif_store *store;
    lif_box box;
    size_t first, end;
} selection;

static void add_tree(lif_tiles *field, const selection *wanted, lif_tree tree)
{
    lif_box box = wanted->box;
    if (!tree.root || field->memory->failed || tree.left > box.right || tree.top > box.bottom ||
        tree.left + lif_side(tree.level) <= box.left || tree.top + lif_side(tree.level) <= box.top)
        return;
    if (tree.level > LIF_LEAF_LEVEL) {
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            add_tree(field, wanted, lif_quadrant(wanted->store, tree, quadrant));
        return;
    }
    size_t number = tree.root & LIF_INDEX_MASK;
    if (number < wanted->first || number >= wanted->end)
        return;
    for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
        lif_node bits = lif_plane_of(wanted->store, tree.root, plane);
        if (bits)
            add_leaf(field, lif_bits_of(wanted->store, bits), plane,
                     (lif_point){(int64_t)tree.left, (int64_t)tree.top});
    }
}

void lif_tiles_load(lif_tiles *field, const lif_store *store, lif_tree tree, lif_box box)
{
    add_tree(field, &(selection){store, box, 0, store->leaves.count}, tree);
}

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
    selection wanted = {store, lif_grid_box((lif_grid){0}), 0, store->leaves.count};
    size_t tiles =
        store->layered && store->shared ? 0 : count_if_crowded(field->memory, store, tree);
    if (!tiles || field->memory->failed || !lif_tiles_expect(field, tiles)) {
        add_tree(field, &wanted, tree);
        return;
    }
    for (size_t slice = SLICES; slice--; wanted.end = wanted.first) {
        wanted.first = store->leaves.count / SLICES * slice;
        add_tree(field, &wanted, tree);
        LIF_SHRINK(store->memory, store->leaves, LIF_MAX(wanted.first, (size_t)1));
    }
}

static void visit_tile(const lif_tiles *field, size_t tile, lif_patch_visitor *visit, void *context)
{
    lif_point corner = lif_tile_corner(&field->tiles.items[tile]);
    corner.y += LIF_TILE_MARGIN;
    for (unsigned plane = 0; plane < field->stepper->planes; plane++)
        visit(context, &(lif_patch){corner, lif_tile_rows(field, tile, plane) + LIF_TILE_MARGIN,
                                    LIF_CORE_HEIGHT, LIF_CORE_BITS, plane});
}

void lif_tiles_each_patch(const lif_tiles *field, lif_patch_visitor *visit, void *context)
{
    for (size_t tile = 1; tile < field->tiles.count; tile++)
        visit_tile(field, tile, visit, context);
}

void lif_tiles_drain(lif_tiles *field, lif_patch_visitor *visit, void *context)
{
    enum {
        FEWEST_GIVEN_UP = 32
    };
    size_t at_once = FEWEST_GIVEN_UP + field->tiles.count / (2 * SLICES);
    for (size_t tile = field->tiles.count; tile-- > 1;) {
        visit_tile(field, tile, visit, context);
        if (tile % at_once == 0)
            LIF_SHRINK(field->memory, field->rows,
                       (size_t)(lif_tile_rows(field, tile, 0) - field->rows.items));
    }
    lif_tiles_free(field);
}

uint64_t lif_tiles_population(const lif_tiles *field)
{
    return lif_pick_tile_kernel()->population(field);
}

enum {
    PATCHES_ACROSS = 4,
    PATCH_WIDTH = LIF_CORE_WIDTH / PATCHES_ACROSS
};

static void sample_slat(const lif_tiles *field, uint32_t tile, size_t slat, lif_variety *variety)
{
    for (unsigned across = 0; across < PATCHES_ACROSS; across++) {
        uint64_t patch[LIF_PLANES] = {0}, cells = 0;
        for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
            const uint64_t *rows = lif_tile_rows(field, tile, plane) + slat * LIF_TILE_MARGIN;
            for (size_t y = 0; y < LIF_TILE_MARGIN; y++)
                patch[plane] = patch[plane] << PATCH_WIDTH |
                               (rows[y] >> (LIF_TILE_MARGIN + across * PATCH_WIDTH) &
                                lif_low_bits(PATCH_WIDTH));
            cells |= patch[plane];
        }
        if (cells)
            lif_add_to_variety(variety, lif_hash_key(patch, sizeof patch));
    }
}

/* Each tile that is looked at gives all its changed slats, so that a crowded one counts for more.
 */
void lif_tiles_sample(const lif_tiles *field, lif_variety *variety)
{
    enum {
        MOST_TILES = LIF_USUAL_SAMPLE / (LIF_SLATS * PATCHES_ACROSS) * 2
    };
    size_t count = LIF_MIN(field->busy.count, (size_t)MOST_TILES);
    for (size_t i = 0; i < count; i++) {
        const lif_busy_tile *busy = &field->busy.items[(uint64_t)i * field->busy.count / count];
        for (unsigned slats = (lif_slats)(busy->changes >> LIF_SLATS); slats; slats &= slats - 1)
            sample_slat(field, busy->tile, lif_first_bit(slats), variety);
    }
}
