/* The cell store against a plain array of cells. */
#include "scatter.h"
#include "sets.h"

#include "pattern/bands.h"
#include "pattern/builder.h"
#include "pattern/measure.h"

enum {
    WIDTH = 1500,
    HEIGHT = 150,
    MOST_WORDS = 5
};

typedef struct {
    lif_memory memory;
    lif_store store;
    lif_tree tree;
    lif_point corner;
    uint8_t cells[HEIGHT][WIDTH];
} scene;

static void add_row(scene *s, lif_builder *builder, uint64_t *seed, unsigned x, unsigned y)
{
    uint64_t words[MOST_WORDS];
    size_t count = 1 + random_below(seed, MOST_WORDS);
    for (size_t i = 0; i < count; i++)
        words[i] = random_below(seed, UINT64_MAX);
    lif_build_row(builder, s->corner.x + x, s->corner.y + y, words, count, 0);
    for (unsigned i = 0; i < 64 * count; i++)
        s->cells[y][x + i] |= (uint8_t)(words[i / 64] >> i % 64 & 1);
}

static void add_column(scene *s, lif_builder *builder, uint64_t *seed, unsigned x, unsigned y)
{
    uint64_t words[HEIGHT];
    size_t count = 1 + random_below(seed, HEIGHT - y);
    uint64_t mask = UINT64_MAX >> random_below(seed, 64);
    for (size_t row = 0; row < count; row++) {
        words[row] = random_below(seed, UINT64_MAX) & mask;
        for (unsigned i = 0; i < 64; i++)
            s->cells[y + row][x + i] |= (uint8_t)(words[row] >> i & 1);
    }
    lif_build_column(builder, s->corner.x + x, s->corner.y + y, words, count);
}

static void add_points(scene *s, lif_builder *builder, uint64_t *seed, unsigned x, unsigned y)
{
    int32_t pairs[20];
    lif_box box = LIF_NO_BOX;
    for (size_t i = 0; i < LIF_LENGTH(pairs); i += 2) {
        pairs[i] = (int32_t)(x + random_below(seed, 64 * MOST_WORDS));
        pairs[i + 1] = (int32_t)(y - random_below(seed, LIF_MIN(y, 7U) + 1));
        s->cells[pairs[i + 1]][pairs[i]] |= 1;
        lif_widen(&box, s->corner.x + pairs[i], s->corner.y + pairs[i + 1]);
    }
    lif_build_points(builder, s->corner, pairs, LIF_LENGTH(pairs) / 2, box);
}

static void add_something(scene *s, lif_builder *builder, uint64_t *seed, unsigned states)
{
    unsigned x = (unsigned)random_below(seed, WIDTH - 64 * MOST_WORDS + 1);
    unsigned y = (unsigned)random_below(seed, HEIGHT);
    uint64_t kind = random_below(seed, 5);
    if (kind == 0) {
        lif_build_point(builder, s->corner.x + x, s->corner.y + y);
        s->cells[y][x] |= 1;
    } else if (kind == 1) {
        unsigned length = 1 + (unsigned)random_below(seed, WIDTH - x);
        unsigned state = 1 + (unsigned)random_below(seed, states - 1);
        lif_build_run(builder, s->corner.x + x, s->corner.y + y, length, state);
        for (unsigned i = 0; i < length; i++)
            s->cells[y][x + i] |= (uint8_t)state;
    } else {
        (kind == 2 ? add_row : kind == 3 ? add_column : add_points)(s, builder, seed, x, y);
    }
}

static scene *random_scene(uint64_t seed)
{
    static const lif_point corners[] = {{0, 0},
                                        {-777, -33},
                                        {INT64_MIN, INT64_MIN},
                                        {INT64_MAX - WIDTH + 1, INT64_MAX - HEIGHT + 1}};
    scene *s = test_calloc(1, sizeof *s);
    s->corner = corners[seed % 4];
    s->memory = lif_memory_for(NULL);
    assert_true(lif_store_init(&s->store, &s->memory));
    lif_builder *builder = lif_builder_new(&s->store);
    unsigned states = seed % 3 ? 2 : 256;
    for (uint64_t left = 1 + seed * 9; left; left--)
        add_something(s, builder, &seed, states);
    s->tree = lif_builder_finish(builder);
    return s;
}

static void free_scene(scene *s)
{
    lif_store_free(&s->store);
    assert_int_equal(s->memory.used, 0);
    test_free(s);
}

static void expect_cells(const scene *s, const lif_store *store, lif_tree tree)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = y % 3; x < WIDTH; x += 3)
            if (lif_tree_state(store, tree, (lif_point){s->corner.x + x, s->corner.y + y}) !=
                s->cells[y][x])
                fail_msg("the cell %d, %d differs", x, y);
}

static void expect_measures(scene *s, lif_tree tree)
{
    lif_box want = LIF_NO_BOX;
    lif_u128 want_counts[LIF_STATES] = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (s->cells[y][x]) {
                want_counts[s->cells[y][x]]++;
                lif_widen(&want, s->corner.x + x, s->corner.y + y);
            }
        }
    }
    lif_box box;
    lif_u128 counts[LIF_STATES];
    assert_int_equal(lif_tree_box(&s->memory, &s->store, tree, &box), LIF_OK);
    assert_int_equal(lif_tree_census(&s->memory, &s->store, tree, counts), LIF_OK);
    assert_memory_equal(&box, &want, sizeof box);
    assert_memory_equal(counts, want_counts, sizeof counts);
}

TEST(the_builder_keeps_every_cell)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene *s = random_scene(seed);
        expect_cells(s, &s->store, s->tree);
        expect_measures(s, s->tree);
        free_scene(s);
    }
}

TEST(a_window_at_any_offset_keeps_every_cell)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene *s = random_scene(seed);
        lif_tree frame = {LIF_EMPTY, 11 + (unsigned)seed % 3,
                          (lif_i128)s->corner.x - 37 * (lif_i128)seed,
                          (lif_i128)s->corner.y - 101 * (lif_i128)seed};
        lif_tree window = lif_tree_window(&s->store, &s->store, s->tree, frame);
        expect_cells(s, &s->store, window);
        expect_measures(s, window);
        free_scene(s);
    }
}

TEST(copies_and_recolourings_match)
{
    scene *s = random_scene(9);
    lif_store other;
    assert_true(lif_store_init(&other, &s->memory));
    expect_cells(s, &other, lif_tree_copy(&other, &s->store, s->tree));

    uint8_t new_states[LIF_STATES];
    for (unsigned state = 0; state < LIF_STATES; state++)
        new_states[state] = (uint8_t)(state % 5);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            s->cells[y][x] %= 5;
    expect_cells(s, &other, lif_tree_recolour(&other, &s->store, s->tree, new_states));
    lif_store_free(&other);
    free_scene(s);
}

static lif_result erase_band(void *context, const lif_band *band)
{
    scene *s = context;
    for (size_t i = 0; i < band->count; i++) {
        assert_true(i == 0 || band->leaves[i].offset > band->leaves[i - 1].offset);
        for (unsigned cell = 0; cell < 256; cell++) {
            unsigned state =
                lif_state_in_leaf(&s->store, band->leaves[i].node, cell % 16, cell / 16);
            if (state)
                s->cells[band->top + cell / 16 - s->corner.y]
                        [band->left + band->leaves[i].offset + cell % 16 - s->corner.x] ^=
                    (uint8_t)state;
        }
    }
    return LIF_OK;
}

TEST(bands_give_each_cell_once)
{
    scene *s = random_scene(6);
    assert_int_equal(lif_each_band(&s->memory, &s->store, s->tree, erase_band, s), LIF_OK);
    expect_cells(s, &s->store, LIF_EMPTY_TREE);
    free_scene(s);
}

TEST(huge_runs_take_little_memory)
{
    lif_memory memory = lif_memory_for(&(lif_host){.max_memory = 1 << 20});
    lif_store store;
    assert_true(lif_store_init(&store, &memory));
    lif_builder *builder = lif_builder_new(&store);
    for (int y = 0; y < 20; y++)
        lif_build_run(builder, INT64_MIN + 1, y, UINT64_MAX, 1);
    lif_u128 population;
    assert_int_equal(lif_tree_population(&memory, &store, lif_builder_finish(builder), &population),
                     LIF_OK);
    assert_string_equal(lif_decimal(lif_to_count(population)).digits, "368934881474191032300");
    lif_store_free(&store);
}

/* Rows of 100,000 cells, in pieces, from the middle outward and with a gap. */
TEST(wide_rows_keep_every_cell)
{
    lif_memory memory = lif_memory_for(NULL);
    lif_store store;
    assert_true(lif_store_init(&store, &memory));
    lif_builder *builder = lif_builder_new(&store);
    const uint64_t words[] = {1, 0, 0, (uint64_t)1 << 63};
    for (int y = -20; y < 20; y++)
        for (int piece = 0; piece < 400; piece += piece == 50 ? 20 : 1)
            lif_build_row(builder, (piece % 2 ? -1 - piece : piece) * 128 + y, y, words, 4, 0);
    lif_tree tree = lif_builder_finish(builder);
    for (int y = -20; y < 20; y++)
        for (int x = 70 * 128 + y; x < 400 * 128 + y; x += 256)
            assert_true(lif_tree_state(&store, tree, (lif_point){x, y}) &&
                        lif_tree_state(&store, tree, (lif_point){x + 255, y}));
    assert_int_equal(lif_population_of(&store, tree.root), 40 * 381 * 2);
    lif_store_free(&store);
}

static unsigned state_under(const lif_cell_run *runs, size_t count, lif_point cell)
{
    unsigned state = 0;
    for (const lif_cell_run *run = runs; run < runs + count; run++)
        if (run->first.y == cell.y && (uint64_t)(cell.x - run->first.x) < run->length)
            state |= run->state;
    return state;
}

TEST(runs_of_any_length_overlap_rightly)
{
    uint64_t seed = 1;
    lif_memory memory = lif_memory_for(NULL);
    lif_store store;
    assert_true(lif_store_init(&store, &memory));
    lif_builder *builder = lif_builder_new(&store);
    lif_cell_run runs[200];
    for (lif_cell_run *run = runs; run < runs + LIF_LENGTH(runs); run++) {
        uint64_t scale = (uint64_t)2 << random_below(&seed, 44);
        run->first.x = -(int64_t)random_below(&seed, scale);
        run->first.y = (int64_t)random_below(&seed, 40);
        run->length = 1 + random_below(&seed, 2 * scale);
        run->state = 1U << random_below(&seed, LIF_PLANES);
        lif_build_run(builder, run->first.x, run->first.y, run->length, run->state);
    }
    lif_tree tree = lif_builder_finish(builder);
    for (const lif_cell_run *run = runs; run < runs + LIF_LENGTH(runs); run++) {
        int64_t length = (int64_t)run->length;
        const int64_t steps[] = {-1, 0, length / 3, length - 1, length};
        for (size_t i = 0; i < 40 * LIF_LENGTH(steps); i++) {
            lif_point cell = {run->first.x + steps[i / 40], (int64_t)(i % 40)};
            assert_int_equal(lif_tree_state(&store, tree, cell),
                             state_under(runs, LIF_LENGTH(runs), cell));
        }
    }
    lif_store_free(&store);
}

/* Long runs along a row of other cells are set as those are, so nothing comes to be shared. */
TEST(the_walls_of_a_tape_are_counted_and_measured)
{
    enum {
        LENGTH = 3000
    };
    lif_memory memory = lif_memory_for(NULL);
    lif_store store;
    assert_true(lif_store_init(&store, &memory));
    lif_builder *builder = lif_builder_new(&store);
    for (int64_t x = 0; x < LENGTH; x++)
        lif_build_run(builder, x, 5, 1, 1 + (unsigned)x % 6);
    lif_build_run(builder, -7, 4, LENGTH, 5);
    lif_build_run(builder, 9, 22, LENGTH, 130);
    lif_build_point(builder, 1500, 23);
    lif_tree tree = lif_builder_finish(builder);
    assert_false(store.shared);

    lif_u128 counts[LIF_STATES];
    assert_int_equal(lif_tree_census(&memory, &store, tree, counts), LIF_OK);
    const uint64_t expected[LIF_STATES] = {0, 501, 500, 500, 500, 3500, 500, [130] = 3000};
    for (size_t state = 0; state < LIF_STATES; state++)
        assert_int_equal((uint64_t)counts[state], expected[state]);
    lif_box box;
    assert_int_equal(lif_tree_box(&memory, &store, tree, &box), LIF_OK);
    assert_memory_equal(&box, (&(lif_box){-7, 4, LENGTH + 8, 23}), sizeof box);
    lif_store_free(&store);
}

/* Each cell lies at a random distance from an earlier one, so stems are cut at every height, and
 * tiles that were folded into them get more cells. */
TEST(scattered_cells_survive_every_walk)
{
    for (uint64_t round = 0, seed = 1; round < 60; round++) {
        cell_set set = {.count = 0};
        put_in_set(&set, (int64_t)random_below(&seed, UINT64_MAX) / 4, -5, 1);
        for (uint64_t count = 1 + round * 5; count--;) {
            lif_cell near = set.cells[random_below(&seed, set.count)];
            uint64_t reach = (uint64_t)1 << random_below(&seed, round % 3 ? 62 : 20);
            put_in_set(&set, near.x + (lif_i128)random_below(&seed, reach) - reach / 2,
                       near.y + (lif_i128)random_below(&seed, reach) - reach / 2,
                       round % 4 ? 1 : 1 + (unsigned)random_below(&seed, 6));
        }
        lif_pattern *all[4] = {pattern_of_set(&set, "/2/7")};
        gathered text = {0};
        lif_write_options options = {.format = lif_format_named(round % 2 ? "macrocell" : "rle")};
        assert_int_equal(lif_write(all[0], &options, gather_into(&text), NULL), LIF_OK);
        assert_int_equal(lif_read(text.bytes, text.size, NULL, &all[1]), LIF_OK);
        assert_int_equal(lif_turn(all[0], LIF_UNTURNED, NULL, &all[2], NULL), LIF_OK);
        lif_run_options engine = {.engine = LIF_ENGINE_HASHLIFE};
        assert_int_equal(lif_run(all[2], (lif_count){0}, &engine, &all[3], NULL), LIF_OK);
        lif_count fingerprints[LIF_LENGTH(all)];
        for (size_t i = 0; i < LIF_LENGTH(all); i++) {
            expect_set(all[i], &set);
            assert_int_equal(lif_fingerprint(all[i], NULL, &fingerprints[i]), LIF_OK);
            assert_memory_equal(&fingerprints[i], fingerprints, sizeof *fingerprints);
            assert_int_equal(all[i]->facts.state_counts[1].low, all[0]->facts.state_counts[1].low);
        }
        for (size_t i = 0; i < LIF_LENGTH(all); i++)
            lif_pattern_free(all[i]);
        test_free(text.bytes);
    }
}

TEST(a_lone_cell_takes_under_a_hundred_bytes)
{
    static lif_cell cells[20000];
    uint64_t seed = 1;
    for (size_t i = 0; i < LIF_LENGTH(cells); i++)
        cells[i] = (lif_cell){(int64_t)random_below(&seed, 1U << 30),
                              (int64_t)random_below(&seed, 1U << 30), 1};
    lif_build_options options = {.host.max_memory = 100 * LIF_LENGTH(cells)};
    lif_pattern *pattern, *turned;
    lif_count fingerprint;
    assert_int_equal(lif_from_cells(cells, LIF_LENGTH(cells), &options, &pattern, NULL), LIF_OK);
    assert_int_equal(lif_turn(pattern, LIF_FLIP_X, &options.host, &turned, NULL), LIF_OK);
    assert_int_equal(lif_fingerprint(turned, &(lif_host){.max_memory = 1000}, &fingerprint),
                     LIF_OK);
    lif_pattern_free(pattern);
    lif_pattern_free(turned);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_cells_survive_every_walk),
        cmocka_unit_test(a_lone_cell_takes_under_a_hundred_bytes),
        cmocka_unit_test(the_builder_keeps_every_cell),
        cmocka_unit_test(a_window_at_any_offset_keeps_every_cell),
        cmocka_unit_test(copies_and_recolourings_match),
        cmocka_unit_test(bands_give_each_cell_once),
        cmocka_unit_test(huge_runs_take_little_memory),
        cmocka_unit_test(wide_rows_keep_every_cell),
        cmocka_unit_test(runs_of_any_length_overlap_rightly),
        cmocka_unit_test(the_walls_of_a_tape_are_counted_and_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
