/* Cells from the store into HashLife's tables, and out again. */
#include "engine/hashlife/hashlife.h"

typedef struct {
    lif_hashlife *engine;
    const lif_store *store;
    lif_node *copies; /* by branch; 0 until it is copied */
    bool failed;
} loader;

enum {
    SMALL_SIDE = LIF_SMALL_LEAF_SIDE,
    SMALL_PLANES = SMALL_SIDE * SMALL_SIDE / sizeof(lif_leaf) /* the room that a small leaf takes */
};

static lif_node load_small_leaves(loader *job, lif_node leaf)
{
    union {
        uint8_t states[4][SMALL_SIDE][SMALL_SIDE];
        lif_leaf planes[4 * SMALL_PLANES];
    } small;
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++) {
        uint8_t row[2][SMALL_SIDE];
        lif_states_in_row(job->store, leaf, y, (uint8_t *)row);
        for (size_t east = 0; east < 2; east++)
            memcpy(small.states[y / SMALL_SIDE * 2 + east][y % SMALL_SIDE], row[east], SMALL_SIDE);
    }
    lif_node child[4];
    lif_node copy = LIF_EMPTY;
    job->failed = !lif_intern_leaves(&job->engine->nodes, small.planes, 4, child) ||
                  !lif_intern_square(&job->engine->nodes, child, &copy);
    return copy;
}

static lif_node load_leaf(loader *job, lif_node leaf)
{
    if (lif_has_small_leaves(job->engine))
        return load_small_leaves(job, leaf);
    lif_leaf planes[LIF_PLANES];
    for (unsigned plane = 0; plane < job->engine->stepper->planes; plane++)
        planes[plane] = *lif_bits_of(job->store, lif_plane_of(job->store, leaf, plane));
    lif_node copy = LIF_EMPTY;
    job->failed = !lif_intern_leaves(&job->engine->nodes, planes, 1, &copy);
    return copy;
}

static lif_node load_node(loader *job, lif_node node)
{
    if (!node || job->failed)
        return LIF_EMPTY;
    if (node & LIF_LEAF_FLAG)
        return load_leaf(job, node);
    lif_node unkept = LIF_EMPTY;
    lif_node *copy = lif_is_stem(node) ? &unkept : &job->copies[node];
    if (!*copy) {
        lif_node child[4];
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            child[quadrant] = load_node(job, lif_branch_of(job->store, node)->child[quadrant]);
        job->failed = job->failed || !lif_intern_square(&job->engine->nodes, child, copy);
    }
    return *copy;
}

static bool try_load(lif_hashlife *engine, const lif_store *store, lif_tree tree)
{
    loader job = {engine, store, NULL, false};
    job.copies = lif_allocate(engine->memory, store->branches.count, sizeof *job.copies);
    job.failed = !job.copies;
    tree.root = load_node(&job, tree.root);
    lif_release(engine->memory, job.copies);
    if (tree.level == LIF_LEAF_LEVEL) {
        tree.level++;
        job.failed |= !lif_intern_square(&engine->nodes, (lif_node[4]){tree.root}, &tree.root);
    }
    engine->tree = job.failed ? LIF_EMPTY_TREE : tree;
    return !job.failed;
}

bool lif_hashlife_load(lif_hashlife *engine, const lif_store *store, lif_tree tree)
{
    unsigned planes = lif_has_small_leaves(engine) ? SMALL_PLANES : engine->stepper->planes;
    bool loaded =
        lif_nodes_init(&engine->nodes, engine->memory, planes) && try_load(engine, store, tree);
    if (!loaded)
        lif_hashlife_free(engine);
    return loaded;
}

/* A square that has been saved holds its copy for a result, until these are put back. */
typedef struct {
    lif_node square, result;
    uint32_t memo;
} loan;

typedef struct {
    const lif_hashlife *engine;
    lif_store *store;
    LIF_ARRAY(loan) loans;
} saver;

static lif_node save_planes(saver *job, const lif_leaf *bits)
{
    lif_node planes[LIF_PLANES] = {0};
    for (unsigned plane = 0; plane < job->engine->stepper->planes; plane++)
        planes[plane] = lif_make_leaf(job->store, bits + plane);
    return lif_make_layered(job->store, planes);
}

/* A multiplication gathers one bit from each of eight bytes. */
static lif_node save_small_leaves(saver *job, const lif_node child[4])
{
    lif_leaf bits[LIF_PLANES] = {0};
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        uint64_t rows[SMALL_SIDE];
        memcpy(rows, lif_planes_of(&job->engine->nodes, child[quadrant]), sizeof rows);
        for (unsigned plane = 0; plane < job->engine->stepper->planes; plane++)
            for (size_t y = 0; y < SMALL_SIDE; y++)
                bits[plane].rows[quadrant / 2 * SMALL_SIDE + y] |=
                    (uint16_t)((rows[y] >> plane & 0x0101010101010101U) * 0x0102040810204080U >>
                               56 << quadrant % 2 * SMALL_SIDE);
    }
    return save_planes(job, bits);
}

static lif_node save_node(saver *job, lif_node node);

static lif_node save_square(saver *job, const lif_node child[4])
{
    if (lif_has_small_leaves(job->engine) &&
        (child[0] | child[1] | child[2] | child[3]) & LIF_LEAF_FLAG)
        return save_small_leaves(job, child);
    lif_node copies[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) /* so that their waits overlap */
        if (!(child[quadrant] & LIF_LEAF_FLAG))
            __builtin_prefetch(&lif_square_of(&job->engine->nodes, child[quadrant])->memo);
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        copies[quadrant] = save_node(job, child[quadrant]);
    return lif_add_branch(job->store, copies); /* HashLife has already looked it up */
}

static lif_node save_node(saver *job, lif_node node)
{
    if (!node || job->store->memory->failed)
        return LIF_EMPTY;
    if (node & LIF_LEAF_FLAG)
        return save_planes(job, lif_planes_of(&job->engine->nodes, node));
    lif_square *square = lif_square_of(&job->engine->nodes, node);
    if (square->memo == LIF_CLAIMED)
        return square->result;
    lif_node copy = save_square(job, square->child);
    if (LIF_PUSH(job->store->memory, job->loans, (loan){node, square->result, square->memo})) {
        square->result = copy;
        square->memo = LIF_CLAIMED;
    }
    return copy;
}

lif_tree lif_hashlife_save(const lif_hashlife *engine, lif_store *store)
{
    saver job = {.engine = engine, .store = store};
    lif_tree tree = engine->tree;
    tree.root = save_node(&job, tree.root);
    for (size_t i = 0; i < job.loans.count; i++) {
        lif_square *square = lif_square_of(&engine->nodes, job.loans.items[i].square);
        square->result = job.loans.items[i].result;
        square->memo = job.loans.items[i].memo;
    }
    lif_release(store->memory, job.loans.items);
    return tree;
}

static uint64_t count_within(const lif_hashlife *engine, lif_node node, unsigned depth,
                             uint64_t most)
{
    if (!node || !depth)
        return node != LIF_EMPTY;
    uint64_t count = 0;
    for (unsigned quadrant = 0; quadrant < 4 && count < most; quadrant++)
        count += count_within(engine, lif_square_of(&engine->nodes, node)->child[quadrant],
                              depth - 1, most - count);
    return count;
}

uint64_t lif_hashlife_count(const lif_hashlife *engine, unsigned level, uint64_t most)
{
    unsigned depth = engine->tree.level - LIF_MIN(level, engine->tree.level);
    return count_within(engine, engine->tree.root, depth, most);
}
