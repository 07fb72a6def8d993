#include "pattern/bands.h"

typedef struct {
    lif_memory *memory;
    const lif_store *store;
    const bool *stripes;
    lif_i128 left;
    lif_result (*visit)(void *context, const lif_band *band);
    void *context;
    LIF_ARRAY(lif_band_item) stack; /* a row of nodes for each level, from the root down */
} band_walk;

/* Visits the bands of the row of nodes that runs from `first` to the top of the stack. */
static lif_result walk_row(band_walk *walk, size_t first, unsigned level, lif_i128 top)
{
    size_t end = walk->stack.count;
    if (first == end)
        return LIF_OK;
    if (level == LIF_LEAF_LEVEL)
        return walk->visit(walk->context,
                           &(lif_band){walk->left, top, walk->stack.items + first, end - first});
    if (!LIF_RESERVE(walk->memory, walk->stack, end + 2 * (end - first)))
        return LIF_NO_MEMORY;

    uint64_t half = (uint64_t)1 << (level - 1);
    lif_result result = LIF_OK;
    for (unsigned west = LIF_NW; west <= LIF_SW && result == LIF_OK; west += 2) {
        lif_band_item *items = walk->stack.items;
        size_t count = end;
        for (size_t i = first; i < end; i++) {
            const lif_node *child = lif_branch_of(walk->store, items[i].node)->child + west;
            bool joins = walk->stripes && walk->stripes[items[i].node];
            items[count] = (lif_band_item){items[i].offset, child[0], items[i].doublings + joins};
            count += child[0] != LIF_EMPTY;
            items[count] = (lif_band_item){items[i].offset + half, child[1], 0};
            count += (child[1] != LIF_EMPTY) & !joins;
        }
        walk->stack.count = count;
        result = walk_row(walk, end, level - 1, west ? top + half : top);
    }
    return result;
}

lif_result lif_each_joined_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                                const bool *stripes,
                                lif_result (*visit)(void *context, const lif_band *band),
                                void *context)
{
    if (!tree.root)
        return LIF_OK;
    band_walk walk = {memory, store, stripes, tree.left, visit, context, {0}};
    if (!LIF_PUSH(memory, walk.stack, (lif_band_item){0, tree.root, 0}))
        return LIF_NO_MEMORY;
    lif_result result = walk_row(&walk, 0, tree.level, tree.top);
    lif_release(memory, walk.stack.items);
    return result;
}

lif_result lif_each_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                         lif_result (*visit)(void *context, const lif_band *band), void *context)
{
    return lif_each_joined_band(memory, store, tree, NULL, visit, context);
}

static bool is_striped(const lif_store *store, const bool *stripes, lif_node node)
{
    if (!(node & LIF_LEAF_FLAG))
        return stripes[node];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        const lif_leaf *bits = lif_bits_of(store, lif_plane_of(store, node, plane));
        for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
            if (bits->rows[y] && bits->rows[y] != UINT16_MAX)
                return false;
    }
    return true;
}

bool *lif_find_stripes(lif_memory *memory, const lif_store *store, lif_node root)
{
    size_t count = root & LIF_LEAF_FLAG ? 1 : (size_t)root + 1;
    bool *stripes = lif_allocate(memory, count, sizeof *stripes);
    if (!stripes)
        return NULL;
    stripes[LIF_EMPTY] = true;
    for (lif_node node = 1; node < count; node++) {
        const lif_node *child = lif_branch_of(store, node)->child;
        stripes[node] = child[LIF_NW] == child[LIF_NE] && child[LIF_SW] == child[LIF_SE] &&
                        is_striped(store, stripes, child[LIF_NW]) &&
                        is_striped(store, stripes, child[LIF_SW]);
    }
    return stripes;
}
