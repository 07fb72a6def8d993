/* HashLife, breadth first.
 *
 * The usual recursion waits on memory for one square at a time. Here a whole batch of squares of
 * one level goes through each stage together, so that the tables have many look-ups in flight and
 * the kernel has a square for every lane. */
#include "engine/hashlife.h"

enum {
    BATCH = LIF_MOST_LOOK_UPS / 5,
    BASE_LEVEL = LIF_LEAF_LEVEL + 1,

    /* What a square costs to solve, in nanoseconds or so. */
    SQUARE_COST = 130,
    BATCH_COST = 200,

    PROGRESS_LEVELS = 8,   /* the levels further below the step's own add too little to show */
    MOST_COLLECTIONS = 256 /* in one step; more means that a shorter step would do better */
};

/* The squares of one level that wait for the level below. */
struct lif_batch {
    lif_node keys[9 * BATCH][4];
    lif_node parts[9 * BATCH], centres[9 * BATCH];
    lif_node quarters[4 * BATCH];
    lif_node unsolved[9 * BATCH];
    lif_node results[BATCH];
};

typedef struct {
    lif_hashlife *engine;
    lif_effort *effort;
    unsigned exponent;
    bool odd;      /* the generation is odd, and that matters to the rule */
    double begun;  /* how far into the step the squares now being solved start, in generations */
    double latest; /* the furthest that this has been */
    lif_result failure;
} step_job;

/* A square can look ahead by a quarter of its side. */
static unsigned exponent_at(const step_job *job, unsigned level)
{
    return LIF_MIN(job->exponent, level - 2);
}

static uint8_t step_name(const step_job *job, unsigned level)
{
    return (uint8_t)(1 + 2 * exponent_at(job, level) + job->odd);
}

static bool has_room(step_job *job, lif_table *table, size_t count)
{
    if (!lif_make_room(job->engine, table, count))
        job->failure = LIF_NO_MEMORY;
    return !job->failure;
}

static bool intern_squares(step_job *job, const lif_node *keys, size_t count, lif_node *nodes)
{
    if (!has_room(job, &job->engine->squares, count))
        return false;
    lif_intern_squares(&job->engine->squares, keys, count, nodes);
    return true;
}

/* The centres of squares of the base level, after any generations that they allow. */
static bool solve_base(step_job *job, const lif_node *nodes, size_t count, unsigned generations,
                       lif_node *centres)
{
    enum {
        AT_ONCE = 32
    };
    lif_hashlife *engine = job->engine;
    const lif_stepper *stepper = engine->stepper;
    if (!has_room(job, &engine->leaves, count))
        return false;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t taken = LIF_MIN(count - first, (size_t)AT_ONCE);
        const lif_leaf *quadrants[4 * AT_ONCE];
        lif_leaf planes[AT_ONCE * LIF_PLANES];
        for (size_t i = 0; i < 4 * taken; i++) {
            quadrants[i] =
                lif_planes_of(engine, lif_square_of(engine, nodes[first + i / 4])->child[i % 4]);
            __builtin_prefetch(quadrants[i]);
        }
        stepper->kernel->step_squares(stepper, quadrants, taken, job->odd, generations, planes);
        lif_intern_leaves(&engine->leaves, planes, taken, centres + first);
    }
    return true;
}

static bool solve_above_base(step_job *job, unsigned level, const lif_node *nodes, size_t count);

static bool solve_batch(step_job *job, unsigned level, const lif_node *nodes, size_t count)
{
    lif_node *results = job->engine->batches[level]->results;
    if (level == BASE_LEVEL ? !solve_base(job, nodes, count, 1U << exponent_at(job, level), results)
                            : !solve_above_base(job, level, nodes, count))
        return false;
    for (size_t i = 0; i < count; i++)
        lif_square_of(job->engine, nodes[i])->result = results[i];
    return true;
}

/* Lists the nodes whose results are not known. Each is marked as known at once, so that it is
 * listed only once however often it occurs. */
static size_t claim_unsolved(const step_job *job, unsigned level, const lif_node *nodes,
                             size_t count, lif_node *restrict unsolved)
{
    lif_square *squares = lif_square_of(job->engine, 0);
    uint32_t memo = lif_memo_now(job->engine, step_name(job, level));
    squares[LIF_EMPTY].memo = memo;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        lif_node node = nodes[i];
        unsolved[found] = node;
        found += (uint8_t)squares[node].memo != (uint8_t)memo;
        squares[node].memo = memo;
    }
    return found;
}

/* Makes sure that each of these nodes has its result. */
static bool solve(step_job *job, unsigned level, const lif_node *nodes, size_t count)
{
    lif_node *unsolved = job->engine->batches[level]->unsolved;
    size_t total = claim_unsolved(job, level, nodes, count, unsolved);
    size_t done = 0;
    while (done < total && !job->failure) {
        size_t taken = LIF_MIN(total - done, (size_t)BATCH);
        if (!solve_batch(job, level, unsolved + done, taken))
            break;
        done += taken;
        unsigned cost = level == BASE_LEVEL ? job->engine->stepper->tile_cost / 3 : SQUARE_COST;
        if (!lif_spend(job->effort, BATCH_COST + taken * cost, job->latest))
            job->failure = LIF_STOPPED;
    }
    for (; done < total; done++)
        lif_square_of(job->engine, unsolved[done])->memo = 0;
    return !job->failure;
}

/* A step that is cut short starts again from the top. It soon gets back to where it was, as long as
 * the collector takes the squares that it was working on for new. Returns false. */
static bool keep_for_retry(const step_job *job, const lif_node *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        lif_square *square = lif_square_of(job->engine, nodes[i]);
        square->memo = lif_memo_now(job->engine, (uint8_t)square->memo);
    }
    return false;
}

/* ---- One level from the next ----------------------------------------------------------------- */

static void set_key(lif_node key[4], lif_node nw, lif_node ne, lif_node sw, lif_node se)
{
    memcpy(key, (lif_node[4]){nw, ne, sw, se}, sizeof(lif_node[4]));
}

/* A square is covered by nine overlapping parts of half its size. The four in the corners are its
 * children, and go first in `parts`. After them come north, west, middle, east and south. */
static bool find_parts(step_job *job, lif_batch *batch, const lif_node *nodes, size_t count)
{
    const lif_square *squares = lif_square_of(job->engine, 0);
    for (size_t i = 0; i < count; i++) {
        memcpy(batch->parts + 4 * i, squares[nodes[i]].child, sizeof squares->child);
        for (size_t quadrant = 0; quadrant < 4; quadrant++)
            __builtin_prefetch(&squares[batch->parts[4 * i + quadrant]].child[3]);
    }
    for (size_t i = 0; i < count; i++) {
        const lif_node *nw = squares[batch->parts[4 * i + LIF_NW]].child;
        const lif_node *ne = squares[batch->parts[4 * i + LIF_NE]].child;
        const lif_node *sw = squares[batch->parts[4 * i + LIF_SW]].child;
        const lif_node *se = squares[batch->parts[4 * i + LIF_SE]].child;
        set_key(batch->keys[5 * i], nw[LIF_NE], ne[LIF_NW], nw[LIF_SE], ne[LIF_SW]);
        set_key(batch->keys[5 * i + 1], nw[LIF_SW], nw[LIF_SE], sw[LIF_NW], sw[LIF_NE]);
        set_key(batch->keys[5 * i + 2], nw[LIF_SE], ne[LIF_SW], sw[LIF_NE], se[LIF_NW]);
        set_key(batch->keys[5 * i + 3], ne[LIF_SW], ne[LIF_SE], se[LIF_NW], se[LIF_NE]);
        set_key(batch->keys[5 * i + 4], sw[LIF_NE], se[LIF_NW], sw[LIF_SE], se[LIF_SW]);
    }
    return intern_squares(job, batch->keys[0], 5 * count, batch->parts + 4 * count);
}

static void take_results(const step_job *job, const lif_node *nodes, size_t count,
                         lif_node *results)
{
    const lif_square *squares = lif_square_of(job->engine, 0);
    for (size_t i = 0; i < count; i++)
        results[i] = squares[nodes[i]].result;
}

/* The centres of up to BATCH nodes of a level, as they are now. */
static bool take_centres(step_job *job, unsigned level, const lif_node *nodes, size_t count,
                         lif_node *centres)
{
    if (level == BASE_LEVEL)
        return solve_base(job, nodes, count, 0, centres);
    lif_node keys[BATCH][4];
    for (size_t i = 0; i < count; i++)
        for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
            lif_node child = lif_square_of(job->engine, nodes[i])->child[quadrant];
            keys[i][quadrant] = lif_square_of(job->engine, child)->child[LIF_SE - quadrant];
        }
    return intern_squares(job, keys[0], count, centres);
}

/* Finds the centre of each part: half the step later if the step is as long as this level
 * allows, and otherwise as it is. */
static bool take_first_half(step_job *job, unsigned level, lif_batch *batch, size_t count)
{
    if (exponent_at(job, level) == level - 2) {
        if (!solve(job, level - 1, batch->parts, 9 * count))
            return false;
        take_results(job, batch->parts, 9 * count, batch->centres);
        if (level + PROGRESS_LEVELS > job->exponent)
            job->begun += (double)lif_side(level - 3);
        job->latest = LIF_MAX(job->latest, job->begun);
        return true;
    }
    for (size_t first = 0; first < 9 * count; first += BATCH)
        if (!take_centres(job, level - 1, batch->parts + first, LIF_MIN(9 * count - first, BATCH),
                          batch->centres + first))
            return false;
    return true;
}

/* The nine centres make four overlapping squares, whose results are the quarters of the result. */
static bool find_quarters(step_job *job, lif_batch *batch, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const lif_node *corner = batch->centres + 4 * i;
        const lif_node *cross = batch->centres + 4 * count + 5 * i;
        set_key(batch->keys[4 * i + LIF_NW], corner[LIF_NW], cross[0], cross[1], cross[2]);
        set_key(batch->keys[4 * i + LIF_NE], cross[0], corner[LIF_NE], cross[2], cross[3]);
        set_key(batch->keys[4 * i + LIF_SW], cross[1], cross[2], corner[LIF_SW], cross[4]);
        set_key(batch->keys[4 * i + LIF_SE], cross[2], cross[3], cross[4], corner[LIF_SE]);
    }
    return intern_squares(job, batch->keys[0], 4 * count, batch->quarters);
}

static bool solve_above_base(step_job *job, unsigned level, const lif_node *nodes, size_t count)
{
    lif_batch *batch = job->engine->batches[level];
    double begun = job->begun;
    if (!find_parts(job, batch, nodes, count))
        return false;
    if (!take_first_half(job, level, batch, count) || !find_quarters(job, batch, count))
        return keep_for_retry(job, batch->parts, 9 * count);
    if (solve(job, level - 1, batch->quarters, 4 * count)) {
        job->begun = begun;
        take_results(job, batch->quarters, 4 * count, batch->keys[0]);
        if (intern_squares(job, batch->keys[0], count, batch->results))
            return true;
    }
    keep_for_retry(job, batch->parts, 9 * count);
    return keep_for_retry(job, batch->quarters, 4 * count);
}

/* ---- The whole tree -------------------------------------------------------------------------- */

bool lif_join_square(lif_hashlife *engine, const lif_node child[4], lif_node *node)
{
    if (!lif_make_room(engine, &engine->squares, 1))
        return false;
    lif_intern_squares(&engine->squares, child, 1, node);
    return true;
}

/* The same centre, one level up (1) or down (-1). */
static lif_tree concentric(lif_tree tree, int change, lif_node root)
{
    lif_i128 offset = change > 0 ? -lif_side(tree.level - 1) : lif_side(tree.level - 2);
    return (lif_tree){root, (unsigned)((int)tree.level + change), tree.left + offset,
                      tree.top + offset};
}

static bool widen(lif_hashlife *engine, lif_tree *tree)
{
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node inner[4] = {0};
        inner[LIF_SE - quadrant] = lif_square_of(engine, tree->root)->child[quadrant];
        if (!lif_join_square(engine, inner, &child[quadrant]))
            return false;
    }
    *tree = concentric(*tree, 1, LIF_EMPTY);
    return lif_join_square(engine, child, &tree->root);
}

/* Drops empty borders, for as long as there is room to. */
static void narrow(lif_hashlife *engine, lif_tree *tree)
{
    while (tree->level > BASE_LEVEL) {
        lif_node inner[4];
        for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
            const lif_node *parts =
                lif_square_of(engine, lif_square_of(engine, tree->root)->child[quadrant])->child;
            inner[quadrant] = parts[LIF_SE - quadrant];
            if (parts[quadrant] | parts[quadrant ^ LIF_NE] | parts[quadrant ^ LIF_SW])
                return;
        }
        lif_node root;
        if (!lif_join_square(engine, inner, &root))
            return;
        *tree = concentric(*tree, -1, root);
    }
}

static bool has_batches(lif_hashlife *engine, unsigned top_level)
{
    for (unsigned level = BASE_LEVEL; level <= top_level; level++) {
        if (!engine->batches[level])
            engine->batches[level] = lif_resize(engine->memory, NULL, 1, sizeof(lif_batch));
        if (!engine->batches[level])
            return false;
    }
    return true;
}

static lif_result try_step(step_job *job)
{
    lif_hashlife *engine = job->engine;
    lif_tree tree = engine->tree;

    /* The result is the middle half, and must have room for the cells to spread in. */
    unsigned level = LIF_MAX(tree.level + 2, job->exponent + 3);
    while (tree.level < level)
        if (!widen(engine, &tree))
            return LIF_NO_MEMORY;
    job->begun = 0;
    job->failure = has_batches(engine, level) ? LIF_OK : LIF_NO_MEMORY;
    if (job->failure || !solve(job, level, &tree.root, 1))
        return job->failure;
    engine->earlier = engine->tree;
    engine->tree = concentric(tree, -1, lif_square_of(engine, tree.root)->result);
    narrow(engine, &engine->tree);
    return LIF_OK;
}

lif_result lif_hashlife_step(lif_hashlife *engine, lif_effort *effort, uint64_t generation,
                             unsigned exponent)
{
    step_job job = {engine, effort, exponent, generation & engine->stepper->logic.alternates,
                    0,      0,      LIF_OK};
    for (unsigned collections = 0; collections < MOST_COLLECTIONS; collections++) {
        lif_result result = try_step(&job);
        if (result != LIF_NO_MEMORY || engine->memory->failed || !lif_collect_garbage(engine))
            return result;
    }
    return LIF_NO_MEMORY;
}

void lif_hashlife_free(lif_hashlife *engine)
{
    lif_table_free(engine->memory, &engine->squares);
    lif_table_free(engine->memory, &engine->leaves);
    for (size_t level = 0; level < LIF_LENGTH(engine->batches); level++)
        lif_release(engine->memory, engine->batches[level]);
    *engine = (lif_hashlife){.memory = engine->memory, .stepper = engine->stepper};
}
