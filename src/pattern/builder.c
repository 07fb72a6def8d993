#include "pattern/builder.h"

#include "pattern/draft.h"

enum {
    WIDEST_SHELF = 512, /* in words */
    LEAST_SHELVED = 3,  /* words in a row */
    WIDEST_GAP = 16,
    LONG_RUN = 1024 /* from here on, shared nodes are cheaper than a leaf for every 16 cells */
};

/* Long rows wait here until their band of leaves is complete, so that each leaf is found once. */
typedef struct {
    uint64_t (*words)[LIF_LEAF_SIDE]; /* by column of tiles, modulo `width`, and row */
    int64_t width;                    /* 0, or a power of two */
    int64_t top;
    int64_t first, end; /* the columns in use */
} shelf;

struct lif_builder {
    lif_store *store;
    lif_draft draft;
    LIF_ARRAY(lif_cell_run) long_runs;
    shelf shelves[LIF_PLANES];
};

lif_builder *lif_builder_new(lif_store *store)
{
    lif_builder *builder = lif_allocate(store->memory, 1, sizeof *builder);
    if (!builder)
        return NULL;
    builder->store = store;
    if (lif_draft_init(&builder->draft, store->memory))
        return builder;
    lif_builder_free(builder);
    return NULL;
}

void lif_builder_free(lif_builder *builder)
{
    if (!builder)
        return;
    lif_memory *memory = builder->store->memory;
    lif_draft_free(&builder->draft);
    lif_release(memory, builder->long_runs.items);
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        lif_release(memory, builder->shelves[plane].words);
    lif_release(memory, builder);
}

static inline uint16_t *row_at(lif_builder *builder, int64_t x, int64_t y, unsigned plane)
{
    return lif_row_in(&builder->draft.store,
                      lif_tile_at(&builder->draft, lif_place_of_tile(x, y), plane),
                      (unsigned)x % LIF_WORD_CELLS / LIF_LEAF_SIDE, y);
}

/* Rows that lie within one row of leaves. */
static inline void add_band(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words,
                            size_t count, unsigned plane)
{
    uint64_t unplaced = 0;
    for (size_t i = 0; i < count; i++)
        unplaced |= words[i];
    while (unplaced) {
        unsigned first = lif_first_bit(unplaced);
        unsigned inset = (unsigned)(x + first) % LIF_LEAF_SIDE;
        uint16_t *rows = row_at(builder, x + first, y, plane);
        for (size_t i = 0; i < count && rows; i++)
            rows[i] |= (uint16_t)(words[i] >> first << inset);
        unplaced &= ~(uint64_t)(UINT16_MAX >> inset) << first;
    }
}

static inline uint64_t *shelved(const shelf *held, int64_t column, int64_t y)
{
    return &held->words[column & (held->width - 1)][y & (LIF_LEAF_SIDE - 1)];
}

static void empty_shelf(lif_builder *builder, unsigned plane)
{
    shelf *held = &builder->shelves[plane];
    for (; held->first < held->end; held->first++) {
        uint64_t *words = shelved(held, held->first, 0);
        add_band(builder, (int64_t)((uint64_t)held->first * LIF_WORD_CELLS), held->top, words,
                 LIF_LEAF_SIDE, plane);
        /* In halves, or gcc uses a string instruction that takes longer to start. */
        memset(words, 0, sizeof *held->words / 2);
        memset(words + LIF_LEAF_SIDE / 2, 0, sizeof *held->words / 2);
    }
}

/* Empties the shelf to do so. */
static bool enlarge_shelf(lif_builder *builder, int64_t columns, unsigned plane)
{
    shelf *held = &builder->shelves[plane];
    empty_shelf(builder, plane);
    lif_release(builder->store->memory, held->words);
    size_t width = (size_t)1 << lif_bit_length((uint64_t)columns - 1);
    held->words = lif_allocate(builder->store->memory, width, sizeof *held->words);
    held->width = held->words ? (int64_t)width : 0;
    return held->words;
}

/* Whether the shelf can take these columns of a row. It stays narrow, since all of it is gone
 * through when it is emptied. */
static bool widen_shelf(lif_builder *builder, int64_t first, int64_t end, int64_t y, unsigned plane)
{
    shelf *held = &builder->shelves[plane];
    int64_t top = y & -LIF_LEAF_SIDE;
    if (top != held->top || held->first == held->end) {
        empty_shelf(builder, plane);
        *held = (shelf){held->words, held->width, top, first, first};
    }
    if (first > held->end + WIDEST_GAP || end < held->first - WIDEST_GAP)
        return false;
    first = LIF_MIN(first, held->first);
    end = LIF_MAX(end, held->end);
    if (end - first > held->width &&
        (end - first > WIDEST_SHELF || !enlarge_shelf(builder, end - first, plane)))
        return false;
    held->first = first;
    held->end = end;
    return true;
}

void lif_build_row(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words, size_t count,
                   unsigned plane)
{
    int64_t column = x >> LIF_TILE_LEVEL;
    if (count < LEAST_SHELVED ||
        !widen_shelf(builder, column, column + (int64_t)count + 1, y, plane)) {
        for (size_t i = 0; i < count; i++)
            add_band(builder, (int64_t)((uint64_t)x + i * LIF_WORD_CELLS), y, &words[i], 1, plane);
        return;
    }
    unsigned shift = (unsigned)x % LIF_WORD_CELLS;
    shelf held = builder->shelves[plane];
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        *shelved(&held, column++, y) |= words[i] << shift | carry;
        carry = words[i] >> 1 >> (LIF_WORD_CELLS - 1 - shift);
    }
    *shelved(&held, column, y) |= carry;
}

void lif_build_word(lif_builder *builder, int64_t x, int64_t y, uint64_t word, unsigned plane)
{
    add_band(builder, x, y, &word, 1, plane);
}

void lif_build_column(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words,
                      size_t count)
{
    for (size_t done = 0, rows; done < count; done += rows) {
        int64_t top = y + (int64_t)done;
        rows = LIF_MIN(count - done, LIF_LEAF_SIDE - (size_t)(top & (LIF_LEAF_SIDE - 1)));
        add_band(builder, x, top, words + done, rows, 0);
    }
}

static void add_run(lif_builder *builder, lif_cell_run run)
{
    for (unsigned bits = run.state; bits; bits &= bits - 1)
        for (uint64_t done = 0; done < run.length; done += LIF_WORD_CELLS)
            lif_build_word(builder, (int64_t)((uint64_t)run.first.x + done), run.first.y,
                           lif_low_bits((unsigned)LIF_MIN(run.length - done, LIF_WORD_CELLS)),
                           lif_first_bit(bits));
}

void lif_build_run(lif_builder *builder, int64_t x, int64_t y, uint64_t length, unsigned state)
{
    lif_cell_run run = {{x, y}, length, state};
    if (length < LONG_RUN) {
        add_run(builder, run);
        return;
    }
    lif_draft_take_in(&builder->draft, lif_place_of_tile(x, y));
    lif_draft_take_in(&builder->draft, lif_place_of_tile((int64_t)((uint64_t)x + length - 1), y));
    (void)LIF_PUSH(builder->store->memory, builder->long_runs, run);
}

static inline void add_point(lif_builder *builder, int64_t x, int64_t y)
{
    uint16_t *row = row_at(builder, x, y, 0);
    if (row)
        *row |= (uint16_t)(1U << (x & (LIF_LEAF_SIDE - 1)));
}

void lif_build_point(lif_builder *builder, int64_t x, int64_t y)
{
    add_point(builder, x, y);
}

void lif_build_points(lif_builder *builder, lif_point origin, const int32_t *pairs, size_t count,
                      lif_box box)
{
    const int32_t *end = pairs + 2 * count;
    int64_t first_column = box.left >> LIF_TILE_LEVEL;
    int64_t end_column = (box.right >> LIF_TILE_LEVEL) + 1;
    if (box.top >> LIF_LEAF_LEVEL == box.bottom >> LIF_LEAF_LEVEL &&
        end_column - first_column <= (int64_t)count &&
        widen_shelf(builder, first_column, end_column, box.top, 0)) {
        shelf held = builder->shelves[0];
        for (const int32_t *pair = pairs; pair < end; pair += 2) {
            int64_t x = origin.x + pair[0];
            *shelved(&held, x >> LIF_TILE_LEVEL, origin.y + pair[1]) |=
                (uint64_t)1 << (x & (LIF_WORD_CELLS - 1));
        }
        return;
    }
    for (const int32_t *pair = pairs; pair < end; pair += 2)
        add_point(builder, origin.x + pair[0], origin.y + pair[1]);
}

/* Long runs beside other cells, such as the walls of a tape, would find nothing to share. So if
 * they are short beside all the rest, they are set like the rest. */
static void add_modest_runs(lif_builder *builder)
{
    enum {
        CELLS_FOR_A_LEAF = 4 * LIF_LEAF_SIDE
    };
    lif_u128 cells = 0;
    for (size_t i = 0; i < builder->long_runs.count; i++)
        cells += builder->long_runs.items[i].length;
    if (cells > (lif_u128)CELLS_FOR_A_LEAF * builder->draft.store.leaves.count)
        return;
    for (; builder->long_runs.count; builder->long_runs.count--)
        add_run(builder, builder->long_runs.items[builder->long_runs.count - 1]);
}

static lif_tree finish_tree(lif_builder *builder)
{
    lif_store *store = &builder->draft.store;
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        empty_shelf(builder, plane);
    add_modest_runs(builder);
    lif_tree tree = lif_draft_finish(&builder->draft);
    tree = lif_tree_paint(store, tree, builder->long_runs.items, builder->long_runs.count);
    if (tree.level > LIF_FULL_LEVEL)
        tree = lif_tree_window(store, store, tree,
                               (lif_tree){LIF_EMPTY, LIF_FULL_LEVEL, INT64_MIN, INT64_MIN});
    return tree;
}

lif_tree lif_builder_finish(lif_builder *builder)
{
    lif_store *store = builder->store;
    lif_tree tree = finish_tree(builder);
    if (tree.root && store->leaves.count == 1) {
        lif_store unused = *store;
        *store = builder->draft.store;
        store->stopped = unused.stopped;
        builder->draft.store = unused;
    } else if (tree.root) {
        tree = lif_tree_copy(store, &builder->draft.store, tree);
    }
    lif_builder_free(builder);
    return tree;
}
