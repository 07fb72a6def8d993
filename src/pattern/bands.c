#include "pattern/bands.h"

static bool meets(lif_i128 start, lif_i128 length, int64_t first, int64_t last)
{
    return start <= last && start + length > first;
}

static bool meets_columns(const lif_band_walk *walk, lif_band_item item, unsigned level)
{
    return meets(walk->tree.left + item.offset, lif_side(level + item.doublings), walk->box->left,
                 walk->box->right);
}

/* Only the ends of a row can miss the box, since the row that it came from was trimmed too. */
static void push_row(lif_band_walk *walk, lif_node_row row)
{
    unsigned level = walk->tree.level - walk->depth;
    if (walk->box) {
        if (!meets(walk->tree.top + row.top, lif_side(level), walk->box->top, walk->box->bottom))
            return;
        while (row.first < row.end && !meets_columns(walk, walk->stack.items[row.first], level))
            row.first++;
        while (row.first < row.end && !meets_columns(walk, walk->stack.items[row.end - 1], level))
            row.end--;
    }
    if (walk->widest && row.end - row.first > walk->widest)
        walk->result = LIF_OVER_LIMIT;
    if (row.first < row.end)
        walk->rows[walk->depth++] = row;
}

static bool has_lower_half(const lif_band_walk *walk, const lif_node_row *row)
{
    for (size_t i = row->first; i < row->end; i++) {
        const lif_node *child = lif_branch_of(walk->store, walk->stack.items[i].node)->child;
        if (child[LIF_SW] | child[LIF_SE])
            return true;
    }
    return false;
}

/* Goes down to the next half of a row of branches. The last half takes the row's own place, so it
 * is made from right to left. */
static void push_half(lif_band_walk *walk, lif_node_row *row, unsigned level)
{
    unsigned west = row->halves_done ? LIF_SW : LIF_NW;
    row->halves_done = west || !has_lower_half(walk, row) ? 2 : 1;
    size_t end = (row->halves_done == 2 ? row->first : row->end) + 2 * (row->end - row->first);
    if (!LIF_RESERVE(walk->memory, walk->stack, end)) {
        walk->result = LIF_NO_MEMORY;
        return;
    }
    uint64_t half = (uint64_t)1 << (level - 1);
    lif_band_item *items = walk->stack.items;
    size_t first = end;
    for (size_t i = row->end, start = row->first; i-- > start;) {
        lif_band_item item = items[i];
        const lif_node *child = lif_branch_of(walk->store, item.node)->child + west;
        bool joins = lif_is_joined(walk->stripes, item.node);
        items[first - 1] = (lif_band_item){item.offset + half, child[1], 0};
        first -= (child[1] != LIF_EMPTY) & !joins;
        items[first - 1] = (lif_band_item){item.offset, child[0], item.doublings + joins};
        first -= child[0] != LIF_EMPTY;
    }
    push_row(walk, (lif_node_row){first, end, west ? row->top + half : row->top, 0});
}

static void start_walk(lif_band_walk *walk)
{
    walk->has_started = true;
    if (!walk->tree.root)
        return;
    if (LIF_PUSH(walk->memory, walk->stack, (lif_band_item){0, walk->tree.root, 0}))
        push_row(walk, (lif_node_row){.end = 1});
    else
        walk->result = LIF_NO_MEMORY;
}

bool lif_next_band(lif_band_walk *walk, lif_band *band)
{
    if (!walk->has_started)
        start_walk(walk);
    while (walk->depth && walk->result == LIF_OK) {
        lif_node_row *row = &walk->rows[walk->depth - 1];
        unsigned level = walk->tree.level - (walk->depth - 1);
        if (level == LIF_LEAF_LEVEL) {
            walk->depth--;
            *band = (lif_band){walk->tree.left, walk->tree.top + row->top,
                               walk->stack.items + row->first, row->end - row->first};
            return true;
        }
        if (row->halves_done == 2)
            walk->depth--;
        else
            push_half(walk, row, level);
    }
    return false;
}

void lif_band_walk_free(lif_band_walk *walk)
{
    lif_release(walk->memory, walk->stack.items);
}

lif_result lif_each_joined_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                                const bool *stripes,
                                lif_result (*visit)(void *context, const lif_band *band),
                                void *context)
{
    lif_band_walk walk = {.memory = memory, .store = store, .tree = tree, .stripes = stripes};
    for (lif_band band; lif_next_band(&walk, &band);)
        walk.result = visit(context, &band);
    lif_band_walk_free(&walk);
    return walk.result;
}

lif_result lif_each_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                         lif_result (*visit)(void *context, const lif_band *band), void *context)
{
    return lif_each_joined_band(memory, store, tree, NULL, visit, context);
}

static bool is_striped(const lif_store *store, const bool *stripes, lif_node node)
{
    if (!(node & LIF_LEAF_FLAG))
        return lif_is_joined(stripes, node);
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        const lif_leaf *bits = lif_bits_of(store, lif_plane_of(store, node, plane));
        for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
            if (bits->rows[y] && bits->rows[y] != UINT16_MAX)
                return false;
    }
    return true;
}

/* A branch with two equal children was made after them, so they have been judged. */
bool *lif_find_stripes(lif_memory *memory, const lif_store *store)
{
    size_t count = store->branches.count;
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
