/* A tree is a square of the store, set down somewhere on the plane. */
#ifndef LIF_PATTERN_TREE_H
#define LIF_PATTERN_TREE_H

#include "lifscope/cells.h"
#include "pattern/store.h"

/* The corner can be anywhere, so moving a pattern costs nothing. It is wider than a coordinate
 * because the square may reach past the range that its cells must keep to. */
typedef struct {
    lif_node root;
    unsigned level; /* from LIF_LEAF_LEVEL to LIF_MAX_LEVEL; at most 64 in a finished pattern */
    lif_i128 left, top;
} lif_tree;

enum {
    LIF_FULL_LEVEL = 64, /* as wide as the range of coordinates */
    LIF_MAX_LEVEL = 120
};

#define LIF_EMPTY_TREE ((lif_tree){.level = LIF_LEAF_LEVEL})

static inline lif_i128 lif_side(unsigned level)
{
    return (lif_i128)1 << level;
}

/* One quarter of the square of a tree, with no cells. */
static inline lif_tree lif_quarter(lif_tree square, unsigned quadrant)
{
    lif_i128 half = lif_side(square.level - 1);
    return (lif_tree){LIF_EMPTY, square.level - 1, square.left + (quadrant & 1 ? half : 0),
                      square.top + (quadrant & 2 ? half : 0)};
}

/* One quarter of a tree above the level of the leaves. */
static inline lif_tree lif_quadrant(const lif_store *store, lif_tree tree, unsigned quadrant)
{
    lif_tree quarter = lif_quarter(tree, quadrant);
    quarter.root = lif_branch_of(store, tree.root)->child[quadrant];
    return quarter;
}

/* The node of a given level that holds the point x, y, which counts from the tree's corner. */
lif_node lif_node_at(const lif_store *store, lif_tree tree, unsigned level, lif_i128 x, lif_i128 y);

unsigned lif_tree_state(const lif_store *store, lif_tree tree, lif_point cell);

/* The smallest of its squares that holds all its cells. */
lif_tree lif_tree_tightened(const lif_store *store, lif_tree tree);

/* The same cells in another store. */
lif_tree lif_tree_copy(lif_store *to, const lif_store *from, lif_tree tree);

/* The same, with each state s changed to `new_states[s]`. State 0 must stay 0. */
lif_tree lif_tree_recolour(lif_store *to, const lif_store *from, lif_tree tree,
                           const uint8_t new_states[LIF_STATES]);

/* Adds runs of cells, which must lie inside the tree, in time that hardly depends on their lengths.
 * It changes their order. */
lif_tree lif_tree_paint(lif_store *store, lif_tree tree, lif_cell_run *runs, size_t count);

/* The cells that lie in the square of `frame`, as a tree with its level and corner. The two stores
 * may be one. Like a copy, it has no two equal squares. */
lif_tree lif_tree_window(lif_store *to, const lif_store *from, lif_tree tree, lif_tree frame);

#endif
