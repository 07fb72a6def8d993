#include "pattern/measure.h"

#include "base/map.h"

typedef struct {
    const lif_store *store;
    lif_map memo;
    bool overflowed;
} walk;

static lif_result finish_walk(walk *job)
{
    lif_map_free(&job->memo);
    if (job->memo.memory->failed)
        return LIF_NO_MEMORY;
    return job->overflowed ? LIF_OVER_LIMIT : LIF_OK;
}

/* ---- Bounds ---------------------------------------------------------------------------------- */

/* Bit 0 picks the axis, and bit 1 its far end. */
enum {
    LEFT,
    TOP,
    RIGHT,
    BOTTOM
};

static unsigned gap_in_leaf(const lif_store *store, lif_node leaf, unsigned edge)
{
    lif_leaf bits = lif_occupied(store, leaf);
    if (edge & 1) {
        unsigned words = 0;
        while (!bits.words[edge & 2 ? 3 - words : words])
            words++;
        unsigned cells = edge & 2 ? 64 - lif_bit_length(bits.words[3 - words])
                                  : lif_first_bit(bits.words[words]);
        return 4 * words + cells / LIF_LEAF_SIDE;
    }
    uint64_t columns = bits.words[0] | bits.words[1] | bits.words[2] | bits.words[3];
    columns |= columns >> 32;
    columns = (uint16_t)(columns | columns >> 16);
    return edge & 2 ? LIF_LEAF_SIDE - lif_bit_length(columns) : lif_first_bit(columns);
}

/* The distance from one edge of a node to its nearest cell: the whole side if it has none. Where
 * nothing is memoised, a distance of `enough` or more may come out as any other such. */
static lif_i128 gap(walk *job, lif_node node, unsigned level, unsigned edge, lif_i128 enough)
{
    if (!node || job->memo.memory->failed || (enough <= 0 && !job->store->shared))
        return lif_side(level);
    if (level == LIF_LEAF_LEVEL)
        return gap_in_leaf(job->store, node, edge);
    lif_u128 key = (lif_u128)node << 2 | edge;
    lif_u128 known;
    bool is_memoised =
        job->store->shared && level % 2 == 1; /* often enough to stop sharing from multiplying */
    if (is_memoised && lif_map_get(&job->memo, key, &known))
        return (lif_i128)known;

    const lif_node *child = lif_branch_of(job->store, node)->child;
    unsigned across = edge & 1 ? LIF_SW : LIF_NE;
    unsigned along = across ^ LIF_SE;
    unsigned first = edge & 2 ? across : LIF_NW;
    lif_i128 distance = 0;
    if (!(child[first] | child[first | along])) {
        first ^= across;
        distance = lif_side(level - 1);
    }
    enough -= distance;
    lif_i128 one = gap(job, child[first], level - 1, edge, enough);
    lif_i128 other =
        one ? gap(job, child[first | along], level - 1, edge, LIF_MIN(one, enough)) : 0;
    distance += LIF_MIN(one, other);
    if (is_memoised)
        lif_map_put(&job->memo, key, (lif_u128)distance);
    return distance;
}

lif_result lif_tree_box(lif_memory *memory, const lif_store *store, lif_tree tree, lif_box *box)
{
    walk job = {store, {.memory = memory}, false};
    int64_t edges[4];
    for (unsigned edge = LEFT; edge <= BOTTOM; edge++) {
        lif_i128 corner = edge & 1 ? tree.top : tree.left;
        lif_i128 distance = gap(&job, tree.root, tree.level, edge, lif_side(tree.level));
        lif_i128 place = corner + (edge & 2 ? lif_side(tree.level) - 1 - distance : distance);
        job.overflowed |= !lif_is_coordinate(place);
        edges[edge] = (int64_t)place;
    }
    *box = (lif_box){edges[LEFT], edges[TOP], edges[RIGHT], edges[BOTTOM]};
    return finish_walk(&job);
}

/* ---- Populations ----------------------------------------------------------------------------- */

static lif_u128 count_cells(walk *job, lif_node node)
{
    lif_u128 total = lif_population_of(job->store, node);
    if (total < LIF_POPULATION_CAP || job->memo.memory->failed ||
        lif_map_get(&job->memo, node, &total))
        return total;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_u128 part = count_cells(job, lif_branch_of(job->store, node)->child[quadrant]);
        total += part;
        job->overflowed |= total < part;
    }
    lif_map_put(&job->memo, node, total);
    return total;
}

lif_result lif_tree_population(lif_memory *memory, const lif_store *store, lif_tree tree,
                               lif_u128 *population)
{
    walk job = {store, {.memory = memory}, false};
    *population = count_cells(&job, tree.root);
    return finish_walk(&job);
}

/* A leaf that occurs so many times. */
typedef struct {
    const lif_store *store;
    lif_node leaf;
    lif_u128 copies;
    lif_u128 *counts;
} census;

/* Splits cells by one of `planes` after another, until each part is one state. */
static void count_states(const census *job, lif_leaf cells, unsigned planes, unsigned state)
{
    for (; planes; planes &= planes - 1) {
        unsigned plane = lif_first_bit(planes);
        lif_leaf with = *lif_bits_of(job->store, lif_plane_of(job->store, job->leaf, plane));
        uint64_t any_with = 0, any_without = 0;
        for (size_t i = 0; i < LIF_LENGTH(cells.words); i++) {
            with.words[i] &= cells.words[i];
            any_with |= with.words[i];
            any_without |= cells.words[i] ^ with.words[i];
        }
        if (!any_without) {
            state |= 1U << plane;
        } else if (any_with) {
            count_states(job, with, planes & (planes - 1), state | 1U << plane);
            for (size_t i = 0; i < LIF_LENGTH(cells.words); i++)
                cells.words[i] ^= with.words[i];
        }
    }
    job->counts[state] += job->copies * lif_count_bits_of(&cells);
}

static void count_leaf(const census *job)
{
    unsigned planes = 0;
    for (unsigned plane = 0; plane < lif_plane_count(job->leaf); plane++)
        planes |= (unsigned)(lif_plane_of(job->store, job->leaf, plane) != LIF_EMPTY) << plane;
    count_states(job, lif_occupied(job->store, job->leaf), planes, 0);
}

static void count_unshared(const lif_store *store, lif_node node, lif_u128 counts[LIF_STATES])
{
    node = lif_past_stems(store, node);
    if (node & LIF_LEAF_FLAG)
        count_leaf(&(census){store, node, 1, counts});
    else
        for (unsigned quadrant = 0; node && quadrant < 4; quadrant++)
            count_unshared(store, store->branches.items[node].child[quadrant], counts);
}

/* Lists each branch once, after those below it. */
static void list_branches(const lif_store *store, lif_node node, bool *is_listed, lif_node **end)
{
    if (!node || node & LIF_LEAF_FLAG || is_listed[node])
        return;
    is_listed[node] = true;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        list_branches(store, lif_past_stems(store, store->branches.items[node].child[quadrant]),
                      is_listed, end);
    *(*end)++ = node;
}

/* `copies` says how often each branch occurs. */
static void add_copies(const lif_store *store, lif_node node, lif_u128 more, lif_u128 *copies,
                       lif_u128 counts[LIF_STATES])
{
    node = lif_past_stems(store, node);
    if (node & LIF_LEAF_FLAG)
        count_leaf(&(census){store, node, more, counts});
    else
        copies[node] += more;
}

lif_result lif_tree_census(lif_memory *memory, const lif_store *store, lif_tree tree,
                           lif_u128 counts[LIF_STATES])
{
    memset(counts, 0, LIF_STATES * sizeof *counts);
    if (!store->layered)
        return lif_tree_population(memory, store, tree, &counts[1]);
    if (!store->shared) {
        count_unshared(store, tree.root, counts);
        return LIF_OK;
    }
    lif_u128 *copies = lif_allocate(memory, store->branches.count, sizeof *copies);
    bool *is_listed = lif_allocate(memory, store->branches.count, sizeof *is_listed);
    lif_node *list = lif_resize(memory, NULL, store->branches.count, sizeof *list);
    bool has_room = copies && is_listed && list;
    if (has_room) {
        lif_node *end = list;
        list_branches(store, lif_past_stems(store, tree.root), is_listed, &end);
        add_copies(store, tree.root, 1, copies, counts);
        while (end > list) {
            lif_node node = *--end;
            for (unsigned quadrant = 0; quadrant < 4; quadrant++)
                add_copies(store, store->branches.items[node].child[quadrant], copies[node], copies,
                           counts);
        }
    }
    lif_release(memory, copies);
    lif_release(memory, is_listed);
    lif_release(memory, list);
    return has_room ? LIF_OK : LIF_NO_MEMORY;
}
