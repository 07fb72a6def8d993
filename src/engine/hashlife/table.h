/* HashLife's nodes: arrays of distinct leaves and squares, in the order that they were made.
 *
 * One hash table of all squares would cost a cache miss for nearly every look-up. Instead each run
 * of nodes has a table of its own, of the squares whose newest child is among them. Squares that
 * are looked up together tend to have children of the same age, so they meet in a few small tables.
 */
#ifndef LIF_ENGINE_HASHLIFE_TABLE_H
#define LIF_ENGINE_HASHLIFE_TABLE_H

#include "pattern/store.h"

/* A square above the level of the leaves, with what its centre becomes. */
typedef struct {
    lif_node child[4];
    lif_node result;
    uint32_t memo; /* the low byte names the step of `result`, and the rest says when it was used */
} lif_square;

enum {
    LIF_CLAIMED = UINT8_MAX, /* for a memo, and only while a square is being solved or saved */
    LIF_KEY_SIZE = 4 * sizeof(lif_node), /* a square is known by its children */
    LIF_GROUP_SIZE = 12,
    LIF_RUN_BITS = 8, /* 2^this many nodes share a table */
    LIF_ORDERS = 32
};

/* One cache line of a table. A byte of each hash is kept, so that one comparison searches it. */
typedef struct {
    uint8_t prints[LIF_GROUP_SIZE];
    uint32_t count;
    uint32_t items[LIF_GROUP_SIZE];
} lif_group;

/* Zeroed, it is group 0, which stays empty. */
typedef struct {
    uint32_t first, mask; /* its groups; their number is a power of two, and this is 1 less */
    uint32_t room;        /* how many more items it takes before it must be doubled */
} lif_table;

/* Item 0 is all zeros, and is the empty node. */
typedef struct {
    char *items;
    size_t item_size, count, capacity;
} lif_shelf;

/* Growing is the one thing that can fail. It does not mark the memory as failed, since a collection
 * may help. */
typedef struct {
    lif_memory *memory;
    lif_shelf squares, leaves; /* a leaf holds all its planes */
    lif_table *tables;         /* of squares, by the run of their newest child */
    size_t table_count;
    lif_table leaf_table;
    lif_group *groups;
    size_t group_count, group_capacity;
    uint32_t spare[LIF_ORDERS]; /* lists of unused runs of 2^i groups, linked by their counts */
} lif_nodes;

/* Free them even if this fails. */
bool lif_nodes_init(lif_nodes *nodes, lif_memory *memory, unsigned planes);
void lif_nodes_free(lif_nodes *nodes);

/* These find or add nodes, and are false if there is no room. */
bool lif_intern_square(lif_nodes *nodes, const lif_node child[4], lif_node *square);
bool lif_intern_leaves(lif_nodes *nodes, const lif_leaf *planes, size_t count, lif_node *found);

/* Replaces a square by the one a level up that has it for its centre. */
bool lif_add_border(lif_nodes *nodes, lif_node *square);

/* Indexes the nodes afresh, after some were dropped and the rest renumbered in order. */
void lif_nodes_reindex(lif_nodes *nodes);

/* Frees all that serves only to find or add nodes. */
void lif_nodes_drop_index(lif_nodes *nodes);

/* Makes the index, if there is none. False if there is no room. */
bool lif_has_index(lif_nodes *nodes);

static inline lif_square *lif_square_of(const lif_nodes *nodes, lif_node node)
{
    return (lif_square *)nodes->squares.items + node;
}

static inline const lif_leaf *lif_planes_of(const lif_nodes *nodes, lif_node leaf)
{
    return (const lif_leaf *)(nodes->leaves.items +
                              (leaf & LIF_INDEX_MASK) * nodes->leaves.item_size);
}

#endif
