/* A run goes in stretches, and the engine is chosen afresh for each. */
#include "engine/stretches.h"

#include "engine/choice.h"
#include "engine/snapshot.h"

enum {
    LONGEST_LEAP = 20,
    SHORTEST_STRETCH = 4 * LIF_TILE_MARGIN,
    LONGEST_STRETCH = 960 /* a multiple of the commonest periods */
};

static lif_u128 age_of(const lif_universe *universe)
{
    return universe->generation - universe->first_generation;
}

/* ---- The range of coordinates ---------------------------------------------------------------- */

static lif_i128 distance_to_limit(lif_i128 left, lif_i128 top, lif_i128 right, lif_i128 bottom)
{
    return LIF_MIN(LIF_MIN(left, top) - INT64_MIN, INT64_MAX - LIF_MAX(right, bottom));
}

static lif_i128 clearance_of(lif_tree tree)
{
    lif_i128 reach = lif_side(tree.level) - 1;
    return distance_to_limit(tree.left, tree.top, tree.left + reach, tree.top + reach);
}

/* How far the cells could move and still leave the stepwise engine room for its longest stretch. */
static lif_i128 measure_clearance(lif_universe *universe)
{
    lif_i128 clearance = 0;
    if (!lif_engines[universe->holder].step)
        clearance = clearance_of(universe->holder ? universe->hashlife.tree : universe->tree);
    lif_u128 population;
    lif_box box;
    if (clearance < INT32_MAX && lif_universe_survey(universe, &population, &box) == LIF_OK)
        clearance =
            population ? distance_to_limit(box.left, box.top, box.right, box.bottom) : INT64_MAX;
    universe->memory.failed = false;
    return clearance - (LIF_TILE_CLEARANCE + LONGEST_STRETCH) * (lif_i128)universe->stepper->reach;
}

/* A cell moves no further than its reach in a generation, so the cells are measured only once the
 * last measure has run out. */
static bool has_clearance(lif_universe *universe)
{
    if (universe->in_range_until > age_of(universe))
        return true;
    lif_i128 clearance = measure_clearance(universe);
    universe->in_range_until =
        age_of(universe) + (lif_u128)LIF_MAX(clearance, 0) / universe->stepper->reach;
    return clearance > 0;
}

/* ---- Stretches of a run ---------------------------------------------------------------------- */

static lif_result run_stepwise(lif_universe *universe, lif_u128 left)
{
    const lif_engine_row *engine = &lif_engines[universe->holder];
    if (left >= LIF_TILE_MARGIN && engine->is_at_rest(universe)) {
        universe->generation += left - left % LIF_TILE_MARGIN;
        return LIF_OK;
    }
    /* A young run is judged often, since its character may change fast. */
    lif_u128 length = LIF_MIN(LIF_MAX(age_of(universe) / 4, SHORTEST_STRETCH), LONGEST_STRETCH);
    uint64_t generations = (uint64_t)LIF_MIN(left, length - length % SHORTEST_STRETCH);
    lif_result result = engine->step(universe, &generations);
    universe->generation += generations;
    return universe->memory.failed ? LIF_NO_MEMORY : result;
}

static lif_result try_step(lif_universe *universe, unsigned exponent)
{
    lif_hashlife *engine = &universe->hashlife;
    lif_result result =
        lif_hashlife_step(engine, &universe->effort, (uint64_t)universe->generation, exponent);
    if (result != LIF_OK || clearance_of(engine->tree) >= 0)
        return result;
    lif_u128 population;
    lif_box box;
    result = lif_universe_survey(universe, &population, &box);
    if (result != LIF_OK)
        engine->tree = engine->earlier;
    return result;
}

/* However short a step is, it costs a visit to every node. So a run that starts with HashLife first
 * tries long steps, each for a few times that cost. What an unfinished one learns is kept. Returns
 * LIF_OVER_LIMIT if none was taken. */
static lif_result try_leaps(lif_universe *universe, unsigned *exponent)
{
    enum {
        SHORTEST_LEAP = 4, /* 12 took twice as long on gemini-gun to 2^10 */
        WORK_PER_NODE = 6000
    };
    lif_effort *effort = &universe->effort;
    uint64_t allowed = WORK_PER_NODE * (uint64_t)universe->hashlife.nodes.squares.count;
    for (; *exponent >= SHORTEST_LEAP; *exponent -= 4) {
        effort->limit = effort->work + allowed;
        lif_result result = try_step(universe, *exponent);
        bool is_stopped = result == LIF_STOPPED && !effort->gave_up;
        effort->gave_up = false;
        effort->limit = 0;
        universe->memory.failed = false;
        if (result == LIF_OK || is_stopped)
            return result;
        universe->scored_work = effort->work;
    }
    return LIF_OVER_LIMIT;
}

/* Steps double in length, so that a run that is stopped has got somewhere. The shortest steps that
 * the total needs come first, while the pattern is at its smallest. */
static lif_result run_hashlife(lif_universe *universe, lif_u128 left)
{
    lif_count bits = lif_to_count(left);
    unsigned lowest = bits.low ? lif_first_bit(bits.low) : 64 + lif_first_bit(bits.high);
    lowest = LIF_MIN(lowest, LIF_LONGEST_STEP);
    unsigned exponent = LIF_MIN(lowest, LONGEST_LEAP);
    lif_result result = universe->effort.work ? LIF_OVER_LIMIT : try_leaps(universe, &exponent);
    if (result == LIF_OVER_LIMIT) {
        exponent = LIF_MIN(lowest, universe->exponent);
        result = try_step(universe, exponent);
    }
    if (result == LIF_OK)
        universe->exponent = LIF_MIN(LIF_MAX(universe->exponent, exponent) + 1, LIF_LONGEST_STEP);
    while (result != LIF_OK && result != LIF_STOPPED && exponent) {
        universe->memory.failed = false;
        universe->exponent = --exponent;
        result = try_step(universe, exponent);
    }
    if (result == LIF_OK)
        universe->generation += (lif_u128)1 << exponent;
    return result;
}

static lif_result run_on(lif_universe *universe, lif_engine engine, lif_u128 left)
{
    if (!lif_hand_over(universe, engine))
        return LIF_NO_MEMORY;
    universe->scored_work = universe->effort.work;
    lif_u128 generation = universe->generation;
    lif_result result = lif_engines[universe->holder].step ? run_stepwise(universe, left)
                                                           : run_hashlife(universe, left);
    if (result == LIF_OK && lif_allows_hashlife(universe))
        lif_score_stretch(universe, universe->effort.work - universe->scored_work,
                          universe->generation - generation);
    return result;
}

/* If the engine that was chosen has no room, the other may have. But tiles that have failed cannot
 * give up their cells, and a run that they could never finish is better refused. */
static lif_result run_by_choice(lif_universe *universe, lif_u128 left)
{
    lif_engine engine = lif_choose_engine(universe, left);
    lif_result result = run_on(universe, engine, left);
    if (result != LIF_NO_MEMORY || universe->holder == LIF_ENGINE_TILES)
        return result;
    if (engine == LIF_ENGINE_TILES)
        return run_on(universe, LIF_ENGINE_HASHLIFE, left);
    if (left > UINT32_MAX || !has_clearance(universe))
        return result;
    universe->memory.failed = false;
    lif_put_off_trials(universe);
    return run_on(universe, LIF_ENGINE_TILES, left);
}

static lif_result run_stretch(lif_universe *universe, lif_u128 left)
{
    if (universe->wanted != LIF_ENGINE_HASHLIFE && has_clearance(universe))
        return universe->wanted ? run_on(universe, universe->wanted, left)
                                : run_by_choice(universe, left);
    return lif_allows_hashlife(universe) ? run_on(universe, LIF_ENGINE_HASHLIFE, left)
                                         : LIF_OVER_LIMIT;
}

/* ---- Cycles, where HashLife cannot help ------------------------------------------------------ */

static void skip_cycles(lif_universe *universe, lif_u128 period, lif_point shift, lif_u128 left)
{
    lif_u128 cycles = left / period;
    lif_i128 pace = LIF_MAX(LIF_MAX(shift.x, -shift.x), LIF_MAX(shift.y, -shift.y));
    if (pace) {
        lif_i128 clearance = measure_clearance(universe);
        cycles = LIF_MIN(cycles, (lif_u128)(LIF_MAX(clearance, 0) / pace));
        lif_engines[universe->holder].move(
            universe, (lif_point){shift.x * (int64_t)cycles, shift.y * (int64_t)cycles});
    }
    universe->generation += cycles * period;
}

/* This is Brent's method: the cells are compared with a mark, which moves up at ever longer
 * intervals. `age` counts from the start of this call for generations. */
static void look_for_cycle(lif_universe *universe, lif_snapshot *mark, lif_u128 age, lif_u128 left)
{
    const lif_engine_row *engine = &lif_engines[universe->holder];
    lif_u128 since = universe->generation - mark->generation;
    lif_point shift;
    if (lif_repeats(universe, engine->population(universe), mark, &shift) &&
        (engine->move || (!shift.x && !shift.y)))
        skip_cycles(universe, since, shift, left);
    else if (!mark->tree.root || since > age / 2)
        lif_take_snapshot(universe, mark);
    universe->memory.failed = false;
}

lif_result lif_universe_advance(lif_universe *universe, lif_u128 generations)
{
    enum {
        WORTH_A_CYCLE = 8 * LONGEST_STRETCH
    };
    lif_u128 end = universe->generation + generations;
    if (end < generations)
        return LIF_OVER_LIMIT;
    lif_result result = universe->memory.failed ? LIF_NO_MEMORY : LIF_OK;
    lif_snapshot mark = {0};
    universe->effort.shown = 0;
    universe->effort.per_generation = generations ? 1 / (double)generations : 0;
    while (result == LIF_OK && universe->generation < end) {
        lif_u128 left = end - universe->generation;
        universe->effort.done = (double)(generations - left) * universe->effort.per_generation;
        result = run_stretch(universe, left);
        left = end - universe->generation;
        if (result == LIF_OK && !lif_allows_hashlife(universe) && left > WORTH_A_CYCLE &&
            generations - left > LONGEST_STRETCH)
            look_for_cycle(universe, &mark, generations - left, left);
    }
    lif_dismiss(&universe->crew);
    lif_store_free(&mark.store);
    return result;
}
