/* Steps cells of a byte each by the stages of a decision diagram: strips for the tiles, and small
 * squares for HashLife. */
#include "engine/step/lanes.h"
#include "engine/step/shuffle.h"

enum {
    WIDTH = 64,
    VECTOR = LIF_VECTOR_SIZE,
    MOST_VECTORS = LIF_MOST_ROWS * WIDTH / VECTOR,
    AT_ONCE = 4, /* vectors that share the reading of each digit */
    PLANE = LIF_PLANE_VECTORS
};

typedef uint16_t pairs __attribute__((vector_size(VECTOR)));

/* The indexes of a vector's even cells, and of its odd ones. */
typedef union {
    pairs vectors[2];
    uint16_t of[2][VECTOR / 2];
} indexes;

typedef struct {
    uint8_t before[2 * WIDTH], cells[LIF_MOST_ROWS * WIDTH], after[2 * WIDTH];
    indexes found[MOST_VECTORS];
    uint32_t starts[MOST_VECTORS][VECTOR]; /* in the table of the next stage */
    uint64_t changes[LIF_MOST_ROWS];
    uint16_t busy[MOST_VECTORS + AT_ONCE]; /* where in the cells each vector to look up is */
    size_t busy_count;
} workspace;

_Static_assert(sizeof(workspace) <= LIF_STAGE_ROOM, "the stages leave room for this");

static workspace *workspace_of(const lif_stepper *stepper)
{
    return (workspace *)((lif_rows *)stepper->room + lif_planes_end(stepper->planes));
}

/* ---- One generation of the busy vectors ------------------------------------------------------ */

#define EACH_VECTOR _Pragma("GCC unroll 4") for (size_t v = 0; v < AT_ONCE; v++)

/* The last few may be past the end of the list, where any older place does no harm. */
LIF_INLINE void find_vectors(const workspace *work, size_t first, const uint8_t *cells[AT_ONCE])
{
    EACH_VECTOR cells[v] =
        (const uint8_t *)work + offsetof(workspace, cells) + work->busy[first + v];
}

LIF_INLINE void add_digit(lif_bytes sums[AT_ONCE], const lif_digit *digit,
                          const uint8_t *const cells[AT_ONCE], int width, unsigned shuffles)
{
    ptrdiff_t offset = digit->y * width + digit->x;
    for (unsigned k = 0; k < shuffles; k++)
        EACH_VECTOR sums[v] += lif_shuffle(lif_load_bytes(digit->values[k]),
                                           lif_load_bytes(cells[v] + offset) - (uint8_t)(16 * k));
}

/* A whole generation, for a narrow diagram. */
LIF_INLINE void follow_branches(workspace *work, const lif_stage *stage, int width,
                                unsigned shuffles)
{
    const lif_digit *end = stage->digits + stage->digit_count;
    lif_bytes later[MOST_VECTORS];
    size_t count = work->busy_count;
    for (size_t i = 0; i < count; i += AT_ONCE) {
        const uint8_t *cells[AT_ONCE];
        find_vectors(work, i, cells);
        lif_bytes nodes[AT_ONCE] = {0};
        for (const lif_digit *digit = stage->digits; digit < end; digit++) {
            add_digit(nodes, digit, cells, width, shuffles);
            EACH_VECTOR nodes[v] = lif_shuffle(lif_load_bytes(digit->branches), nodes[v]);
        }
        EACH_VECTOR later[i + v] = nodes[v];
    }
    for (size_t i = 0; i < count; i++)
        lif_store_bytes(work->cells + work->busy[i], later[i]);
}

LIF_INLINE void find_indexes(workspace *work, const lif_stage *stage, int width, unsigned shuffles)
{
    const lif_digit *end = stage->digits + stage->digit_count;
    for (size_t i = 0, count = work->busy_count; i < count; i += AT_ONCE) {
        const uint8_t *cells[AT_ONCE];
        find_vectors(work, i, cells);
        pairs even[AT_ONCE] = {0};
        pairs odd[AT_ONCE] = {0};
        for (const lif_digit *digit = stage->digits; digit < end; digit++) {
            lif_bytes bytes[AT_ONCE] = {0};
            for (;; digit++) {
                add_digit(bytes, digit, cells, width, shuffles);
                if (digit->scale)
                    break;
            }
            EACH_VECTOR even[v] += ((pairs)bytes[v] & UINT8_MAX) * digit->scale;
            EACH_VECTOR odd[v] += ((pairs)bytes[v] >> 8) * digit->scale;
        }
        EACH_VECTOR work->found[i + v] = (indexes){{even[v], odd[v]}};
    }
}

/* Nothing here is `restrict`, or the compiler would gather into vectors, which is slower. */
LIF_INLINE void look_up(workspace *work, const uint32_t *table, bool is_first, bool is_last)
{
    for (size_t i = 0, count = work->busy_count; i < count; i++) {
        uint8_t *cells = work->cells + work->busy[i];
#pragma GCC unroll 32
        for (size_t x = 0; x < VECTOR; x++) {
            uint32_t entry =
                table[(is_first ? 0 : work->starts[i][x]) + work->found[i].of[x % 2][x / 2]];
            if (is_last)
                cells[x] = (uint8_t)entry;
            else
                work->starts[i][x] = entry;
        }
    }
}

/* The last stage finds all its indexes before it writes, so the cells can change in place. */
static void take_generation(workspace *work, const lif_stages *stages, int width)
{
    for (const lif_stage *stage = stages->stages; stage < stages->stages + stages->count; stage++) {
        if (stages->shuffles == 1)
            find_indexes(work, stage, width, 1);
        else
            find_indexes(work, stage, width, stages->shuffles);
        if (stages->count == 1)
            look_up(work, stage->table, true, true);
        else if (stage == stages->stages)
            look_up(work, stage->table, true, false);
        else if (stage + 1 < stages->stages + stages->count)
            look_up(work, stage->table, false, false);
        else
            look_up(work, stage->table, false, true);
    }
}

/* A vector of cells is looked up only if one near it has just changed. */
static void step_busy(workspace *work, const lif_stages *stages, int width)
{
    lif_bytes old[MOST_VECTORS];
    size_t count = work->busy_count;
    for (size_t i = 0; i < count; i++)
        old[i] = lif_load_bytes(work->cells + work->busy[i]);
    if (stages->stages->table)
        take_generation(work, stages, width);
    else if (stages->shuffles == 1)
        follow_branches(work, stages->stages, width, 1);
    else
        follow_branches(work, stages->stages, width, stages->shuffles);
    for (size_t i = 0; i < count; i++) {
        size_t at = work->busy[i];
        work->changes[at / WIDTH] |=
            lif_mask_of((lif_bytes)(old[i] != lif_load_bytes(work->cells + at))) << at % WIDTH;
    }
}

LIF_INLINE uint64_t widened(uint64_t columns)
{
    return columns | columns << 1 | columns >> 1;
}

/* Lists the vectors among one word of cells that hold any of these. */
LIF_INLINE size_t list_word(workspace *work, size_t count, size_t word, uint64_t cells)
{
    for (size_t x = 0; x < WIDTH; x += VECTOR) {
        work->busy[count] = (uint16_t)(word * WIDTH + x);
        count += (cells >> x & lif_low_bits(VECTOR)) != 0;
    }
    return count;
}

/* ---- Strips ---------------------------------------------------------------------------------- */

LIF_INLINE lif_bytes bytes_with_bit_set(uint64_t bits)
{
    typedef uint32_t words __attribute__((vector_size(VECTOR)));
    typedef uint64_t longs __attribute__((vector_size(VECTOR)));
    lif_bytes copies = (lif_bytes)((words){0} + (uint32_t)bits);
    lif_bytes own_bit = (lif_bytes)((longs){0} + 0x8040201008040201U);
    lif_bytes spread =
        __builtin_shufflevector(copies, copies, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1
#if LIF_VECTOR_SIZE == 32
                                ,
                                18, 18, 18, 18, 18, 18, 18, 18, 19, 19, 19, 19, 19, 19, 19, 19
#endif
        );
    return (lif_bytes)((spread & own_bit) == own_bit);
}

/* Every cell that is not in state 0 counts as changed. */
LIF_INLINE void spread_out(workspace *work, const lif_rows *from, size_t lane, size_t planes,
                           lif_row_range rows)
{
    for (size_t y = rows.first; y < rows.end; y++) {
        lif_bytes states[WIDTH / VECTOR] = {0};
        uint64_t occupied = 0;
        for (size_t plane = planes; plane--;) {
            uint64_t bits = from[plane * PLANE + y][lane];
            occupied |= bits;
            for (size_t i = 0; i < WIDTH / VECTOR; i++)
                states[i] += states[i] - bytes_with_bit_set(bits >> i * VECTOR);
        }
        for (size_t i = 0; i < WIDTH / VECTOR; i++)
            lif_store_bytes(work->cells + y * WIDTH + i * VECTOR, states[i]);
        work->changes[y] = occupied;
    }
}

LIF_INLINE void pack(const workspace *work, lif_rows *to, size_t lane, size_t planes,
                     lif_row_range rows)
{
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t y = rows.first; y < rows.end; y++)
            to[plane * PLANE + y][lane] = lif_plane_of_bytes(work->cells + y * WIDTH, plane);
}

/* Lists the vectors that hold a wanted cell beside a change, and forgets the changes. */
LIF_INLINE void list_busy(workspace *work, lif_row_range rows, uint64_t columns)
{
    size_t count = 0;
    uint64_t above = work->changes[rows.first - 1];
    for (size_t y = rows.first; y < rows.end; y++) {
        uint64_t busy = widened(above | work->changes[y] | work->changes[y + 1]) & columns;
        above = work->changes[y];
        work->changes[y] = 0;
        count = list_word(work, count, y, busy);
    }
    work->busy_count = count;
}

const lif_rows *LIF_KERNEL(lif_step_by_stages)(const lif_stepper *stepper,
                                               const lif_request *request)
{
    workspace *work = workspace_of(stepper);
    lif_rows *from = stepper->room;
    lif_rows *to = from + (size_t)stepper->planes * PLANE;
    lif_row_range wanted = request->rows;
    for (size_t lane = 0; lane < LIF_LANES; lane++) {
        size_t left = request->generations;
        spread_out(work, from, lane, stepper->planes,
                   (lif_row_range){wanted.first - left, wanted.end + left});
        for (size_t spoilt = 1; left--; spoilt++) {
            list_busy(work, (lif_row_range){wanted.first - left, wanted.end + left},
                      UINT64_MAX << 2 * spoilt >> spoilt);
            if (!work->busy_count)
                break;
            step_busy(work, stepper->stages, WIDTH);
        }
        pack(work, to, lane, stepper->planes, wanted);
    }
    return to;
}

/* ---- Small squares --------------------------------------------------------------------------- */

enum {
    HALF = LIF_SMALL_LEAF_SIDE,
    SIDE = 2 * HALF,
    AREA = SIDE * SIDE,
    WORDS = AREA / WIDTH, /* of changes, in a square */
    MOST_SQUARES = LIF_MOST_ROWS * WIDTH / AREA
};

/* As list_busy, for the cells that are so far inside each square. A word holds several rows. */
LIF_INLINE void list_busy_inside(workspace *work, size_t squares, unsigned inset)
{
    uint64_t columns = lif_low_bits(SIDE - 2 * inset) << inset;
    columns *= 0x0001000100010001U;
    uint64_t wanted[WORDS] = {inset < HALF / 2 ? columns << inset * SIDE : 0, columns, columns,
                              inset < HALF / 2 ? columns >> inset * SIDE : 0};
    size_t count = 0;
    for (size_t first = 0; first < squares * WORDS; first += WORDS) {
        uint64_t *changes = work->changes + first;
        for (size_t i = 0; i < WORDS; i++) {
            uint64_t near = changes[i] | changes[i] << SIDE | changes[i] >> SIDE |
                            (i ? changes[i - 1] >> (WIDTH - SIDE) : 0) |
                            (i + 1 < WORDS ? changes[i + 1] << (WIDTH - SIDE) : 0);
            count = list_word(work, count, first + i, widened(near) & wanted[i]);
        }
        memset(changes, 0, WORDS * sizeof *changes);
    }
    work->busy_count = count;
}

static void step_some_squares(const lif_stepper *stepper, const lif_leaf *const *quadrants,
                              size_t count, unsigned generations, uint8_t *centres)
{
    workspace *work = workspace_of(stepper);
    for (size_t i = 0; i < 4 * count; i++) {
        uint8_t *corner = work->cells + i / 2 * (AREA / 2) + i % 2 * HALF;
        for (size_t y = 0; y < HALF; y++)
            memcpy(corner + y * SIDE, (const uint8_t *)quadrants[i] + y * HALF, HALF);
    }
    memset(work->changes, 0xFF, count * WORDS * sizeof *work->changes);
    for (unsigned left = generations; left--;) {
        list_busy_inside(work, count, HALF / 2 - left);
        step_busy(work, stepper->stages, SIDE);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t y = HALF / 2; y < HALF / 2 + HALF; y++, centres += HALF)
            memcpy(centres, work->cells + i * AREA + y * SIDE + HALF / 2, HALF);
}

void LIF_KERNEL(lif_step_small_squares)(const lif_stepper *stepper,
                                        const lif_leaf *const *quadrants, size_t count,
                                        unsigned generations, lif_leaf *centres)
{
    for (size_t first = 0; first < count; first += MOST_SQUARES)
        step_some_squares(stepper, quadrants + 4 * first,
                          LIF_MIN(count - first, (size_t)MOST_SQUARES), generations,
                          (uint8_t *)centres + first * HALF * HALF);
}
