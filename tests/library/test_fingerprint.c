/* Fingerprints: alike for one pattern however it lies, and otherwise different. */
#include "scatter.h"

#include "lifscope.h"

#include <string.h>

static lif_u128 fingerprint(lif_pattern *pattern)
{
    lif_count value;
    assert_int_equal(lif_fingerprint(pattern, NULL, &value), LIF_OK);
    lif_pattern_free(pattern);
    return lif_from_count(value);
}

/* A flip is about -1/2, which keeps every coordinate in range. */
static lif_point orient(lif_point cell, unsigned orientation)
{
    lif_point flipped = {orientation & 1 ? -1 - cell.x : cell.x,
                         orientation & 2 ? -1 - cell.y : cell.y};
    return orientation & 4 ? (lif_point){flipped.y, flipped.x} : flipped;
}

TEST(turning_and_flipping_change_nothing_but_any_cell_does)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        scatter cells = random_scatter(seed);
        uint8_t states[LIF_LENGTH(cells.points)];
        for (size_t i = 0; i < cells.count; i++)
            states[i] = (uint8_t)lif_state_at(cells.pattern, cells.points[i]);
        lif_u128 expected = fingerprint(cells.pattern);

        for (unsigned orientation = 0; orientation < 8; orientation++) {
            lif_point turned[LIF_LENGTH(cells.points)];
            for (size_t i = 0; i < cells.count; i++)
                turned[i] = orient(cells.points[i], orientation);
            assert_true(fingerprint(pattern_of(turned, states, cells.count, NULL)) == expected);
        }
        assert_true(fingerprint(pattern_of(cells.points, states, cells.count - 1, NULL)) !=
                    expected);
        states[0] = states[0] == 1 ? 128 : 1;
        assert_true(fingerprint(pattern_of(cells.points, states, cells.count, NULL)) != expected);
    }
}

/* The cells of a 3 × 3 square, a bit each, laid down at a corner. */
static lif_u128 fingerprint_of_bits(unsigned bits, lif_point corner)
{
    lif_point cells[9];
    size_t count = 0;
    for (int i = 0; i < 9; i++)
        if (bits >> i & 1)
            cells[count++] = (lif_point){corner.x + i % 3, corner.y + i / 3};
    return fingerprint(pattern_of(cells, NULL, count, NULL));
}

TEST(position_changes_nothing)
{
    const unsigned glider = 0x1E2;
    const int64_t places[] = {INT64_MIN, -1000003, -17, -1, 14, 15, 255, 1LL << 40, INT64_MAX - 2};
    lif_u128 expected = fingerprint_of_bits(glider, (lif_point){0, 0});
    for (size_t x = 0; x < LIF_LENGTH(places); x++)
        for (size_t y = 0; y < LIF_LENGTH(places); y++)
            assert_true(fingerprint_of_bits(glider, (lif_point){places[x], places[y]}) == expected);
}

/* Counted apart from this code: the least of each shape's eight orientations, moved to 0, 0. */
TEST(the_511_patterns_of_a_3_by_3_square_are_85_shapes)
{
    lif_u128 seen[512];
    size_t shapes = 0;
    for (unsigned bits = 1; bits < 512; bits++) {
        seen[shapes] = fingerprint_of_bits(bits, (lif_point){14, -1});
        size_t first = 0;
        while (seen[first] != seen[shapes])
            first++;
        shapes += first == shapes;
    }
    assert_int_equal(shapes, 85);
}

TEST(a_square_of_2_to_the_100_cells_takes_no_time)
{
    assert_true(fingerprint(striped_square(50)) != fingerprint(striped_square(51)));
}

TEST(no_cells_give_zero_and_a_failure_gives_its_cause)
{
    assert_true(fingerprint(pattern_of(NULL, NULL, 0, NULL)) == 0);

    lif_count value;
    lif_pattern *pattern = striped_square(20);
    assert_int_equal(lif_fingerprint(pattern, &(lif_host){.max_memory = 100}, &value),
                     LIF_NO_MEMORY);
    lif_pattern_free(pattern);

    const char *prose = "no pattern";
    assert_int_equal(lif_read(prose, strlen(prose), NULL, &pattern), LIF_OK);
    assert_int_equal(lif_fingerprint(pattern, NULL, &value), LIF_BAD_ARGUMENT);
    lif_pattern_free(pattern);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turning_and_flipping_change_nothing_but_any_cell_does),
        cmocka_unit_test(position_changes_nothing),
        cmocka_unit_test(the_511_patterns_of_a_3_by_3_square_are_85_shapes),
        cmocka_unit_test(a_square_of_2_to_the_100_cells_takes_no_time),
        cmocka_unit_test(no_cells_give_zero_and_a_failure_gives_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
