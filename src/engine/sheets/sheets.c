#include "engine/sheets/sheets.h"

#include "pattern/measure.h"

enum {
    FEWEST_SWEPT = 8,
    SHEET_COST = 400,        /* in nanoseconds or so */
    LONGEST_SWATH = 20000000 /* so that a run can be stopped however slow its rule */
};

static int64_t side_of(const lif_sheets *field)
{
    return (int64_t)field->stepper->sums->side;
}

static size_t area_of(const lif_sheets *field)
{
    return (size_t)(side_of(field) * side_of(field));
}

/* A copy may read on past one generation, and must not meet a thread that writes the other. */
static size_t room_for_generation(const lif_sheets *field)
{
    return area_of(field) + LIF_WIDEST_VECTOR;
}

static uint8_t *cells_of(const lif_sheets *field, const lif_sheet *sheet, unsigned which)
{
    return sheet->cells + which * room_for_generation(field);
}

static bool has_changed(const lif_sheet *sheet)
{
    return sheet->changed.left <= sheet->changed.right;
}

static lif_indexed indexed_sheets(const lif_sheets *field)
{
    return LIF_INDEXED(field->sheets, sizeof(lif_point));
}

void lif_sheets_free(lif_sheets *field)
{
    for (size_t i = 1; i < field->sheets.count; i++)
        lif_release(field->memory, field->sheets.items[i].cells);
    lif_release(field->memory, field->sheets.items);
    lif_release(field->memory, field->swaths.items);
    lif_index_free(field->memory, &field->index);
    *field = (lif_sheets){.memory = field->memory, .stepper = field->stepper, .grid = field->grid};
}

/* ---- Finding, making and dropping sheets ----------------------------------------------------- */

/* NULL on failure. It is good until the next is made. */
static lif_sheet *sheet_at(lif_sheets *field, lif_point place)
{
    lif_memory *memory = field->memory;
    uint32_t number = lif_index_find(&field->index, indexed_sheets(field), &place);
    if (number || memory->failed)
        return number ? &field->sheets.items[number] : NULL;
    field->sheets.count = LIF_MAX(field->sheets.count, 1U);
    lif_sheet added = {place, NULL, LIF_NO_BOX, LIF_NO_BOX, LIF_NO_BOX};
    if (!LIF_RESERVE(memory, field->sheets, field->sheets.count + 1) ||
        !lif_index_reserve(memory, &field->index, indexed_sheets(field)) ||
        !(added.cells = lif_allocate(memory, 2, room_for_generation(field))))
        return NULL;
    lif_index_intern(&field->index, indexed_sheets(field), &place);
    field->sheets.items[field->sheets.count] = added;
    return &field->sheets.items[field->sheets.count++];
}

static uint64_t population_of(const lif_sheets *field, const lif_sheet *sheet)
{
    return lif_pick_sum_kernel()->count(cells_of(field, sheet, field->present), area_of(field));
}

/* Drops the empty sheets that ships leave behind. */
static void sweep(lif_sheets *field)
{
    size_t count = 1;
    for (size_t i = 1; i < field->sheets.count; i++) {
        lif_sheet sheet = field->sheets.items[i];
        if (has_changed(&sheet) || population_of(field, &sheet))
            field->sheets.items[count++] = sheet;
        else
            lif_release(field->memory, sheet.cells);
    }
    field->sheets.count = field->swept_count = count;
    lif_index_rebuild(field->memory, &field->index, indexed_sheets(field), 2 * count);
}

/* ---- Boxes, sheet by sheet ------------------------------------------------------------------- */

/* A stretch of one axis that lies in one sheet, or else outside a bounded plane. */
typedef struct {
    int64_t place, offset, length;
    int64_t passed; /* how much of the box comes before it */
    bool is_outside;
} cut;

/* The cut that comes after `passed` cells of the stretch from `first` to `last`. */
static cut cut_at(const lif_sheets *field, uint32_t size, int64_t first, int64_t last,
                  int64_t passed)
{
    int64_t at = first + passed;
    int64_t length = last - at + 1;
    if (size && field->grid.kind == 'T')
        at = (at % size + size) % size;
    if (size && (at < 0 || at >= size))
        return (cut){
            .length = at < 0 ? LIF_MIN(length, -at) : length, .passed = passed, .is_outside = true};
    int64_t offset = at & (side_of(field) - 1);
    length = LIF_MIN(length, side_of(field) - offset);
    return (cut){(at - offset) / side_of(field), offset, size ? LIF_MIN(length, size - at) : length,
                 passed, false};
}

typedef void cut_visitor(lif_sheets *field, cut across, cut down, void *context);

/* The box counts from the origin. On a torus it wraps. */
static void each_cut(lif_sheets *field, lif_box box, cut_visitor *visit, void *context)
{
    cut across, down;
    for (int64_t y = 0; y <= box.bottom - box.top; y += down.length) {
        down = cut_at(field, field->grid.height, box.top, box.bottom, y);
        for (int64_t x = 0; x <= box.right - box.left; x += across.length) {
            across = cut_at(field, field->grid.width, box.left, box.right, x);
            visit(field, across, down, context);
        }
    }
}

static void widen_to_cuts(lif_box *box, cut across, cut down)
{
    lif_widen(box, across.offset, down.offset);
    lif_widen(box, across.offset + across.length - 1, down.offset + down.length - 1);
}

/* ---- Cells in and out ------------------------------------------------------------------------ */

static void put_leaf(lif_sheets *field, cut across, cut down, void *context)
{
    uint8_t(*states)[LIF_LEAF_SIDE] = context;
    lif_sheet *sheet = across.is_outside || down.is_outside
                           ? NULL
                           : sheet_at(field, (lif_point){across.place, down.place});
    if (!sheet)
        return;
    for (int64_t y = 0; y < down.length; y++) {
        uint8_t *row = cells_of(field, sheet, field->present) + (down.offset + y) * side_of(field);
        for (int64_t x = 0; x < across.length; x++)
            row[across.offset + x] |= states[down.passed + y][across.passed + x];
    }
    widen_to_cuts(&sheet->changed, across, down);
}

static void load_square(lif_sheets *field, const lif_store *store, lif_tree tree)
{
    if (!tree.root || field->memory->failed)
        return;
    if (tree.level > LIF_LEAF_LEVEL) {
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            load_square(field, store, lif_quadrant(store, tree, quadrant));
        return;
    }
    uint8_t states[LIF_LEAF_SIDE][LIF_LEAF_SIDE];
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
        lif_states_in_row(store, tree.root, y, states[y]);
    int64_t left = (int64_t)(tree.left - field->origin.x);
    int64_t top = (int64_t)(tree.top - field->origin.y);
    each_cut(field, (lif_box){left, top, left + LIF_LEAF_SIDE - 1, top + LIF_LEAF_SIDE - 1},
             put_leaf, states);
}

/* Cells that fit one sheet are put in its middle, since those around 0, 0 would take four. An even
 * origin keeps the parity that triangles depend on. */
static lif_point origin_for(lif_sheets *field, const lif_store *store, lif_tree tree)
{
    lif_box box = lif_grid_box(field->grid);
    if (field->grid.kind)
        return (lif_point){box.left, box.top};
    if (!tree.root || lif_tree_box(field->memory, store, tree, &box) != LIF_OK)
        return (lif_point){0, 0};
    lif_i128 across = side_of(field) - ((lif_i128)box.right - box.left);
    lif_i128 down = side_of(field) - ((lif_i128)box.bottom - box.top);
    if (across <= 0 || down <= 0)
        return (lif_point){0, 0};
    return (lif_point){(box.left - (int64_t)across / 2) & -2, (box.top - (int64_t)down / 2) & -2};
}

void lif_sheets_load(lif_sheets *field, const lif_store *store, lif_tree tree)
{
    field->origin = origin_for(field, store, tree);
    load_square(field, store, tree);
}

uint64_t lif_sheets_population(const lif_sheets *field)
{
    uint64_t population = 0;
    for (size_t i = 1; i < field->sheets.count; i++)
        population += population_of(field, &field->sheets.items[i]);
    return population;
}

void lif_sheets_each_patch(const lif_sheets *field, lif_patch_visitor *visit, void *context)
{
    int64_t side = side_of(field);
    uint64_t rows[64];
    for (size_t i = 1; i < field->sheets.count; i++) {
        const lif_sheet *sheet = &field->sheets.items[i];
        for (int64_t y = 0; y < side; y += 64)
            for (int64_t x = 0; x < side; x += 64)
                for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
                    lif_point corner = {field->origin.x + sheet->place.x * side + x,
                                        field->origin.y + sheet->place.y * side + y};
                    lif_pick_sum_kernel()->pack(cells_of(field, sheet, field->present) + y * side +
                                                    x,
                                                (size_t)side, 64, plane, rows);
                    visit(context, &(lif_patch){corner, rows, 64, UINT64_MAX, plane});
                }
    }
}

/* ---- Stepping -------------------------------------------------------------------------------- */

static void wake(lif_sheets *field, cut across, cut down, void *context)
{
    (void)context;
    lif_sheet *sheet = across.is_outside || down.is_outside
                           ? NULL
                           : sheet_at(field, (lif_point){across.place, down.place});
    if (!sheet)
        return;
    widen_to_cuts(&sheet->awake, across, down);
}

/* A box of a sheet, with a margin, as it lies from the origin. */
static lif_box box_around(const lif_sheets *field, const lif_sheet *sheet, lif_box box,
                          int64_t margin)
{
    int64_t left = sheet->place.x * side_of(field);
    int64_t top = sheet->place.y * side_of(field);
    return (lif_box){left + box.left - margin, top + box.top - margin, left + box.right + margin,
                     top + box.bottom + margin};
}

typedef struct {
    uint8_t *cells;
    size_t stride;
} window;

static void fill_window(lif_sheets *field, cut across, cut down, void *context)
{
    const window *view = context;
    const lif_sums *sums = field->stepper->sums;
    lif_point place = {across.place, down.place};
    uint32_t number = across.is_outside || down.is_outside
                          ? 0
                          : lif_index_find(&field->index, indexed_sheets(field), &place);
    const uint8_t *from = number ? cells_of(field, &field->sheets.items[number], field->present) +
                                       down.offset * side_of(field) + across.offset
                                 : NULL;
    uint8_t *to = view->cells + (size_t)down.passed * view->stride + (size_t)across.passed;
    lif_pick_sum_kernel()->copy(sums, from, to, view->stride, (size_t)across.length,
                                (size_t)down.length);
}

/* Works out the next generation beside the present one. */
static void step_swath(lif_sheets *field, lif_swath *swath, uint8_t *room, uint64_t generation)
{
    const lif_sums *sums = field->stepper->sums;
    lif_box box = swath->box;
    size_t columns = (size_t)(box.right - box.left + 1), rows = (size_t)(box.bottom - box.top + 1);
    each_cut(field, box_around(field, swath->sheet, box, (int64_t)sums->margin), fill_window,
             &(window){room, lif_stride_for(sums, columns)});
    uint8_t *to =
        cells_of(field, swath->sheet, !field->present) + box.top * side_of(field) + box.left;
    swath->changed = lif_pick_sum_kernel()->step(sums, room, generation, columns, rows,
                                                 (unsigned)box.top % 2, to);
}

/* The swaths that are stepped between two chances to stop. */
typedef struct {
    lif_sheets *field;
    lif_crew *crew;
    uint64_t generation, work;
    size_t shares;
} round_of_swaths;

static void step_share(void *context, size_t share)
{
    const round_of_swaths *round = context;
    lif_sheets *field = round->field;
    for (size_t i = 0; i < field->swaths.count; i++)
        if (field->swaths.items[i].work_before * round->shares / round->work == share)
            step_swath(field, &field->swaths.items[i], round->crew->steppers[share]->room,
                       round->generation);
}

/* What is awake of a sheet, in whole units of columns as far as the grid has them. */
static lif_box box_to_step(const lif_sheets *field, const lif_sheet *sheet)
{
    int64_t unit = (int64_t)lif_column_unit(field->stepper->sums);
    lif_box box = sheet->awake;
    box.left &= -unit;
    box.right |= unit - 1;
    if (field->grid.width)
        box.right = LIF_MIN(box.right, field->grid.width - 1 - sheet->place.x * side_of(field));
    return box;
}

/* Lists what is awake, from a sheet on, until there is enough for a round. Returns the sheet to go
 * on from. */
static size_t plan_round(round_of_swaths *round, size_t first)
{
    lif_sheets *field = round->field;
    const lif_sums *sums = field->stepper->sums;
    round->work = field->swaths.count = 0;
    while (first < field->sheets.count && round->work < 2 * (uint64_t)LONGEST_SWATH) {
        lif_sheet *sheet = &field->sheets.items[first];
        if (sheet->awake.top > sheet->awake.bottom) {
            first++;
            continue;
        }
        lif_box box = box_to_step(field, sheet);
        uint64_t row_cost = 1 + sums->row_cost * (uint64_t)(box.right - box.left + 1) / sums->side;
        box.bottom = LIF_MIN(box.bottom, box.top + (int64_t)(LONGEST_SWATH / row_cost));
        if (!LIF_PUSH(field->memory, field->swaths,
                      (lif_swath){sheet, box, round->work, LIF_NO_BOX}))
            break;
        sheet->awake.top = box.bottom + 1;
        round->work += SHEET_COST + (uint64_t)(box.bottom - box.top + 1) * row_cost;
    }
    return first;
}

static void take_round(round_of_swaths *round)
{
    lif_sheets *field = round->field;
    round->shares = lif_muster(round->crew, field->swaths.count > 1 ? round->work : 0);
    lif_share_out(&round->crew->threads, round->shares, step_share, round);
    for (size_t i = 0; i < field->swaths.count; i++) {
        const lif_swath *swath = &field->swaths.items[i];
        lif_box box = swath->changed;
        if (box.left <= box.right) {
            lif_point corner = {swath->box.left, swath->box.top};
            lif_widen(&swath->sheet->changing, corner.x + box.left, corner.y + box.top);
            lif_widen(&swath->sheet->changing, corner.x + box.right, corner.y + box.bottom);
        }
    }
}

static void wake_near_changes(lif_sheets *field)
{
    for (size_t i = 1; i < field->sheets.count; i++) {
        lif_sheet *sheet = &field->sheets.items[i];
        sheet->changing = sheet->awake = LIF_NO_BOX;
    }
    for (size_t i = 1, count = field->sheets.count; i < count; i++) {
        const lif_sheet *sheet = &field->sheets.items[i];
        if (has_changed(sheet))
            each_cut(field, box_around(field, sheet, sheet->changed, field->stepper->reach), wake,
                     NULL);
    }
}

/* Either the whole generation is taken or none of it. */
static lif_result take_generation(round_of_swaths round, lif_effort *effort, double done)
{
    lif_sheets *field = round.field;
    if (field->sheets.count > 2 * field->swept_count + FEWEST_SWEPT)
        sweep(field);
    wake_near_changes(field);
    for (size_t next = 1; next < field->sheets.count && !field->memory->failed;) {
        next = plan_round(&round, next);
        take_round(&round);
        if (!lif_spend(effort, round.work, done))
            return LIF_STOPPED;
    }
    if (field->memory->failed)
        return LIF_NO_MEMORY;
    for (size_t i = 1; i < field->sheets.count; i++)
        field->sheets.items[i].changed = field->sheets.items[i].changing;
    field->present = !field->present;
    return LIF_OK;
}

bool lif_sheets_at_rest(const lif_sheets *field)
{
    for (size_t i = 1; i < field->sheets.count; i++)
        if (has_changed(&field->sheets.items[i]))
            return false;
    return true;
}

lif_result lif_sheets_advance(lif_sheets *field, lif_crew *crew, lif_effort *effort,
                              uint64_t generation, uint64_t *generations)
{
    uint64_t wanted = *generations;
    for (*generations = 0; *generations < wanted; ++*generations) {
        round_of_swaths round = {field, crew, generation + *generations, 0, 0};
        lif_result result = take_generation(round, effort, (double)*generations);
        if (result != LIF_OK)
            return result;
    }
    return LIF_OK;
}
