/* Collects garbage in place. Children come before their parents, so one pass backward marks all
 * that is kept and one pass forward closes the gaps. The indexes, which must be rebuilt anyway,
 * lend their room for the marks and then for the new numbers. */
#include "engine/hashlife.h"

typedef struct {
    lif_hashlife *engine;
    lif_node *squares, *leaves;
} collector;

static collector collector_for(lif_hashlife *engine)
{
    return (collector){engine, (lif_node *)engine->squares.groups,
                       (lif_node *)engine->leaves.groups};
}

static lif_node *mark_of(const collector *job, lif_node node)
{
    return (node & LIF_LEAF_FLAG ? job->leaves : job->squares) + (node & LIF_INDEX_MASK);
}

/* Marks the cells, and each square used since a given time, with its result. */
static void mark(const collector *job, uint32_t since)
{
    lif_hashlife *engine = job->engine;
    const lif_square *squares = lif_square_of(engine, 0);
    memset(job->squares, 0, engine->squares.count * sizeof *job->squares);
    memset(job->leaves, 0, engine->leaves.count * sizeof *job->leaves);
    *mark_of(job, engine->tree.root) = 1;
    for (size_t node = 1; node < engine->squares.count; node++) {
        lif_node recent = squares[node].memo >= since;
        job->squares[node] |= recent;
        *mark_of(job, squares[node].result & -recent) = 1;
    }
    for (size_t node = engine->squares.count; --node;) {
        lif_node kept = job->squares[node];
        for (size_t quadrant = 0; quadrant < 4; quadrant++)
            *mark_of(job, squares[node].child[quadrant] & -kept) = 1;
    }
    job->squares[LIF_EMPTY] = LIF_EMPTY;
}

/* Turns marks into new numbers, and returns how many items that leaves. */
static size_t renumber(lif_node *marks, size_t count, lif_node flag)
{
    lif_node kept = 1;
    for (size_t i = 1; i < count; i++) {
        lif_node marked = marks[i];
        marks[i] = (kept | flag) & -marked;
        kept += marked;
    }
    return kept;
}

/* Plans to keep what was used since a given time. False if that would fill either table by more
 * than so many eighths. */
static bool plan(const collector *job, uint32_t since, size_t eighths)
{
    const lif_table *squares = &job->engine->squares;
    const lif_table *leaves = &job->engine->leaves;
    mark(job, since);
    size_t squares_kept = renumber(job->squares, squares->count, 0);
    size_t leaves_kept = renumber(job->leaves, leaves->count, LIF_LEAF_FLAG);
    return squares_kept <= squares->capacity / 8 * eighths &&
           leaves_kept <= leaves->capacity / 8 * eighths;
}

static void close_gaps(const collector *job)
{
    lif_hashlife *engine = job->engine;
    size_t count = 1;
    for (lif_node node = 1; node < engine->squares.count; node++) {
        if (!job->squares[node])
            continue;
        lif_square square = *lif_square_of(engine, node);
        for (size_t quadrant = 0; quadrant < 4; quadrant++)
            square.child[quadrant] = *mark_of(job, square.child[quadrant]);
        lif_node result = *mark_of(job, square.result);
        square.memo = result || !square.result ? (uint8_t)square.memo : 0;
        square.result = result;
        *lif_square_of(engine, (lif_node)count++) = square;
    }
    engine->squares.count = count;

    lif_table *leaves = &engine->leaves;
    count = 1;
    for (lif_node leaf = 1; leaf < leaves->count; leaf++)
        if (job->leaves[leaf])
            memmove(leaves->items + count++ * leaves->item_size, lif_planes_of(engine, leaf),
                    leaves->item_size);
    leaves->count = count;
    engine->tree.root = *mark_of(job, engine->tree.root);
}

bool lif_collect_garbage(lif_hashlife *engine)
{
    collector job = collector_for(engine);
    uint32_t now = lif_memo_now(engine, 0);
    bool kept_newest =
        plan(&job, now - now / 4, 4) || plan(&job, now - now / 32, 5) || plan(&job, now, 7);
    if (!kept_newest)
        plan(&job, UINT32_MAX, 8);
    close_gaps(&job);
    lif_table_reindex(&engine->squares);
    lif_table_reindex(&engine->leaves);
    return kept_newest;
}

static void shrink(lif_memory *memory, lif_table *table)
{
    lif_release(memory, table->groups);
    char *items = lif_resize(memory, table->items, table->count, table->item_size);
    *table = (lif_table){items ? items : table->items, table->item_size, table->count, 0, NULL, 0};
}

void lif_hashlife_retire(lif_hashlife *engine)
{
    collector job = collector_for(engine);
    plan(&job, UINT32_MAX, 8);
    close_gaps(&job);
    shrink(engine->memory, &engine->squares);
    shrink(engine->memory, &engine->leaves);
}
