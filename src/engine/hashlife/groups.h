/* The inside of the tables, for code that looks up many squares at once. */
#ifndef LIF_ENGINE_HASHLIFE_GROUPS_H
#define LIF_ENGINE_HASHLIFE_GROUPS_H

#include "base/byte_vector.h"
#include "engine/hashlife/table.h"

static inline uint32_t lif_hash_of_four(const lif_node child[4])
{
    uint64_t halves[2];
    memcpy(halves, child, sizeof halves);
    return (uint32_t)((halves[0] * 0x9E3779B185EBCA77U + halves[1] * 0xC2B2AE3D27D4EB2FU) >> 32);
}

/* Its number, without any flag. */
static inline lif_node lif_newest_of(const lif_node child[4])
{
    lif_node north = LIF_MAX(child[0], child[1]), south = LIF_MAX(child[2], child[3]);
    return LIF_MAX(north, south) & LIF_INDEX_MASK;
}

static inline lif_table *lif_table_for(const lif_nodes *nodes, const lif_node child[4])
{
    return nodes->tables + (lif_newest_of(child) >> LIF_RUN_BITS);
}

static inline uint32_t lif_first_group(const lif_table *table, uint32_t hash)
{
    return table->first + (uint32_t)(((uint64_t)hash * table->mask + hash) >> 32);
}

/* A bit for each place in the group that may hold the item, among higher ones that mean nothing. */
static inline unsigned lif_matches_in(const lif_group *group, uint32_t hash)
{
    return (unsigned)lif_mask_of(lif_equal(lif_load_bytes((const uint8_t *)group), (uint8_t)hash));
}

/* Some item, and nearly always the right one if there is one. */
static inline uint32_t lif_guess_item(const lif_group *group, uint32_t hash)
{
    return group->items[__builtin_ctz(lif_matches_in(group, hash) | 1U << (LIF_GROUP_SIZE - 1))];
}

static inline void lif_put_in_group(lif_group *group, uint32_t hash, uint32_t item)
{
    uint32_t count = group->count++;
    group->items[count] = item;
    group->prints[count] = (uint8_t)hash;
}

static inline lif_group *lif_next_group(const lif_nodes *nodes, const lif_table *table,
                                        const lif_group *group)
{
    lif_group *first = nodes->groups + table->first;
    return first + ((size_t)(group + 1 - first) & table->mask);
}

bool lif_grow_shelf(lif_nodes *nodes, lif_shelf *shelf, size_t more);

/* Makes room for so many more items. */
static inline bool lif_has_room(lif_nodes *nodes, lif_shelf *shelf, size_t more)
{
    return shelf->count + more <= shelf->capacity || lif_grow_shelf(nodes, shelf, more);
}

/* Or starts it, if it has no groups. False if there is no room. */
bool lif_double_table(lif_nodes *nodes, lif_table *table);

/* Finds or adds an item, for which its shelf must have room. Returns 0 if its table has none. The
 * sizes are passed so that they can be constants. */
LIF_INLINE uint32_t lif_intern_item(lif_nodes *nodes, lif_shelf *shelf, lif_table *table,
                                    const void *key, uint32_t hash, size_t key_size,
                                    size_t item_size)
{
    if (!table->room && !lif_double_table(nodes, table))
        return 0;
    lif_group *group = nodes->groups + lif_first_group(table, hash);
    for (;; group = lif_next_group(nodes, table, group)) {
        unsigned matches = lif_matches_in(group, hash) & ((1U << group->count) - 1);
        for (; matches; matches &= matches - 1) {
            uint32_t item = group->items[__builtin_ctz(matches)];
            if (!memcmp(shelf->items + item * item_size, key, key_size))
                return item;
        }
        if (group->count < LIF_GROUP_SIZE)
            break;
    }
    uint32_t item = (uint32_t)shelf->count++;
    char *added = shelf->items + item * item_size;
    memcpy(added, key, key_size);
    memset(added + key_size, 0, item_size - key_size);
    lif_put_in_group(group, hash, item);
    table->room--;
    return item;
}

#endif
