#include "engine/tiles/tiles.h"

#include "base/kernel.h"

LIF_DECLARE_KERNEL(lif_tile_kernel, lif_tile);

enum {
    FEWEST_SWEPT = 64, /* dropping fewer empty tiles is not worth the trouble */
    PASS_COST = 100
};

const lif_tile_kernel *lif_pick_tile_kernel(void)
{
    return LIF_PICK_KERNEL(lif_tile);
}

static size_t words_per_tile(const lif_tiles *field)
{
    return (size_t)field->stepper->planes * LIF_TILE_ROWS;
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

/* The kernel may read a strip that runs on into the tile after the last. */
static bool has_room(lif_tiles *field, size_t tiles)
{
    lif_memory *memory = field->memory;
    return LIF_RESERVE(memory, field->rows, (tiles + 1) * words_per_tile(field)) &&
           LIF_RESERVE(memory, field->awake, tiles + LIF_SPARE_SETS) &&
           LIF_RESERVE(memory, field->busy, tiles) && LIF_RESERVE(memory, field->tiles, tiles);
}

/* With half as many again to spread in, which spares the arrays an early copy. */
bool lif_tiles_expect(lif_tiles *field, size_t count)
{
    lif_memory *memory = field->memory;
    size_t tiles = 2 + count + count / 2;
    if (has_room(field, tiles) && (!field->grid.kind || LIF_RESERVE(memory, field->rim, tiles)) &&
        lif_index_rebuild(memory, &field->index, indexed_tiles(field), tiles))
        return true;
    lif_tiles_free(field);
    memory->failed = false;
    return false;
}

static bool append_tile(lif_tiles *field, lif_point place)
{
    size_t tile = field->tiles.count;
    if (!has_room(field, tile + 1))
        return false;
    field->tiles.items[field->tiles.count++] = (lif_tile){.place = place};
    memset(lif_tile_rows(field, tile, 0), 0, words_per_tile(field) * sizeof(uint64_t));
    memset(field->awake.items + tile, 0, (1 + LIF_SPARE_SETS) * sizeof(lif_slats));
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
    if (field->grid.kind && lif_is_on_rim(field, &tiles[tile]))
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

uint32_t lif_add_neighbour(lif_tiles *field, uint32_t tile, int direction)
{
    return tile_at(field, place_near(field->tiles.items[tile].place, direction));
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

/* Moves a tile to a new number, and gives its neighbours theirs. */
static void renumber_tile(lif_tiles *field, uint32_t tile, const lif_busy_tile *numbers)
{
    uint32_t number = numbers[tile].tile;
    lif_tile *moved = &field->tiles.items[number];
    *moved = field->tiles.items[tile];
    for (size_t direction = 0; direction < LIF_NEAR_TILES; direction++)
        moved->near[direction] = numbers[moved->near[direction]].tile;
    field->awake.items[number] = field->awake.items[tile];
    memmove(lif_tile_rows(field, number, 0), lif_tile_rows(field, tile, 0),
            words_per_tile(field) * sizeof(uint64_t));
    if (field->grid.kind && lif_is_on_rim(field, moved))
        field->rim.items[field->rim.count++] = number;
}

/* Drops the empty tiles that ships leave behind. */
static void sweep(lif_tiles *field)
{
    const lif_tile_kernel *kernel = lif_pick_tile_kernel();
    lif_busy_tile *numbers = field->busy.items;
    uint32_t count = 1;
    numbers[0].tile = 0;
    for (uint32_t tile = 1; tile < field->tiles.count; tile++)
        numbers[tile].tile =
            field->awake.items[tile] || !kernel->is_blank(field, tile) ? count++ : 0;
    field->swept_count = count;
    if (count == field->tiles.count)
        return;
    field->rim.count = field->recent = 0;
    for (uint32_t tile = 1; tile < field->tiles.count; tile++)
        if (numbers[tile].tile)
            renumber_tile(field, tile, numbers);
    field->tiles.count = count;
    memset(field->awake.items + count, 0, LIF_SPARE_SETS * sizeof(lif_slats));
    lif_index_rebuild(field->memory, &field->index, indexed_tiles(field), 2 * (size_t)count);
}

/* ---- Stepping -------------------------------------------------------------------------------- */

bool lif_tiles_at_rest(const lif_tiles *field)
{
    size_t tile = 1;
    while (tile < field->tiles.count && !field->awake.items[tile])
        tile++;
    bool period_fits = field->pass_length && LIF_TILE_MARGIN % field->pass_length == 0;
    return field->tiles.count < 2 ||
           (period_fits && !field->rim.count && tile == field->tiles.count);
}

/* Either the whole pass is taken or none of it, so the cells are always those of one generation. */
static bool take_pass(lif_tiles *field, lif_crew *crew, uint64_t generation, unsigned length)
{
    if (field->tiles.count > field->swept_count + field->swept_count / 4 + FEWEST_SWEPT)
        sweep(field);
    if (length != field->pass_length)
        for (uint32_t tile = 1; tile < field->tiles.count; tile++)
            lif_pick_tile_kernel()->rouse(field, tile);
    bool meets_edges = length <= lif_longest_pass(field->grid);
    if (meets_edges)
        lif_join_edges(field);
    bool ready = !field->memory->failed;
    if (ready)
        lif_pick_tile_kernel()->step(field, crew, generation, length);
    if (meets_edges)
        lif_clear_outside(field);
    field->pass_length = field->stepper->alternates && length % 2 ? 0 : length;
    return ready;
}

/* Passes are of full length until cells come near an edge that needs shorter ones. Changing their
 * length wakes every tile, so they then stay short for the rest of the call. */
lif_result lif_tiles_advance(lif_tiles *field, lif_crew *crew, lif_effort *effort,
                             uint64_t generation, uint64_t *generations)
{
    uint64_t wanted = *generations;
    unsigned longest = LIF_TILE_MARGIN;
    if (field->tiles.count < 2)
        return LIF_OK;
    for (*generations = 0; *generations < wanted;) {
        if (longest > lif_longest_pass(field->grid) && !lif_edges_are_clear(field))
            longest = lif_longest_pass(field->grid);
        unsigned length = (unsigned)LIF_MIN(wanted - *generations, longest);
        if (!take_pass(field, crew, generation + *generations, length))
            return LIF_NO_MEMORY;
        *generations += length;
        uint64_t work = field->pass_cost * (length + 1) / (LIF_TILE_MARGIN + 1);
        if (!lif_spend(effort, PASS_COST + field->tiles.count / 16 + work, (double)*generations))
            return LIF_STOPPED;
    }
    return LIF_OK;
}
