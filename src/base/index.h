/* A hash index over an array whose items each start with a key, to keep every key there once.
 * Item 0 of the array is not indexed, so that 0 can mean "none". */
#ifndef LIF_BASE_INDEX_H
#define LIF_BASE_INDEX_H

#include "base/memory.h"
#include "base/number.h"

#include <string.h>

/* Zeroed, it is empty. A slot holds an item's number and, in the bits that leaves over, some of
 * its hash, so that a probe seldom has to look at an item that will not match. */
typedef struct {
    uint32_t *slots;
    size_t size;
    size_t room; /* the items it can take before it must grow */
    uint32_t number_mask;
} lif_index;

typedef struct {
    const void *items;
    size_t count, item_size;
    size_t key_size; /* a multiple of 8, with no padding in it */
} lif_indexed;

#define LIF_INDEXED(array, key_size)                                                               \
    ((lif_indexed){(array).items, (array).count, sizeof *(array).items, key_size})

#define LIF_MAX_INDEXED ((size_t)1 << 30)

bool lif_index_rebuild(lif_memory *memory, lif_index *index, lif_indexed array, size_t room);
void lif_index_free(lif_memory *memory, lif_index *index);

/* Makes room for one more item. False on failure. */
static inline bool lif_index_reserve(lif_memory *memory, lif_index *index, lif_indexed array)
{
    return array.count < index->room || lif_index_rebuild(memory, index, array, array.count * 2);
}

static inline uint64_t lif_hash_key(const void *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 16) {
        uint64_t words[2] = {0, 0};
        memcpy(words, (const char *)key + at, LIF_MIN(size - at, sizeof words));
        hash = lif_mix(words[0] + hash, words[1]);
    }
    return hash;
}

static inline uint32_t *lif_first_slot(const lif_index *index, uint64_t hash)
{
    return index->slots + ((hash >> 32) * index->size >> 32);
}

/* The slot of the item with this key, or the empty one where it belongs. */
static inline uint32_t *lif_index_slot(const lif_index *index, lif_indexed array, const void *key,
                                       uint64_t hash)
{
    uint32_t *slot = lif_first_slot(index, hash);
    while (*slot) {
        const char *item =
            (const char *)array.items + (*slot & index->number_mask) * array.item_size;
        if ((*slot ^ (uint32_t)hash) <= index->number_mask && !memcmp(item, key, array.key_size))
            break;
        if (++slot == index->slots + index->size)
            slot = index->slots;
    }
    return slot;
}

/* The number of the item with this key, or 0. */
static inline uint32_t lif_index_find(const lif_index *index, lif_indexed array, const void *key)
{
    if (!index->size)
        return 0;
    return *lif_index_slot(index, array, key, lif_hash_key(key, array.key_size)) &
           index->number_mask;
}

/* The number of the item with this key. If that is `array.count`, the key is new and the caller
 * must append its item. Reserve room first. */
static inline uint32_t lif_index_intern(lif_index *index, lif_indexed array, const void *key)
{
    uint64_t hash = lif_hash_key(key, array.key_size);
    uint32_t *slot = lif_index_slot(index, array, key, hash);
    if (!*slot)
        *slot = ((uint32_t)hash & ~index->number_mask) | (uint32_t)array.count;
    return *slot & index->number_mask;
}

/* Fetches the slot of a key that will be looked up soon. */
static inline void lif_index_prefetch(const lif_index *index, const void *key, size_t key_size)
{
    __builtin_prefetch(lif_first_slot(index, lif_hash_key(key, key_size)));
}

#endif
