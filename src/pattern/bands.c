#include "pattern/bands.h"

typedef struct {
    lif_memory *memory;
    const lif_store *store;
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
            items[count] = (lif_band_item){items[i].offset, child[0]};
            count += child[0] != LIF_EMPTY;
            items[count] = (lif_band_item){items[i].offset + half, child[1]};
            count += child[1] != LIF_EMPTY;
        }
        walk->stack.count = count;
        result = walk_row(walk, end, level - 1, west ? top + half : top);
    }
    return result;
}

lif_result lif_each_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                         lif_result (*visit)(void *context, const lif_band *band), void *context)
{
    if (!tree.root)
        return LIF_OK;
    band_walk walk = {memory, store, tree.left, visit, context, {0}};
    if (!LIF_PUSH(memory, walk.stack, (lif_band_item){0, tree.root}))
        return LIF_NO_MEMORY;
    lif_result result = walk_row(&walk, 0, tree.level, tree.top);
    lif_release(memory, walk.stack.items);
    return result;
}
