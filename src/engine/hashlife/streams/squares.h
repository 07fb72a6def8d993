/* HashLife's squares, taken apart and put together a few at a time. A failure shows in the job, and
 * gives LIF_EMPTY. */
#ifndef LIF_ENGINE_HASHLIFE_STREAMS_SQUARES_H
#define LIF_ENGINE_HASHLIFE_STREAMS_SQUARES_H

#include "engine/hashlife/solve.h"

enum {
    LIF_BASE_EXPONENT = LIF_BASE_LEVEL - 2,
    LIF_BASE_STEP = 1 << LIF_BASE_EXPONENT /* generations; also the width of a base's margin */
};

/* Good until the next square is made. */
static inline const lif_node *lif_children(const lif_step_job *job, lif_node square)
{
    return lif_square_of(&job->engine->nodes, square)->child;
}

static inline lif_node lif_join(lif_step_job *job, lif_node nw, lif_node ne, lif_node sw,
                                lif_node se)
{
    lif_node square = LIF_EMPTY;
    if ((nw | ne | sw | se) &&
        !lif_intern_square(&job->engine->nodes, (lif_node[]){nw, ne, sw, se}, &square))
        job->failure = LIF_NO_MEMORY;
    return square;
}

/* The cell x of the row is bit x. */
static inline uint32_t lif_row_of_base(const lif_step_job *job, lif_node square, int y)
{
    const lif_node *west = lif_children(job, square) + (y < LIF_LEAF_SIDE ? LIF_NW : LIF_SW);
    const lif_nodes *nodes = &job->engine->nodes;
    return lif_planes_of(nodes, west[0])->rows[y % LIF_LEAF_SIDE] |
           (uint32_t)lif_planes_of(nodes, west[1])->rows[y % LIF_LEAF_SIDE] << LIF_LEAF_SIDE;
}

/* To join several squares at once, put the children of each here and call lif_join_keys. Their
 * look-ups then overlap. */
static inline lif_node *lif_key_at(const lif_step_job *job, size_t place)
{
    return job->engine->workspace->keys[place];
}

void lif_join_keys(lif_step_job *job, size_t count, lif_node *squares);

/* For each of one or two squares, the nine overlapping squares of half the size, row by row. */
void lif_find_ninths(lif_step_job *job, const lif_node *squares, size_t count,
                     lif_node (*ninths)[9]);

/* The square of another level that has the same centre. A smaller one is cropped. */
lif_node lif_resize_square(lif_step_job *job, lif_node square, unsigned level, unsigned wanted);

/* The cells that are in either square. */
lif_node lif_overlay(lif_step_job *job, lif_node one, lif_node other);

/* What plain HashLife makes of a square. */
lif_node lif_solve_plainly(lif_step_job *job, unsigned level, lif_node square);

#endif
