/* When to solve in layers. That takes its squares one at a time, where plain HashLife has batches,
 * so it pays only if many of the squares that HashLife makes hold nothing but passing streams. */
#include "engine/hashlife/streams/streams.h"

#include "engine/hashlife/streams/layers.h"

/* Gliders, and the orthogonal spaceships of half the speed of light. */
static const lif_axis axes[] = {{1, 1, 2}, {1, -1, 2}, {1, 0, 4}, {0, 1, 4}};

enum {
    AXES = LIF_LENGTH(axes),
    REST = 4, /* layers that lose are not tried again until the work has grown so many times */
    SAMPLES = 48,
    BASES_IN_SAMPLE = 64,  /* the most that are looked at */
    FEWEST_SQUARES = 20000 /* made in a step that is worth sampling: some milliseconds */
};

struct lif_streams {
    lif_layering layering;

    /* The plain step that led to layers: its work, and how far it got. */
    uint64_t plain_work;
    double plain_generations;

    bool has_learnt; /* the first step, which meets all the machinery afresh, is over */
};

/* ---- Sampling -------------------------------------------------------------------------------- */

typedef struct {
    unsigned bases_left;
    unsigned possible;   /* a bit for each axis along which all so far has drifted */
    unsigned ways[AXES]; /* those that it took */
} sample;

static void look_at_base(lif_step_job *job, lif_node square, sample *seen)
{
    seen->bases_left--;
    for (unsigned axis = 0; axis < AXES; axis++) {
        unsigned drift =
            seen->possible >> axis & 1 ? lif_drift_of_base(job, axes[axis], square) : 0;
        if (!drift)
            seen->possible &= ~(1U << axis);
        else if (drift != LIF_EITHER_WAY)
            seen->ways[axis] |= drift;
    }
}

static unsigned level_of(const lif_step_job *job, lif_node square)
{
    unsigned level = LIF_LEAF_LEVEL;
    for (; !(square & LIF_LEAF_FLAG); level++) {
        const lif_node *child = lif_children(job, square);
        square = LIF_MAX(LIF_MAX(child[0], child[1]), LIF_MAX(child[2], child[3]));
    }
    return level;
}

/* The bases must overlap, or a stream along their margins would never be seen. */
static void look_at(lif_step_job *job, unsigned level, lif_node square, sample *seen)
{
    if (!square || !seen->possible || !seen->bases_left)
        return;
    if (level == LIF_BASE_LEVEL) {
        look_at_base(job, square, seen);
    } else if (level == LIF_BASE_LEVEL + 1) {
        lif_node ninths[9];
        lif_find_ninths(job, &square, 1, &ninths);
        for (unsigned i = 0; i < 9; i++)
            look_at(job, level - 1, ninths[i], seen);
    } else {
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            look_at(job, level - 1, lif_children(job, square)[quadrant], seen);
    }
}

/* The axis along which streams pass in a third of the squares from `first` on, or NULL. The true
 * share is larger, since a stream in the margin of a square does not show its way. */
static const lif_axis *busiest_axis(lif_step_job *job, size_t first)
{
    size_t stride = (job->engine->nodes.squares.count - first) / SAMPLES;
    unsigned votes[AXES] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        sample seen = {.bases_left = BASES_IN_SAMPLE, .possible = (1U << AXES) - 1};
        lif_node square = (lif_node)(first + i * stride);
        look_at(job, level_of(job, square), square, &seen);
        for (unsigned axis = 0; axis < AXES; axis++)
            votes[axis] += seen.possible >> axis & 1 && seen.ways[axis] == LIF_EITHER_WAY;
    }
    for (unsigned axis = 0; axis < AXES; axis++)
        if (votes[axis] > SAMPLES / 3)
            return &axes[axis];
    return NULL;
}

/* ---- Choosing -------------------------------------------------------------------------------- */

/* Layers are joined by "or", and a drift is the same in every generation. */
static bool suits_layers(const lif_stepper *stepper)
{
    return stepper->method == LIF_BY_TRANSITIONS && !stepper->alternates;
}

static void consider_layers(lif_step_job *job, size_t first_square, uint64_t work)
{
    lif_hashlife *engine = job->engine;
    if (engine->nodes.squares.count - first_square < FEWEST_SQUARES ||
        job->effort->work < engine->next_layering || !suits_layers(engine->stepper))
        return;
    /* A step that was cut short tells its progress only roughly. */
    double length = (double)lif_side(job->exponent);
    double generations = job->failure ? job->latest + length / 256 : length;
    /* Nothing that fails from here on may count against the step. */
    lif_host silent = {0};
    lif_step_job trial = {.engine = engine, .effort = &(lif_effort){.host = &silent}};
    const lif_axis *axis = busiest_axis(&trial, first_square);
    engine->streams = axis ? lif_allocate(engine->memory, 1, sizeof *engine->streams) : NULL;
    if (engine->streams)
        *engine->streams = (lif_streams){
            .layering.drifts.axis = *axis, .plain_work = work, .plain_generations = generations};
    engine->memory->failed = false;
}

void lif_drop_streams(lif_hashlife *engine)
{
    if (engine->streams)
        lif_layering_free(engine->memory, &engine->streams->layering);
    lif_release(engine->memory, engine->streams);
    engine->streams = NULL;
}

/* What plain HashLife would take for the job's step. The extra step allows for the visit to every
 * square that even the shortest takes. */
static uint64_t plain_work_for(const lif_step_job *job)
{
    const lif_streams *streams = job->engine->streams;
    double steps = 1 + (double)lif_side(job->exponent) / streams->plain_generations;
    return (uint64_t)LIF_MIN(steps * (double)streams->plain_work, (double)(UINT64_MAX / 8));
}

/* Layers are given up after a step that a plain one would have beaten, and in the middle of one
 * that takes twice that. Returns false if they leave the step to plain HashLife. */
static bool try_layers(lif_step_job *job, lif_tree tree, lif_node *centre)
{
    lif_streams *streams = job->engine->streams;
    lif_effort *effort = job->effort;
    uint64_t limit = effort->limit, plain_work = plain_work_for(job);
    uint64_t level_at = effort->work + plain_work;
    effort->limit = LIF_MIN(limit ? limit : UINT64_MAX, level_at + plain_work);
    *centre = lif_solve_in_layers(job, &streams->layering, tree);
    bool is_cut_short = job->failure == LIF_NO_MEMORY ||
                        (job->failure && effort->gave_up && effort->limit != limit);
    effort->limit = limit;
    bool is_losing = streams->has_learnt && effort->work > level_at;
    streams->has_learnt |= !job->failure;
    if (is_cut_short || is_losing) {
        lif_drop_streams(job->engine);
        job->engine->next_layering = REST * effort->work;
    }
    return !is_cut_short;
}

bool lif_solve_tree(lif_step_job *job, lif_tree tree, lif_node *centre)
{
    lif_hashlife *engine = job->engine;
    if (engine->streams) {
        if (try_layers(job, tree, centre))
            return !job->failure;
        /* Plain HashLife can collect its garbage, if need be, and go on. */
        engine->memory->failed = job->effort->gave_up = false;
        job->failure = LIF_OK;
    }
    size_t first_square = engine->nodes.squares.count;
    uint64_t work = job->effort->work;
    *centre = lif_solve_plainly(job, tree.level, tree.root);
    if (job->failure != LIF_NO_MEMORY)
        consider_layers(job, first_square, job->effort->work - work);
    return !job->failure;
}
