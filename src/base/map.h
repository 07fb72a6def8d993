/* A hash map from 128-bit keys to 128-bit values: the memo of every walk over shared nodes. */
#ifndef LIF_BASE_MAP_H
#define LIF_BASE_MAP_H

#include "base/index.h"

typedef struct {
    lif_u128 key, value;
} lif_map_entry;

/* Set `memory` and zero the rest to start one. */
typedef struct {
    lif_memory *memory;
    LIF_ARRAY(lif_map_entry) entries;
    lif_index index;
} lif_map;

bool lif_map_get(const lif_map *map, lif_u128 key, lif_u128 *value);

/* Adds or replaces an entry. A failure shows in the memory. */
void lif_map_put(lif_map *map, lif_u128 key, lif_u128 value);

void lif_map_free(lif_map *map);

#endif
