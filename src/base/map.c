#include "base/map.h"

static lif_indexed indexed(const lif_map *map)
{
    return LIF_INDEXED(map->entries, sizeof(lif_u128));
}

bool lif_map_get(const lif_map *map, lif_u128 key, lif_u128 *value)
{
    uint32_t number = lif_index_find(&map->index, indexed(map), &key);
    *value = number ? map->entries.items[number].value : 0;
    return number != 0;
}

void lif_map_put(lif_map *map, lif_u128 key, lif_u128 value)
{
    map->entries.count = LIF_MAX(map->entries.count, (size_t)1);
    if (!LIF_RESERVE(map->memory, map->entries, map->entries.count + 1) ||
        !lif_index_reserve(map->memory, &map->index, indexed(map)))
        return;
    uint32_t number = lif_index_intern(&map->index, indexed(map), &key);
    map->entries.count += number == map->entries.count;
    map->entries.items[number] = (lif_map_entry){key, value};
}

void lif_map_free(lif_map *map)
{
    lif_release(map->memory, map->entries.items);
    lif_index_free(map->memory, &map->index);
    *map = (lif_map){.memory = map->memory};
}
