/* What a run refuses, what it says it assumed, and how it ends when it cannot go on. */
#include "engine/advance.h"
#include "faulty.h"
#include "reading.h"
#include "world.h"

typedef struct {
    lif_result result;
    lif_pattern *later;
    char message[LIF_SENTENCE_SIZE];
} outcome;

static outcome run(const lif_pattern *start, lif_u128 generations, lif_run_options options)
{
    outcome end;
    end.result = lif_run(start, lif_to_count(generations), &options, &end.later, end.message);
    return end;
}

static void expect_within(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" should say \"%s\"", text, part);
}

/* Whatever generation a run ended at, its cells must be right. This frees them. */
static void expect_good_generation(const lif_pattern *start, lif_pattern *later)
{
    if (!later)
        return;
    lif_pattern *right = run_for(start, later->facts.generation.low, LIF_ENGINE_AUTO);
    expect_same_cells(later, right);
    lif_pattern_free(right);
    lif_pattern_free(later);
}

/* ---- Refusals and notes ---------------------------------------------------------------------- */

TEST(what_cannot_be_run_is_refused_by_name)
{
    static const struct {
        const char *own_rule, *runs, *rule;
        lif_result result;
        const char *cause;
    } cases[] = {
        {"Codd", "ABC!", NULL, LIF_UNSUPPORTED, "Codd"},
        {"Life", GLIDER, "Codd", LIF_UNSUPPORTED, "Codd"},
        {"Life", GLIDER, "B39/S23", LIF_BAD_ARGUMENT, "9"},
        {"Life", GLIDER, "23/03/4", LIF_UNSUPPORTED, "B0 does not go with dying states"},
        {"345/2/4", "ABC!", "B3/S23", LIF_UNSUPPORTED, "cells in state 3"},
        {"LifeSuper", "AF!", "Life", LIF_UNSUPPORTED, "state 6"},
        {"Life", "9o!", "B3/S23:T8,8", LIF_UNSUPPORTED, "x goes from 0 to 8"},
        {"Life", "o8$o!", "B3/S23:P8,8", LIF_UNSUPPORTED, "y goes from 0 to 8"},
    };
    for (size_t i = 0; i < LIF_LENGTH(cases); i++) {
        lif_pattern *start = pattern_of_runs(cases[i].own_rule, cases[i].runs);
        outcome end = run(start, 1, (lif_run_options){.rule = cases[i].rule});
        assert_int_equal(end.result, cases[i].result);
        assert_null(end.later);
        expect_within(end.message, cases[i].cause);
        lif_pattern_free(start);
    }
    lif_pattern *refused = read_text("Not a pattern.", NULL);
    lif_pattern *later;
    assert_int_equal(lif_run(refused, (lif_count){1, 0}, NULL, &later, NULL), LIF_BAD_ARGUMENT);
    lif_pattern_free(refused);
}

TEST(notes_say_what_a_run_assumed)
{
    static const struct {
        const char *text, *rule, *cells, *note;
    } cases[] = {
        {"xxx", "B0/S", NULL, "b0-background"},
        {"xxx", "B0123478/S01234678", "1,-1 1,0 1,1", "b0-background"},
        {"x = 3, y = 1, rule = LifeSuper\nACE!", "Life", "1,-1 1,0 1,1", "marks-dropped"},
        {"x = 4, y = 1, rule = LifeHistory\nACEB!", "Life", "1,-1 1,0 1,1", "marks-dropped"},
        {"xxx", "R1,C0,S2-3,B3", "1,-1 1,0 1,1", "rule-needs-tiles"},
        {"x = 3, y = 1\n3o!", "B3/S23:P3,3", "0,-1 0,0 0,1", "centred-on-grid"},
        {"x = 3, y = 1, rule = B3/S23:P3,3\n3o!", NULL, "0,-1 0,0 0,1", "grid-needs-tiles"},
    };
    for (size_t i = 0; i < LIF_LENGTH(cases); i++) {
        lif_pattern *start = read_text(cases[i].text, NULL);
        lif_run_options options = {.rule = cases[i].rule, .engine = LIF_ENGINE_HASHLIFE};
        lif_pattern *later = run(start, 1, options).later;
        expect_within(reading_of(later).text, cases[i].note);
        if (cases[i].cells)
            assert_string_equal(cells_of(later).text, cases[i].cells);
        lif_pattern_free(later);
        lif_pattern_free(start);
    }
}

TEST(an_empty_pattern_and_no_generations_are_runs_too)
{
    lif_pattern *empty = pattern_of_runs("Life", "!");
    lif_pattern *glider = pattern_of_runs("Life", GLIDER);
    for (lif_engine engine = 0; engine < LIF_ENGINES; engine++) {
        lif_pattern *later = run_for(empty, UINT64_MAX, engine);
        assert_true(later->facts.empty);
        lif_pattern_free(later);
        later = run_for(glider, 0, engine);
        expect_same_cells(later, glider);
        lif_pattern_free(later);
    }
    assert_string_equal(lif_engine_name(LIF_ENGINE_HASHLIFE), "hashlife");
    lif_pattern_free(empty);
    lif_pattern_free(glider);
}

TEST(a_tree_advances_in_its_own_store)
{
    lif_pattern *start = pattern_of_runs("Life", GLIDER);
    lif_pattern *later = run_for(start, 100, LIF_ENGINE_TILES);
    char message[LIF_SENTENCE_SIZE];
    lif_rule rule;
    lif_rule_parse("Life:T2,2", strlen("Life:T2,2"), &rule);
    assert_int_equal(lif_advance_tree(&start->store, &start->tree, &rule, 0, 100, message),
                     LIF_UNSUPPORTED);
    assert_int_equal(lif_advance_tree(&start->store, &start->tree, &start->rule, 0, 100, message),
                     LIF_OK);
    assert_int_equal(lif_pattern_measure(start), LIF_OK);
    expect_same_cells(start, later);
    lif_pattern_free(later);
    lif_pattern_free(start);
}

/* ---- Limits ---------------------------------------------------------------------------------- */

TEST(a_cycle_on_a_bounded_grid_is_skipped)
{
    lif_pattern *start = pattern_of_runs("B3/S23:T7,7", GLIDER);
    lif_pattern *later = run_for(start, 28 * ((uint64_t)1 << 50), LIF_ENGINE_AUTO);
    expect_same_cells(start, later);
    lif_pattern_free(later);
    lif_pattern_free(start);
}

TEST(a_glider_stops_at_the_last_coordinate)
{
    for (lif_engine engine = 0; engine < LIF_ENGINES; engine++) {
        lif_pattern *start = pattern_of_runs("Life", GLIDER);
        start->tree.left += engine == LIF_ENGINE_TILES ? INT64_MAX - 5000 : 0;
        assert_int_equal(lif_pattern_measure(start), LIF_OK);
        outcome end = run(start, (lif_u128)1 << 100, (lif_run_options){.engine = engine});
        assert_int_equal(end.result, LIF_OVER_LIMIT);
        expect_within(end.message, "64-bit coordinates");
        const lif_box *box = &end.later->facts.box;
        assert_int_equal(LIF_MAX(box->right, box->bottom), INT64_MAX);
        assert_int_equal(end.later->facts.population.low, 5);
        lif_pattern_free(end.later);
        lif_pattern_free(start);
    }
}

TEST(a_generation_count_never_wraps)
{
    lif_pattern *block = pattern_of_runs("Life", "2o$2o!");
    outcome end = run(block, ~(lif_u128)0, (lif_run_options){0});
    assert_int_equal(end.result, LIF_OK);
    expect_same_cells(end.later, block);
    outcome past = run(end.later, 1, (lif_run_options){0});
    assert_int_equal(past.result, LIF_OVER_LIMIT);
    lif_pattern_free(past.later);
    lif_pattern_free(end.later);
    lif_pattern_free(block);
}

/* Under this rule one cell becomes a full square, and a square of side 2^64 has 2^128 cells. */
TEST(a_population_is_exact_up_to_its_limit)
{
    lif_pattern *start = pattern_of_runs("B12345678/S012345678", "o!");
    outcome end = run(start, (lif_u128)1 << 64, (lif_run_options){.engine = LIF_ENGINE_HASHLIFE});
    assert_int_equal(end.result, LIF_OVER_LIMIT);
    assert_true(lif_from_count(end.later->facts.generation) == INT64_MAX);
    assert_true(lif_from_count(end.later->facts.population) == (lif_u128)UINT64_MAX * UINT64_MAX);
    lif_pattern_free(end.later);
    lif_pattern_free(start);
}

TEST(endless_growth_stops_at_the_memory_limit)
{
    lif_pattern *start = random_soup("B2/S", 16, 1);
    for (lif_engine engine = 0; engine < LIF_ENGINES; engine++) {
        lif_run_options options = {.host.max_memory = 250000, .engine = engine};
        outcome end = run(start, 1 << 20, options);
        assert_int_equal(end.result, LIF_NO_MEMORY);
        expect_within(end.message, "memory limit of 250,000 bytes");
        expect_good_generation(start, end.later);
    }
    lif_pattern_free(start);
}

/* With no limit this run takes several times as much. */
TEST(hashlife_collects_garbage_to_keep_within_the_limit)
{
    lif_pattern *start = random_soup("B3/S23", 150, 2);
    for (size_t limit = 2000000; limit <= 4000000; limit += 1000000) {
        lif_run_options options = {.host.max_memory = limit, .engine = LIF_ENGINE_HASHLIFE};
        outcome end = run(start, 4096, options);
        assert_int_equal(end.result, LIF_OK);
        expect_good_generation(start, end.later);
    }
    lif_pattern_free(start);
}

/* ---- Faults of the host ---------------------------------------------------------------------- */

typedef struct {
    lif_pattern *start;
    unsigned generations;
    lif_engine engine;
} trip;

static lif_result run_and_check(const lif_host *host, const void *input)
{
    const trip *job = input;
    outcome end =
        run(job->start, job->generations, (lif_run_options){.host = *host, .engine = job->engine});
    if (end.result == LIF_OK)
        assert_int_equal(end.later->facts.generation.low, job->generations);
    else
        assert_true(end.message[0]);
    expect_good_generation(job->start, end.later);
    return end.result;
}

TEST(a_run_survives_the_failure_of_each_allocation)
{
    trip trips[] = {{random_soup("B3/S23", 100, 3), 50, LIF_ENGINE_TILES},
                    {random_soup("B3/S23", 40, 4), 200, LIF_ENGINE_HASHLIFE},
                    {pattern_of_runs("Life", GLIDER_GUN), 20000, LIF_ENGINE_AUTO},
                    {random_soup("345/2/4", 20, 5), 30, LIF_ENGINE_HASHLIFE},
                    {random_soup("B3/S23:K70*,70", 20, 6), 200, LIF_ENGINE_AUTO},
                    {pattern_of_runs("B3/S23:T7,7", GLIDER), 20000, LIF_ENGINE_AUTO},
                    {pattern_of_runs("LifeSuper", "ACE!"), 9, LIF_ENGINE_AUTO}};
    for (size_t i = 0; i < LIF_LENGTH(trips); i++) {
        assert_true(fail_each_allocation(run_and_check, &trips[i]) > 5);
        lif_pattern_free(trips[i].start);
    }
}

TEST(a_run_can_be_stopped_at_each_report)
{
    trip trips[] = {{random_soup("B3/S23", 500, 7), 1500, LIF_ENGINE_TILES},
                    {random_soup("B3/S23", 150, 8), 2048, LIF_ENGINE_HASHLIFE}};
    for (size_t i = 0; i < LIF_LENGTH(trips); i++) {
        assert_true(stop_at_each_report(run_and_check, &trips[i]) > 1);
        lif_pattern_free(trips[i].start);
    }
}

TEST(a_runner_that_is_always_stopped_still_arrives)
{
    const unsigned generations = 8192;
    lif_pattern *start = random_soup("B3/S23", 300, 9);
    for (lif_engine engine = 0; engine < LIF_ENGINES; engine++) {
        lif_run_options options = {.host.keep_going = never_keep_going, .engine = engine};
        lif_runner *runner;
        assert_int_equal(lif_runner_new(start, &options, &runner, NULL), LIF_OK);
        unsigned slices = 0;
        for (uint64_t left = generations; left; slices++) {
            lif_result result = lif_runner_advance(runner, (lif_count){left, 0}, NULL);
            left = generations - lif_runner_generation(runner).low;
            assert_true(result == LIF_STOPPED || (result == LIF_OK && !left));
        }
        assert_true(slices > 1);
        lif_pattern *later;
        assert_int_equal(lif_runner_pattern(runner, &later), LIF_OK);
        lif_runner_free(runner);
        expect_good_generation(start, later);
    }
    lif_runner_free(NULL);
    lif_pattern_free(start);
}

/* A stride of 3 or 7 ends in a pass that leaves a pulsar as it was, though it is not at rest. */
TEST(a_runner_gives_the_same_cells_in_any_strides)
{
    static const char pulsar[] = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$"
                                 "o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    static const char *const rules[] = {"B3/S23", "B3/S23:P400,400", "B3/S23:T400,400",
                                        "B3/S23:K30*,30", "LifeHistory"};
    static const char *const shapes[] = {pulsar, "3o!", "2o$2o!", GLIDER, R_PENTOMINO};
    uint64_t seed = 1;
    for (size_t i = 0; i < 4 * LIF_LENGTH(rules) * LIF_LENGTH(shapes); i++) {
        lif_pattern *start = pattern_of_runs(rules[i % LIF_LENGTH(rules)],
                                             shapes[i / LIF_LENGTH(rules) % LIF_LENGTH(shapes)]);
        lif_runner *runner;
        assert_int_equal(lif_runner_new(start, NULL, &runner, NULL), LIF_OK);
        for (unsigned stop = 0; stop < 12; stop++) {
            lif_count stride = {1 + random_below(&seed, 12), 0};
            assert_int_equal(lif_runner_advance(runner, stride, NULL), LIF_OK);
            lif_pattern *later;
            assert_int_equal(lif_runner_pattern(runner, &later), LIF_OK);
            expect_good_generation(start, later);
        }
        lif_runner_free(runner);
        lif_pattern_free(start);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_gives_the_same_cells_in_any_strides),
        cmocka_unit_test(what_cannot_be_run_is_refused_by_name),
        cmocka_unit_test(notes_say_what_a_run_assumed),
        cmocka_unit_test(an_empty_pattern_and_no_generations_are_runs_too),
        cmocka_unit_test(a_tree_advances_in_its_own_store),
        cmocka_unit_test(a_cycle_on_a_bounded_grid_is_skipped),
        cmocka_unit_test(a_glider_stops_at_the_last_coordinate),
        cmocka_unit_test(a_generation_count_never_wraps),
        cmocka_unit_test(a_population_is_exact_up_to_its_limit),
        cmocka_unit_test(endless_growth_stops_at_the_memory_limit),
        cmocka_unit_test(hashlife_collects_garbage_to_keep_within_the_limit),
        cmocka_unit_test(a_run_survives_the_failure_of_each_allocation),
        cmocka_unit_test(a_run_can_be_stopped_at_each_report),
        cmocka_unit_test(a_runner_that_is_always_stopped_still_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
