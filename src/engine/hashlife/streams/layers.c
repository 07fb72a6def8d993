#include "engine/hashlife/streams/layers.h"

enum {
    SQUARE_COST = 300, /* in the units of plain HashLife, on a Demonoid */
    SORTING = 1        /* for a record's step */
};

typedef struct {
    lif_step_job *job;
    lif_layering *layering;
    bool only_sorts; /* no time passes, but the cells find their layers */
} walk;

static uint8_t step_at(const walk *work, unsigned level)
{
    unsigned exponent = LIF_MIN(work->job->exponent, level - 2);
    return (uint8_t)(work->only_sorts ? SORTING : SORTING + 1 + exponent);
}

static lif_layers resized(lif_step_job *job, lif_layers square, unsigned level, unsigned wanted)
{
    return (lif_layers){lif_resize_square(job, square.forward, level, wanted),
                        lif_resize_square(job, square.rest, level, wanted)};
}

/* Joins each four neighbours in a grid that is 2 or 3 wide, and gives those squares row by row. */
static void join_fours(lif_step_job *job, const lif_layers *grid, size_t width, lif_layers *joined)
{
    size_t count = (width - 1) * (width - 1);
    for (size_t i = 0; i < count; i++)
        for (size_t quadrant = 0; quadrant < 4; quadrant++) {
            lif_layers child = grid[i + i / 2 + quadrant / 2 * width + quadrant % 2];
            lif_key_at(job, 2 * i)[quadrant] = child.forward;
            lif_key_at(job, 2 * i + 1)[quadrant] = child.rest;
        }
    lif_node found[2 * 4];
    lif_join_keys(job, 2 * count, found);
    for (size_t i = 0; i < count; i++)
        joined[i] = (lif_layers){found[2 * i], found[2 * i + 1]};
}

static lif_node solve_alone(const walk *work, unsigned level, lif_node square)
{
    return work->only_sorts ? lif_resize_square(work->job, square, level, level - 1)
                            : lif_solve_plainly(work->job, level, square);
}

/* Asks for what solving some squares will read first, so that their waits overlap. */
static void fetch_records(const walk *work, const lif_layers *squares, size_t count)
{
    const lif_layering *layering = work->layering;
    const lif_drift_record *records = layering->drifts.records.items;
    size_t last = layering->drifts.records.count - 1;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(records + LIF_MIN(squares[i].forward, last));
        __builtin_prefetch(records + LIF_MIN(squares[i].rest, last));
        if (layering->index.slots)
            lif_index_prefetch(&layering->index, squares + i, sizeof *squares);
    }
}

static lif_layers solve(const walk *work, unsigned level, lif_layers square);

static lif_layers solve_by_ninths(const walk *work, unsigned level, lif_layers square)
{
    lif_step_job *job = work->job;
    lif_node ninths[2][9] = {0};
    lif_find_ninths(job, (lif_node[]){square.rest, square.forward}, square.forward ? 2 : 1, ninths);
    const lif_node *rest = ninths[0], *forward = ninths[1];
    bool steps_twice = !work->only_sorts && job->exponent >= level - 2;
    lif_layers centres[9], quarters[4];
    for (unsigned i = 0; i < 9; i++)
        centres[i] = (lif_layers){forward[i], rest[i]};
    fetch_records(work, centres, 9);
    for (unsigned i = 0; i < 9; i++)
        centres[i] = steps_twice ? solve(work, level - 1, centres[i])
                                 : resized(job, centres[i], level - 1, level - 2);
    double begun = job->begun;
    if (steps_twice) {
        job->begun += (double)lif_side(level - 3);
        job->latest = LIF_MAX(job->latest, job->begun);
    }
    join_fours(job, centres, 3, quarters);
    fetch_records(work, quarters, 4);
    for (unsigned i = 0; i < 4; i++)
        quarters[i] = solve(work, level - 1, quarters[i]);
    job->begun = begun;
    if (!job->failure && !lif_spend(job->effort, SQUARE_COST, job->latest))
        job->failure = LIF_STOPPED;
    join_fours(job, quarters, 2, &square);
    return square;
}

/* This is where cells change layers: what comes of a square goes by how that square drifts. */
static lif_layers solve_one_layer(const walk *work, unsigned level, lif_node square)
{
    lif_step_job *job = work->job;
    lif_drifts *drifts = &work->layering->drifts;
    unsigned drift = lif_drift_of(job, drifts, level, square);
    if (job->failure)
        return (lif_layers){0};
    if (drift == LIF_FORWARD)
        return (lif_layers){.forward = solve_alone(work, level, square)};
    if (drift || level == LIF_BASE_LEVEL)
        return (lif_layers){.rest = solve_alone(work, level, square)};
    if (drifts->records.items[square].step == step_at(work, level))
        return drifts->records.items[square].result;
    lif_layers result = solve_by_ninths(work, level, (lif_layers){.rest = square});
    if (!job->failure) {
        drifts->records.items[square].result = result;
        drifts->records.items[square].step = step_at(work, level);
    }
    return result;
}

/* Finds or adds it. 0 on failure. */
static size_t record_of(const walk *work, lif_layers square)
{
    lif_layering *layering = work->layering;
    lif_memory *memory = work->job->engine->memory;
    layering->records.count = LIF_MAX(layering->records.count, 1); /* an index has no item 0 */
    if (!LIF_RESERVE(memory, layering->records, layering->records.count + 1) ||
        !lif_index_reserve(memory, &layering->index,
                           LIF_INDEXED(layering->records, sizeof square))) {
        work->job->failure = LIF_NO_MEMORY;
        return 0;
    }
    size_t found =
        lif_index_intern(&layering->index, LIF_INDEXED(layering->records, sizeof square), &square);
    if (found == layering->records.count)
        layering->records.items[layering->records.count++] = (lif_layers_record){.square = square};
    return found;
}

static lif_layers solve_together(const walk *work, unsigned level, lif_layers square)
{
    lif_step_job *job = work->job;
    lif_layering *layering = work->layering;
    size_t record = record_of(work, square);
    if (job->failure)
        return (lif_layers){0};
    if (layering->records.items[record].step == step_at(work, level))
        return layering->records.items[record].result;
    lif_layers result =
        level == LIF_BASE_LEVEL
            ? solve_one_layer(work, level, lif_overlay(job, square.forward, square.rest))
            : solve_by_ninths(work, level, square);
    if (!job->failure)
        layering->records.items[record] = (lif_layers_record){square, result, step_at(work, level)};
    return result;
}

static lif_layers solve(const walk *work, unsigned level, lif_layers square)
{
    if (work->job->failure || !(square.forward | square.rest))
        return (lif_layers){0};
    if (!square.forward || !square.rest)
        return solve_one_layer(work, level, square.forward | square.rest);
    if (!lif_pass_each_other(work->job, &work->layering->drifts, level, square))
        return solve_together(work, level, square);
    return (lif_layers){solve_alone(work, level, square.forward),
                        solve_alone(work, level, square.rest)};
}

/* The layers of the last step serve again, unless that step was taken back. */
static lif_layers layers_of(lif_step_job *job, lif_layering *layering, lif_tree tree)
{
    lif_layers square = resized(job, layering->latest, layering->latest_level, tree.level);
    if (lif_overlay(job, square.forward, square.rest) == tree.root)
        return square;
    square = resized(job, (lif_layers){.rest = tree.root}, tree.level, tree.level + 1);
    return solve(&(walk){job, layering, true}, tree.level + 1, square);
}

lif_node lif_solve_in_layers(lif_step_job *job, lif_layering *layering, lif_tree tree)
{
    lif_layers later =
        solve(&(walk){job, layering, false}, tree.level, layers_of(job, layering, tree));
    if (job->failure)
        return LIF_EMPTY;
    layering->latest = later;
    layering->latest_level = tree.level - 1;
    return lif_overlay(job, later.forward, later.rest);
}

void lif_layering_free(lif_memory *memory, lif_layering *layering)
{
    lif_release(memory, layering->drifts.records.items);
    lif_release(memory, layering->records.items);
    lif_index_free(memory, &layering->index);
}
