/* Cells into tiles, and out again. */
#include "engine/tiles/tiles.h"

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

void lif_load_selection(lif_tiles *field, const lif_selection *wanted, lif_tree tree)
{
    lif_box box = wanted->box;
    if (!tree.root || field->memory->failed || tree.left > box.right || tree.top > box.bottom ||
        tree.left + lif_side(tree.level) <= box.left || tree.top + lif_side(tree.level) <= box.top)
        return;
    if (tree.level > LIF_LEAF_LEVEL) {
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            lif_load_selection(field, wanted, lif_quadrant(wanted->store, tree, quadrant));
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
    lif_load_selection(field, &(lif_selection){store, box, 0, store->leaves.count}, tree);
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
        SLICES = 16,
        FEWEST_GIVEN_UP = 32
    };
    size_t at_once = FEWEST_GIVEN_UP + field->tiles.count / SLICES;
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
