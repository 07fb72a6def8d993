/* Cells under a rule, held by whichever engine suits them at the moment. stretches.h runs them. */
#ifndef LIF_ENGINE_UNIVERSE_H
#define LIF_ENGINE_UNIVERSE_H

#include "engine/contest.h"
#include "engine/hashlife/hashlife.h"
#include "engine/sheets/sheets.h"
#include "engine/tiles/tiles.h"
#include "lifscope/run.h"

/* To callers these are tiles, since they too step every generation. */
#define LIF_ENGINE_SHEETS ((lif_engine)LIF_ENGINES)

typedef struct {
    lif_u128 first_generation, generation;
    lif_memory memory;
    const lif_stepper *stepper;
    const lif_rule *rule;
    unsigned exponent; /* of HashLife's longest next step */
    lif_engine wanted;
    lif_engine stepwise; /* the engine that steps every generation of this rule */

    /* Until an engine takes them, the cells are this tree, and the holder is LIF_ENGINE_AUTO. */
    lif_engine holder;
    const lif_store *store;
    lif_tree tree;
    lif_store *unwanted; /* a store to free once an engine has its cells; or NULL */
    lif_store own_store; /* for cells that had to be changed before they could run */
    lif_crew crew;
    lif_tiles tiles;
    lif_hashlife hashlife;
    lif_sheets sheets;

    lif_effort effort;
    uint64_t scored_work; /* work up to this does not count against the present stretch */
    lif_contest contest;

    /* Until this age the cells cannot have left the range that the stepwise engine can hold. */
    lif_u128 in_range_until;
} lif_universe;

/* What a universe is made from. All that it points to must outlast the universe. */
typedef struct {
    lif_u128 generation;
    lif_tree tree;
    const lif_store *store;
    const lif_rule *rule;
    const lif_stepper *stepper;
    const uint8_t *new_states; /* to change the states first, as lif_tree_recolour does; or NULL */
    lif_engine engine;
} lif_seed;

/* The universe must stay where it is. Close it even if this fails. */
bool lif_universe_open(lif_universe *universe, const lif_host *host, const lif_seed *seed);
void lif_universe_close(lif_universe *universe);

/* A failure shows in the store's memory. */
lif_tree lif_universe_save(const lif_universe *universe, lif_store *store);

/* The same in less memory, but the universe can then only be closed. */
lif_tree lif_universe_drain(lif_universe *universe, lif_store *store);

/* The number of cells whose state is not 0, and their box, unless `box` is NULL. */
lif_result lif_universe_survey(lif_universe *universe, lif_u128 *population, lif_box *box);

/* The number of cells whose state is odd. */
lif_result lif_universe_count_odd(lif_universe *universe, lif_u128 *population);

/* Hands the cells to the stepwise engine, and visits them in any order. */
lif_result lif_universe_each_patch(lif_universe *universe, lif_patch_visitor *visit, void *context);

static inline bool lif_allows_hashlife(const lif_universe *universe)
{
    return !universe->rule->grid.kind && universe->stepwise == LIF_ENGINE_TILES;
}

/* Asks for an engine from now on, if the rule and its grid allow that one. */
void lif_prefer_engine(lif_universe *universe, lif_engine engine);

/* Moves the cells to an engine. If there is no room, they stay where they are. */
bool lif_hand_over(lif_universe *universe, lif_engine engine);

/* Copies the cells into another engine, which is left empty on failure. */
bool lif_copy_to(lif_universe *universe, lif_engine engine);

/* ---- The table of engines -------------------------------------------------------------------- */

typedef struct {
    /* It must hold no cells yet. A failure may show only in the memory. */
    bool (*load)(lif_universe *universe, const lif_store *store, lif_tree tree);
    void (*free)(lif_universe *universe);

    /* One that holds a tree has these two, or only the first... */
    lif_tree (*save)(const lif_universe *universe, lif_store *store);
    void (*make_room)(lif_universe *universe); /* frees all that saving does not need */

    /* ...and a stepwise one has the rest. */
    void (*each_patch)(const lif_universe *universe, lif_patch_visitor *visit, void *context);
    void (*drain)(lif_universe *universe, lif_patch_visitor *visit, void *context); /* or NULL */
    uint64_t (*population)(lif_universe *universe);

    /* Takes up to `*generations`, and leaves there how many it took, whatever the result. */
    lif_result (*step)(lif_universe *universe, uint64_t *generations);

    /* Whether any multiple of LIF_TILE_MARGIN generations would change nothing. */
    bool (*is_at_rest)(const lif_universe *universe);

    /* Moves all the cells at once; NULL if it cannot. */
    void (*move)(lif_universe *universe, lif_point shift);
} lif_engine_row;

/* By lif_engine, and then the sheets. */
extern const lif_engine_row lif_engines[LIF_ENGINES + 1];

#endif
