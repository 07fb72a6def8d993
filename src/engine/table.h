/* HashLife's nodes: arrays of distinct leaves and squares, in the order that they were made.
 *
 * One hash table of all squares would cost a cache miss for nearly every look-up. Instead each node
 * has a small table of its own, of the squares whose newest child it is. Squares that are looked up
 * together tend to have children of the same age, so their tables lie together too. */
#ifndef LIF_ENGINE_TABLE_H
#define LIF_ENGINE_TABLE_H

#include "pattern/store.h"

/* A square above the level of the leaves, with what its centre becomes. */
typedef struct {
    lif_node child[4];
    lif_node result;
    uint32_t memo; /* the low byte names the step of `result`, and the rest says when it was used */
} lif_square;

typedef struct lif_group lif_group;

/* Item 0 is all zeros, and is the empty node. */
typedef struct {
    char *items;
    uint32_t *homes; /* by item: where the groups of its own table are */
    size_t item_size, count, capacity;
} lif_shelf;

/* Growing is the one thing that can fail. If it is the budget that says no, the memory is not
 * marked as failed, since a collection may help. */
typedef struct {
    lif_memory *memory;
    lif_shelf squares, leaves; /* a leaf holds all its planes */
    lif_group *groups;
    size_t group_count, group_capacity;
    lif_index leaf_index;
} lif_nodes;

/* Free them even if this fails. */
bool lif_nodes_init(lif_nodes *nodes, lif_memory *memory, unsigned planes);
void lif_nodes_free(lif_nodes *nodes);

/* These find or add nodes, and are false if there is no room. */
bool lif_intern_square(lif_nodes *nodes, const lif_node child[4], lif_node *square);
bool lif_intern_leaves(lif_nodes *nodes, const lif_leaf *planes, size_t count, lif_node *found);

/* Indexes the nodes afresh, after some were dropped and the rest renumbered in order. */
void lif_nodes_reindex(lif_nodes *nodes);

/* Frees all that serves only to find or add nodes, but for the homes. */
void lif_nodes_drop_index(lif_nodes *nodes);

static inline lif_square *lif_square_of(const lif_nodes *nodes, lif_node node)
{
    return (lif_square *)nodes->squares.items + node;
}

static inline const lif_leaf *lif_planes_of(const lif_nodes *nodes, lif_node leaf)
{
    return (const lif_leaf *)(nodes->leaves.items +
                              (leaf & LIF_INDEX_MASK) * nodes->leaves.item_size);
}

/* The word that is kept for a leaf or a square. The collector borrows it. */
static inline uint32_t *lif_home_of(const lif_nodes *nodes, lif_node node)
{
    return (node & LIF_LEAF_FLAG ? nodes->leaves : nodes->squares).homes + (node & LIF_INDEX_MASK);
}

#endif
