/* The inside of the tables of squares, for code that looks up many squares at once. */
#ifndef LIF_ENGINE_GROUPS_H
#define LIF_ENGINE_GROUPS_H

#include "base/byte_vector.h"
#include "engine/table.h"

enum {
    LIF_GROUP_SIZE = 6,

    /* A home is the number of a table's first group, above the shift that takes a hash to one of
     * its groups. Group 0 stays empty, for the nodes that have no table. */
    LIF_SHIFT_BITS = 5,
    LIF_NO_HOME = 31
};

/* A byte of each square's hash is kept, so that one comparison searches the group. */
struct lif_group {
    uint8_t prints[LIF_GROUP_SIZE];
    uint16_t count;
    lif_node squares[LIF_GROUP_SIZE];
};

/* 31 bits, from four numbers or four vectors of them. */
#define LIF_HASH_OF_FOUR(items)                                                                    \
    (((items)[0] * 0x9E3779B1U + (items)[1] * 0x85EBCA77U + (items)[2] * 0xC2B2AE3DU +             \
      (items)[3] * 0x27D4EB2FU) >>                                                                 \
     1)

static inline uint32_t lif_hash_square(const lif_node child[4])
{
    return LIF_HASH_OF_FOUR(child);
}

static inline lif_node lif_newest_of(const lif_node child[4])
{
    lif_node north = LIF_MAX(child[LIF_NW], child[LIF_NE]);
    lif_node south = LIF_MAX(child[LIF_SW], child[LIF_SE]);
    return LIF_MAX(north, south);
}

static inline uint32_t lif_first_group(uint32_t home, uint32_t hash)
{
    return (home >> LIF_SHIFT_BITS) + (hash >> home % (1U << LIF_SHIFT_BITS));
}

/* A bit for each place in the group that may hold the square with this hash. */
static inline unsigned lif_matches_in(const lif_group *group, uint32_t hash)
{
    lif_bytes matches = lif_equal(lif_load_bytes((const uint8_t *)group), (uint8_t)hash);
    return lif_mask_of(matches) % (1U << LIF_GROUP_SIZE);
}

static inline bool lif_has_children(const lif_square *square, const lif_node child[4])
{
    return !memcmp(square->child, child, sizeof square->child);
}

static inline void lif_put_in_group(lif_group *group, uint32_t hash, lif_node square)
{
    unsigned count = group->count++;
    group->squares[count] = square;
    group->prints[count] = (uint8_t)hash;
}

/* An empty table of 2^order groups, for which there must be room. */
static inline uint32_t lif_new_home(lif_nodes *nodes, unsigned order)
{
    size_t first = nodes->group_count;
    nodes->group_count += (size_t)1 << order;
    for (size_t i = first; i < nodes->group_count; i++)
        nodes->groups[i] = (lif_group){0};
    return (uint32_t)first << LIF_SHIFT_BITS | (LIF_NO_HOME - order);
}

/* Makes room for so many more squares, and a group for each. */
bool lif_has_square_room(lif_nodes *nodes, size_t more);

static inline lif_node lif_append_square(lif_nodes *nodes, const lif_node child[4])
{
    lif_node number = (lif_node)nodes->squares.count++;
    lif_square *square = lif_square_of(nodes, number);
    memcpy(square->child, child, sizeof square->child);
    square->result = square->memo = 0;
    nodes->squares.homes[number] = LIF_NO_HOME;
    return number;
}

#endif
