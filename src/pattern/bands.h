/* Walks a tree from top to bottom in bands one leaf high, which is the order of flat formats. */
#ifndef LIF_PATTERN_BANDS_H
#define LIF_PATTERN_BANDS_H

#include "pattern/tree.h"

/* A node that is not empty, and how far its left edge is from the walk's. */
typedef struct {
    uint64_t offset;
    lif_node node;
    uint32_t doublings; /* it stands 2^doublings times in a row; 0 unless stripes are joined */
} lif_band_item;

/* The leaves of LIF_LEAF_SIDE rows that are not empty, from left to right. */
typedef struct {
    lif_i128 left, top; /* a leaf's corner is left + offset, top */
    const lif_band_item *leaves;
    size_t count;
} lif_band;

/* Calls `visit` for each band that has a cell, until it returns something other than LIF_OK.
 * The level must be at most 64. Memory follows the widest band, so check the size
 * of a pattern that may be huge first. */
lif_result lif_each_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                         lif_result (*visit)(void *context, const lif_band *band), void *context);

/* For each branch up to `root`, whether every row of it is all in one state. NULL on failure. */
bool *lif_find_stripes(lif_memory *memory, const lif_store *store, lif_node root);

/* As lif_each_band, but one item stands for the whole width of a striped branch, so that a run
 * costs the same whatever its length. `stripes` may be NULL. */
lif_result lif_each_joined_band(lif_memory *memory, const lif_store *store, lif_tree tree,
                                const bool *stripes,
                                lif_result (*visit)(void *context, const lif_band *band),
                                void *context);

#endif
