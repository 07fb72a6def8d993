#include "link/places.h"

#include "base/map.h"
#include "link/replay.h"

lif_placements lif_placements_of(const lif_source *source)
{
    static const lif_placement in_place = {.transform = {.xx = 1, .yy = 1}};
    if (source->placements.count)
        return (lif_placements){source->placements.items, source->placements.count};
    return (lif_placements){&in_place, 1};
}

static bool is_full(const lif_places *places)
{
    return places->count == LIF_LENGTH(places->items);
}

/* ---- Nested parts ---------------------------------------------------------------------------- */

/* One part lies in another, at this offset. */
typedef struct {
    lif_i128 x, y;
    uint32_t outer, inner;
} nesting;

/* The nestings that lead to one part. Inner parts come first in a file, so one pass finds them. */
typedef struct {
    uint32_t part;
    LIF_ARRAY(nesting) nestings;
    lif_map first_nesting; /* by outer part */
} ancestry;

static void hear_nesting(void *context, const lif_token *token)
{
    ancestry *search = context;
    lif_u128 first;
    if (token->target < search->part ||
        (token->target != search->part &&
         !lif_map_get(&search->first_nesting, token->target, &first)))
        return;
    if (!lif_map_get(&search->first_nesting, token->part, &first))
        lif_map_put(&search->first_nesting, token->part, search->nestings.count);
    (void)LIF_PUSH(search->first_nesting.memory, search->nestings,
                   (nesting){token->x, token->y, token->part, token->target});
}

static void descend(const ancestry *search, uint32_t part, lif_transform transform,
                    lif_places *places)
{
    if (part == search->part) {
        places->items[places->count++] = transform;
        return;
    }
    lif_u128 first;
    if (!lif_map_get(&search->first_nesting, part, &first))
        return;
    for (size_t i = (size_t)first;
         i < search->nestings.count && search->nestings.items[i].outer == part && !is_full(places);
         i++) {
        const nesting *step = &search->nestings.items[i];
        lif_transform inner = transform;
        lif_transform_cell(&transform, (lif_i128[2]){step->x, step->y}, inner.origin);
        descend(search, step->inner, inner, places);
    }
}

static lif_result find_nested_places(const lif_pattern *pattern, uint32_t part, size_t offset,
                                     lif_places *places)
{
    const lif_source *source = pattern->source;
    lif_memory memory = lif_memory_for(&pattern->memory.host);
    ancestry search = {part, .first_nesting = {.memory = &memory}};
    lif_replay_span(source, (lif_span){offset, source->stop},
                    (lif_listener){hear_nesting, &search, .least_target = part});
    if (!memory.failed)
        descend(&search, source->placements.items->part, source->placements.items->transform,
                places);
    lif_release(&memory, search.nestings.items);
    lif_map_free(&search.first_nesting);
    return memory.failed ? LIF_NO_MEMORY : LIF_OK;
}

/* ---- Any part -------------------------------------------------------------------------------- */

static bool is_listed(const lif_places *places, const lif_transform *transform)
{
    for (size_t i = 0; i < places->count; i++)
        if (memcmp(&places->items[i], transform, sizeof *transform) == 0)
            return true;
    return false;
}

lif_result lif_find_places(const lif_pattern *pattern, uint32_t part, size_t offset,
                           lif_places *places)
{
    places->count = 0;
    if (pattern->source->evolved)
        return LIF_OK;
    if (pattern->source->nested)
        return find_nested_places(pattern, part, offset, places);
    lif_placements all = lif_placements_of(pattern->source);
    for (size_t i = 0; i < all.count && !is_full(places); i++)
        if (all.items[i].part == part && !is_listed(places, &all.items[i].transform))
            places->items[places->count++] = all.items[i].transform;
    return LIF_OK;
}
