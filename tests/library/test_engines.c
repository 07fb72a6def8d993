/* Both engines, and the way from one to the other, against a stepper that goes cell by cell. */
#include "engine/setup.h"
#include "world.h"

TEST(each_engine_agrees_on_every_family_and_grid)
{
    for (size_t i = 0; i < sample_rule_count; i++) {
        uint64_t seed = i;
        world *cells = random_world(sample_rules[i], 30, seed);
        cells->generation = (unsigned)random_below(&seed, 2);
        lif_pattern *start = pattern_of_world(cells);
        unsigned generations = 0;
        for (int stop = 0; stop < 3; stop++) {
            unsigned more = (unsigned)random_below(&seed, 17);
            step_world(cells, more);
            generations += more;
            for (lif_engine engine = 0; engine < LIF_ENGINES; engine++) {
                lif_pattern *later = run_for(start, generations, engine);
                expect_world(later, cells);
                lif_pattern_free(later);
            }
        }
        lif_pattern_free(start);
        test_free(cells);
    }
}

TEST(the_engines_can_take_turns)
{
    for (size_t i = 0; i < sample_rule_count; i++) {
        uint64_t seed = 1000 + i;
        world *cells = random_world(sample_rules[i], 20, seed);
        lif_pattern *start = pattern_of_world(cells);
        lif_setup setup;
        lif_universe universe;
        char message[LIF_SENTENCE_SIZE] = "";
        assert_int_equal(lif_set_up(start, NULL, false, &setup, message), LIF_OK);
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
        lif_pattern_free(later);
        lif_pattern_free(start);
        test_free(cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engine_agrees_on_every_family_and_grid),
        cmocka_unit_test(the_engines_can_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
