#include "base/kernel.h"
#include "engine/step.h"

#include <string.h>

typedef uint64_t vector __attribute__((vector_size(LIF_VECTOR_SIZE)));

enum {
    LANES = LIF_VECTOR_SIZE / sizeof(uint64_t),
    PLANE = LIF_PLANE_VECTORS,
    SQUARE_ROWS = 2 * LIF_LEAF_SIDE
};

/* The rows from `first` up to `end`. */
typedef struct {
    size_t first, end;
} row_range;

/* ---- Which cells live ------------------------------------------------------------------------ */

/* Two bits of a sum, for each cell. */
typedef struct {
    vector ones, twos;
} sum;

LIF_INLINE sum add_two(vector a, vector b)
{
    return (sum){a ^ b, a & b};
}

LIF_INLINE sum add_one_more(sum two, vector c)
{
    return (sum){two.ones ^ c, two.twos | (two.ones & c)};
}

LIF_INLINE sum sides_of(vector row)
{
    return add_two(row << 1, row >> 1);
}

LIF_INLINE sum three_across(vector row)
{
    return add_one_more(sides_of(row), row);
}

static void apply_life(const vector *restrict from, vector *restrict to, row_range rows)
{
    sum above = three_across(from[rows.first - 1]);
    sum beside = sides_of(from[rows.first]);
    sum level = add_one_more(beside, from[rows.first]);
#pragma GCC unroll 2
    for (size_t y = rows.first; y < rows.end; y++) {
        sum beside_below = sides_of(from[y + 1]);
        sum below = add_one_more(beside_below, from[y + 1]);
        sum ones = add_one_more(add_two(above.ones, beside.ones), below.ones);
        vector odd_twos = above.twos ^ beside.twos ^ below.twos ^ ones.twos;
        vector one_pair_has_any = (above.twos | beside.twos) ^ (below.twos | ones.twos);
        to[y] = odd_twos & one_pair_has_any & (ones.ones | from[y]);
        above = level;
        level = below;
        beside = beside_below;
    }
}

/* `from` starts one row above the block. */
LIF_INLINE void count_neighbours(const vector *restrict from, vector *restrict count)
{
#pragma GCC unroll 8
    for (size_t y = 0; y < LIF_BLOCK_ROWS; y++) {
        sum above = three_across(from[y]);
        sum beside = sides_of(from[y + 1]);
        sum below = three_across(from[y + 2]);
        sum ones = add_one_more(add_two(above.ones, beside.ones), below.ones);
        sum upper = add_two(above.twos, beside.twos);
        sum lower = add_two(below.twos, ones.twos);
        sum twos = add_two(upper.ones, lower.ones);
        count[y] = ones.ones;
        count[y + LIF_BLOCK_ROWS] = twos.ones;
        count[y + 2 * LIF_BLOCK_ROWS] = twos.twos | (upper.twos ^ lower.twos);
        count[y + 3 * LIF_BLOCK_ROWS] = upper.twos & lower.twos;
    }
}

LIF_INLINE void apply_gate(const vector *restrict selector, const vector *restrict if_set,
                           const vector *restrict if_clear, vector *restrict to)
{
    for (size_t y = 0; y < LIF_BLOCK_ROWS; y++)
        to[y] = if_clear[y] ^ (selector[y] & (if_set[y] ^ if_clear[y]));
}

static void apply_circuit(const lif_circuit *circuit, vector *signals, const vector *restrict from,
                          vector *to, row_range rows)
{
    for (size_t y = 0; y < LIF_BLOCK_ROWS; y++)
        signals[LIF_SIGNAL_ONE + y] = ~(vector){0};
    for (size_t first = rows.first; first < rows.end; first += LIF_BLOCK_ROWS) {
        const vector *block = from + first - 1;
        for (size_t y = 0; y < LIF_BLOCK_ROWS + 2; y++)
            signals[LIF_SIGNAL_MIDDLE + y] = block[y];
        for (size_t y = 0; y < LIF_BLOCK_ROWS + 2 && circuit->reads_sides; y++) {
            signals[LIF_SIGNAL_WEST + y] = block[y] << 1;
            signals[LIF_SIGNAL_EAST + y] = block[y] >> 1;
        }
        if (circuit->reads_count)
            count_neighbours(block, signals + LIF_SIGNAL_COUNT);
        for (size_t i = 0, last = circuit->gate_count - 1; i <= last; i++) {
            lif_gate gate = circuit->gates[i];
            apply_gate(signals + gate.selector, signals + gate.if_set, signals + gate.if_clear,
                       i == last ? to + first : signals + LIF_SIGNAL_GATES + i * LIF_BLOCK_ROWS);
        }
    }
}

static void apply_rule(const lif_stepper *stepper, uint64_t generation, const vector *alive,
                       vector *lives, row_range rows)
{
    const lif_circuit *circuit = lif_circuit_at(&stepper->logic, generation);
    vector *signals = (vector *)stepper->room + lif_signals_start(stepper->logic.planes);
    if (circuit->is_life)
        apply_life(alive, lives, rows);
    else
        apply_circuit(circuit, signals, alive, lives, rows);
}

/* ---- Further states -------------------------------------------------------------------------- */

LIF_INLINE vector above_state_1(const vector *cell, unsigned planes)
{
    vector any = cell[PLANE];
    for (size_t plane = 2; plane < planes; plane++)
        any |= cell[plane * PLANE];
    return any;
}

/* A cell that is born, that fails to survive or that is fading counts up, and at the end is 0. */
static void age_cells(const lif_logic *logic, const vector *restrict from,
                      const vector *restrict lives, vector *restrict to, row_range rows)
{
    for (size_t y = rows.first; y < rows.end; y++) {
        vector carry = above_state_1(from + y, logic->planes) | (from[y] ^ lives[y]);
        vector at_last_state = ~(vector){0};
        for (unsigned bits = logic->states - 1; bits; bits &= bits - 1)
            at_last_state &= from[lif_first_bit(bits) * PLANE + y];
        for (size_t plane = 0; plane < logic->planes; plane++) {
            sum bit = add_two(from[plane * PLANE + y], carry);
            to[plane * PLANE + y] = bit.ones & ~at_last_state;
            carry = bit.twos;
        }
    }
}

LIF_INLINE vector walls_in(const vector *cell)
{
    return cell[PLANE] & cell[2 * PLANE];
}

LIF_INLINE vector touches_wall(const vector *cell, lif_neighbourhood neighbourhood)
{
    vector above = walls_in(cell - 1);
    vector below = walls_in(cell + 1);
    vector west = walls_in(cell);
    vector east = west;
    if (neighbourhood != LIF_VON_NEUMANN) {
        west |= above;
        east |= below;
    }
    if (neighbourhood == LIF_MOORE) {
        west |= below;
        east |= above;
    }
    return above | below | west << 1 | east >> 1;
}

/* History: a death leaves state 2, or 4 from the marked states 3 and 5. A birth gives 1, or 3 on
 * state 4. State 6 is a wall, which never changes and kills its live neighbours. */
static void record_history(const lif_logic *logic, const vector *restrict from,
                           const vector *restrict lives, vector *restrict to, row_range rows)
{
    for (size_t y = rows.first; y < rows.end; y++) {
        vector alive = from[y];
        vector twos = from[PLANE + y];
        vector fours = from[2 * PLANE + y];
        vector barred = walls_in(from + y) | (alive & touches_wall(from + y, logic->neighbourhood));
        vector marked = fours | (alive & twos);
        to[y] = lives[y] & ~barred;
        vector changed = to[y] ^ alive;
        to[PLANE + y] = (changed & (marked ^ alive)) | (~changed & twos);
        to[2 * PLANE + y] = (changed & marked & alive) | (~changed & fours);
    }
}

static void step_once(const lif_stepper *stepper, uint64_t generation, const vector *from,
                      vector *to, row_range rows)
{
    const lif_logic *logic = &stepper->logic;
    vector *alive = (vector *)stepper->room + 3 * (size_t)logic->planes * PLANE;
    vector *lives = alive + PLANE;
    if (logic->family == LIF_RULE_TWO_STATE) {
        apply_rule(stepper, generation, from, to, rows);
    } else if (logic->family == LIF_RULE_HISTORY) {
        apply_rule(stepper, generation, from, lives, rows);
        record_history(logic, from, lives, to, rows);
    } else {
        for (size_t y = rows.first - 1; y <= rows.end; y++)
            alive[y] = from[y] & ~above_state_1(from + y, logic->planes);
        apply_rule(stepper, generation, alive, lives, rows);
        age_cells(logic, from, lives, to, rows);
    }
}

/* Steps the planes at the start of the room, which stay as they are, and returns the new ones. */
static const vector *step_planes(const lif_stepper *stepper, uint64_t generation,
                                 unsigned generations, row_range wanted)
{
    const vector *from = stepper->room;
    for (unsigned left = generations; left--; generation++) {
        vector *to =
            (vector *)stepper->room + (size_t)(1 + left % 2) * stepper->logic.planes * PLANE;
        step_once(stepper, generation, from, to,
                  (row_range){wanted.first - left, wanted.end + left});
        from = to;
    }
    return from;
}

/* ---- Strips in and out of lanes -------------------------------------------------------------- */

#if LIF_VECTOR_SIZE == 16
#define EACH_LANE(f, span) f(0, span), f(1, span)
#elif LIF_VECTOR_SIZE == 32
#define EACH_LANE(f, span) f(0, span), f(1, span), f(2, span), f(3, span)
#else
#define EACH_LANE(f, span)                                                                         \
    f(0, span), f(1, span), f(2, span), f(3, span), f(4, span), f(5, span), f(6, span), f(7, span)
#endif

#define FIRST_OF_PAIR(lane, span) ((lane) + ((lane) & (span)) / (span) * (LANES - (span)))
#define SECOND_OF_PAIR(lane, span) (FIRST_OF_PAIR(lane, span) + (span) % LANES)

/* Trades runs of `span` lanes between vectors `span` apart. A shuffle's lanes must be constants. */
#define TRADE_LANES(block, span)                                                                   \
    for (size_t i = 0; i + (span) < LANES; i++)                                                    \
        if (!(i & (span))) {                                                                       \
            vector a = (block)[i];                                                                 \
            vector b = (block)[i + (span)];                                                        \
            (block)[i] = __builtin_shufflevector(a, b, EACH_LANE(FIRST_OF_PAIR, span));            \
            (block)[i + (span)] = __builtin_shufflevector(a, b, EACH_LANE(SECOND_OF_PAIR, span));  \
        }

LIF_INLINE void transpose(vector block[LANES])
{
    TRADE_LANES(block, 1)
#if LIF_VECTOR_SIZE >= 32
    TRADE_LANES(block, 2)
#endif
#if LIF_VECTOR_SIZE >= 64
    TRADE_LANES(block, 4)
#endif
}

/* Rows of a vector's width, at any address. */
typedef uint64_t loose_vector __attribute__((vector_size(LIF_VECTOR_SIZE), aligned(8), may_alias));

LIF_INLINE void gather(vector *restrict to, uint64_t *const strips[LANES], size_t offset,
                       size_t rows)
{
    for (size_t y = 0; y < rows; y += LANES) {
        vector block[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            block[lane] = *(const loose_vector *)(strips[lane] + offset + y);
        transpose(block);
        for (size_t i = 0; i < LANES; i++)
            to[y + i] = block[i];
    }
}

LIF_INLINE void scatter(const vector *restrict from, uint64_t *const strips[LANES], size_t offset,
                        row_range rows)
{
    for (size_t y = rows.first; y < rows.end; y += LANES) {
        vector block[LANES];
        for (size_t i = 0; i < LANES; i++)
            block[i] = from[y + i];
        transpose(block);
        for (size_t lane = 0; lane < LANES; lane++)
            *(loose_vector *)(strips[lane] + offset + y) = block[lane];
    }
}

LIF_INLINE const vector *step_strips(const lif_stepper *stepper, uint64_t *const strips[LANES],
                                     size_t height, size_t margin, uint64_t generation,
                                     unsigned generations)
{
    row_range wanted = {margin, height - margin};
    for (size_t plane = 0; plane < stepper->logic.planes; plane++)
        gather((vector *)stepper->room + plane * PLANE, strips, plane * height, height);
    const vector *result = step_planes(stepper, generation, generations, wanted);
    for (size_t plane = 0; plane < stepper->logic.planes; plane++)
        scatter(result + plane * PLANE, strips, plane * height, wanted);
    return result;
}

/* ---- Tiles ----------------------------------------------------------------------------------- */

LIF_INLINE uint64_t join_row(uint64_t west, uint64_t middle, uint64_t east)
{
    return (west << LIF_TILE_MARGIN >> (64 - LIF_TILE_MARGIN)) | (middle & LIF_CORE_BITS) |
           (east >> LIF_TILE_MARGIN << (64 - LIF_TILE_MARGIN));
}

LIF_INLINE void join_rows(uint64_t *restrict to, const uint64_t *restrict west,
                          const uint64_t *restrict middle, const uint64_t *restrict east)
{
    for (size_t y = 0; y < LIF_TILE_MARGIN; y++)
        to[y] = join_row(west[y], middle[y], east[y]);
}

LIF_INLINE void join_core(uint64_t *restrict rows, const uint64_t *restrict west,
                          const uint64_t *restrict east)
{
    for (size_t y = 0; y < LIF_TILE_ROWS; y++)
        rows[y] = join_row(west[y], rows[y], east[y]);
}

static void fill_margin(uint64_t *tiles, const uint32_t near[LIF_NEAR_TILES], unsigned planes)
{
    for (size_t plane = 0; plane < planes; plane++) {
        uint64_t *rows[LIF_NEAR_TILES];
        for (size_t i = 0; i < LIF_NEAR_TILES; i++)
            rows[i] = tiles + ((size_t)near[i] * planes + plane) * LIF_TILE_ROWS;
        join_core(rows[LIF_SELF], rows[3], rows[5]);
        join_rows(rows[LIF_SELF], rows[0] + LIF_CORE_HEIGHT, rows[1] + LIF_CORE_HEIGHT,
                  rows[2] + LIF_CORE_HEIGHT);
        join_rows(rows[LIF_SELF] + LIF_TILE_MARGIN + LIF_CORE_HEIGHT, rows[6] + LIF_TILE_MARGIN,
                  rows[7] + LIF_TILE_MARGIN, rows[8] + LIF_TILE_MARGIN);
    }
}

LIF_INLINE vector differences(const lif_stepper *stepper, const vector *after, size_t first,
                              size_t count)
{
    const vector *before = stepper->room;
    vector any = {0};
    for (size_t plane = 0; plane < stepper->logic.planes; plane++)
#pragma GCC unroll 8
        for (size_t y = first; y < first + count; y++)
            any |= before[plane * PLANE + y] ^ after[plane * PLANE + y];
    return any;
}

static void step_tiles(const lif_stepper *stepper, uint64_t *const *tiles, size_t count,
                       uint64_t generation, unsigned generations, lif_marks *changes)
{
    for (size_t first = 0; first < count; first += LANES) {
        uint64_t *strips[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            strips[lane] = tiles[LIF_MIN(first + lane, count - 1)];
        const vector *after =
            step_strips(stepper, strips, LIF_TILE_ROWS, LIF_TILE_MARGIN, generation, generations);
        vector top = differences(stepper, after, LIF_TILE_MARGIN, LIF_TILE_MARGIN);
        vector bottom = differences(stepper, after, LIF_CORE_HEIGHT, LIF_TILE_MARGIN);
        vector any =
            top | bottom |
            differences(stepper, after, 2 * LIF_TILE_MARGIN, LIF_CORE_HEIGHT - 2 * LIF_TILE_MARGIN);
        for (size_t lane = 0; lane < LANES; lane++)
            changes[first + lane] = (lif_marks){top[lane], any[lane], bottom[lane]};
    }
}

static uint64_t count_cells(const uint64_t *tiles, size_t count, unsigned planes)
{
    uint64_t population = 0;
    for (; count--; tiles += planes * LIF_TILE_ROWS) {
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

/* ---- Squares of four leaves ------------------------------------------------------------------ */

/* Two squares stand side by side in a strip. What one spills into the other stays in its margin. */
typedef union {
    uint64_t rows[SQUARE_ROWS];
    uint32_t halves[SQUARE_ROWS][2];
    uint16_t quarters[SQUARE_ROWS][4];
} square_pair;

LIF_INLINE void pack_leaves(uint16_t (*restrict to)[4], const uint16_t *a, const uint16_t *b,
                            const uint16_t *c, const uint16_t *d)
{
#pragma GCC unroll 1
    for (size_t y = 0; y < LIF_LEAF_SIDE; y++) {
        to[y][0] = a[y];
        to[y][1] = b[y];
        to[y][2] = c[y];
        to[y][3] = d[y];
    }
}

LIF_INLINE void pack_squares(square_pair *to, const lif_leaf *const *one,
                             const lif_leaf *const *other, size_t plane)
{
    for (size_t west = LIF_NW; west <= LIF_SW; west += LIF_SW)
        pack_leaves(to->quarters + west / 2 * LIF_LEAF_SIDE, one[west][plane].rows,
                    one[west + 1][plane].rows, other[west][plane].rows,
                    other[west + 1][plane].rows);
}

LIF_INLINE void unpack_centres(const square_pair *restrict from, lif_leaf *restrict one,
                               lif_leaf *restrict other)
{
    enum {
        INSET = LIF_LEAF_SIDE / 2
    };
#pragma GCC unroll 1
    for (size_t y = 0; y < LIF_LEAF_SIDE; y++) {
        one->rows[y] = (uint16_t)(from->halves[INSET + y][0] >> INSET);
        other->rows[y] = (uint16_t)(from->halves[INSET + y][1] >> INSET);
    }
}

/* It writes an even number of centres. */
static void step_squares(const lif_stepper *stepper, const lif_leaf *const *quadrants, size_t count,
                         uint64_t generation, unsigned generations, lif_leaf *centres)
{
    size_t planes = stepper->logic.planes;
    _Alignas(vector) square_pair pairs[LANES][LIF_PLANES];
    for (size_t first = 0; first < count; first += 2 * LANES) {
        size_t used = LIF_MIN((count - first + 1) / 2, (size_t)LANES);
        for (size_t lane = 0; lane < used; lane++) {
            size_t one = first + 2 * lane;
            for (size_t plane = 0; plane < planes; plane++)
                pack_squares(&pairs[lane][plane], quadrants + 4 * one,
                             quadrants + 4 * LIF_MIN(one + 1, count - 1), plane);
        }
        uint64_t *strips[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            strips[lane] = (uint64_t *)pairs[LIF_MIN(lane, used - 1)];
        step_strips(stepper, strips, SQUARE_ROWS, LIF_LEAF_GENERATIONS, generation, generations);
        for (size_t lane = 0; lane < used; lane++) {
            lif_leaf *one = centres + (first + 2 * lane) * planes;
            for (size_t plane = 0; plane < planes; plane++)
                unpack_centres(&pairs[lane][plane], one + plane, one + planes + plane);
        }
    }
}

LIF_DECLARE_KERNEL(lif_step_kernel, lif_step);

const lif_step_kernel LIF_KERNEL(lif_step) = {LANES, fill_margin, step_tiles, count_cells,
                                              step_squares};
