/* Gathers bit rows, runs and points in any order, and makes a tree of them.
 *
 * Cells add up: nothing erases. The caller keeps every cell within the coordinate range. A failure
 * shows in the store's memory. */
#ifndef LIF_PATTERN_BUILDER_H
#define LIF_PATTERN_BUILDER_H

#include "pattern/tree.h"

typedef struct lif_builder lif_builder;

/* NULL on failure. It is fastest when the store is new. */
lif_builder *lif_builder_new(lif_store *store);

/* `count` words of 64 cells; bit 0 of the first word is the cell x, y. They set one bit of the
 * state, so plane 0 alone gives state 1. */
void lif_build_row(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words, size_t count,
                   unsigned plane);

/* The same for one word, with less to set up. */
void lif_build_word(lif_builder *builder, int64_t x, int64_t y, uint64_t word, unsigned plane);

/* A word of cells in state 1 for each of `count` rows, from y down. */
void lif_build_column(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words,
                      size_t count);

/* A run of any length costs little more than a short one. */
void lif_build_run(lif_builder *builder, int64_t x, int64_t y, uint64_t length, unsigned state);

/* One cell in state 1. */
void lif_build_point(lif_builder *builder, int64_t x, int64_t y);

/* Many such cells: `count` pairs of x and y, which count from `origin` and lie in `box`. */
void lif_build_points(lif_builder *builder, lif_point origin, const int32_t *pairs, size_t count,
                      lif_box box);

/* Makes the tree and frees the builder. Its corner is a multiple of 64. */
lif_tree lif_builder_finish(lif_builder *builder);

/* Frees a builder that will not be finished. Accepts NULL. */
void lif_builder_free(lif_builder *builder);

#endif
