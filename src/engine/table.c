#include "engine/groups.h"

enum {
    FIRST_CAPACITY = 1024,
    MOST_GROUPS = 1 << (32 - LIF_SHIFT_BITS),
    LONGEST_SEARCH = 3 /* a table is doubled when a new square finds this many groups full */
};

/* ---- Room ------------------------------------------------------------------------------------ */

/* A capacity of at least `needed`, or 0. Each array takes only a share of the budget that is left,
 * so that the others can grow too. */
static size_t next_capacity(const lif_memory *memory, size_t capacity, size_t needed,
                            size_t item_size, size_t most)
{
    size_t room = memory->host.max_memory - LIF_MIN(memory->used, memory->host.max_memory);
    size_t added = LIF_MAX(LIF_MAX(capacity / 4, needed - capacity), (size_t)FIRST_CAPACITY);
    added = LIF_MIN(LIF_MIN(added, room / 4 / item_size), most - capacity);
    return added > capacity / 16 && capacity + added >= needed ? capacity + added : 0;
}

/* The allocator's refusal is treated as the budget's. */
static bool resize_softly(lif_memory *memory, void *pointer, size_t count, size_t item_size)
{
    bool had_failed = memory->failed;
    void *block;
    memcpy(&block, pointer, sizeof block);
    block = count ? lif_resize(memory, block, count, item_size) : NULL;
    memory->failed = had_failed;
    if (block)
        memcpy(pointer, &block, sizeof block);
    return block;
}

static bool has_room(lif_memory *memory, lif_shelf *shelf, size_t more)
{
    if (shelf->count + more <= shelf->capacity)
        return true;
    size_t capacity = next_capacity(memory, shelf->capacity, shelf->count + more,
                                    shelf->item_size + sizeof *shelf->homes, LIF_INDEX_MASK);
    if (!resize_softly(memory, &shelf->items, capacity, shelf->item_size) ||
        !resize_softly(memory, &shelf->homes, capacity, sizeof *shelf->homes))
        return false;
    shelf->capacity = capacity;
    return true;
}

static bool has_groups(lif_nodes *nodes, size_t more)
{
    if (nodes->group_count + more <= nodes->group_capacity)
        return true;
    size_t capacity = next_capacity(nodes->memory, nodes->group_capacity, nodes->group_count + more,
                                    sizeof(lif_group), MOST_GROUPS);
    if (!resize_softly(nodes->memory, &nodes->groups, capacity, sizeof(lif_group)))
        return false;
    nodes->group_capacity = capacity;
    return true;
}

static bool start_shelf(lif_memory *memory, lif_shelf *shelf, size_t item_size)
{
    shelf->item_size = item_size;
    if (!has_room(memory, shelf, 1))
        return false;
    memset(shelf->items, 0, item_size);
    shelf->homes[shelf->count++] = LIF_NO_HOME;
    return true;
}

bool lif_nodes_init(lif_nodes *nodes, lif_memory *memory, unsigned planes)
{
    *nodes = (lif_nodes){.memory = memory};
    if (!start_shelf(memory, &nodes->squares, sizeof(lif_square)) ||
        !start_shelf(memory, &nodes->leaves, planes * sizeof(lif_leaf)) || !has_groups(nodes, 1))
        return false;
    lif_new_home(nodes, 0);
    return true;
}

void lif_nodes_drop_index(lif_nodes *nodes)
{
    lif_release(nodes->memory, nodes->groups);
    lif_index_free(nodes->memory, &nodes->leaf_index);
    nodes->groups = NULL;
}

void lif_nodes_free(lif_nodes *nodes)
{
    lif_nodes_drop_index(nodes);
    lif_release(nodes->memory, nodes->squares.items);
    lif_release(nodes->memory, nodes->squares.homes);
    lif_release(nodes->memory, nodes->leaves.items);
    lif_release(nodes->memory, nodes->leaves.homes);
    *nodes = (lif_nodes){0};
}

/* ---- Squares --------------------------------------------------------------------------------- */

LIF_INLINE unsigned order_of(uint32_t home)
{
    return LIF_NO_HOME - home % (1U << LIF_SHIFT_BITS);
}

/* The group that a search reaches after some steps. */
LIF_INLINE lif_group *group_at(const lif_nodes *nodes, uint32_t home, uint32_t hash, size_t steps)
{
    size_t first = home >> LIF_SHIFT_BITS;
    size_t offset = lif_first_group(home, hash) - first + steps;
    return nodes->groups + first + (offset & (((size_t)1 << order_of(home)) - 1));
}

/* The table must not be full. */
LIF_INLINE void put_in_table(const lif_nodes *nodes, uint32_t home, lif_node square)
{
    uint32_t hash = lif_hash_square(lif_square_of(nodes, square)->child);
    lif_group *group = nodes->groups + lif_first_group(home, hash);
    for (size_t steps = 1; group->count == LIF_GROUP_SIZE; steps++)
        group = group_at(nodes, home, hash, steps);
    lif_put_in_group(group, hash, square);
}

/* The old groups lie unused until the next collection. */
static bool double_table(lif_nodes *nodes, uint32_t *home)
{
    size_t size = (size_t)1 << order_of(*home);
    if (!has_groups(nodes, 2 * size))
        return false;
    const lif_group *old = nodes->groups + (*home >> LIF_SHIFT_BITS);
    *home = lif_new_home(nodes, order_of(*home) + 1);
    for (const lif_group *group = old; group < old + size; group++) {
        for (unsigned i = 0; i < LIF_GROUP_SIZE; i++)
            __builtin_prefetch(lif_square_of(nodes, group[group + 1 < old + size].squares[i]));
        for (unsigned i = 0; i < group->count; i++)
            put_in_table(nodes, *home, group->squares[i]);
    }
    return true;
}

bool lif_has_square_room(lif_nodes *nodes, size_t more)
{
    return has_room(nodes->memory, &nodes->squares, more) && has_groups(nodes, more);
}

bool lif_intern_square(lif_nodes *nodes, const lif_node child[4], lif_node *square)
{
    *square = LIF_EMPTY;
    if (!lif_newest_of(child))
        return true;
    if (!lif_has_square_room(nodes, 1))
        return false;
    uint32_t hash = lif_hash_square(child);
    uint32_t *home = lif_home_of(nodes, lif_newest_of(child));
    if (*home == LIF_NO_HOME)
        *home = lif_new_home(nodes, 0);
    size_t steps = 0;
    size_t size = (size_t)1 << order_of(*home);
    for (; steps < size; steps++) {
        const lif_group *group = group_at(nodes, *home, hash, steps);
        for (unsigned matches = lif_matches_in(group, hash); matches; matches &= matches - 1) {
            *square = group->squares[lif_first_bit(matches)];
            if (lif_has_children(lif_square_of(nodes, *square), child))
                return true;
        }
        if (group->count < LIF_GROUP_SIZE)
            break;
    }
    if (steps >= LIF_MIN(size, (size_t)LONGEST_SEARCH) && !double_table(nodes, home))
        return false;
    *square = lif_append_square(nodes, child);
    put_in_table(nodes, *home, *square);
    return true;
}

/* Each table is as small as can hold its squares, so they fit in the groups that they had. */
static void size_tables(lif_nodes *nodes, const lif_shelf *shelf)
{
    for (size_t node = 0; node < shelf->count; node++) {
        uint32_t squares = shelf->homes[node];
        shelf->homes[node] =
            squares ? lif_new_home(nodes, lif_bit_length((squares - 1) / LIF_GROUP_SIZE))
                    : LIF_NO_HOME;
    }
}

void lif_nodes_reindex(lif_nodes *nodes)
{
    memset(nodes->squares.homes, 0, nodes->squares.count * sizeof(uint32_t));
    memset(nodes->leaves.homes, 0, nodes->leaves.count * sizeof(uint32_t));
    for (lif_node square = 1; square < nodes->squares.count; square++)
        ++*lif_home_of(nodes, lif_newest_of(lif_square_of(nodes, square)->child));
    nodes->group_count = 1;
    size_tables(nodes, &nodes->leaves);
    size_tables(nodes, &nodes->squares);
    for (lif_node square = 1; square < nodes->squares.count; square++)
        put_in_table(nodes, *lif_home_of(nodes, lif_newest_of(lif_square_of(nodes, square)->child)),
                     square);
    lif_index_free(nodes->memory, &nodes->leaf_index);
}

/* ---- Leaves ---------------------------------------------------------------------------------- */

LIF_INLINE lif_indexed indexed_leaves(const lif_shelf *leaves, size_t size)
{
    return (lif_indexed){leaves->items, leaves->count, size, size};
}

/* The index is rebuilt only for every few times that the shelf grows. */
static bool has_leaf_room(lif_nodes *nodes, size_t more)
{
    lif_memory *memory = nodes->memory;
    lif_shelf *leaves = &nodes->leaves;
    if (!has_room(memory, leaves, more))
        return false;
    if (leaves->count + more < nodes->leaf_index.room)
        return true;
    bool had_failed = memory->failed;
    lif_indexed indexed = indexed_leaves(leaves, leaves->item_size);
    size_t spare = (memory->host.max_memory - LIF_MIN(memory->used, memory->host.max_memory)) / 64;
    size_t room = leaves->capacity + 1 + LIF_MIN(2 * leaves->capacity, spare);
    bool rebuilt = lif_index_rebuild(memory, &nodes->leaf_index, indexed, room);
    memory->failed = had_failed;
    return rebuilt;
}

LIF_INLINE void intern_leaves(lif_nodes *nodes, const char *keys, size_t count, lif_node *found,
                              size_t size)
{
    static const lif_leaf empty[LIF_PLANES];
    lif_shelf *leaves = &nodes->leaves;
    for (size_t i = 0; i < count; i++)
        lif_index_prefetch(&nodes->leaf_index, keys + i * size, size);
    for (size_t i = 0; i < count; i++, keys += size) {
        found[i] = LIF_EMPTY;
        if (!memcmp(keys, empty, size))
            continue;
        lif_node leaf = lif_index_intern(&nodes->leaf_index, indexed_leaves(leaves, size), keys);
        found[i] = leaf | LIF_LEAF_FLAG;
        if (leaf < leaves->count)
            continue;
        memcpy(leaves->items + leaf * size, keys, size);
        leaves->homes[leaves->count++] = LIF_NO_HOME;
    }
}

bool lif_intern_leaves(lif_nodes *nodes, const lif_leaf *planes, size_t count, lif_node *found)
{
    if (!has_leaf_room(nodes, count))
        return false;
    if (nodes->leaves.item_size == sizeof *planes)
        intern_leaves(nodes, (const char *)planes, count, found, sizeof *planes);
    else
        intern_leaves(nodes, (const char *)planes, count, found, nodes->leaves.item_size);
    return true;
}
