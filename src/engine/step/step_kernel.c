/* Applies a rule to planes of cells. */
#include "engine/step/lanes.h"

enum {
    PLANE = LIF_PLANE_VECTORS
};

/* ---- Which cells live ------------------------------------------------------------------------ */

/* Two bits of a sum, for each cell. */
typedef struct {
    lif_rows ones, twos;
} sum;

LIF_INLINE sum add_two(lif_rows a, lif_rows b)
{
    return (sum){a ^ b, a & b};
}

LIF_INLINE sum add_one_more(sum two, lif_rows c)
{
    return (sum){two.ones ^ c, two.twos | (two.ones & c)};
}

LIF_INLINE sum sides_of(lif_rows row)
{
    return add_two(row << 1, row >> 1);
}

LIF_INLINE sum three_across(lif_rows row)
{
    return add_one_more(sides_of(row), row);
}

LIF_INLINE void apply_life(const lif_rows *restrict from, lif_rows *restrict to, lif_row_range rows)
{
    sum above = three_across(from[rows.first - 1]);
    sum beside = sides_of(from[rows.first]);
    sum level = add_one_more(beside, from[rows.first]);
#pragma GCC unroll 2
    for (size_t y = rows.first; y < rows.end; y++) {
        sum beside_below = sides_of(from[y + 1]);
        sum below = add_one_more(beside_below, from[y + 1]);
        sum ones = add_one_more(add_two(above.ones, beside.ones), below.ones);
        lif_rows odd_twos = above.twos ^ beside.twos ^ below.twos ^ ones.twos;
        lif_rows one_pair_has_any = (above.twos | beside.twos) ^ (below.twos | ones.twos);
        to[y] = odd_twos & one_pair_has_any & (ones.ones | from[y]);
        above = level;
        level = below;
        beside = beside_below;
    }
}

/* What a row gives to the count of the cells below it, or of those above it. */
LIF_INLINE sum count_across(lif_rows row, lif_neighbourhood neighbourhood, bool is_above)
{
    if (neighbourhood == LIF_MOORE)
        return three_across(row);
    if (neighbourhood == LIF_VON_NEUMANN)
        return (sum){.ones = row};
    return add_two(row, is_above ? row << 1 : row >> 1);
}

LIF_INLINE void count_neighbours(const lif_rows *restrict from, lif_rows *restrict count,
                                 lif_row_range rows, lif_neighbourhood neighbourhood)
{
    sum above = count_across(from[rows.first - 1], neighbourhood, true);
    sum level = count_across(from[rows.first], neighbourhood, true);
    sum beside = sides_of(from[rows.first]);
#pragma GCC unroll 2
    for (size_t y = rows.first; y < rows.end; y++) {
        sum below = count_across(from[y + 1], neighbourhood, false);
        sum ones = add_one_more(add_two(above.ones, beside.ones), below.ones);
        sum upper = add_two(above.twos, beside.twos);
        sum lower = add_two(below.twos, ones.twos);
        sum twos = add_two(upper.ones, lower.ones);
        count[y] = ones.ones;
        count[y + PLANE] = twos.ones;
        count[y + 2 * PLANE] = twos.twos | (upper.twos ^ lower.twos);
        count[y + 3 * PLANE] = upper.twos & lower.twos;
        above = level;
        level = count_across(from[y + 1], neighbourhood, true);
        beside = sides_of(from[y + 1]);
    }
}

static void find_inputs(const lif_circuit *circuit, lif_neighbourhood neighbourhood,
                        const lif_rows *restrict from, lif_rows *restrict signals,
                        lif_row_range rows)
{
    for (size_t y = rows.first - 1; y <= rows.end; y++) {
        signals[LIF_SIGNAL_MIDDLE + y] = from[y];
        if (circuit->reads_sides) {
            signals[LIF_SIGNAL_WEST + y] = from[y] << 1;
            signals[LIF_SIGNAL_EAST + y] = from[y] >> 1;
        }
    }
    if (!circuit->reads_count)
        return;
    if (neighbourhood == LIF_MOORE)
        count_neighbours(from, signals + LIF_SIGNAL_COUNT, rows, LIF_MOORE);
    else if (neighbourhood == LIF_VON_NEUMANN)
        count_neighbours(from, signals + LIF_SIGNAL_COUNT, rows, LIF_VON_NEUMANN);
    else
        count_neighbours(from, signals + LIF_SIGNAL_COUNT, rows, LIF_HEXAGONAL);
}

#define EACH_ROW(statement)                                                                        \
    _Pragma("GCC unroll 8") for (size_t y = 0; y < LIF_BLOCK_ROWS; y++)(statement);                \
    break

/* The value stays in registers, so most instructions are one operation for each row. */
LIF_INLINE void run_program(const lif_circuit *circuit, lif_rows *signals, lif_rows *to)
{
    lif_rows v[LIF_BLOCK_ROWS] = {0};
    const lif_instruction *end = circuit->program + circuit->length;
    for (const lif_instruction *next = circuit->program; next < end; next++) {
        lif_rows *a = signals + next->a;
        const lif_rows *b = signals + next->b;
        switch ((lif_operation)next->operation) {
        case LIF_OP_LOAD:
            EACH_ROW(v[y] = a[y]);
        case LIF_OP_LOAD_NOT:
            EACH_ROW(v[y] = ~a[y]);
        case LIF_OP_AND:
            EACH_ROW(v[y] &= a[y]);
        case LIF_OP_AND_NOT:
            EACH_ROW(v[y] &= ~a[y]);
        case LIF_OP_OR:
            EACH_ROW(v[y] |= a[y]);
        case LIF_OP_OR_NOT:
            EACH_ROW(v[y] |= ~a[y]);
        case LIF_OP_XOR:
            EACH_ROW(v[y] ^= a[y]);
        case LIF_OP_TAKE_IF:
            EACH_ROW(v[y] ^= a[y] & (v[y] ^ b[y]));
        case LIF_OP_TAKE_UNLESS:
            EACH_ROW(v[y] = b[y] ^ (a[y] & (v[y] ^ b[y])));
        case LIF_OP_STORE:
            EACH_ROW(a[y] = v[y]);
        default:
            __builtin_unreachable();
        }
    }
#pragma GCC unroll 8
    for (size_t y = 0; y < LIF_BLOCK_ROWS; y++)
        to[y] = v[y];
}

static void apply_circuit(const lif_stepper *stepper, const lif_circuit *circuit,
                          const lif_rows *from, lif_rows *to, lif_row_range rows)
{
    lif_rows *signals = (lif_rows *)stepper->room + lif_planes_end(stepper->planes);
    find_inputs(circuit, stepper->neighbourhood, from, signals, rows);
    for (size_t first = rows.first; first < rows.end; first += LIF_BLOCK_ROWS)
        run_program(circuit, signals + first - 1, to + first);
}

#if LIF_FULL_VECTOR_SIZE == 64
/* Puts each bit of a row this many places lower. */
LIF_INLINE __m512i lowered(lif_rows row, int places)
{
    return (__m512i)(places < 0 ? row << -places : row >> places);
}

/* A vector that holds the whole table looks up one cell of each byte at a time. */
static void apply_table(const lif_circuit *circuit, const lif_rows *restrict from,
                        lif_rows *restrict to, lif_row_range rows)
{
    __m512i table = _mm512_loadu_si512(circuit->table);
    __m512i single_bits = (__m512i)((lif_rows){0} + 0x8040201008040201U);
    __m512i three_bits = _mm512_set1_epi8(7);
    for (size_t y = rows.first; y < rows.end; y++) {
        __m512i lives = {0};
#pragma GCC unroll 8
        for (int x = 0; x < 8; x++) {
            __m512i below = lowered(from[y + 1], x - 4);
            __m512i around = below ^ (three_bits & (lowered(from[y - 1], x - 1) ^ below));
            __mmask64 found = _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(around, table),
                _mm512_permutexvar_epi8(lowered(from[y], x - 1), single_bits));
            lives = _mm512_mask_add_epi8(lives, found, lives, _mm512_set1_epi8((char)(1 << x)));
        }
        to[y] = (lif_rows)lives;
    }
}
#endif

LIF_INLINE void apply_rule(const lif_stepper *stepper, uint64_t generation, const lif_rows *alive,
                           lif_rows *lives, lif_row_range rows)
{
    const lif_circuit *circuit = stepper->circuits[generation % 2];
    if (circuit->is_life)
        apply_life(alive, lives, rows);
#if LIF_FULL_VECTOR_SIZE == 64
    else if (circuit->is_looked_up)
        apply_table(circuit, alive, lives, rows);
#endif
    else
        apply_circuit(stepper, circuit, alive, lives, rows);
}

/* ---- Further states -------------------------------------------------------------------------- */

LIF_INLINE lif_rows above_state_1(const lif_rows *cell, size_t planes)
{
    lif_rows any = cell[PLANE];
    for (size_t plane = 2; plane < planes; plane++)
        any |= cell[plane * PLANE];
    return any;
}

/* A cell that is born, that fails to survive or that is fading counts up, and at the end is 0. */
LIF_INLINE void age_cells(unsigned states, size_t planes, const lif_rows *restrict from,
                          const lif_rows *restrict lives, lif_rows *restrict to, lif_row_range rows)
{
    lif_rows is_clear_at_last[LIF_PLANES];
    for (size_t plane = 0; plane < planes; plane++)
        is_clear_at_last[plane] = (lif_rows){0} + ((uint64_t)((states - 1) >> plane & 1) - 1);
    for (size_t y = rows.first; y < rows.end; y++) {
        lif_rows carry = above_state_1(from + y, planes) | (from[y] ^ lives[y]);
        lif_rows at_last_state = ~(lif_rows){0};
        for (size_t plane = 0; plane < planes; plane++)
            at_last_state &= from[plane * PLANE + y] | is_clear_at_last[plane];
        for (size_t plane = 0; plane < planes; plane++) {
            sum bit = add_two(from[plane * PLANE + y], carry);
            to[plane * PLANE + y] = bit.ones & ~at_last_state;
            carry = bit.twos;
        }
    }
}

LIF_INLINE lif_rows walls_in(const lif_rows *cell)
{
    return cell[PLANE] & cell[2 * PLANE];
}

LIF_INLINE lif_rows touches_wall(const lif_rows *cell, lif_neighbourhood neighbourhood)
{
    lif_rows above = walls_in(cell - 1);
    lif_rows below = walls_in(cell + 1);
    lif_rows west = walls_in(cell);
    lif_rows east = west;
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
static void record_history(const lif_stepper *stepper, const lif_rows *restrict from,
                           const lif_rows *restrict lives, lif_rows *restrict to,
                           lif_row_range rows)
{
    for (size_t y = rows.first; y < rows.end; y++) {
        lif_rows alive = from[y];
        lif_rows twos = from[PLANE + y];
        lif_rows fours = from[2 * PLANE + y];
        lif_rows barred =
            walls_in(from + y) | (alive & touches_wall(from + y, stepper->neighbourhood));
        lif_rows marked = fours | (alive & twos);
        to[y] = lives[y] & ~barred;
        lif_rows changed = to[y] ^ alive;
        to[PLANE + y] = (changed & (marked ^ alive)) | (~changed & twos);
        to[2 * PLANE + y] = (changed & marked & alive) | (~changed & fours);
    }
}

/* ---- The methods ----------------------------------------------------------------------------- */

static lif_rows *spare_plane(const lif_stepper *stepper, size_t number)
{
    return (lif_rows *)stepper->room + (3 * (size_t)stepper->planes + number) * PLANE;
}

LIF_INLINE void pick_living(const lif_rows *restrict from, size_t planes, lif_rows *restrict alive,
                            lif_row_range rows)
{
    for (size_t y = rows.first - 1; y <= rows.end; y++)
        alive[y] = from[y] & ~above_state_1(from + y, planes);
}

/* The commonest of these rules have 3 or 4 states. */
static void apply_fading(const lif_stepper *stepper, uint64_t generation, const lif_rows *from,
                         lif_rows *to, lif_row_range rows)
{
    lif_rows *alive = spare_plane(stepper, 0), *lives = spare_plane(stepper, 1);
    size_t planes = stepper->planes;
    if (planes == 2)
        pick_living(from, 2, alive, rows);
    else
        pick_living(from, planes, alive, rows);
    apply_rule(stepper, generation, alive, lives, rows);
    if (planes == 2)
        age_cells(stepper->states, 2, from, lives, to, rows);
    else
        age_cells(stepper->states, planes, from, lives, to, rows);
}

static void apply_history(const lif_stepper *stepper, uint64_t generation, const lif_rows *from,
                          lif_rows *to, lif_row_range rows)
{
    apply_rule(stepper, generation, from, spare_plane(stepper, 0), rows);
    record_history(stepper, from, spare_plane(stepper, 0), to, rows);
}

typedef void one_generation(const lif_stepper *stepper, uint64_t generation, const lif_rows *from,
                            lif_rows *to, lif_row_range rows);

LIF_INLINE const lif_rows *repeat(one_generation *apply, const lif_stepper *stepper,
                                  const lif_request *request)
{
    lif_rows *room = stepper->room;
    const lif_rows *from = room;
    uint64_t generation = request->generation;
    lif_row_range wanted = request->rows;
    for (size_t left = request->generations; left--; generation++) {
        lif_rows *to = room + (1 + left % 2) * stepper->planes * PLANE;
        apply(stepper, generation, from, to,
              (lif_row_range){wanted.first - left, wanted.end + left});
        from = to;
    }
    return from;
}

static const lif_rows *step_by_transitions(const lif_stepper *stepper, const lif_request *request)
{
    return repeat(apply_rule, stepper, request);
}

static const lif_rows *step_by_fading(const lif_stepper *stepper, const lif_request *request)
{
    return repeat(apply_fading, stepper, request);
}

static const lif_rows *step_by_history(const lif_stepper *stepper, const lif_request *request)
{
    return repeat(apply_history, stepper, request);
}

const lif_rows *LIF_KERNEL(lif_step_planes)(const lif_stepper *stepper, const lif_request *request)
{
    static const lif_rows *(*const methods[LIF_METHODS])(const lif_stepper *,
                                                         const lif_request *) = {
        [LIF_BY_TRANSITIONS] = step_by_transitions,
        [LIF_BY_FADING] = step_by_fading,
        [LIF_BY_HISTORY] = step_by_history,
        [LIF_BY_DECISIONS] = LIF_KERNEL(lif_step_by_stages)};
    return request->generations ? methods[stepper->method](stepper, request) : stepper->room;
}
