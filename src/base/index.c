#include "base/index.h"

enum {
    LEAST_ROOM = 16,
    LOOK_AHEAD = 16
};

/* The hashes wait in a ring while their slots are fetched. Of equal items, the first is indexed. */
static void insert_all(lif_index *index, lif_indexed array)
{
    uint64_t hashes[LOOK_AHEAD];
    for (size_t i = 1; i < array.count + LOOK_AHEAD; i++) {
        uint64_t *hash = &hashes[i % LOOK_AHEAD];
        if (i > LOOK_AHEAD) {
            const char *key = (const char *)array.items + (i - LOOK_AHEAD) * array.item_size;
            uint32_t *slot = lif_index_slot(index, array, key, *hash);
            if (!*slot)
                *slot = ((uint32_t)*hash & ~index->number_mask) | (uint32_t)(i - LOOK_AHEAD);
        }
        if (i < array.count) {
            *hash = lif_hash_key((const char *)array.items + i * array.item_size, array.key_size);
            __builtin_prefetch(lif_first_slot(index, *hash));
        }
    }
}

bool lif_index_rebuild(lif_memory *memory, lif_index *index, lif_indexed array, size_t room)
{
    room = LIF_MIN(LIF_MAX(room, (size_t)LEAST_ROOM), LIF_MAX_INDEXED);
    /* After one failure the job is lost, and rebuilding for each new item would only be slow. */
    if (memory->failed || array.count >= room) {
        memory->failed = true;
        return false;
    }
    lif_index_free(memory, index);
    size_t size = room + room / 2;
    uint32_t *slots = lif_allocate(memory, size, sizeof *slots);
    if (!slots)
        return false;
    *index = (lif_index){slots, size, room, (uint32_t)lif_low_bits(lif_bit_length(room))};
    insert_all(index, array);
    return true;
}

void lif_index_free(lif_memory *memory, lif_index *index)
{
    lif_release(memory, index->slots);
    *index = (lif_index){0};
}
