/* Allocation within a budget.
 *
 * A failure is remembered in `failed`, so code that builds a structure can go on with harmless
 * values and its caller can check once, at the end. */
#ifndef LIF_BASE_MEMORY_H
#define LIF_BASE_MEMORY_H

#include "lifscope/base.h"

typedef struct {
    lif_host host;
    size_t used;
    bool failed;
    bool over_budget; /* it was max_memory that said no, and not the allocator */
} lif_memory;

/* `host` may be NULL. */
lif_memory lif_memory_for(const lif_host *host);

/* Zeroed room for `count` items, or NULL. */
void *lif_allocate(lif_memory *memory, size_t count, size_t item_size);

/* As realloc: new room is not zeroed, and the block is left alone on failure. */
void *lif_resize(lif_memory *memory, void *block, size_t count, size_t item_size);

/* The same for room that a job can do without, so a failure is not remembered. */
void *lif_try_resize(lif_memory *memory, void *block, size_t count, size_t item_size);

void lif_release(lif_memory *memory, void *block);

/* Asks the host whether a long job should go on. */
bool lif_keep_going(const lif_host *host, double done);

/* A growing array. Zeroed, it is empty. */
#define LIF_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Returns the items with room for `needed`, or as they were on failure. */
void *lif_grow(lif_memory *memory, void *items, size_t *capacity, size_t needed, size_t item_size);

void *lif_shrink(lif_memory *memory, void *items, size_t *capacity, size_t kept, size_t item_size);

/* Makes room for `needed` items in all. False on failure. */
#define LIF_RESERVE(memory, array, needed)                                                         \
    ((needed) <= (array).capacity ||                                                               \
     ((array).items =                                                                              \
          lif_grow(memory, (array).items, &(array).capacity, needed, sizeof *(array).items),       \
      (needed) <= (array).capacity))

/* Gives back all room beyond `kept` items, of which there must be at least one. */
#define LIF_SHRINK(memory, array, kept)                                                            \
    ((array).items =                                                                               \
         lif_shrink(memory, (array).items, &(array).capacity, kept, sizeof *(array).items))

/* Appends an item. False on failure. */
#define LIF_PUSH(memory, array, ...)                                                               \
    (LIF_RESERVE(memory, array, (array).count + 1) &&                                              \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

#endif
