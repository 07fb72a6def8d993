/* One pass over the tiles. The slats that are awake are cut into strips, and strips of one height
 * go through the lanes together. */
#include "base/byte_vector.h"
#include "engine/step/lanes.h"
#include "engine/tiles/tiles.h"

enum {
    SLAT = LIF_TILE_MARGIN, /* rows */
    LAST_SLAT = LIF_SLATS - 1,
    PLANE = LIF_PLANE_VECTORS
};

/* ---- Margins --------------------------------------------------------------------------------- */

LIF_INLINE void join_slat(uint64_t *to, const uint64_t *west, const uint64_t *middle,
                          const uint64_t *east)
{
    for (size_t y = 0; y < SLAT; y += LIF_LOOSE_ROWS)
        *(lif_loose_rows *)(to + y) = *(const lif_loose_rows *)(west + y) << SLAT >> (64 - SLAT) |
                                      (*(const lif_loose_rows *)(middle + y) & LIF_CORE_BITS) |
                                      *(const lif_loose_rows *)(east + y) >> SLAT << (64 - SLAT);
}

/* Copies into a tile's margin what some slats of its core need from the cores around it. */
LIF_INLINE void fill_margin(const lif_tiles *field, uint32_t tile, unsigned slats, size_t planes)
{
    const uint32_t *near = field->tiles.items[tile].near;
    size_t first = (size_t)__builtin_ctz(slats) - 1;
    size_t last = lif_bit_length(slats);
    size_t stride = planes * LIF_TILE_ROWS;
    for (size_t plane = 0; plane < planes; plane++) {
        uint64_t *all = field->rows.items + plane * LIF_TILE_ROWS;
        uint64_t *own = all + tile * stride;
        const uint64_t *west = all + near[3] * stride;
        const uint64_t *east = all + near[5] * stride;
        for (size_t y = first * SLAT; y <= last * SLAT; y += SLAT)
            join_slat(own + y, west + y, own + y, east + y);
        const uint64_t *bottoms = all + LIF_CORE_HEIGHT;
        const uint64_t *tops = all + SLAT;
        if (first == 0)
            join_slat(own, bottoms + near[0] * stride, bottoms + near[1] * stride,
                      bottoms + near[2] * stride);
        if (last == LAST_SLAT)
            join_slat(own + SLAT + LIF_CORE_HEIGHT, tops + near[6] * stride,
                      tops + near[7] * stride, tops + near[8] * stride);
    }
}

static bool is_blank(const lif_tiles *field, uint32_t tile)
{
    size_t planes = field->stepper->planes;
    fill_margin(field, tile, LIF_CORE_SLATS, planes);
    uint64_t cells = 0;
    for (size_t i = 0; i < planes * LIF_TILE_ROWS; i++)
        cells |= lif_tile_rows(field, tile, 0)[i];
    return !cells;
}

/* ---- Waking ---------------------------------------------------------------------------------- */

static const uint64_t west_edge = ((1U << SLAT) - 1) << SLAT;
static const uint64_t east_edge = (uint64_t)((1U << SLAT) - 1) << LIF_CORE_WIDTH;
static const lif_marks in_each_set = 1 | 1 << LIF_SLATS | (uint64_t)1 << 2 * LIF_SLATS;

/* The marks that wake no neighbour. */
static const lif_marks inland = (lif_marks)(LIF_CORE_SLATS << 1 & LIF_CORE_SLATS >> 1) << LIF_SLATS;

/* The marks of slat 0, from the columns that are marked in it. */
LIF_INLINE lif_rows marks_of(lif_rows columns)
{
    return (~(lif_rows)((columns & west_edge) == 0) & 1) |
           (~(lif_rows)((columns & LIF_CORE_BITS) == 0) & 1 << LIF_SLATS) |
           (~(lif_rows)((columns & east_edge) == 0) & (uint64_t)1 << 2 * LIF_SLATS);
}

/* The slats that marks wake in one of the nine tiles around them. */
LIF_INLINE lif_slats woken_by(lif_marks marks, int direction)
{
    lif_marks by_row[] = {(marks >> 1 & in_each_set) << (LAST_SLAT - 1),
                          (marks | marks << 1 | marks >> 1) & in_each_set * LIF_CORE_SLATS,
                          (marks >> (LAST_SLAT - 1) & in_each_set) << 1};
    return (lif_slats)(by_row[direction / 3] >> direction % 3 * LIF_SLATS);
}

static void wake_missing(lif_tiles *field, uint32_t tile, lif_marks marks)
{
    for (int direction = 0; direction < LIF_NEAR_TILES; direction++) {
        if (field->tiles.items[tile].near[direction] || !woken_by(marks, direction))
            continue;
        uint32_t other = lif_add_neighbour(field, tile, direction);
        field->awake.items[other] = woken_by(marks, direction);
    }
    field->awake.items[0] = 0;
}

/* Neighbours that are missing all stand for tile 0, so one test finds whether any is needed. */
LIF_INLINE void wake_around(lif_tiles *field, uint32_t tile, lif_marks marks)
{
    const uint32_t *near = field->tiles.items[tile].near;
    lif_slats *awake = field->awake.items;
    if (!(marks & ~inland)) {
        awake[tile] |= woken_by(marks, LIF_SELF);
        return;
    }
#pragma GCC unroll 9
    for (int direction = 0; direction < LIF_NEAR_TILES; direction++)
        awake[near[direction]] |= woken_by(marks, direction);
    if (__builtin_expect(awake[0], 0))
        wake_missing(field, tile, marks);
}

/* Each lane takes a slat. */
static void rouse(lif_tiles *field, uint32_t tile)
{
    lif_rows marks = {0};
    for (size_t first = 1; first < LAST_SLAT; first += LIF_LANES) {
        lif_rows columns = {0}, slats, rows[SLAT];
        uint64_t *starts[LIF_LANES];
        for (size_t lane = 0; lane < LIF_LANES; lane++) {
            size_t slat = LIF_MIN(first + lane, (size_t)LAST_SLAT - 1);
            slats[lane] = slat;
            starts[lane] = lif_tile_rows(field, tile, 0) + slat * SLAT;
        }
        for (size_t plane = 0; plane < field->stepper->planes; plane++) {
            lif_gather(rows, starts, plane * LIF_TILE_ROWS, SLAT);
            for (size_t y = 0; y < SLAT; y++)
                columns |= rows[y];
        }
        marks |= marks_of(columns) << slats;
    }
    for (size_t lane = 1; lane < LIF_LANES; lane++)
        marks[0] |= marks[lane];
    wake_around(field, tile, marks[0]);
}

/* Lists the tiles that are awake, and puts them back to sleep. Returns how many slats were. */
static size_t list_busy(lif_tiles *field)
{
    lif_slats *awake = field->awake.items;
    lif_busy_tile *busy = field->busy.items;
    size_t slats = 0;
    for (size_t first = 0; first < field->tiles.count; first += sizeof(lif_bytes) / sizeof *awake) {
        uint64_t bytes = lif_mask_of(~lif_equal(lif_load_bytes((uint8_t *)(awake + first)), 0));
        for (uint64_t tiles = (bytes | bytes >> 1) & 0x55555555; tiles; tiles &= tiles - 1) {
            uint32_t tile = (uint32_t)first + (uint32_t)__builtin_ctzll(tiles) / 2;
            *busy++ = (lif_busy_tile){.tile = tile, .slats = awake[tile]};
            slats += lif_bit_count(awake[tile]);
        }
        lif_store_bytes((uint8_t *)(awake + first), (lif_bytes){0});
    }
    field->busy.count = (size_t)(busy - field->busy.items);
    return slats;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

typedef struct {
    uint32_t busy;          /* its tile's place in the list */
    uint16_t first, height; /* in slats */
} strip;

typedef struct {
    lif_tiles *field;
    const lif_crew *crew;
    uint64_t generation;
    unsigned generations;
    size_t shares;
} pass;

/* One share of a pass. */
typedef struct {
    const pass *whole;
    const lif_stepper *stepper;

    /* By height, the strips that wait for the lanes to fill. */
    strip queues[LIF_SLATS][LIF_LANES];
    uint8_t waiting[LIF_SLATS];
} sorter;

/* Writes back the slats of each strip, and returns the marks of what changed in them. */
LIF_INLINE lif_rows write_back(const lif_rows *before, const lif_rows *after,
                               const strip strips[LIF_LANES], uint64_t *const starts[LIF_LANES],
                               size_t planes)
{
    uint64_t *rows[LIF_LANES];
    memcpy(rows, starts, sizeof rows);
    uint64_t spare[LIF_PLANES * LIF_TILE_ROWS];
    lif_rows marks = {0};
    for (size_t slat = 1; slat <= strips[0].height; slat++) {
        if (slat > strips[LIF_LANES - 1].height)
            for (size_t lane = 1; lane < LIF_LANES; lane++)
                rows[lane] = slat > strips[lane].height ? spare : rows[lane];
        lif_rows changes = {0};
        for (size_t plane = 0; plane < planes; plane++) {
            size_t at = plane * PLANE + slat * SLAT;
            for (size_t y = at; y < at + SLAT; y++)
                changes |= before[y] ^ after[y];
            lif_scatter(after + at, rows, plane * LIF_TILE_ROWS + slat * SLAT, SLAT);
        }
        marks |= marks_of(changes) << slat;
    }
    return marks;
}

/* The strips are in order of height, the tallest first. Any that are only filling have none, and
 * read the empty tile, which costs a rule table nothing. */
LIF_INLINE void step_strips_of(const sorter *job, const strip strips[LIF_LANES], size_t planes)
{
    const lif_tiles *field = job->whole->field;
    lif_busy_tile *busy = field->busy.items;
    lif_rows *before = job->stepper->room;
    size_t height = (size_t)strips[0].height * SLAT;
    uint64_t *rows[LIF_LANES];
    for (size_t lane = 0; lane < LIF_LANES; lane++) {
        size_t tile = strips[lane].height ? busy[strips[lane].busy].tile : 0;
        rows[lane] = field->rows.items + tile * planes * LIF_TILE_ROWS +
                     (size_t)(strips[lane].first - 1) * SLAT;
    }
    for (size_t plane = 0; plane < planes; plane++)
        lif_gather(before + plane * PLANE, rows, plane * LIF_TILE_ROWS, SLAT + height + SLAT);
    lif_request request = {job->whole->generation, job->whole->generations, {SLAT, SLAT + height}};
    const lif_rows *after = LIF_KERNEL(lif_step_planes)(job->stepper, &request);
    lif_rows marks = write_back(before, after, strips, rows, planes);
    for (size_t lane = 0; lane < LIF_LANES; lane++) {
        lif_marks own = in_each_set * ((2U << strips[lane].height) - 2);
        busy[strips[lane].busy].changes |= (marks[lane] & own) << (strips[lane].first - 1);
    }
}

static void step_strips(const sorter *job, const strip strips[LIF_LANES])
{
    size_t planes = job->stepper->planes;
    if (planes == 1)
        step_strips_of(job, strips, 1);
    else
        step_strips_of(job, strips, planes);
}

/* A strip reads the slat above and below it, so another strip must not be there. A gap of only one
 * slat is cheaper to step than to skip. */
LIF_INLINE void queue_strips(sorter *job, uint32_t busy, unsigned slats)
{
    slats |= slats << 1 & slats >> 1;
    do {
        unsigned first = (unsigned)__builtin_ctz(slats);
        unsigned past = slats + (1U << first);
        unsigned height = (unsigned)__builtin_ctz(past) - first;
        slats &= past;
        job->queues[height][job->waiting[height]++] =
            (strip){busy, (uint16_t)first, (uint16_t)height};
        if (job->waiting[height] == LIF_LANES) {
            job->waiting[height] = 0;
            step_strips(job, job->queues[height]);
        }
    } while (slats);
}

static void empty_queues(const sorter *job)
{
    strip left[LIF_SLATS * LIF_LANES];
    size_t count = 0;
    for (size_t height = LAST_SLAT - 1; height; height--) {
        memcpy(left + count, job->queues[height], sizeof job->queues[height]);
        count += job->waiting[height];
    }
    for (size_t lane = 0; count && lane < LIF_LANES; lane++)
        left[count + lane] = (strip){left[0].busy, 1, 0};
    for (size_t first = 0; first < count; first += LIF_LANES)
        step_strips(job, left + first);
}

/* ---- A pass, in shares ----------------------------------------------------------------------- */

static size_t start_of_share(const pass *job, size_t share)
{
    return job->field->busy.count * share / job->shares;
}

LIF_INLINE bool has_neighbour_outside(const lif_tile *tile, uint32_t first, uint32_t last)
{
    unsigned outside = 0;
    for (size_t direction = 0; direction < LIF_NEAR_TILES; direction++)
        outside |= (tile->near[direction] != 0) & (tile->near[direction] - first > last - first);
    return outside;
}

/* A margin is in the same words as its core, which the neighbours read. So a tile beside another
 * share must wait until only one thread is at work. */
static void fill_share(void *context, size_t share)
{
    const pass *job = context;
    const lif_tiles *field = job->field;
    lif_busy_tile *busy = field->busy.items + start_of_share(job, share);
    lif_busy_tile *end = field->busy.items + start_of_share(job, share + 1);
    uint32_t first = share ? busy->tile : 0;
    uint32_t last = share + 1 < job->shares ? end->tile - 1 : UINT32_MAX;
    for (size_t planes = field->stepper->planes; busy < end; busy++) {
        if (job->shares > 1 && has_neighbour_outside(&field->tiles.items[busy->tile], first, last))
            busy->is_on_border = true;
        else if (planes == 1)
            fill_margin(field, busy->tile, busy->slats, 1);
        else
            fill_margin(field, busy->tile, busy->slats, planes);
    }
}

static void fill_borders(const lif_tiles *field)
{
    for (size_t i = 0; i < field->busy.count; i++) {
        const lif_busy_tile *busy = &field->busy.items[i];
        if (busy->is_on_border)
            fill_margin(field, busy->tile, busy->slats, field->stepper->planes);
    }
}

static void step_busy(const pass *whole, const lif_stepper *stepper, size_t first, size_t end)
{
    sorter job;
    job.whole = whole;
    job.stepper = stepper;
    memset(job.waiting, 0, sizeof job.waiting);
    for (const lif_busy_tile *busy = whole->field->busy.items; first < end; first++)
        queue_strips(&job, (uint32_t)first, busy[first].slats);
    empty_queues(&job);
}

/* A short strip among tall ones is read on into the next tile. So the first tile of a later share
 * must wait too. */
static void step_share(void *context, size_t share)
{
    const pass *job = context;
    step_busy(job, job->crew->steppers[share], start_of_share(job, share) + (share != 0),
              start_of_share(job, share + 1));
}

static void step(lif_tiles *field, lif_crew *crew, uint64_t generation, unsigned generations)
{
    enum {
        SLATS_FOR_A_TILE = 4 /* its margins and its waking cost as much as stepping these */
    };
    size_t slats = list_busy(field);
    slats += SLATS_FOR_A_TILE * field->busy.count;
    field->pass_cost = (uint64_t)slats * field->stepper->tile_cost / (LIF_SLATS + 1);
    size_t shares = lif_muster(crew, field->pass_cost);
    shares = LIF_MIN(shares, LIF_MAX(field->busy.count, 1U));
    pass job = {field, crew, generation, generations, shares};
    lif_share_out(&crew->threads, shares, fill_share, &job);
    if (shares > 1)
        fill_borders(field);
    lif_share_out(&crew->threads, shares, step_share, &job);
    for (size_t share = 1; share < shares; share++)
        step_busy(&job, field->stepper, start_of_share(&job, share),
                  start_of_share(&job, share) + 1);
    for (size_t i = 0; i < field->busy.count; i++)
        wake_around(field, field->busy.items[i].tile, field->busy.items[i].changes);
}

static uint64_t count_cells(const lif_tiles *field)
{
    const uint64_t *tiles = field->rows.items;
    size_t planes = field->stepper->planes;
    uint64_t population = 0;
    for (size_t count = field->tiles.count; count--; tiles += planes * LIF_TILE_ROWS) {
        uint64_t cells[LIF_CORE_HEIGHT];
        memcpy(cells, tiles + LIF_TILE_MARGIN, sizeof cells);
        for (size_t plane = 1; plane < planes; plane++)
            for (size_t y = 0; y < LIF_CORE_HEIGHT; y++)
                cells[y] |= tiles[plane * LIF_TILE_ROWS + LIF_TILE_MARGIN + y];
#pragma GCC unroll 8
        for (size_t y = 0; y < LIF_CORE_HEIGHT; y++)
            population += lif_bit_count(cells[y] & LIF_CORE_BITS);
    }
    return population;
}

LIF_DECLARE_KERNEL(lif_tile_kernel, lif_tile);

const lif_tile_kernel LIF_KERNEL(lif_tile) = {rouse, step, is_blank, count_cells};
