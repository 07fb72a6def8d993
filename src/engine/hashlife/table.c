#include "engine/hashlife/groups.h"

enum {
    FIRST_SIZE = 16384,       /* of an array, in bytes */
    LONGEST_COPIED = 1 << 19, /* up to this an array doubles, since it must be copied to grow */
    USUAL_STEP = 1 << 20,     /* beyond it, since an allocator may fetch all new room at once */
    RESERVE = 1 << 18,        /* of the budget, for the working room that a taller tree will need */
    MOST_IN_GROUP = 8,        /* on average; with more, too many items spill into the next group */
    FIRST_ORDER = 4,          /* a table starts with 2^this many groups */
    LOOK_AHEAD = 16
};

/* ---- Room ------------------------------------------------------------------------------------ */

/* A capacity of at least `needed`, or 0. Each array takes only a share of the budget that is left,
 * so that the others can grow too. */
static size_t next_capacity(const lif_memory *memory, size_t capacity, size_t needed,
                            size_t item_size)
{
    size_t budget = memory->host.max_memory;
    size_t room = budget - LIF_MIN(memory->used + LIF_MIN(budget / 4, (size_t)RESERVE), budget);
    size_t step = LIF_MAX(LIF_MIN(capacity / 8, USUAL_STEP / item_size), capacity / 64);
    step = capacity * item_size < LONGEST_COPIED ? capacity : step;
    size_t share = LIF_MIN(room / 4 / item_size, LIF_INDEX_MASK - capacity);
    size_t added =
        LIF_MIN(LIF_MAX(LIF_MAX(step, needed - capacity), FIRST_SIZE / item_size), share);
    return share > capacity / 16 && capacity + added >= needed ? capacity + added : 0;
}

/* The allocator's refusal is treated as the budget's. */
static bool resize_softly(lif_memory *memory, void *pointer, size_t count, size_t item_size)
{
    void *block;
    memcpy(&block, pointer, sizeof block);
    block = count ? lif_try_resize(memory, block, count, item_size) : NULL;
    if (block)
        memcpy(pointer, &block, sizeof block);
    return block;
}

/* Leaves and squares with the same numbers share a table. */
static bool has_tables(lif_nodes *nodes, size_t capacity)
{
    size_t count = (capacity >> LIF_RUN_BITS) + 1;
    if (count <= nodes->table_count)
        return true;
    if (!resize_softly(nodes->memory, &nodes->tables, count, sizeof(lif_table)))
        return false;
    memset(nodes->tables + nodes->table_count, 0, (count - nodes->table_count) * sizeof(lif_table));
    nodes->table_count = count;
    return true;
}

bool lif_grow_shelf(lif_nodes *nodes, lif_shelf *shelf, size_t more)
{
    size_t capacity =
        next_capacity(nodes->memory, shelf->capacity, shelf->count + more, shelf->item_size);
    if (!has_tables(nodes, capacity) ||
        !resize_softly(nodes->memory, &shelf->items, capacity, shelf->item_size))
        return false;
    shelf->capacity = capacity;
    return true;
}

static bool grow_groups(lif_nodes *nodes, size_t more)
{
    size_t capacity = next_capacity(nodes->memory, nodes->group_capacity, nodes->group_count + more,
                                    sizeof(lif_group));
    if (!resize_softly(nodes->memory, &nodes->groups, capacity, sizeof(lif_group)))
        return false;
    nodes->group_capacity = capacity;
    return true;
}

static bool start_shelf(lif_nodes *nodes, lif_shelf *shelf, size_t item_size)
{
    shelf->item_size = item_size;
    if (!lif_grow_shelf(nodes, shelf, 1))
        return false;
    memset(shelf->items, 0, item_size);
    shelf->count = 1;
    return true;
}

bool lif_nodes_init(lif_nodes *nodes, lif_memory *memory, unsigned planes)
{
    *nodes = (lif_nodes){.memory = memory};
    return start_shelf(nodes, &nodes->squares, sizeof(lif_square)) &&
           start_shelf(nodes, &nodes->leaves, planes * sizeof(lif_leaf)) && lif_has_index(nodes);
}

bool lif_has_index(lif_nodes *nodes)
{
    if (nodes->groups)
        return true;
    if (!has_tables(nodes, LIF_MAX(nodes->squares.capacity, nodes->leaves.capacity)) ||
        !grow_groups(nodes, 1))
        return false;
    lif_nodes_reindex(nodes);
    return true;
}

void lif_nodes_drop_index(lif_nodes *nodes)
{
    lif_release(nodes->memory, nodes->groups);
    lif_release(nodes->memory, nodes->tables);
    nodes->groups = NULL;
    nodes->tables = NULL;
    nodes->table_count = nodes->group_count = nodes->group_capacity = 0;
}

void lif_nodes_free(lif_nodes *nodes)
{
    lif_nodes_drop_index(nodes);
    lif_release(nodes->memory, nodes->squares.items);
    lif_release(nodes->memory, nodes->leaves.items);
    *nodes = (lif_nodes){0};
}

/* ---- Tables ---------------------------------------------------------------------------------- */

static void keep_spare(lif_nodes *nodes, uint32_t first, unsigned order)
{
    nodes->groups[first].count = nodes->spare[order];
    nodes->spare[order] = first;
}

/* The first of 2^order unused groups, cut from a spare run if there is one; or 0. */
static uint32_t take_groups(lif_nodes *nodes, unsigned order)
{
    for (unsigned larger = order; larger < LIF_ORDERS; larger++) {
        uint32_t first = nodes->spare[larger];
        if (!first)
            continue;
        nodes->spare[larger] = nodes->groups[first].count;
        while (larger-- > order)
            keep_spare(nodes, first + (1U << larger), larger);
        return first;
    }
    size_t count = (size_t)1 << order;
    if (nodes->group_count + count > nodes->group_capacity && !grow_groups(nodes, count))
        return 0;
    nodes->group_count += count;
    return (uint32_t)(nodes->group_count - count);
}

static bool start_table(lif_nodes *nodes, lif_table *table, unsigned order)
{
    uint32_t first = take_groups(nodes, order);
    if (first) {
        *table = (lif_table){first, (1U << order) - 1, (uint32_t)MOST_IN_GROUP << order};
        memset(nodes->groups + first, 0, sizeof(lif_group) << order);
    }
    return first;
}

LIF_INLINE uint32_t hash_of(const void *item, size_t key_size)
{
    const lif_node *child = item;
    return key_size == LIF_KEY_SIZE ? lif_hash_of_four(child)
                                    : (uint32_t)lif_hash_key(item, key_size);
}

LIF_INLINE void put_in_table(const lif_nodes *nodes, lif_table *table, uint32_t hash, uint32_t item)
{
    lif_group *group = nodes->groups + lif_first_group(table, hash);
    while (group->count == LIF_GROUP_SIZE)
        group = lif_next_group(nodes, table, group);
    lif_put_in_group(group, hash, item);
    table->room--;
}

/* The items' numbers are first packed together over the old groups, so that the items can be
 * fetched well ahead. */
LIF_INLINE void move_items(const lif_nodes *nodes, const lif_shelf *shelf, lif_table from,
                           lif_table *to, size_t key_size)
{
    uint32_t *numbers = (uint32_t *)(nodes->groups + from.first);
    size_t count = 0;
    for (size_t i = 0; i <= from.mask; i++) {
        lif_group group = nodes->groups[from.first + i];
        memcpy(numbers + count, group.items, sizeof group.items);
        count += group.count;
    }
    lif_table table = *to;
    for (size_t i = 0; i < count + LOOK_AHEAD; i++) {
        if (i < count)
            __builtin_prefetch(shelf->items + numbers[i] * shelf->item_size);
        if (i >= LOOK_AHEAD) {
            uint32_t item = numbers[i - LOOK_AHEAD];
            put_in_table(nodes, &table, hash_of(shelf->items + item * shelf->item_size, key_size),
                         item);
        }
    }
    *to = table;
}

bool lif_double_table(lif_nodes *nodes, lif_table *table)
{
    lif_table old = *table;
    unsigned order = lif_bit_length(old.mask);
    if (!start_table(nodes, table, old.first ? order + 1 : FIRST_ORDER))
        return false;
    if (!old.first)
        return true;
    if (table == &nodes->leaf_table)
        move_items(nodes, &nodes->leaves, old, table, nodes->leaves.item_size);
    else
        move_items(nodes, &nodes->squares, old, table, LIF_KEY_SIZE);
    keep_spare(nodes, old.first, order);
    return true;
}

/* Makes a table for as many items as its `room` has counted. It is left empty on failure. */
static void fit_table(lif_nodes *nodes, lif_table *table)
{
    uint32_t count = table->room;
    table->room = 0;
    if (count)
        start_table(nodes, table, lif_bit_length((count - 1) / MOST_IN_GROUP));
}

/* An item that finds no table may later be made twice, which wastes room but does no harm. */
static void index_item(const lif_nodes *nodes, lif_table *table, uint32_t hash, uint32_t item)
{
    if (table->room)
        put_in_table(nodes, table, hash, item);
}

void lif_nodes_reindex(lif_nodes *nodes)
{
    memset(nodes->tables, 0, nodes->table_count * sizeof(lif_table));
    memset(nodes->spare, 0, sizeof nodes->spare);
    nodes->groups[0] = (lif_group){0};
    nodes->group_count = 1;
    nodes->leaf_table = (lif_table){.room = (uint32_t)nodes->leaves.count - 1};
    for (lif_node square = 1; square < nodes->squares.count; square++)
        lif_table_for(nodes, lif_square_of(nodes, square)->child)->room++;
    fit_table(nodes, &nodes->leaf_table);
    for (size_t i = 0; i < nodes->table_count; i++)
        fit_table(nodes, &nodes->tables[i]);
    for (lif_node square = 1; square < nodes->squares.count; square++) {
        const lif_node *child = lif_square_of(nodes, square)->child;
        index_item(nodes, lif_table_for(nodes, child), lif_hash_of_four(child), square);
    }
    for (lif_node leaf = 1; leaf < nodes->leaves.count; leaf++)
        index_item(nodes, &nodes->leaf_table,
                   hash_of(lif_planes_of(nodes, leaf), nodes->leaves.item_size), leaf);
}

/* ---- Finding and adding ---------------------------------------------------------------------- */

bool lif_intern_square(lif_nodes *nodes, const lif_node child[4], lif_node *square)
{
    if (!(child[0] | child[1] | child[2] | child[3])) {
        *square = LIF_EMPTY;
        return true;
    }
    *square = lif_has_room(nodes, &nodes->squares, 1)
                  ? lif_intern_item(nodes, &nodes->squares, lif_table_for(nodes, child), child,
                                    lif_hash_of_four(child), LIF_KEY_SIZE, sizeof(lif_square))
                  : LIF_EMPTY;
    return *square;
}

bool lif_add_border(lif_nodes *nodes, lif_node *square)
{
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node inner[4] = {0};
        inner[LIF_SE - quadrant] = lif_square_of(nodes, *square)->child[quadrant];
        if (!lif_intern_square(nodes, inner, &child[quadrant]))
            return false;
    }
    return lif_intern_square(nodes, child, square);
}

/* The hashes wait in `found` while their groups are fetched, and then the likeliest leaves. */
LIF_INLINE bool intern_leaves(lif_nodes *nodes, const char *keys, size_t count, lif_node *found,
                              size_t size)
{
    static const lif_leaf empty[LIF_PLANES];
    lif_table *table = &nodes->leaf_table;
    for (size_t i = 0; i < count; i++) {
        found[i] = hash_of(keys + i * size, size);
        __builtin_prefetch(nodes->groups + lif_first_group(table, found[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const lif_group *group = nodes->groups + lif_first_group(table, found[i]);
        __builtin_prefetch(nodes->leaves.items + lif_guess_item(group, found[i]) * size);
    }
    for (size_t i = 0; i < count; i++, keys += size) {
        found[i] = memcmp(keys, empty, size) == 0
                       ? LIF_EMPTY
                       : lif_intern_item(nodes, &nodes->leaves, table, keys, found[i], size, size) |
                             LIF_LEAF_FLAG;
        if (found[i] == LIF_LEAF_FLAG)
            return false;
    }
    return true;
}

bool lif_intern_leaves(lif_nodes *nodes, const lif_leaf *planes, size_t count, lif_node *found)
{
    if (!lif_has_room(nodes, &nodes->leaves, count))
        return false;
    if (nodes->leaves.item_size == sizeof *planes)
        return intern_leaves(nodes, (const char *)planes, count, found, sizeof *planes);
    if (nodes->leaves.item_size == 2 * sizeof *planes)
        return intern_leaves(nodes, (const char *)planes, count, found, 2 * sizeof *planes);
    return intern_leaves(nodes, (const char *)planes, count, found, nodes->leaves.item_size);
}
