/* Exact bounds and populations of a tree, in time that follows its nodes and not its cells. */
#ifndef LIF_PATTERN_MEASURE_H
#define LIF_PATTERN_MEASURE_H

#include "pattern/tree.h"

/* Each takes its scratch room from `memory`, and gives LIF_OK, LIF_NO_MEMORY or LIF_OVER_LIMIT. */

/* The tree must not be empty. Over the limit if a cell lies outside the coordinate range. */
lif_result lif_tree_box(lif_memory *memory, const lif_store *store, lif_tree tree, lif_box *box);

/* Cells whose state is not 0. Over the limit past 128 bits. */
lif_result lif_tree_population(lif_memory *memory, const lif_store *store, lif_tree tree,
                               lif_u128 *population);

/* The cells in each state but 0, of a tree whose population is within the limit. */
lif_result lif_tree_census(lif_memory *memory, const lif_store *store, lif_tree tree,
                           lif_u128 counts[LIF_STATES]);

#endif
