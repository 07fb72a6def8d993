/* Steps rows of a sheet under a counting rule. It is written once for sums of 1, 2 and 4 bytes: the
 * `width` that every function takes is a constant by the time that it is compiled. */
#define LIF_LONG_VECTORS

#include "engine/step/shuffle.h"
#include "engine/step/sums.h"

/* A build for size has one copy for every width, at a quarter of the speed. */
#ifdef __OPTIMIZE_SIZE__
#undef LIF_INLINE
#define LIF_INLINE static
#endif

enum {
    VECTOR = LIF_VECTOR_SIZE,

    /* Vectors go through each operation in blocks, so that none waits for its own last result. */
    ACROSS = VECTOR < 64 ? 4 : 2,
    DOWN = VECTOR < 64 ? 1 : 4,
    AT_ONCE = ACROSS * DOWN,

    LARGEST_SIDE = 1024,
    MOST_COMPARED = 48 /* intervals; in a set with more, each count is looked up on its own */
};

typedef uint16_t shorts __attribute__((vector_size(VECTOR)));
typedef uint32_t words __attribute__((vector_size(VECTOR)));
typedef uint64_t longs __attribute__((vector_size(VECTOR)));
typedef uint16_t half_of_shorts __attribute__((vector_size(VECTOR / 2)));
typedef uint8_t half_of_bytes __attribute__((vector_size(VECTOR / 2), aligned(1), may_alias));
typedef uint8_t quarter_of_bytes __attribute__((vector_size(VECTOR / 4), aligned(1), may_alias));

/* As many numbers as a vector has longs, counting up from one or all the same. */
#if LIF_VECTOR_SIZE == 16
#define EACH_LONG(first) (first), (first) + 1
#define LAST_LONG 1, 1
#elif LIF_VECTOR_SIZE == 32
#define EACH_LONG(first) (first), (first) + 1, (first) + 2, (first) + 3
#define LAST_LONG 3, 3, 3, 3
#else
#define EACH_LONG(first)                                                                           \
    (first), (first) + 1, (first) + 2, (first) + 3, (first) + 4, (first) + 5, (first) + 6,         \
        (first) + 7
#define LAST_LONG 7, 7, 7, 7, 7, 7, 7, 7
#endif

#define MOVED_UP(vector, by)                                                                       \
    (lif_bytes) __builtin_shufflevector((longs){0}, (longs)(vector),                               \
                                        EACH_LONG(VECTOR / 8 > (by) ? VECTOR / 8 - (by) : 0))

/* ---- Vectors of any width -------------------------------------------------------------------- */

#define DEFINE_OPERATION(name, operator)                                                           \
    LIF_INLINE lif_bytes name(lif_bytes a, lif_bytes b, size_t width)                              \
    {                                                                                              \
        if (width == 1)                                                                            \
            return (lif_bytes)(a operator b);                                                      \
        return width == 2 ? (lif_bytes)((shorts)a operator(shorts) b)                              \
                          : (lif_bytes)((words)a operator(words) b);                               \
    }

DEFINE_OPERATION(add, +)
DEFINE_OPERATION(subtract, -)
DEFINE_OPERATION(multiply, *)
DEFINE_OPERATION(at_most, <=)
DEFINE_OPERATION(equal, ==)

LIF_INLINE lif_bytes all(uint32_t value, size_t width)
{
    if (width == 1)
        return (lif_bytes){0} + (uint8_t)value;
    return width == 2 ? (lif_bytes)((shorts){0} + (uint16_t)value)
                      : (lif_bytes)((words){0} + value);
}

/* Words go by way of shorts, here and below, or gcc takes one byte at a time. */
LIF_INLINE lif_bytes load_widened(const uint8_t *from, size_t width)
{
    if (width == 1)
        return lif_load_bytes(from);
    if (width == 2)
        return (lif_bytes) __builtin_convertvector(*(const half_of_bytes *)from, shorts);
    half_of_shorts half = __builtin_convertvector(*(const quarter_of_bytes *)from, half_of_shorts);
    return (lif_bytes) __builtin_convertvector(half, words);
}

LIF_INLINE void store_narrowed(uint8_t *to, lif_bytes vector, size_t width)
{
    if (width == 1)
        lif_store_bytes(to, vector);
    else if (width == 2)
        *(half_of_bytes *)to = __builtin_convertvector((shorts)vector, half_of_bytes);
    else
        *(quarter_of_bytes *)to = __builtin_convertvector(
            __builtin_convertvector((words)vector, half_of_shorts), quarter_of_bytes);
}

LIF_INLINE lif_bytes pick(lif_bytes mask, lif_bytes if_set, lif_bytes if_clear)
{
    return if_clear ^ (mask & (if_set ^ if_clear));
}

LIF_INLINE lif_bytes places(void)
{
    const longs numbers = {EACH_LONG(0)};
    return (lif_bytes)(numbers * 0x0808080808080808U + 0x0706050403020100U);
}

/* ---- Running sums ---------------------------------------------------------------------------- */

#define EACH_VECTOR _Pragma("GCC unroll 8") for (size_t i = 0; i < AT_ONCE; i++)

/* Each sum adds the one `gap` bytes before it: first within every 8 bytes, and then between them.
 */
LIF_INLINE void sum_across(lif_bytes own[AT_ONCE], lif_bytes *carried, size_t gap, size_t width)
{
    lif_bytes last = (places() & 8) + (uint8_t)(8 - gap) + (places() & (uint8_t)(gap - 1));
    lif_bytes totals[AT_ONCE];
#pragma GCC unroll 3
    for (size_t shift = 8 * gap; shift < 64; shift *= 2)
        EACH_VECTOR own[i] = add(own[i], (lif_bytes)((longs)own[i] << shift), width);
    EACH_VECTOR totals[i] = lif_shuffle(own[i], last);
    EACH_VECTOR own[i] = subtract(own[i], totals[i], width);
    EACH_VECTOR totals[i] = add(totals[i], MOVED_UP(totals[i], 1), width);
    if (VECTOR > 16)
        EACH_VECTOR totals[i] = add(totals[i], MOVED_UP(totals[i], 2), width);
    if (VECTOR > 32)
        EACH_VECTOR totals[i] = add(totals[i], MOVED_UP(totals[i], 4), width);
    EACH_VECTOR
    {
        longs so_far = (longs)totals[i];
        own[i] = add(add(own[i], totals[i], width), *carried, width);
        *carried =
            add(*carried, (lif_bytes)__builtin_shufflevector(so_far, so_far, LAST_LONG), width);
    }
}

/* One pass takes the cells' values, or else the sums so far, and sums them across (unless `gap` is
 * 0) and down (unless `behind` is). The rows are treated as one: whatever a sum carries in from
 * beyond the window, the differences cancel. The last block runs on into the window's last
 * LIF_SUM_MARGIN rows, which no tap reads. */
LIF_INLINE void sum_all(const uint8_t *cells, uint32_t value, uint8_t *sums, size_t count,
                        size_t gap, size_t behind, size_t width)
{
    lif_bytes carried = {0};
    for (size_t at = 0; at < count; at += AT_ONCE * VECTOR / width) {
        lif_bytes own[AT_ONCE];
        if (cells)
            EACH_VECTOR own[i] =
                equal(load_widened(cells + at + i * VECTOR / width, width), all(1, width), width) &
                all(value, width);
        else
            EACH_VECTOR own[i] = lif_load_bytes(sums + i * VECTOR);
        if (gap)
            sum_across(own, &carried, gap, width);
        EACH_VECTOR
        {
            lif_store_bytes(sums,
                            behind ? add(own[i], lif_load_bytes(sums - behind), width) : own[i]);
            sums += VECTOR;
        }
    }
}

LIF_INLINE void find_sums(const lif_sums *sums, const lif_phase *phase, uint8_t *window,
                          size_t stride, size_t rows, size_t width)
{
    size_t count = rows * stride;
    uint8_t *to = window + lif_sums_start(sums, stride);
    const uint8_t *cells = phase->only_state_1_counts ? window : NULL;
    for (size_t at = 0; !phase->only_state_1_counts && at < count; at++)
        memcpy(to + at * width, &phase->values[window[at]], width);
    for (size_t i = 0; i < sums->pass_count; i++, cells = NULL) {
        lif_summing pass = sums->passes[i];
        size_t behind = (pass.down * stride + (size_t)pass.slant) * width;
        if (pass.across == 1)
            sum_all(cells, phase->values[1], to, count, width, behind, width);
        else if (pass.across)
            sum_all(cells, phase->values[1], to, count, 2 * width, behind, width);
        else
            sum_all(cells, phase->values[1], to, count, 0, behind, width);
    }
}

/* ---- From sums to states --------------------------------------------------------------------- */

/* Where the rows of a block start among the sums. */
typedef struct {
    const uint8_t *rows[DOWN];
    size_t stride;
} block;

LIF_INLINE lif_bytes tapped(const block *from, const lif_tap *tap, size_t i, size_t width)
{
    return lif_load_bytes(from->rows[i / ACROSS] + (tap->y * from->stride + tap->x) * width +
                          i % ACROSS * VECTOR);
}

LIF_INLINE void add_taps(const lif_taps *taps, const block *from, lif_bytes counts[AT_ONCE],
                         size_t width)
{
    const lif_tap *tap = taps->items;
    EACH_VECTOR counts[i] = (lif_bytes){0};
    for (; tap < taps->items + taps->ones_end; tap++)
        EACH_VECTOR counts[i] = add(counts[i], tapped(from, tap, i, width), width);
    for (; tap < taps->items + taps->minus_ones_end; tap++)
        EACH_VECTOR counts[i] = subtract(counts[i], tapped(from, tap, i, width), width);
    for (; tap < taps->items + taps->count; tap++)
        EACH_VECTOR counts[i] = add(
            counts[i],
            multiply(tapped(from, tap, i, width), all((uint32_t)tap->weight, width), width), width);
}

static lif_bytes search_set(const lif_sums *sums, lif_count_set set, uint32_t bias,
                            lif_bytes counts)
{
    uint8_t bytes[VECTOR];
    lif_store_bytes(bytes, counts);
    for (size_t at = 0; at < VECTOR; at += sums->width) {
        uint32_t sum = 0;
        memcpy(&sum, bytes + at, sums->width);
        sum = (sum + bias - (uint32_t)sums->least_count) & (uint32_t)lif_low_bits(8 * sums->width);
        memset(bytes + at, -lif_set_holds(set, (int32_t)(sum + (uint32_t)sums->least_count)),
               sums->width);
    }
    return lif_load_bytes(bytes);
}

LIF_INLINE void test_set(const lif_sums *sums, lif_count_set set, uint32_t bias,
                         const lif_bytes counts[AT_ONCE], lif_bytes held[AT_ONCE], size_t width)
{
    if (set.count > MOST_COMPARED) {
        EACH_VECTOR held[i] = search_set(sums, set, bias, counts[i]);
        return;
    }
    EACH_VECTOR held[i] = (lif_bytes){0};
    for (const lif_interval *interval = set.intervals; interval < set.intervals + set.count;
         interval++) {
        lif_bytes first = all((uint32_t)interval->first - bias, width);
        lif_bytes span = all((uint32_t)(interval->last - interval->first), width);
        EACH_VECTOR held[i] |= at_most(subtract(counts[i], first, width), span, width);
    }
}

/* The rows of a block. At the foot of a window some are the same. */
typedef struct {
    const uint8_t *window;
    size_t stride, columns;
    size_t ys[DOWN];
    unsigned parity; /* at the window's corner */
} band;

LIF_INLINE void find_counts(const lif_sums *sums, const band *rows, size_t x,
                            lif_bytes counts[AT_ONCE], size_t width)
{
    block from = {.stride = rows->stride};
    for (size_t row = 0; row < DOWN; row++)
        from.rows[row] = rows->window + lif_sums_start(sums, rows->stride) +
                         (rows->ys[row] * rows->stride + x) * width;
    add_taps(&sums->taps[0], &from, counts, width);
    if (!sums->triangular)
        return;
    lif_bytes flipped[AT_ONCE];
    add_taps(&sums->taps[1], &from, flipped, width);
    EACH_VECTOR
    {
        bool starts_odd = (rows->parity + rows->ys[i / ACROSS]) % 2;
        lif_bytes is_odd = lif_equal(places() & (uint8_t)width, starts_odd ? 0 : (uint8_t)width);
        counts[i] = pick(is_odd, flipped[i], counts[i]);
    }
}

/* Returns whether anything changed, and adds that to each column's changes. Where the background
 * flashes, any cell that is stored counts as one. */
LIF_INLINE bool step_band(const lif_sums *sums, const lif_phase *phase, const band *rows,
                          uint8_t *restrict to, lif_bytes *restrict changes, size_t width)
{
    const uint8_t *cells = rows->window + sums->margin * rows->stride + sums->margin;
    lif_bytes one = all(1, width);
    lif_bytes states = all(sums->states, width);
    lif_bytes inverted = all(-(uint32_t)phase->inverts, width);
    lif_bytes flashing = all(sums->alternates, width);
    lif_bytes any = {0};
    for (size_t x = 0; x < rows->columns; x += ACROSS * VECTOR / width, changes += ACROSS) {
        lif_bytes counts[AT_ONCE], born[AT_ONCE], survives[AT_ONCE];
        find_counts(sums, rows, x, counts, width);
        test_set(sums, phase->sets[0], phase->biases[0], counts, born, width);
        test_set(sums, phase->sets[1], phase->biases[1], counts, survives, width);
        EACH_VECTOR
        {
            size_t y = rows->ys[i / ACROSS], column = x + i % ACROSS * VECTOR / width;
            lif_bytes state = load_widened(cells + y * rows->stride + column, width);
            lif_bytes stays = (equal(state, all(0, width), width) & ~(born[i] ^ inverted)) |
                              (equal(state, one, width) & (survives[i] ^ inverted));
            lif_bytes next = add(state, one & ~stays, width);
            store_narrowed(to + y * sums->side + column, next & ~equal(next, states, width), width);
            changes[i % ACROSS] |= ~stays | (state & flashing);
            any |= ~stays | (state & flashing);
        }
    }
    return lif_mask_of(~lif_equal(any, 0));
}

LIF_INLINE lif_box step_rows(const lif_sums *shared, uint8_t *window, uint64_t generation,
                             size_t columns, size_t rows, unsigned parity, uint8_t *to,
                             size_t width)
{
    /* A copy cannot be changed by the writing of cells, so its fields stay in registers. */
    const lif_sums sums = *shared;
    const lif_phase *phase = &sums.phases[generation % 2];
    lif_bytes changes[LARGEST_SIDE * sizeof(uint32_t) / VECTOR];
    size_t whole = lif_whole_columns(&sums, columns), stride = lif_stride_for(&sums, columns);
    memset(changes, 0, whole * width);
    lif_box box = LIF_NO_BOX;
    find_sums(&sums, phase, window, stride, rows + 2 * sums.margin - LIF_SUM_MARGIN, width);
    for (size_t y = 0; y < rows; y += DOWN) {
        band next = {window, stride, columns, .parity = parity};
        for (size_t row = 0; row < DOWN; row++)
            next.ys[row] = LIF_MIN(y + row, rows - 1);
        if (step_band(&sums, phase, &next, to, changes, width)) {
            box.top = LIF_MIN(box.top, (int64_t)y);
            box.bottom = (int64_t)next.ys[DOWN - 1];
        }
    }
    for (size_t y = 0; columns < whole && y < rows; y++)
        memset(to + y * sums.side + columns, 0, whole - columns);
    for (size_t at = 0; at < columns * width; at += VECTOR) {
        uint64_t changed = lif_mask_of(~lif_equal(changes[at / VECTOR], 0)) &
                           lif_low_bits((unsigned)(columns * width - at));
        if (changed) {
            box.left = LIF_MIN(box.left, (int64_t)((at + lif_first_bit(changed)) / width));
            box.right = (int64_t)((at + lif_bit_length(changed) - 1) / width);
        }
    }
    return box.left <= box.right ? box : LIF_NO_BOX;
}

static lif_box step(const lif_sums *sums, uint8_t *window, uint64_t generation, size_t columns,
                    size_t rows, unsigned parity, uint8_t *to)
{
    if (sums->width == 1)
        return step_rows(sums, window, generation, columns, rows, parity, to, 1);
    return sums->width == 2 ? step_rows(sums, window, generation, columns, rows, parity, to, 2)
                            : step_rows(sums, window, generation, columns, rows, parity, to, 4);
}

static void copy(const lif_sums *sums, const uint8_t *from, uint8_t *to, size_t stride,
                 size_t columns, size_t rows)
{
    enum {
        LEAST = LIF_COPY_OVERRUN + 1
    };
    static const uint8_t dead[LARGEST_SIDE + LEAST];
    size_t side = from ? sums->side : 0;
    from = from ? from : dead;
    size_t at = 0;
    for (; at + ACROSS * VECTOR <= columns; at += ACROSS * VECTOR)
        for (size_t row = 0; row < rows; row++)
            for (size_t i = 0; i < ACROSS; i++)
                lif_store_bytes(to + row * stride + at + i * VECTOR,
                                lif_load_bytes(from + row * side + at + i * VECTOR));
    for (; at < columns; at += LEAST)
#pragma GCC unroll 4
        for (size_t row = 0; row < rows; row++)
            memcpy(to + row * stride + at, from + row * side + at, LEAST);
}

static uint64_t count(const uint8_t *cells, size_t size)
{
    uint64_t population = 0;
    for (size_t at = 0; at < size; at += VECTOR)
        population += lif_bit_count(lif_mask_of(~lif_equal(lif_load_bytes(cells + at), 0)));
    return population;
}

static void pack(const uint8_t *cells, size_t stride, size_t rows, unsigned plane, uint64_t *to)
{
    for (size_t y = 0; y < rows; y++)
        to[y] = lif_plane_of_bytes(cells + y * stride, plane);
}

LIF_DECLARE_KERNEL(lif_sum_kernel, lif_sum);

const lif_sum_kernel LIF_KERNEL(lif_sum) = {step, copy, count, pack};
