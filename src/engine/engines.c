/* The table of engines. */
#include "engine/universe.h"

enum {
    /* In nanoseconds or so. */
    TILE_COUNTING_COST = 30,
    SHEET_COUNTING_COST = 300
};

static lif_tree save_tree(const lif_universe *universe, lif_store *store)
{
    return store == universe->store ? universe->tree
                                    : lif_tree_copy(store, universe->store, universe->tree);
}

static void free_tree(lif_universe *universe)
{
    if (universe->unwanted)
        lif_store_free(universe->unwanted);
    universe->unwanted = NULL;
}

/* ---- Tiles ----------------------------------------------------------------------------------- */

static bool load_tiles(lif_universe *universe, const lif_store *store, lif_tree tree)
{
    if (store == universe->unwanted)
        lif_tiles_absorb(&universe->tiles, universe->unwanted, tree);
    else
        lif_tiles_load(&universe->tiles, store, tree, lif_grid_box((lif_grid){0}));
    return true;
}

static void free_tiles(lif_universe *universe)
{
    lif_tiles_free(&universe->tiles);
}

static void visit_tiles(const lif_universe *universe, lif_patch_visitor *visit, void *context)
{
    lif_tiles_each_patch(&universe->tiles, visit, context);
}

static void drain_tiles(lif_universe *universe, lif_patch_visitor *visit, void *context)
{
    lif_tiles_drain(&universe->tiles, visit, context);
}

static uint64_t count_tiles(lif_universe *universe)
{
    universe->effort.work += universe->tiles.tiles.count * TILE_COUNTING_COST;
    return lif_tiles_population(&universe->tiles);
}

static lif_result step_tiles(lif_universe *universe, uint64_t *generations)
{
    return lif_tiles_advance(&universe->tiles, &universe->crew, &universe->effort,
                             (uint64_t)universe->generation, generations);
}

static bool tiles_rest(const lif_universe *universe)
{
    return lif_tiles_at_rest(&universe->tiles);
}

/* ---- HashLife -------------------------------------------------------------------------------- */

static bool load_hashlife(lif_universe *universe, const lif_store *store, lif_tree tree)
{
    return lif_hashlife_load(&universe->hashlife, store, tree);
}

static void free_hashlife(lif_universe *universe)
{
    lif_hashlife_free(&universe->hashlife);
}

static lif_tree save_hashlife(const lif_universe *universe, lif_store *store)
{
    return lif_hashlife_save(&universe->hashlife, store);
}

static void trim_hashlife(lif_universe *universe)
{
    lif_hashlife_make_room(&universe->hashlife);
}

/* ---- Sheets ---------------------------------------------------------------------------------- */

static bool load_sheets(lif_universe *universe, const lif_store *store, lif_tree tree)
{
    lif_sheets_load(&universe->sheets, store, tree);
    return true;
}

static void free_sheets(lif_universe *universe)
{
    lif_sheets_free(&universe->sheets);
}

static void visit_sheets(const lif_universe *universe, lif_patch_visitor *visit, void *context)
{
    lif_sheets_each_patch(&universe->sheets, visit, context);
}

static uint64_t count_sheets(lif_universe *universe)
{
    universe->effort.work += universe->sheets.sheets.count * SHEET_COUNTING_COST;
    return lif_sheets_population(&universe->sheets);
}

static lif_result step_sheets(lif_universe *universe, uint64_t *generations)
{
    return lif_sheets_advance(&universe->sheets, &universe->crew, &universe->effort,
                              (uint64_t)universe->generation, generations);
}

static bool sheets_rest(const lif_universe *universe)
{
    return lif_sheets_at_rest(&universe->sheets);
}

static void move_sheets(lif_universe *universe, lif_point shift)
{
    universe->sheets.origin.x += shift.x;
    universe->sheets.origin.y += shift.y;
}

const lif_engine_row lif_engines[LIF_ENGINES + 1] = {
    [LIF_ENGINE_AUTO] = {.free = free_tree, .save = save_tree},
    [LIF_ENGINE_TILES] = {load_tiles, free_tiles, .each_patch = visit_tiles, .drain = drain_tiles,
                          .population = count_tiles, .step = step_tiles, .is_at_rest = tiles_rest},
    [LIF_ENGINE_HASHLIFE] = {load_hashlife, free_hashlife, save_hashlife,
                             .make_room = trim_hashlife},
    [LIF_ENGINE_SHEETS] = {load_sheets, free_sheets, .each_patch = visit_sheets,
                           .population = count_sheets, .step = step_sheets,
                           .is_at_rest = sheets_rest, .move = move_sheets},
};
