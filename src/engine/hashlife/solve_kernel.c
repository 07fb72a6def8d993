/* HashLife, breadth first.
 *
 * The usual recursion waits on memory for one square at a time. Here a whole batch of squares of
 * one level goes through each stage together, so that many look-ups are in flight and the stepping
 * kernel has a square for every lane. */
#include "engine/hashlife/look_up.h"
#include "engine/step/lanes.h"

enum {
    /* What a square costs to solve, in nanoseconds or so. */
    SQUARE_COST = 130,
    LEAF_COST = 70,
    BATCH_COST = 200,

    PROGRESS_LEVELS = 8 /* the levels further below the step's own add too little to show */
};

/* Four nodes. */
typedef lif_node quad __attribute__((vector_size(16), aligned(4), may_alias));

/* A square can look ahead by a quarter of its side. */
LIF_INLINE unsigned exponent_at(const lif_step_job *job, unsigned level)
{
    return LIF_MIN(job->exponent, level - 2);
}

LIF_INLINE uint32_t memo_at(const lif_step_job *job, unsigned level)
{
    return lif_memo_now(job->engine, (uint8_t)(1 + 2 * exponent_at(job, level) + job->odd));
}

static bool out_of_room(lif_step_job *job)
{
    job->failure = LIF_NO_MEMORY;
    return false;
}

/* ---- Asking the level below ------------------------------------------------------------------ */

static bool intern_squares(lif_step_job *job, size_t count, lif_node *found)
{
    lif_search search;
    if (!lif_start_search(job->engine, count, &search))
        return out_of_room(job);
    lif_listed *end = lif_guess_squares(&search, count, found, search.work->guesses);
    for (lif_listed *guess = search.work->guesses; guess < end; guess++) {
        if (!lif_check_guess(&search, guess))
            return out_of_room(job);
        found[guess->place] = guess->node;
    }
    return true;
}

/* Writes a square's result if that is known. Otherwise the square waits, and is listed as unsolved
 * only once however often it occurs. */
LIF_INLINE void ask_for_result(lif_batch *batch, lif_square *square, lif_listed listed,
                               uint32_t memo)
{
    if (__builtin_expect((uint8_t)square->memo == (uint8_t)memo, 1)) {
        batch->results[listed.place] = square->result;
        square->memo = memo;
        return;
    }
    batch->waiting[batch->waiting_count++] = listed;
    batch->unsolved[batch->unsolved_count] = listed.node;
    batch->unsolved_count += square->memo != LIF_CLAIMED;
    square->memo = LIF_CLAIMED;
}

static void ask_by_key(lif_step_job *job, unsigned level, lif_batch *batch, size_t count)
{
    lif_search search;
    if (!lif_start_search(job->engine, count, &search)) {
        out_of_room(job);
        return;
    }
    uint32_t memo = memo_at(job, level);
    lif_listed *guess = batch->met + batch->met_count;
    lif_listed *end = lif_guess_squares(&search, count, batch->results, guess);
    batch->met_count = (size_t)(end - batch->met);
    for (; guess < end && lif_check_guess(&search, guess); guess++)
        ask_for_result(batch, &search.squares[guess->node], *guess, memo);
    if (guess < end)
        out_of_room(job);
}

/* ---- One level from the next ----------------------------------------------------------------- */

/* The centres of squares of the base level, after any generations that they allow. */
static bool step_base(lif_step_job *job, const lif_node *keys, size_t count, unsigned generations,
                      lif_node *centres)
{
    enum {
        AT_ONCE = 32
    };
    lif_nodes *nodes = &job->engine->nodes;
    const lif_stepper *stepper = job->engine->stepper;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t taken = LIF_MIN(count - first, (size_t)AT_ONCE);
        const lif_leaf *quadrants[4 * AT_ONCE];
        lif_leaf planes[AT_ONCE * LIF_PLANES];
        for (size_t i = 0; i < 4 * taken; i++) {
            quadrants[i] = lif_planes_of(nodes, keys[4 * first + i]);
            __builtin_prefetch(quadrants[i]);
        }
        if (lif_has_small_leaves(job->engine))
            LIF_KERNEL(lif_step_small_squares)
        (stepper, quadrants, taken, generations, planes);
        else LIF_KERNEL(lif_step_squares)(stepper, quadrants, taken, job->odd, generations, planes);
        if (!lif_intern_leaves(nodes, planes, taken, centres + first))
            return out_of_room(job);
    }
    return true;
}

static bool solve_batch(lif_step_job *job, unsigned level, const lif_node *nodes, size_t count);

/* Solves the squares of a level that a batch is waiting for, and writes their results. */
static bool solve_waiting(lif_step_job *job, unsigned level, lif_batch *batch)
{
    size_t done = 0;
    while (done < batch->unsolved_count && !job->failure) {
        size_t taken = LIF_MIN(batch->unsolved_count - done, (size_t)LIF_BATCH);
        if (solve_batch(job, level, batch->unsolved + done, taken))
            done += taken;
    }
    lif_square *squares = lif_square_of(&job->engine->nodes, 0);
    for (; done < batch->unsolved_count; done++)
        squares[batch->unsolved[done]].memo = 0;
    for (size_t i = 0, count = batch->waiting_count; i < count; i++)
        batch->results[batch->waiting[i].place] = squares[batch->waiting[i].node].result;
    batch->waiting_count = batch->unsolved_count = 0;
    return !job->failure;
}

LIF_INLINE quad children_of(const lif_square *square)
{
    return *(const quad *)square->child;
}

/* A square is covered by nine overlapping parts of half its size. First come the keys of north,
 * west, middle, east and south for all the squares. The corners are their children. */
LIF_INLINE void find_parts(const lif_square *squares, const lif_node *nodes, size_t count,
                           quad *keys)
{
    for (size_t i = 0; i < count; i++, keys += 5) {
        const lif_node *child = squares[nodes[i]].child;
        quad nw = children_of(&squares[child[LIF_NW]]);
        quad ne = children_of(&squares[child[LIF_NE]]);
        quad sw = children_of(&squares[child[LIF_SW]]);
        quad se = children_of(&squares[child[LIF_SE]]);
        quad west = __builtin_shufflevector(nw, sw, 2, 3, 4, 5);
        quad east = __builtin_shufflevector(ne, se, 2, 3, 4, 5);
        keys[0] = __builtin_shufflevector(nw, ne, 1, 4, 3, 6);
        keys[1] = west;
        keys[2] = __builtin_shufflevector(west, east, 1, 4, 3, 6);
        keys[3] = east;
        keys[4] = __builtin_shufflevector(sw, se, 1, 4, 3, 6);
    }
}

/* The centres of the parts, half a step later. */
static bool step_parts(lif_step_job *job, unsigned level, lif_batch *batch, const lif_node *nodes,
                       size_t count)
{
    ask_by_key(job, level - 1, batch, 5 * count);
    lif_square *squares = lif_square_of(&job->engine->nodes, 0);
    uint32_t memo = memo_at(job, level - 1);
    squares[LIF_EMPTY].memo = memo;
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 4
        for (size_t quadrant = 0; quadrant < 4; quadrant++) {
            lif_listed corner = {squares[nodes[i]].child[quadrant],
                                 (uint32_t)(5 * count + 4 * i + quadrant)};
            ask_for_result(batch, &squares[corner.node], corner, memo);
        }
    if (!solve_waiting(job, level - 1, batch))
        return false;
    if (level + PROGRESS_LEVELS > job->exponent) {
        job->begun += (double)lif_side(level - 3);
        job->latest = LIF_MAX(job->latest, job->begun);
    }
    return true;
}

/* The centres of the parts as they are, for a step that is shorter than this level allows. */
static bool crop_parts(lif_step_job *job, unsigned level, lif_batch *batch, const lif_node *nodes,
                       size_t count)
{
    const lif_square *squares = lif_square_of(&job->engine->nodes, 0);
    lif_node(*keys)[4] = job->engine->workspace->keys;
    for (size_t i = 0; i < 4 * count; i++)
        *(quad *)keys[5 * count + i] = children_of(&squares[squares[nodes[i / 4]].child[i % 4]]);
    if (level - 1 == lif_base_level(job->engine))
        return step_base(job, keys[0], 9 * count, 0, batch->results);
    for (size_t i = 0; i < 9 * count; i++)
        for (size_t quadrant = 0; quadrant < 4; quadrant++)
            keys[i][quadrant] = squares[keys[i][quadrant]].child[LIF_SE - quadrant];
    return intern_squares(job, 9 * count, batch->results);
}

/* The nine centres make four overlapping squares, whose results are the quarters of the result. */
LIF_INLINE void find_quarters(const lif_node *centres, size_t count, quad *keys)
{
    for (size_t i = 0; i < count; i++, keys += 4) {
        quad corners = *(const quad *)(centres + 5 * count + 4 * i);
        quad upper = *(const quad *)(centres + 5 * i);
        quad lower = *(const quad *)(centres + 5 * i + 1);
        keys[LIF_NW] = __builtin_shufflevector(corners, upper, 0, 4, 5, 6);
        keys[LIF_NE] = __builtin_shufflevector(corners, upper, 4, 1, 6, 7);
        keys[LIF_SW] = __builtin_shufflevector(corners, lower, 4, 5, 2, 7);
        keys[LIF_SE] = __builtin_shufflevector(corners, lower, 5, 6, 7, 3);
    }
}

/* A step that is cut short starts again from the top. It soon gets back to where it was, as long as
 * the collector takes the squares that it was working on for new. */
static void keep_for_retry(const lif_step_job *job, const lif_batch *batch, const lif_node *nodes,
                           size_t count)
{
    lif_square *squares = lif_square_of(&job->engine->nodes, 0);
    for (size_t i = 0; i < batch->met_count + 4 * count; i++) {
        lif_square *square = &squares[i < 4 * count ? squares[nodes[i / 4]].child[i % 4]
                                                    : batch->met[i - 4 * count].node];
        square->memo = lif_memo_now(job->engine, (uint8_t)square->memo);
    }
}

LIF_INLINE bool solve_above_base(lif_step_job *job, unsigned level, const lif_node *nodes,
                                 size_t count, lif_node *results)
{
    lif_listed *lists = (lif_listed *)(results + 2 * 9 * count);
    lif_batch *batch =
        &(lif_batch){results, results + 9 * count, lists, lists + 9 * count, 0, 0, 0};
    double begun = job->begun;
    quad *keys = (quad *)job->engine->workspace->keys;
    find_parts(lif_square_of(&job->engine->nodes, 0), nodes, count, keys);
    if (exponent_at(job, level) == level - 2 ? step_parts(job, level, batch, nodes, count)
                                             : crop_parts(job, level, batch, nodes, count)) {
        find_quarters(batch->results, count, keys);
        ask_by_key(job, level - 1, batch, 4 * count);
        if (solve_waiting(job, level - 1, batch)) {
            memcpy(keys, batch->results, count * sizeof *keys);
            intern_squares(job, count, results);
        }
    }
    job->begun = begun;
    if (job->failure)
        keep_for_retry(job, batch, nodes, count);
    return !job->failure;
}

LIF_INLINE bool solve_base(lif_step_job *job, const lif_node *nodes, size_t count,
                           lif_node *results)
{
    quad *keys = (quad *)job->engine->workspace->keys;
    for (size_t i = 0; i < count; i++)
        keys[i] = children_of(lif_square_of(&job->engine->nodes, nodes[i]));
    return step_base(job, (const lif_node *)keys, count,
                     1U << exponent_at(job, lif_base_level(job->engine)), results);
}

LIF_INLINE unsigned base_cost(const lif_hashlife *engine)
{
    const lif_stepper *stepper = engine->stepper;
    return lif_has_small_leaves(engine) ? stepper->tile_cost / 16 + LEAF_COST
                                        : stepper->tile_cost / 3 + stepper->planes * LEAF_COST;
}

/* False if they are left unsolved. The job may be told to stop even if they are not. */
static bool solve_batch(lif_step_job *job, unsigned level, const lif_node *nodes, size_t count)
{
    lif_node *results = job->engine->batches[level];
    if (level == lif_base_level(job->engine) ? !solve_base(job, nodes, count, results)
                                             : !solve_above_base(job, level, nodes, count, results))
        return false;
    lif_square *squares = lif_square_of(&job->engine->nodes, 0);
    uint32_t memo = memo_at(job, level);
    for (size_t i = 0; i < count; i++) {
        squares[nodes[i]].result = results[i];
        squares[nodes[i]].memo = memo;
    }
    unsigned cost = level == lif_base_level(job->engine) ? base_cost(job->engine) : SQUARE_COST;
    if (!lif_spend(job->effort, BATCH_COST + count * cost, job->latest))
        job->failure = LIF_STOPPED;
    return true;
}

static bool solve(lif_step_job *job, unsigned level, lif_node square)
{
    uint32_t memo = lif_square_of(&job->engine->nodes, square)->memo;
    if (square && (uint8_t)memo != (uint8_t)memo_at(job, level))
        solve_batch(job, level, &square, 1);
    else if (!lif_spend(job->effort, BATCH_COST, job->latest))
        job->failure = LIF_STOPPED;
    return !job->failure;
}

LIF_DECLARE_KERNEL(lif_solver, lif_solve);

const lif_solver LIF_KERNEL(lif_solve) = {solve, intern_squares};
