/* Finds what a square becomes: the heart of HashLife. */
#ifndef LIF_ENGINE_HASHLIFE_SOLVE_H
#define LIF_ENGINE_HASHLIFE_SOLVE_H

#include "base/kernel.h"
#include "engine/hashlife/hashlife.h"

enum {
    LIF_BASE_LEVEL = LIF_LEAF_LEVEL + 1, /* what lif_base_level is, unless the leaves are small */
    LIF_BATCH = 256
};

/* A square, and where in a list its key is and its result is wanted. */
typedef struct {
    lif_node node;
    uint32_t place;
} lif_listed;

/* The squares of one level that are solved together, and what they need from the level below. Its
 * lists lie close together in the level's room, so that a small batch touches little memory. */
typedef struct {
    lif_node *results, *unsolved;
    lif_listed *met, *waiting;
    size_t met_count, waiting_count, unsolved_count;
} lif_batch;

enum {
    LIF_BATCH_ROOM = 9 * LIF_BATCH * 2 * (sizeof(lif_node) + sizeof(lif_listed))
};

/* What is needed only between one level's calls on the next, and so serves them all. */
struct lif_workspace {
    lif_node keys[9 * LIF_BATCH][4];
    uint32_t hashes[9 * LIF_BATCH];
    lif_listed guesses[9 * LIF_BATCH];
};

typedef struct {
    lif_hashlife *engine;
    lif_effort *effort;
    unsigned exponent;
    bool odd;      /* the generation is odd, and that matters to the rule */
    double begun;  /* how far into the step the squares now being solved start, in generations */
    double latest; /* the furthest that this has been */
    lif_result failure;
} lif_step_job;

typedef struct {
    /* Gives a square its result, or sets the job's failure. Its level and all below need a batch.
     */
    bool (*solve)(lif_step_job *job, unsigned level, lif_node square);

    /* Finds or adds the squares of the workspace's first keys, or sets the job's failure. */
    bool (*intern)(lif_step_job *job, size_t count, lif_node *found);
} lif_solver;

/* Steps squares of the base level by up to 8 generations, and writes an even number of centres. */
void LIF_KERNEL(lif_step_squares)(const lif_stepper *stepper, const lif_leaf *const *quadrants,
                                  size_t count, uint64_t generation, unsigned generations,
                                  lif_leaf *centres);

#endif
