/* Runs on several threads, against the same on one. */
#include "engine/setup.h"
#include "faulty.h"
#include "world.h"

typedef struct {
    const char *rule;
    unsigned side, generations;
} soup;

/* Each is large enough to be shared out. */
static const soup soups[] = {{"B3/S23", 1700, 41},
                             {"B3/S23:T1700,1700", 1700, 13},
                             {"B3/S2-i34q:K1400*,1400", 1400, 6},
                             {"345/2/4", 1100, 22},
                             {"B017/S1", 1500, 9},
                             {"WireWorld", 600, 9},
                             {"R5,C0,M1,S34..58,B34..45,NM", 900, 7},
                             {"R3,C4,M0,S6..12,B7..9,NN:T1000,1000", 1000, 5}};

/* It fails unless the cells are enough to be shared out. */
static lif_pattern *run_on_threads(const lif_pattern *start, unsigned generations, unsigned threads)
{
    lif_run_plan plan;
    lif_universe universe;
    char message[LIF_SENTENCE_SIZE] = "";
    lif_run_options options = {.host.max_threads = threads, .engine = LIF_ENGINE_TILES};
    assert_int_equal(lif_set_up(start, &options, false, &plan, message), LIF_OK);
    assert_true(lif_universe_open(&universe, &options.host, &plan.seed));
    assert_int_equal(lif_universe_advance(&universe, generations), LIF_OK);
    assert_int_equal(universe.crew.threads.count, 0);
    assert_non_null(universe.crew.steppers[1]);
    assert_true(threads == LIF_MOST_SHARES || !universe.crew.steppers[threads]);
    lif_pattern *later = lif_pattern_like(start, NULL);
    later->tree = lif_universe_save(&universe, &later->store);
    later->facts.positioned = true;
    assert_int_equal(lif_pattern_measure(later), LIF_OK);
    lif_universe_close(&universe);
    lif_plan_free(&plan);
    return later;
}

TEST(the_cells_do_not_depend_on_the_threads)
{
    for (size_t i = 0; i < LIF_LENGTH(soups); i++) {
        lif_pattern *start = random_soup(soups[i].rule, soups[i].side, i);
        lif_pattern *alone = run_for(start, soups[i].generations, LIF_ENGINE_TILES);
        lif_pattern *shared = run_on_threads(start, soups[i].generations, i % 2 ? 2 : 16);
        assert_true(alone->facts.population.low > 0);
        expect_same_cells(shared, alone);
        lif_pattern_free(shared);
        lif_pattern_free(alone);
        lif_pattern_free(start);
    }
}

typedef struct {
    lif_pattern *start, *end;
    unsigned generations;
} trip;

static lif_result run_and_check(const lif_host *host, const void *input)
{
    const trip *job = input;
    lif_run_options options = {.host = *host};
    options.host.max_threads = 3;
    lif_pattern *later;
    lif_result result =
        lif_run(job->start, (lif_count){job->generations, 0}, &options, &later, NULL);
    if (result == LIF_OK)
        expect_same_cells(later, job->end);
    lif_pattern_free(later);
    return result;
}

/* A wide rule gives a small soup the work of a large one. */
TEST(threads_survive_each_fault_of_the_host)
{
    trip job = {random_soup("R40,C0,M1,S1..900,B1..2000,NC:T400,400", 100, 1), NULL, 60};
    job.end = run_on_threads(job.start, job.generations, 2);
    assert_true(fail_each_allocation(run_and_check, &job) > 1);
    assert_true(stop_at_each_report(run_and_check, &job) > 1);
    lif_pattern_free(job.end);
    lif_pattern_free(job.start);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_do_not_depend_on_the_threads),
        cmocka_unit_test(threads_survive_each_fault_of_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
