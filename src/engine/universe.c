#include "engine/universe.h"

#include "pattern/builder.h"
#include "pattern/measure.h"

enum {
    FIRST_EXPONENT = 3,

    /* In nanoseconds or so. */
    PATCH_COST = 50,
    NODE_COST = 200
};

bool lif_universe_open(lif_universe *universe, const lif_host *host, const lif_seed *seed)
{
    const lif_stepper *stepper = seed->stepper;
    lif_memory *memory = &universe->memory;
    *universe =
        (lif_universe){.memory = lif_memory_for(host),
                       .stepper = stepper,
                       .rule = seed->rule,
                       .stepwise = stepper->sums ? LIF_ENGINE_SHEETS : LIF_ENGINE_TILES,
                       .first_generation = seed->generation,
                       .generation = seed->generation,
                       .store = seed->store,
                       .tree = seed->tree,
                       .own_store.memory = memory,
                       .crew = {.arena.memory = memory, .steppers = {stepper}},
                       .tiles = {.memory = memory, .stepper = stepper, .grid = seed->rule->grid},
                       .hashlife = {.memory = memory, .stepper = stepper},
                       .sheets = {.memory = memory, .stepper = stepper, .grid = seed->rule->grid},
                       .effort.host = &memory->host,
                       .exponent = FIRST_EXPONENT};
    lif_prefer_engine(universe, seed->engine);
    if (seed->new_states && lif_store_init(&universe->own_store, memory)) {
        universe->store = &universe->own_store;
        universe->tree =
            lif_tree_recolour(&universe->own_store, seed->store, seed->tree, seed->new_states);
    }
    return !memory->failed;
}

void lif_universe_close(lif_universe *universe)
{
    for (size_t engine = 0; engine < LIF_LENGTH(lif_engines); engine++)
        lif_engines[engine].free(universe);
    lif_dismiss(&universe->crew);
    lif_store_free(&universe->own_store);
}

/* ---- Looking at the cells -------------------------------------------------------------------- */

static void build_patch(void *builder, const lif_patch *patch)
{
    for (size_t y = 0; y < patch->height; y++)
        if (patch->rows[y] & patch->mask)
            lif_build_word(builder, patch->corner.x, patch->corner.y + (int64_t)y,
                           patch->rows[y] & patch->mask, patch->plane);
}

lif_tree lif_universe_save(const lif_universe *universe, lif_store *store)
{
    const lif_engine_row *engine = &lif_engines[universe->holder];
    if (engine->save)
        return engine->save(universe, store);
    lif_builder *builder = lif_builder_new(store);
    if (!builder)
        return LIF_EMPTY_TREE;
    engine->each_patch(universe, build_patch, builder);
    return lif_builder_finish(builder);
}

lif_tree lif_universe_drain(lif_universe *universe, lif_store *store)
{
    const lif_engine_row *engine = &lif_engines[universe->holder];
    lif_builder *builder = engine->drain ? lif_builder_new(store) : NULL;
    if (builder) {
        engine->drain(universe, build_patch, builder);
        return lif_builder_finish(builder);
    }
    if (engine->make_room)
        engine->make_room(universe);
    lif_tree tree = lif_universe_save(universe, store);
    engine->free(universe);
    return tree;
}

/* The cells as a tree. They are copied into `scratch`, which must be freed, unless they are one. */
static const lif_store *cells_as_tree(lif_universe *universe, lif_store *scratch, lif_tree *tree)
{
    *scratch = (lif_store){.memory = &universe->memory};
    *tree = universe->tree;
    if (universe->holder == LIF_ENGINE_AUTO)
        return universe->store;
    if (lif_store_init(scratch, &universe->memory))
        *tree = lif_universe_save(universe, scratch);
    lif_store_trim(scratch);
    return universe->memory.failed ? NULL : scratch;
}

typedef struct {
    lif_box box;
    uint64_t patches;
} extent;

static void widen_by_patch(void *context, const lif_patch *patch)
{
    extent *found = context;
    lif_point corner = patch->corner;
    found->patches++;
    if (lif_box_holds(found->box, corner) &&
        lif_box_holds(found->box,
                      (lif_point){corner.x + 63, corner.y + (int64_t)patch->height - 1}))
        return;
    uint64_t columns = 0;
    uint64_t rows = 0;
    for (size_t y = 0; y < patch->height; y++) {
        columns |= patch->rows[y] & patch->mask;
        rows |= (uint64_t)((patch->rows[y] & patch->mask) != 0) << y;
    }
    if (!rows)
        return;
    lif_widen(&found->box, corner.x + lif_first_bit(columns), corner.y + lif_first_bit(rows));
    lif_widen(&found->box, corner.x + lif_bit_length(columns) - 1,
              corner.y + lif_bit_length(rows) - 1);
}

lif_result lif_universe_survey(lif_universe *universe, lif_u128 *population, lif_box *box)
{
    const lif_engine_row *engine = &lif_engines[universe->holder];
    if (engine->each_patch) {
        extent found = {LIF_NO_BOX, 0};
        *population = engine->population(universe);
        if (box) {
            engine->each_patch(universe, widen_by_patch, &found);
            *box = found.box;
        }
        universe->effort.work += found.patches * PATCH_COST;
        return LIF_OK;
    }
    lif_store scratch;
    lif_tree tree;
    const lif_store *store = cells_as_tree(universe, &scratch, &tree);
    if (box)
        *box = LIF_NO_BOX;
    lif_result result =
        store ? lif_tree_population(&universe->memory, store, tree, population) : LIF_NO_MEMORY;
    if (result == LIF_OK && tree.root && box)
        result = lif_tree_box(&universe->memory, store, tree, box);
    universe->effort.work += (scratch.leaves.count + scratch.branches.count) * NODE_COST;
    lif_store_free(&scratch);
    return result;
}

static void count_odd_in_patch(void *context, const lif_patch *patch)
{
    lif_u128 *population = context;
    for (size_t y = 0; !patch->plane && y < patch->height; y++)
        *population += lif_bit_count(patch->rows[y] & patch->mask);
}

lif_result lif_universe_count_odd(lif_universe *universe, lif_u128 *population)
{
    *population = 0;
    if (lif_engines[universe->holder].each_patch)
        return lif_universe_each_patch(universe, count_odd_in_patch, population);
    lif_store scratch;
    lif_tree tree;
    lif_u128 counts[LIF_STATES];
    const lif_store *store = cells_as_tree(universe, &scratch, &tree);
    lif_result result =
        store ? lif_tree_census(&universe->memory, store, tree, counts) : LIF_NO_MEMORY;
    for (size_t state = 1; result == LIF_OK && state < LIF_STATES; state += 2)
        *population += counts[state];
    lif_store_free(&scratch);
    return result;
}

lif_result lif_universe_each_patch(lif_universe *universe, lif_patch_visitor *visit, void *context)
{
    if (!lif_hand_over(universe, universe->stepwise))
        return LIF_NO_MEMORY;
    lif_engines[universe->holder].each_patch(universe, visit, context);
    return LIF_OK;
}

/* ---- From one engine to another -------------------------------------------------------------- */

void lif_prefer_engine(lif_universe *universe, lif_engine engine)
{
    universe->wanted = lif_allows_hashlife(universe) ? engine : universe->stepwise;
}

static bool try_copy_to(lif_universe *universe, lif_engine engine)
{
    lif_store scratch;
    lif_tree tree;
    const lif_store *store = cells_as_tree(universe, &scratch, &tree);
    bool copied = store && lif_engines[engine].load(universe, store, tree);
    lif_store_free(&scratch);
    copied &= !universe->memory.failed;
    universe->memory.failed = false;
    if (!copied)
        lif_engines[engine].free(universe);
    return copied;
}

bool lif_copy_to(lif_universe *universe, lif_engine engine)
{
    const lif_engine_row *holder = &lif_engines[universe->holder];
    if (try_copy_to(universe, engine))
        return true;
    if (!holder->make_room)
        return false;
    holder->make_room(universe);
    return try_copy_to(universe, engine);
}

bool lif_hand_over(lif_universe *universe, lif_engine engine)
{
    if (universe->holder == engine)
        return true;
    if (!lif_copy_to(universe, engine))
        return false;
    lif_engines[universe->holder].free(universe);
    universe->holder = engine;
    universe->exponent = FIRST_EXPONENT;
    return true;
}
