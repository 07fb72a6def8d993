#include "base/memory.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* Each block starts with its size. A whole cache line keeps the alignment that the host gave. */
enum {
    HEADER_SIZE = 64
};

static void *resize_with_libc(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

lif_memory lif_memory_for(const lif_host *host)
{
    lif_memory memory = {.host = host ? *host : (lif_host){0}};
    if (!memory.host.resize)
        memory.host.resize = resize_with_libc;
    if (!memory.host.max_memory)
        memory.host.max_memory = SIZE_MAX;
    return memory;
}

static size_t *header_of(void *block)
{
    return (size_t *)block - HEADER_SIZE / sizeof(size_t);
}

static size_t room_for(const lif_memory *memory, void *block)
{
    size_t others = memory->used - (block ? *header_of(block) : 0);
    size_t room = memory->host.max_memory - LIF_MIN(others, memory->host.max_memory);
    return room - LIF_MIN(room, (size_t)HEADER_SIZE);
}

void *lif_resize(lif_memory *memory, void *block, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size >= room_for(memory, block)) {
        memory->failed = true;
        memory->over_budget = memory->host.max_memory != SIZE_MAX;
        return NULL;
    }
    size += HEADER_SIZE;
    size_t *header = block ? header_of(block) : NULL;
    size_t old_size = header ? *header : 0;
    header = memory->host.resize(memory->host.context, header, old_size, size);
    if (!header) {
        memory->failed = true;
        return NULL;
    }
    *header = size;
    memory->used = memory->used - old_size + size;
    return (char *)header + HEADER_SIZE;
}

void *lif_try_resize(lif_memory *memory, void *block, size_t count, size_t item_size)
{
    lif_memory trial = *memory;
    block = lif_resize(&trial, block, count, item_size);
    memory->used = trial.used;
    return block;
}

void *lif_allocate(lif_memory *memory, size_t count, size_t item_size)
{
    void *block = lif_resize(memory, NULL, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void lif_release(lif_memory *memory, void *block)
{
    if (!block)
        return;
    size_t *header = header_of(block);
    memory->used -= *header;
    memory->host.resize(memory->host.context, header, *header, 0);
}

/* Each copy leaves a hole in the heap, whereas room that is never touched costs nothing. So a
 * middling array leaps to a size that the C library maps, and that can then grow in place. The
 * budget counts that room all the same, so it must be ample. */
static size_t room_to_add(const lif_memory *memory, size_t capacity, size_t item_size)
{
    enum {
        MIDDLING = 16 * 1024,
        MAPPED = 160 * 1024,
        AMPLE = 256 * MAPPED
    };
    size_t size = capacity * item_size;
    if (size >= MIDDLING && size < MAPPED / 2 && room_for(memory, NULL) >= AMPLE)
        return MAPPED / item_size - capacity;
    return LIF_MAX(capacity, (size_t)8);
}

void *lif_grow(lif_memory *memory, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    /* Near the budget, take a share of what is left instead of failing on a doubling. */
    size_t spare = room_for(memory, items) / item_size;
    spare -= LIF_MIN(spare, needed);
    size_t wanted = needed + LIF_MIN(room_to_add(memory, *capacity, item_size), spare / 4);
    void *grown = lif_resize(memory, items, wanted, item_size);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}

void *lif_shrink(lif_memory *memory, void *items, size_t *capacity, size_t kept, size_t item_size)
{
    void *shrunk = lif_try_resize(memory, items, kept, item_size);
    *capacity = kept;
    return shrunk ? shrunk : items;
}

bool lif_keep_going(const lif_host *host, double done)
{
    return !host->keep_going || host->keep_going(host->context, done);
}
