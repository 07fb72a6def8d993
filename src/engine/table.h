/* HashLife's tables: arrays of distinct items, indexed so that many look-ups can be under way at
 * once. An item starts with its key. Item 0 is all zeros, and is the empty square. */
#ifndef LIF_ENGINE_TABLE_H
#define LIF_ENGINE_TABLE_H

#include "pattern/store.h"

/* A square above the level of the leaves, with what its centre becomes. */
typedef struct {
    lif_node child[4];
    lif_node result;
    uint32_t
        memo; /* the step that `result` is for in the low byte, and above it when it was used */
} lif_square;

enum {
    LIF_GROUP_SIZE = 6,
    LIF_MOST_LOOK_UPS = 320 /* in one call */
};

/* A byte of each item's hash is kept, so that one comparison of a word searches the group. */
typedef struct {
    uint64_t prints; /* the top byte counts the items */
    uint32_t items[LIF_GROUP_SIZE];
} lif_group;

typedef struct {
    char *items;
    size_t item_size, count, capacity;
    lif_group *groups;
    size_t group_count;
} lif_table;

/* These two fail softly: they leave the table as it was, and no mark on the memory. */
bool lif_table_init(lif_memory *memory, lif_table *table, size_t item_size);
bool lif_table_grow(lif_memory *memory, lif_table *table);

void lif_table_free(lif_memory *memory, lif_table *table);

/* Indexes the items afresh, after they have moved. */
void lif_table_reindex(lif_table *table);

/* Each finds or adds `count` keys, for which there must be room, and writes their nodes. */
void lif_intern_squares(lif_table *table, const lif_node *children, size_t count, lif_node *nodes);
void lif_intern_leaves(lif_table *table, const lif_leaf *planes, size_t count, lif_node *nodes);

#endif
