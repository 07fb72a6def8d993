/* Whole steps of HashLife. */
#include "engine/hashlife/streams/streams.h"

enum {
    MOST_COLLECTIONS = 256 /* in one step; more means that a shorter step would do better */
};

/* The same centre, one level up (1) or down (-1). */
static lif_tree concentric(lif_tree tree, int change, lif_node root)
{
    lif_i128 offset = change > 0 ? -lif_side(tree.level - 1) : lif_side(tree.level - 2);
    return (lif_tree){root, (unsigned)((int)tree.level + change), tree.left + offset,
                      tree.top + offset};
}

static bool widen(lif_hashlife *engine, lif_tree *tree)
{
    *tree = concentric(*tree, 1, tree->root);
    return lif_add_border(&engine->nodes, &tree->root);
}

/* Drops empty borders, for as long as there is room to. */
static void narrow(lif_hashlife *engine, lif_tree *tree)
{
    while (tree->level > LIF_BASE_LEVEL) {
        lif_node inner[4];
        for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
            const lif_node *parts =
                lif_square_of(&engine->nodes,
                              lif_square_of(&engine->nodes, tree->root)->child[quadrant])
                    ->child;
            inner[quadrant] = parts[LIF_SE - quadrant];
            if (parts[quadrant] | parts[quadrant ^ LIF_NE] | parts[quadrant ^ LIF_SW])
                return;
        }
        lif_node root;
        if (!lif_intern_square(&engine->nodes, inner, &root))
            return;
        *tree = concentric(*tree, -1, root);
    }
}

static bool has_batches(lif_hashlife *engine, unsigned top_level)
{
    if (!engine->workspace)
        engine->workspace = lif_resize(engine->memory, NULL, 1, sizeof(lif_workspace));
    for (unsigned level = lif_base_level(engine); level <= top_level; level++) {
        if (!engine->batches[level])
            engine->batches[level] = lif_resize(engine->memory, NULL, 1, LIF_BATCH_ROOM);
        if (!engine->batches[level])
            return false;
    }
    return engine->workspace;
}

static lif_result try_step(lif_step_job *job)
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
    lif_node centre;
    if (job->failure || !lif_solve_tree(job, tree, &centre))
        return job->failure;
    engine->earlier = engine->tree;
    engine->tree = concentric(tree, -1, centre);
    narrow(engine, &engine->tree);
    return LIF_OK;
}

lif_result lif_hashlife_step(lif_hashlife *engine, lif_effort *effort, uint64_t generation,
                             unsigned exponent)
{
    lif_step_job job = {engine, effort, exponent, generation & engine->stepper->alternates,
                        0,      0,      LIF_OK};
    if (!lif_has_index(&engine->nodes))
        return LIF_NO_MEMORY;
    for (unsigned collections = 0; collections < MOST_COLLECTIONS; collections++) {
        lif_result result = try_step(&job);
        if (result != LIF_NO_MEMORY || engine->memory->failed)
            return result;
        engine->has_been_full = true;
        lif_drop_streams(engine);
        if (!lif_collect_garbage(engine))
            return result;
    }
    return LIF_NO_MEMORY;
}

void lif_hashlife_make_room(lif_hashlife *engine)
{
    lif_nodes_drop_index(&engine->nodes);
    lif_release(engine->memory, engine->workspace);
    engine->workspace = NULL;
    for (size_t level = 0; level < LIF_LENGTH(engine->batches); level++) {
        lif_release(engine->memory, engine->batches[level]);
        engine->batches[level] = NULL;
    }
}

void lif_hashlife_free(lif_hashlife *engine)
{
    lif_drop_streams(engine);
    lif_hashlife_make_room(engine);
    lif_nodes_free(&engine->nodes);
    *engine = (lif_hashlife){.memory = engine->memory, .stepper = engine->stepper};
}
