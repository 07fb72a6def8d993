#include "engine/tiles.h"

enum {
    FEWEST_SWEPT = 64, /* dropping fewer empty tiles is not worth the trouble */
    PASS_COST = 100
};

static size_t words_per_tile(const lif_tiles *field)
{
    return (size_t)field->stepper->logic.planes * LIF_TILE_ROWS;
}

static lif_indexed indexed_tiles(const lif_tiles *field)
{
    return LIF_INDEXED(field->tiles, sizeof(lif_point));
}

void lif_tiles_free(lif_tiles *field)
{
    lif_release(field->memory, field->tiles.items);
    lif_release(field->memory, field->rows.items);
    lif_release(field->memory, field->awake.items);
    lif_release(field->memory, field->busy.items);
    lif_release(field->memory, field->rim.items);
    lif_index_free(field->memory, &field->index);
    *field = (lif_tiles){.memory = field->memory, .stepper = field->stepper, .grid = field->grid};
}

/* ---- Making and dropping tiles --------------------------------------------------------------- */

static lif_point place_near(lif_point place, int direction)
{
    return (lif_point){place.x + direction % 3 - 1, place.y + direction / 3 - 1};
}

static bool append_tile(lif_tiles *field, lif_point place)
{
    lif_memory *memory = field->memory;
    size_t tile = field->tiles.count;
    if (!LIF_RESERVE(memory, field->rows, (tile + 1) * words_per_tile(field)) ||
        !LIF_RESERVE(memory, field->awake, tile + 1) ||
        !LIF_RESERVE(memory, field->busy, tile + 1) ||
        !LIF_PUSH(memory, field->tiles, (lif_tile){.place = place}))
        return false;
    memset(lif_tile_rows(field, tile, 0), 0, words_per_tile(field) * sizeof(uint64_t));
    field->awake.items[tile] = 0;
    return true;
}

static void link_tile(lif_tiles *field, uint32_t tile)
{
    lif_tile *tiles = field->tiles.items;
    for (int direction = 0; direction < LIF_NEAR_TILES; direction++) {
        lif_point place = place_near(tiles[tile].place, direction);
        uint32_t other = lif_index_find(&field->index, indexed_tiles(field), &place);
        tiles[tile].near[direction] = other;
        tiles[other].near[LIF_NEAR_TILES - 1 - direction] = tile;
    }
    if (lif_is_on_rim(field, &tiles[tile]))
        (void)LIF_PUSH(field->memory, field->rim, tile);
}

static uint32_t tile_at(lif_tiles *field, lif_point place)
{
    uint32_t tile = lif_index_find(&field->index, indexed_tiles(field), &place);
    if (tile)
        return tile;
    if (field->memory->failed || (!field->tiles.count && !append_tile(field, place)) ||
        !lif_index_reserve(field->memory, &field->index, indexed_tiles(field)))
        return 0;
    tile = lif_index_intern(&field->index, indexed_tiles(field), &place);
    if (!append_tile(field, place)) {
        lif_index_free(field->memory, &field->index);
        return 0;
    }
    link_tile(field, tile);
    return tile;
}

static int64_t floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

uint32_t lif_tile_holding(lif_tiles *field, lif_point cell)
{
    lif_point place = {floor_divide(cell.x, LIF_CORE_WIDTH), floor_divide(cell.y, LIF_CORE_HEIGHT)};
    if (!field->recent ||
        memcmp(&field->tiles.items[field->recent].place, &place, sizeof place) != 0)
        field->recent = tile_at(field, place);
    return field->recent;
}

static bool is_blank(const lif_tiles *field, uint32_t tile)
{
    field->stepper->kernel->fill_margin(field->rows.items, field->tiles.items[tile].near,
                                        field->stepper->logic.planes);
    uint64_t cells = 0;
    for (size_t i = 0; i < words_per_tile(field); i++)
        cells |= lif_tile_rows(field, tile, 0)[i];
    return !cells;
}

/* Drops the empty tiles that ships leave behind. */
static void sweep(lif_tiles *field)
{
    uint32_t *kept = field->busy.items;
    size_t count = 1;
    for (uint32_t tile = 1; tile < field->tiles.count; tile++)
        if (field->awake.items[tile] || !is_blank(field, tile))
            kept[count++] = tile;
    field->swept_count = count;
    if (count == field->tiles.count)
        return;
    for (size_t tile = 1; tile < count; tile++) {
        field->tiles.items[tile] = field->tiles.items[kept[tile]];
        field->awake.items[tile] = field->awake.items[kept[tile]];
        memmove(lif_tile_rows(field, tile, 0), lif_tile_rows(field, kept[tile], 0),
                words_per_tile(field) * sizeof(uint64_t));
    }
    field->tiles.count = count;
    field->rim.count = field->recent = 0;
    if (lif_index_rebuild(field->memory, &field->index, indexed_tiles(field), 2 * count))
        for (uint32_t tile = 1; tile < count; tile++)
            link_tile(field, tile);
}

/* ---- Waking ---------------------------------------------------------------------------------- */

static inline void wake_near(lif_tiles *field, uint32_t tile, int direction, uint64_t marked)
{
    uint32_t other = field->tiles.items[tile].near[direction];
    if (__builtin_expect(!other, 0) && marked)
        other = tile_at(field, place_near(field->tiles.items[tile].place, direction));
    field->awake.items[other] |= marked != 0;
}

static inline void wake_around(lif_tiles *field, uint32_t tile, lif_marks marks)
{
    const uint64_t west = lif_low_bits(LIF_TILE_MARGIN) << LIF_TILE_MARGIN;
    const uint64_t columns[] = {west, LIF_CORE_BITS, west << (LIF_CORE_WIDTH - LIF_TILE_MARGIN)};
    const uint64_t rows[] = {marks.top, marks.any, marks.bottom};
#pragma GCC unroll 9
    for (int direction = 0; direction < LIF_NEAR_TILES; direction++)
        wake_near(field, tile, direction, rows[direction / 3] & columns[direction % 3]);
}

void lif_rouse_tile(lif_tiles *field, uint32_t tile)
{
    lif_marks marks = {0};
    for (unsigned plane = 0; plane < field->stepper->logic.planes; plane++) {
        const uint64_t *core = lif_tile_rows(field, tile, plane) + LIF_TILE_MARGIN;
        for (size_t y = 0; y < LIF_CORE_HEIGHT; y++)
            marks.any |= core[y];
        for (size_t y = 0; y < LIF_TILE_MARGIN; y++) {
            marks.top |= core[y];
            marks.bottom |= core[LIF_CORE_HEIGHT - 1 - y];
        }
    }
    wake_around(field, tile, marks);
}

static void list_busy_tiles(lif_tiles *field)
{
    uint8_t *awake = field->awake.items;
    uint32_t *busy = field->busy.items;
    size_t count = 0;
    for (size_t tile = 1, end = field->tiles.count; tile < end; tile++) {
        busy[count] = (uint32_t)tile;
        count += awake[tile];
    }
    memset(awake, 0, field->tiles.count);
    field->busy.count = count;
}

bool lif_tiles_at_rest(const lif_tiles *field)
{
    return field->tiles.count < 2 || (field->pass_length && !field->rim.count &&
                                      !memchr(field->awake.items + 1, 1, field->tiles.count - 1));
}

/* ---- Stepping -------------------------------------------------------------------------------- */

static void step_busy_tiles(lif_tiles *field, uint64_t generation, unsigned generations)
{
    const lif_stepper *stepper = field->stepper;
    size_t busy_count = field->busy.count;
    for (size_t i = 0; i < busy_count; i++)
        stepper->kernel->fill_margin(field->rows.items,
                                     field->tiles.items[field->busy.items[i]].near,
                                     stepper->logic.planes);
    for (size_t first = 0; first < busy_count; first += LIF_MAX_LANES) {
        size_t count = LIF_MIN(busy_count - first, (size_t)LIF_MAX_LANES);
        uint64_t *tiles[LIF_MAX_LANES];
        lif_marks changes[LIF_MAX_LANES];
        for (size_t i = 0; i < count; i++)
            tiles[i] = lif_tile_rows(field, field->busy.items[first + i], 0);
        stepper->kernel->step_tiles(stepper, tiles, count, generation, generations, changes);
        for (size_t i = 0; i < count; i++)
            wake_around(field, field->busy.items[first + i], changes[i]);
    }
}

/* Either the whole pass is taken or none of it, so the cells are always those of one generation. */
static bool take_pass(lif_tiles *field, uint64_t generation, unsigned length)
{
    if (field->tiles.count > field->swept_count + field->swept_count / 4 + FEWEST_SWEPT)
        sweep(field);
    if (length != field->pass_length)
        for (uint32_t tile = 1; tile < field->tiles.count; tile++)
            lif_rouse_tile(field, tile);
    lif_join_edges(field);
    bool ready = !field->memory->failed;
    if (ready) {
        list_busy_tiles(field);
        step_busy_tiles(field, generation, length);
    }
    lif_clear_outside(field);
    field->pass_length = field->stepper->logic.alternates && length % 2 ? 0 : length;
    return ready;
}

lif_result lif_tiles_advance(lif_tiles *field, lif_effort *effort, uint64_t generation,
                             uint64_t *generations)
{
    uint64_t wanted = *generations;
    unsigned longest = lif_longest_pass(field->grid);
    if (field->tiles.count < 2)
        return LIF_OK;
    for (*generations = 0; *generations < wanted;) {
        unsigned length = (unsigned)LIF_MIN(wanted - *generations, longest);
        if (!take_pass(field, generation + *generations, length))
            return LIF_NO_MEMORY;
        *generations += length;
        uint64_t work =
            field->busy.count * field->stepper->tile_cost * (length + 1) / (LIF_TILE_MARGIN + 1);
        if (!lif_spend(effort, PASS_COST + field->tiles.count / 2 + work, (double)*generations))
            return LIF_STOPPED;
    }
    return LIF_OK;
}
