#include "base/map.h"

static lif_map_entry *entry_for(const lif_map *map, lif_u128 key)
{
    size_t mask = map->capacity - 1;
    size_t at = (size_t)lif_mix((uint64_t)key, (uint64_t)(key >> 64)) & mask;
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & mask;
    return &map->entries[at];
}

static bool grow(lif_map *map)
{
    lif_map grown = *map;
    grown.capacity = map->capacity ? map->capacity * 2 : 64;
    grown.entries = lif_allocate(map->memory, grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *entry_for(&grown, map->entries[i].key) = map->entries[i];
    lif_release(map->memory, map->entries);
    *map = grown;
    return true;
}

bool lif_map_get(const lif_map *map, lif_u128 key, lif_u128 *value)
{
    if (!map->count)
        return false;
    const lif_map_entry *entry = entry_for(map, key);
    *value = entry->value;
    return entry->key != 0;
}

void lif_map_put(lif_map *map, lif_u128 key, lif_u128 value)
{
    if (map->count >= map->capacity - map->capacity / 4 && !grow(map))
        return;
    lif_map_entry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (lif_map_entry){key, value};
}

void lif_map_free(lif_map *map)
{
    lif_release(map->memory, map->entries);
    *map = (lif_map){.memory = map->memory};
}
