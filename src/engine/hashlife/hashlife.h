/* The engine for regular patterns: Gosper's HashLife, which remembers what each square becomes. */
#ifndef LIF_ENGINE_HASHLIFE_HASHLIFE_H
#define LIF_ENGINE_HASHLIFE_HASHLIFE_H

#include "engine/effort.h"
#include "engine/hashlife/table.h"
#include "engine/step/step.h"
#include "pattern/tree.h"

typedef struct lif_streams lif_streams;
typedef struct lif_workspace lif_workspace;

/* Set the first two fields and zero the rest to start one. */
typedef struct {
    lif_memory *memory;
    const lif_stepper *stepper;

    lif_nodes nodes;
    lif_tree tree;    /* made of these nodes */
    lif_tree earlier; /* the tree before the latest step */
    lif_workspace *workspace;
    void *batches[LIF_MAX_LEVEL + 1]; /* room for one at each level */
    lif_streams *streams;             /* NULL unless the cells are solved in layers */
    uint64_t next_layering;           /* the work after which that may be tried */
    bool has_been_full;               /* it has had to collect garbage */
} lif_hashlife;

enum {
    LIF_LONGEST_STEP = 112 /* as a power of two */
};

/* It must hold no cells yet, and on failure still holds none. */
bool lif_hashlife_load(lif_hashlife *engine, const lif_store *store, lif_tree tree);

/* A failure shows in the store's memory. */
lif_tree lif_hashlife_save(const lif_hashlife *engine, lif_store *store);

/* Frees all that the next step can make again. It forgets nothing. */
void lif_hashlife_make_room(lif_hashlife *engine);

/* Leaves it as it was started. */
void lif_hashlife_free(lif_hashlife *engine);

/* Takes 2^exponent generations, or none. LIF_NO_MEMORY means that a shorter step may yet fit. */
lif_result lif_hashlife_step(lif_hashlife *engine, lif_effort *effort, uint64_t generation,
                             unsigned exponent);

/* How many squares of a level hold cells, counting no further than `most`. */
uint64_t lif_hashlife_count(const lif_hashlife *engine, unsigned level, uint64_t most);

/* ---- For the parts of this engine ------------------------------------------------------------ */

static inline bool lif_has_small_leaves(const lif_hashlife *engine)
{
    return engine->stepper->stages;
}

/* Of the squares that the kernel steps. */
static inline unsigned lif_base_level(const lif_hashlife *engine)
{
    return 1 + (lif_has_small_leaves(engine) ? LIF_SMALL_LEAF_LEVEL : (unsigned)LIF_LEAF_LEVEL);
}

/* Time, for telling old squares from new, is the number of squares made. */
static inline uint32_t lif_memo_now(const lif_hashlife *engine, uint8_t step)
{
    return ((uint32_t)engine->nodes.squares.count & ~(uint32_t)UINT8_MAX) | step;
}

/* Drops the squares that have gone longest unused, and renumbers the rest. Returns false if it had
 * to drop even the ones just used. */
bool lif_collect_garbage(lif_hashlife *engine);

#endif
