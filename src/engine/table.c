#include "engine/table.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    FIRST_CAPACITY = 1024,
    ITEMS_PER_GROUP = 4, /* when the table is full */
    SQUARE_KEY_SIZE = sizeof(lif_node[4]),
    COUNT_SHIFT = 56,
    LOOK_AHEAD = 32
};

static const uint64_t every_print = 0x010101010101U;

static size_t key_size_of(const lif_table *table)
{
    return table->item_size == sizeof(lif_square) ? SQUARE_KEY_SIZE : table->item_size;
}

INLINE uint64_t word_at(const char *key, size_t offset)
{
    uint64_t word;
    memcpy(&word, key + offset, sizeof word);
    return word;
}

INLINE uint32_t hash_of(const char *key, size_t size)
{
    uint64_t hash = 0;
    if (size == SQUARE_KEY_SIZE)
        hash = word_at(key, 0) * 0x9E3779B97F4A7C15U + word_at(key, 8) * 0xD6E8FEB86659FD93U;
    else
        hash = lif_hash_key(key, size);
    return (uint32_t)(hash >> 32);
}

INLINE bool differ(const char *a, const char *b, size_t size)
{
    uint64_t difference = 0;
    for (size_t offset = 0; offset < size; offset += sizeof difference)
        difference |= word_at(a, offset) ^ word_at(b, offset);
    return difference;
}

INLINE lif_group *home_of(const lif_table *table, uint32_t hash)
{
    return table->groups + ((uint64_t)hash * table->group_count >> 32);
}

INLINE lif_group *after(const lif_table *table, lif_group *group)
{
    return group + 1 == table->groups + table->group_count ? table->groups : group + 1;
}

INLINE bool is_full(const lif_group *group)
{
    return group->prints >> COUNT_SHIFT == LIF_GROUP_SIZE;
}

/* The top bit of each byte that may be this hash's print. */
INLINE uint64_t matches_in(const lif_group *group, uint32_t hash)
{
    uint64_t differences = group->prints ^ (uint8_t)hash * every_print;
    return (differences - every_print) & ~differences & every_print << 7;
}

/* With no match it gives the last item, which is no likelier than any other but needs no branch. */
INLINE uint32_t first_match(const lif_group *group, uint64_t matches)
{
    return group->items[__builtin_ctzll(matches | (uint64_t)1 << (LIF_GROUP_SIZE - 1) * 8) / 8];
}

INLINE void place(lif_group *group, uint32_t hash, size_t item)
{
    unsigned count = (unsigned)(group->prints >> COUNT_SHIFT);
    group->items[count] = (uint32_t)item;
    group->prints += ((uint64_t)1 << COUNT_SHIFT) + ((uint64_t)(uint8_t)hash << count * 8);
}

INLINE uint32_t find_or_add(lif_table *table, const char *key, uint32_t hash, size_t key_size,
                            size_t item_size)
{
    lif_group *group = home_of(table, hash);
    for (;; group = after(table, group)) {
        for (uint64_t matches = matches_in(group, hash); matches; matches &= matches - 1) {
            uint32_t item = first_match(group, matches);
            if (!differ(table->items + item * item_size, key, key_size))
                return item;
        }
        if (!is_full(group))
            break;
    }
    if (!differ(table->items, key, key_size))
        return 0;
    char *item = table->items + table->count * item_size;
    memcpy(item, key, key_size);
    memset(item + key_size, 0, item_size - key_size);
    place(group, hash, table->count);
    return (uint32_t)table->count++;
}

/* A look-up reads a group and then an item, and either may be far from the cache. So each stage is
 * done for every key before the next begins, and only the last has a branch to mispredict. */
INLINE void intern(lif_table *shared, const char *keys, size_t count, uint32_t *restrict items,
                   size_t key_size, size_t item_size)
{
    lif_table table = *shared;
    uint32_t hashes[LIF_MOST_LOOK_UPS];
    uint16_t unsettled[LIF_MOST_LOOK_UPS];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(keys + i * key_size, key_size);
        __builtin_prefetch(home_of(&table, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const lif_group *group = home_of(&table, hashes[i]);
        uint64_t matches = matches_in(group, hashes[i]);
        items[i] = first_match(group, matches) & -(uint32_t)(matches != 0);
        __builtin_prefetch(table.items + items[i] * item_size);
        __builtin_prefetch(table.items + items[i] * item_size + item_size - 1);
    }
    size_t unsettled_count = 0;
    for (size_t i = 0; i < count; i++) {
        unsettled[unsettled_count] = (uint16_t)i;
        unsettled_count +=
            differ(table.items + items[i] * item_size, keys + i * key_size, key_size);
    }
    for (size_t n = 0; n < unsettled_count; n++) {
        size_t i = unsettled[n];
        items[i] = find_or_add(&table, keys + i * key_size, hashes[i], key_size, item_size);
    }
    shared->count = table.count;
}

void lif_intern_squares(lif_table *table, const lif_node *children, size_t count, lif_node *nodes)
{
    intern(table, (const char *)children, count, nodes, SQUARE_KEY_SIZE, sizeof(lif_square));
}

void lif_intern_leaves(lif_table *table, const lif_leaf *planes, size_t count, lif_node *nodes)
{
    if (table->item_size == sizeof *planes)
        intern(table, (const char *)planes, count, nodes, sizeof *planes, sizeof *planes);
    else
        intern(table, (const char *)planes, count, nodes, table->item_size, table->item_size);
    for (size_t i = 0; i < count; i++)
        nodes[i] |= nodes[i] ? LIF_LEAF_FLAG : 0;
}

/* ---- Growing --------------------------------------------------------------------------------- */

INLINE void index_items(lif_table table, size_t key_size)
{
    uint32_t hashes[LOOK_AHEAD];
    for (size_t i = 1; i < table.count + LOOK_AHEAD; i++) {
        uint32_t *hash = &hashes[i % LOOK_AHEAD];
        if (i > LOOK_AHEAD) {
            lif_group *group = home_of(&table, *hash);
            while (is_full(group))
                group = after(&table, group);
            place(group, *hash, i - LOOK_AHEAD);
        }
        if (i < table.count) {
            *hash = hash_of(table.items + i * table.item_size, key_size);
            __builtin_prefetch(home_of(&table, *hash));
        }
    }
}

void lif_table_reindex(lif_table *table)
{
    memset(table->groups, 0, table->group_count * sizeof *table->groups);
    if (key_size_of(table) == SQUARE_KEY_SIZE)
        index_items(*table, SQUARE_KEY_SIZE);
    else
        index_items(*table, table->item_size);
}

static bool set_capacity(lif_memory *memory, lif_table *table, size_t capacity)
{
    bool had_failed = memory->failed;
    size_t group_count = capacity / ITEMS_PER_GROUP + 1;
    char *items = lif_resize(memory, table->items, capacity, table->item_size);
    table->items = items ? items : table->items;
    lif_group *groups =
        items ? lif_resize(memory, table->groups, group_count, sizeof *groups) : NULL;
    memory->failed = had_failed;
    if (!groups)
        return false;
    *table = (lif_table){items, table->item_size, table->count, capacity, groups, group_count};
    lif_table_reindex(table);
    return true;
}

bool lif_table_init(lif_memory *memory, lif_table *table, size_t item_size)
{
    *table = (lif_table){.item_size = item_size, .count = 1};
    if (!set_capacity(memory, table, FIRST_CAPACITY))
        return false;
    memset(table->items, 0, item_size);
    return true;
}

bool lif_table_grow(lif_memory *memory, lif_table *table)
{
    /* Half of what is left stays free, for the other table and for the result. */
    size_t room = (memory->host.max_memory - LIF_MIN(memory->used, memory->host.max_memory)) / 2;
    size_t affordable = room / (table->item_size + sizeof(lif_group) / ITEMS_PER_GROUP);
    size_t added = LIF_MIN(LIF_MIN(table->capacity, affordable), LIF_INDEX_MASK - table->capacity);
    return added > table->capacity / 8 && set_capacity(memory, table, table->capacity + added);
}

void lif_table_free(lif_memory *memory, lif_table *table)
{
    lif_release(memory, table->items);
    lif_release(memory, table->groups);
    *table = (lif_table){0};
}
