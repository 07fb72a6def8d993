/* The cells that the engines give, against a stepper that goes cell by cell, against Golly, against
 * each other and against published populations. */
#include "engine/choice.h"
#include "engine/setup.h"
#include "golly.h"
#include "reading.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

TEST(each_engine_agrees_on_every_family_and_grid)
{
    for (size_t i = 0; i < sample_rule_count; i++)
        expect_engines_agree(random_world(sample_rules[i], 30, i), 10, i);
}

TEST(the_engines_can_take_turns)
{
    for (size_t i = 0; i < sample_rule_count; i++) {
        uint64_t seed = 1000 + i;
        world *cells = random_world(sample_rules[i], 20, seed);
        lif_pattern *start = pattern_of_world(cells);
        lif_run_plan setup;
        lif_universe universe;
        char message[LIF_SENTENCE_SIZE] = "";
        assert_int_equal(lif_set_up(start, &(lif_run_options){0}, false, &setup, message), LIF_OK);
        assert_true(lif_universe_open(&universe, NULL, &setup.seed));
        for (int turn = 0; turn < 10; turn++) {
            unsigned generations = 1 + (unsigned)random_below(&seed, 8);
            if (!cells->rule.grid.kind)
                universe.wanted = random_below(&seed, 2) ? LIF_ENGINE_TILES : LIF_ENGINE_HASHLIFE;
            assert_int_equal(lif_universe_advance(&universe, generations), LIF_OK);
            assert_int_equal(universe.holder, universe.wanted);
            step_world(cells, generations);
        }
        lif_pattern *later = lif_pattern_like(start, NULL);
        later->tree = lif_universe_save(&universe, &later->store);
        later->facts.generation = lif_to_count(universe.generation);
        assert_int_equal(lif_pattern_measure(later), LIF_OK);
        expect_world(later, cells);
        lif_universe_close(&universe);
        lif_plan_free(&setup);
        lif_pattern_free(later);
        lif_pattern_free(start);
        test_free(cells);
    }
}

static const char *algorithm_for(const lif_rule *rule)
{
    if (rule->states > 2 || rule->family == LIF_RULE_GENERATIONS)
        return rule->family == LIF_RULE_HISTORY ? "RuleLoader" : "Generations";
    return lif_lives(&rule->transitions, 0) ? "QuickLife" : "HashLife";
}

/* The cells start far enough inside for passes of full length, and then meet the edges. */
TEST(each_engine_agrees_as_cells_reach_an_edge)
{
    static const char *const rules[] = {"B34/S34:P60,50",  "B3/S23:P60,50", "B2/S:K70*,50",
                                        "B2/S0:C50,70",    "B25/S4:S60",    "345/2/4:T70+3,50",
                                        "B017/S01:P60,50", "B2/S:P0,50"};
    for (size_t i = 0; i < 3 * LIF_LENGTH(rules); i++) {
        const char *text = rules[i % LIF_LENGTH(rules)];
        world *cells = random_world(text, 20, i);
        for (int y = 0; y < WORLD_SIDE; y++)
            for (int x = 0; x < WORLD_SIDE; x++)
                if (abs(x - WORLD_REACH) > 14 || abs(y - WORLD_REACH) > 14)
                    cells->cells[y][x] = 0;
        expect_engines_agree(cells, 25, i);
    }
}

TEST(golly_agrees_on_every_family_and_grid)
{
    for (size_t i = 0; i < sample_rule_count; i++) {
        /* Golly has a table for History only with Life. */
        if (strstr(sample_rules[i], "History") && !strstr(sample_rules[i], "Life"))
            continue;
        world *cells = random_world(sample_rules[i], 24, 2000 + i);
        lif_pattern *start = pattern_of_world(cells);
        unsigned generations = 60 + i % 4;
        lif_pattern *later = run_for(start, generations, LIF_ENGINE_AUTO);
        lif_pattern *gollys = through_golly(start, "rle", algorithm_for(&cells->rule), generations);
        expect_same_cells(later, gollys);
        lif_pattern_free(gollys);
        lif_pattern_free(later);
        lif_pattern_free(start);
        test_free(cells);
    }
}

/* Long enough for tiles to sleep and be swept, and for the choice to change its mind. */
TEST(the_engines_agree_on_long_runs)
{
    static const struct {
        const char *rule;
        unsigned side, generations;
    } runs[] = {{"B3/S23", 64, 20011},     {"B3/S23", 400, 777},
                {"B36/S23", 100, 6000},    {"B3/S2-i34q", 100, 3001},
                {"B38/S238", 100, 2048},   {"B0123478/S01234678", 50, 5000},
                {"B017/S1", 60, 301},      {"345/2/4", 40, 300},
                {"LifeHistory", 60, 1500}, {"B3/S23", 1300, 5}};
    for (size_t i = 0; i < LIF_LENGTH(runs); i++) {
        lif_pattern *start = random_soup(runs[i].rule, runs[i].side, i);
        lif_pattern *chosen = run_for(start, runs[i].generations, LIF_ENGINE_AUTO);
        assert_true(chosen->facts.population.low > 0);
        for (lif_engine engine = LIF_ENGINE_TILES; engine < LIF_ENGINES; engine++) {
            lif_pattern *forced = run_for(start, runs[i].generations, engine);
            expect_same_cells(chosen, forced);
            lif_pattern_free(forced);
        }
        lif_pattern_free(chosen);
        lif_pattern_free(start);
    }
}

/* Some of the gliders and R-pentominoes lie across the edges of the portions. */
TEST(scattered_cells_run_in_portions_as_they_do_whole)
{
    static const lif_point shapes[2][5] = {{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
                                           {{1, 0}, {2, 0}, {0, 1}, {1, 1}, {1, 2}}};
    size_t count = 5 * 18500;
    lif_point *points = test_calloc(count, sizeof *points);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i += 5) {
        lif_point at = {(int64_t)random_below(&seed, 30000), (int64_t)random_below(&seed, 30000)};
        for (size_t k = 0; k < 5; k++)
            points[i + k] = (lif_point){at.x + shapes[i % 2][k].x, at.y + shapes[i % 2][k].y};
    }
    lif_pattern *start = pattern_of(points, NULL, count, "Life");
    start->facts.positioned = true;
    lif_pattern *whole = NULL;
    lif_runner *runner;
    assert_int_equal(
        lif_runner_new(start, &(lif_run_options){.engine = LIF_ENGINE_TILES}, &runner, NULL),
        LIF_OK);
    assert_int_equal(lif_runner_advance(runner, (lif_count){21, 0}, NULL), LIF_OK);
    assert_int_equal(lif_runner_pattern(runner, &whole), LIF_OK);
    lif_runner_free(runner);
    lif_pattern *later;
    lif_run_options options = {.host.max_memory = 8 << 20, .engine = LIF_ENGINE_TILES};
    assert_int_equal(lif_run(start, (lif_count){21, 0}, &options, &later, NULL), LIF_OK);
    expect_same_cells(later, whole);
    lif_pattern_free(later);
    lif_pattern_free(whole);
    lif_pattern_free(start);
    test_free(points);
}

static lif_engine first_engine_for(lif_pattern *start)
{
    lif_run_plan setup;
    lif_universe universe;
    char message[LIF_SENTENCE_SIZE] = "";
    assert_int_equal(lif_set_up(start, &(lif_run_options){0}, false, &setup, message), LIF_OK);
    assert_true(lif_universe_open(&universe, NULL, &setup.seed));
    lif_engine engine = lif_choose_engine(&universe, 1000);
    lif_universe_close(&universe);
    lif_plan_free(&setup);
    lif_pattern_free(start);
    return engine;
}

/* A lattice of blinkers, stored cell by cell. */
static lif_pattern *blinkers(int64_t apart)
{
    static lif_point points[3 * 40 * 40];
    for (int64_t i = 0; i < (int64_t)LIF_LENGTH(points); i++)
        points[i] = (lif_point){i / 3 % 40 * apart + i % 3, i / 120 * apart};
    return pattern_of(points, NULL, LIF_LENGTH(points), "Life");
}

TEST(a_run_starts_with_hashlife_if_its_leaves_repeat_side_by_side)
{
    assert_int_equal(first_engine_for(blinkers(12)), LIF_ENGINE_HASHLIFE);
    assert_int_equal(first_engine_for(blinkers(1000)), LIF_ENGINE_TILES);
    assert_int_equal(first_engine_for(random_soup("B3/S23", 480, 1)), LIF_ENGINE_TILES);
}

typedef struct {
    size_t now, most;
} tally;

static void *resize_and_tally(void *context, void *block, size_t old_size, size_t new_size)
{
    tally *bytes = context;
    bytes->now += new_size - old_size;
    bytes->most = LIF_MAX(bytes->most, bytes->now);
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static size_t memory_to_run(const lif_pattern *start, uint64_t generations, lif_engine engine)
{
    tally bytes = {0, 0};
    lif_run_options options = {.host = {.resize = resize_and_tally, .context = &bytes},
                               .engine = engine};
    lif_pattern *later;
    assert_int_equal(lif_run(start, (lif_count){generations, 0}, &options, &later, NULL), LIF_OK);
    lif_pattern_free(later);
    return bytes.most;
}

TEST(dense_chaos_is_spared_a_trial_of_hashlife)
{
    lif_pattern *start = random_soup("B34/S34", 600, 1);
    assert_int_equal(memory_to_run(start, 3200, LIF_ENGINE_AUTO),
                     memory_to_run(start, 3200, LIF_ENGINE_TILES));
    lif_pattern_free(start);
}

static bool is_undecided(void *context, double done)
{
    (void)done;
    const lif_universe *universe = context;
    return !universe->contest.is_wary || universe->holder != LIF_ENGINE_TILES;
}

/* Only the rim of a maze is in chaos, so no sample of tiles shows that. */
TEST(a_trial_ends_once_it_makes_ever_more_leaves)
{
    lif_pattern *start = random_soup("B3/S12345", 300, 1);
    lif_run_plan setup;
    lif_universe universe;
    char message[LIF_SENTENCE_SIZE] = "";
    assert_int_equal(lif_set_up(start, &(lif_run_options){0}, false, &setup, message), LIF_OK);
    lif_host host = {.keep_going = is_undecided, .context = &universe};
    assert_true(lif_universe_open(&universe, &host, &setup.seed));
    universe.effort.budget = 400000000;
    assert_int_equal(lif_universe_advance(&universe, 100000), LIF_STOPPED);
    assert_true(universe.contest.is_wary);
    assert_int_equal(universe.holder, LIF_ENGINE_TILES);
    lif_universe_close(&universe);
    lif_plan_free(&setup);
    lif_pattern_free(start);
}

TEST(a_run_goes_back_to_tiles_if_hashlife_has_no_room)
{
    lif_pattern *start = pattern_of_runs("Life", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!");
    for (size_t limit = 200000; limit < 2000000; limit += limit / 2) {
        lif_pattern *later;
        lif_run_options options = {.host.max_memory = limit};
        assert_int_equal(lif_run(start, (lif_count){30000, 0}, &options, &later, NULL), LIF_OK);
        assert_int_equal(later->facts.population.low, 1623);
        lif_pattern_free(later);
    }
    lif_pattern_free(start);
}

TEST(a_run_turns_to_tiles_if_hashlife_cannot_start)
{
    lif_pattern *start = blinkers(12), *later;
    lif_run_options options = {.host.max_memory = 200000};
    assert_int_equal(lif_run(start, (lif_count){500, 0}, &options, &later, NULL), LIF_OK);
    assert_int_equal(later->facts.population.low, start->facts.population.low);
    lif_pattern_free(later);
    lif_pattern_free(start);
}

static void expect_population(lif_pattern *start, uint64_t generations, const char *population)
{
    lif_pattern *later = run_for(start, generations, LIF_ENGINE_AUTO);
    assert_string_equal(lif_decimal(later->facts.population).digits, population);
    lif_pattern_free(later);
    lif_pattern_free(start);
}

static lif_pattern *from_gollys_collection(const char *name)
{
    static char text[1 << 17];
    snprintf(text, sizeof text, "/usr/share/golly/Patterns/%s", name);
    FILE *file = fopen(text, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_true(feof(file));
    assert_int_equal(fclose(file), 0);
    return read_text(text, NULL);
}

TEST(known_populations_are_reached)
{
    expect_population(pattern_of_runs("Life", R_PENTOMINO), 1103, "116");
    expect_population(pattern_of_runs("Life", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"), 30000, "1623");
    expect_population(from_gollys_collection("Life/Breeders/breeder.lif"), (uint64_t)1 << 40,
                      "1574122161887697318401");
    expect_population(from_gollys_collection("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
                      1 << 30, "36606");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engine_agrees_on_every_family_and_grid),
        cmocka_unit_test(the_engines_can_take_turns),
        cmocka_unit_test(each_engine_agrees_as_cells_reach_an_edge),
        cmocka_unit_test(golly_agrees_on_every_family_and_grid),
        cmocka_unit_test(the_engines_agree_on_long_runs),
        cmocka_unit_test(scattered_cells_run_in_portions_as_they_do_whole),
        cmocka_unit_test(a_run_starts_with_hashlife_if_its_leaves_repeat_side_by_side),
        cmocka_unit_test(dense_chaos_is_spared_a_trial_of_hashlife),
        cmocka_unit_test(a_trial_ends_once_it_makes_ever_more_leaves),
        cmocka_unit_test(a_run_goes_back_to_tiles_if_hashlife_has_no_room),
        cmocka_unit_test(a_run_turns_to_tiles_if_hashlife_cannot_start),
        cmocka_unit_test(known_populations_are_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
