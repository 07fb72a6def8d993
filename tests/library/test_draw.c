/* Views, colours and text, against the cells one at a time. */
#include "scatter.h"

#include "draw/view.h"

#include <string.h>

enum {
    SIDE = 40
};

/* The pixel that a view should have, from the list of cells alone. */
static void expect_pixel(const scatter *cells, lif_view view, lif_point at, lif_pixel pixel)
{
    lif_point inset = lif_view_inset(cells->pattern, view);
    lif_i128 side = lif_side(view.shift);
    lif_i128 left = (lif_i128)view.corner.x - inset.x + at.x * side;
    lif_i128 top = (lif_i128)view.corner.y - inset.y + at.y * side;
    lif_u128 population = 0;
    bool state_is_there = false;
    for (size_t i = 0; i < cells->count; i++) {
        lif_point cell = cells->points[i];
        if (cell.x >= left && cell.x < left + side && cell.y >= top && cell.y < top + side) {
            population++;
            state_is_there |= lif_state_at(cells->pattern, cell) == pixel.state;
        }
    }
    lif_u128 area = (lif_u128)(side * side);
    assert_int_equal(pixel.shade, (unsigned)((population * 255 + area - 1) / area));
    assert_true(population ? state_is_there : !pixel.state);
}

static void expect_view(const scatter *cells, lif_view view)
{
    lif_pixel *pixels = test_malloc((size_t)view.width * view.height * sizeof *pixels);
    lif_draw(cells->pattern, view, pixels);
    for (uint32_t y = 0; y < view.height; y++)
        for (uint32_t x = 0; x < view.width; x++)
            expect_pixel(cells, view, (lif_point){x, y}, pixels[y * view.width + x]);
    test_free(pixels);
}

TEST(every_view_matches_its_cells)
{
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        scatter cells = random_scatter(round);
        lif_point near = cells.points[random_below(&seed, cells.count)];
        unsigned shift = (unsigned)random_below(&seed, round % 7 ? 7 : LIF_MAX_SHIFT + 1);
        lif_i128 back = (lif_i128)random_below(&seed, SIDE) << shift;
        expect_view(&cells, (lif_view){.corner = {(int64_t)LIF_MAX(near.x - back, INT64_MIN),
                                                  (int64_t)LIF_MAX(near.y - back / 2, INT64_MIN)},
                                       .shift = shift,
                                       .width = 1 + (uint32_t)random_below(&seed, SIDE),
                                       .height = 1 + (uint32_t)random_below(&seed, SIDE)});
        lif_pattern_free(cells.pattern);
    }
}

TEST(a_fitted_view_is_the_closest_that_holds_every_cell)
{
    for (uint64_t round = 0; round < 60; round++) {
        scatter cells = random_scatter(round);
        lif_box box = lif_facts_of(cells.pattern)->box;
        uint32_t room = 3 + (uint32_t)round / 2;
        lif_view view = lif_fit(cells.pattern, box, room, room);
        assert_true(view.width <= room && view.height <= room);
        lif_point inset = lif_view_inset(cells.pattern, view);
        assert_true((((lif_i128)box.right - box.left + inset.x) >> view.shift) == view.width - 1);
        assert_true((((lif_i128)box.bottom - box.top + inset.y) >> view.shift) == view.height - 1);
        if (view.shift)
            assert_true(2 * LIF_MAX(view.width, view.height) > room);
        expect_view(&cells, view);
        lif_pattern_free(cells.pattern);
    }
}

TEST(panning_within_a_pixel_changes_nothing)
{
    scatter cells = random_scatter(1);
    lif_view view = lif_fit(cells.pattern, lif_facts_of(cells.pattern)->box, 9, 9);
    assert_true(view.shift > 0);
    lif_pixel first[81];
    lif_pixel moved[81];
    lif_draw(cells.pattern, view, first);
    view.corner.x -= lif_view_inset(cells.pattern, view).x;
    for (int64_t step = 0; step < (int64_t)1 << view.shift; step++, view.corner.x++) {
        lif_draw(cells.pattern, view, moved);
        assert_memory_equal(first, moved, (size_t)view.width * view.height * sizeof *first);
    }
    lif_pattern_free(cells.pattern);
}

TEST(the_four_ends_of_the_plane_fit_in_three_pixels)
{
    scatter cells = {.count = 4,
                     .points = {{INT64_MIN, INT64_MIN},
                                {INT64_MAX, INT64_MIN},
                                {INT64_MIN, INT64_MAX},
                                {INT64_MAX, INT64_MAX}}};
    cells.pattern = pattern_of(cells.points, NULL, cells.count, NULL);
    lif_box box = lif_facts_of(cells.pattern)->box;
    lif_view view = lif_fit(cells.pattern, box, 3, 3);
    assert_int_equal(view.shift, LIF_MAX_SHIFT);
    expect_view(&cells, view);
    expect_view(&cells, (lif_view){{INT64_MAX - 2, INT64_MAX - 2}, 0, 8, 8});
    assert_int_equal(lif_fit_any_grid(box, 3, 3).width, 3);
    lif_pattern_free(cells.pattern);
}

TEST(a_square_too_full_to_count_still_has_its_shade)
{
    lif_pattern *pattern = striped_square(60);
    lif_view view = lif_fit(pattern, lif_facts_of(pattern)->box, 16, 16);
    assert_int_equal(view.width * view.height, 256);
    lif_pixel pixels[256];
    lif_draw(pattern, view, pixels);
    for (size_t i = 0; i < 256; i++)
        assert_int_equal(pixels[i].shade, 128);
    lif_pattern_free(pattern);
}

TEST(a_live_cell_shows_through_its_history)
{
    lif_point points[64];
    uint8_t states[64];
    for (size_t i = 0; i < 64; i++) {
        points[i] = (lif_point){(int64_t)i, 0};
        states[i] = i == 61 ? 1 : 2;
    }
    lif_pattern *pattern = pattern_of(points, states, 64, "LifeHistory");
    for (unsigned shift = 0; shift < 12; shift++) {
        lif_pixel pixel;
        lif_draw(pattern, (lif_view){{61, 0}, shift, 1, 1}, &pixel);
        assert_int_equal(pixel.state, 1);
    }
    lif_pattern_free(pattern);
}

static int distance(lif_colour a, lif_colour b)
{
    return LIF_MAX(a.red - b.red, b.red - a.red) + LIF_MAX(a.green - b.green, b.green - a.green) +
           LIF_MAX(a.blue - b.blue, b.blue - a.blue);
}

static void expect_distinct_colours(const lif_palette *palette, unsigned states)
{
    for (unsigned state = 1; state < LIF_STATES; state++) {
        lif_colour lone = lif_pixel_colour(palette, (lif_pixel){(uint8_t)state, 1});
        assert_true(distance(lone, palette->states[0]) > (state == 1 ? 300 : 35));
        for (unsigned other = 0; other < state && state < states; other++)
            assert_true(distance(palette->states[state], palette->states[other]) > 60);
    }
}

TEST(states_have_distinct_colours_and_none_vanishes)
{
    static const char *const rules[] = {"B3/S23", "LifeHistory", "345/2/7", "WireWorld"};
    for (size_t i = 0; i < LIF_LENGTH(rules); i++) {
        lif_pattern *pattern = pattern_of(&(lif_point){0, 0}, NULL, 1, rules[i]);
        lif_palette palette;
        lif_palette_for(pattern, LIF_THEME_LIGHT, &palette);
        expect_distinct_colours(&palette, 7);
        lif_palette_for(pattern, LIF_THEME_DARK, &palette);
        expect_distinct_colours(&palette, 7);
        lif_pattern_free(pattern);
    }
}

static void expect_text(const lif_pattern *pattern, const lif_box *box, const char *expected)
{
    lif_text_options options = {.box = box};
    uint64_t size;
    assert_int_equal(lif_check_text(pattern, &options, &size), LIF_OK);
    assert_int_equal(size, strlen(expected));
    gathered text = {0};
    assert_int_equal(lif_write_text(pattern, &options, gather_into(&text)), LIF_OK);
    assert_string_equal(text.bytes, expected);
    test_free(text.bytes);
}

TEST(text_shows_a_box_with_a_letter_for_each_state)
{
    const lif_point points[] = {{-1, 5}, {1, 5}, {0, 6}, {1, 6}};
    lif_pattern *pattern = pattern_of(points, NULL, 4, NULL);
    expect_text(pattern, NULL, "O.O\n.OO\n");
    expect_text(pattern, &(lif_box){1, 4, 2, 5}, "..\nO.\n");
    lif_pattern_free(pattern);
    pattern = pattern_of(points, (const uint8_t[]){1, 26, 27, 53}, 4, NULL);
    expect_text(pattern, NULL, "A.Z\n.a#\n");
    lif_pattern_free(pattern);
    pattern = pattern_of(points, NULL, 0, NULL);
    expect_text(pattern, NULL, "");
    lif_pattern_free(pattern);
}

TEST(text_takes_long_lines_and_many_lines)
{
    static const lif_point ends[] = {{99999, 1}, {1, 99999}};
    for (size_t i = 0; i < LIF_LENGTH(ends); i++) {
        lif_pattern *pattern = pattern_of((const lif_point[]){{0, 0}, ends[i]}, NULL, 2, NULL);
        size_t line = (size_t)ends[i].x + 2;
        size_t size = line * ((size_t)ends[i].y + 1);
        char *expected = test_calloc(size + 1, 1);
        for (size_t at = 0; at < size; at++)
            expected[at] = at % line == line - 1 ? '\n' : '.';
        expected[0] = expected[size - 2] = 'O';
        expect_text(pattern, NULL, expected);
        test_free(expected);
        lif_pattern_free(pattern);
    }
}

TEST(text_is_refused_or_stopped_before_its_first_byte)
{
    lif_pattern *pattern = striped_square(10);
    const lif_box plane = {INT64_MIN, INT64_MIN, INT64_MAX, INT64_MAX};
    const struct {
        lif_text_options options;
        lif_result result;
    } cases[] = {{{.box = &plane, .max_size = UINT64_MAX}, LIF_OVER_LIMIT},
                 {{.max_size = 1000}, LIF_OVER_LIMIT},
                 {{.box = &(lif_box){1, 0, 0, 0}}, LIF_BAD_ARGUMENT},
                 {{.host.max_memory = 100}, LIF_NO_MEMORY},
                 {{.host.keep_going = never_keep_going}, LIF_STOPPED}};
    gathered text = {0};
    for (size_t i = 0; i < LIF_LENGTH(cases); i++)
        assert_int_equal(lif_write_text(pattern, &cases[i].options, gather_into(&text)),
                         cases[i].result);
    assert_int_equal(text.size, 0);
    test_free(text.bytes);
    assert_int_equal(lif_write_text(pattern, NULL, full_sink()), LIF_WRITE_FAILED);
    lif_pattern_free(pattern);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_matches_its_cells),
        cmocka_unit_test(a_fitted_view_is_the_closest_that_holds_every_cell),
        cmocka_unit_test(panning_within_a_pixel_changes_nothing),
        cmocka_unit_test(the_four_ends_of_the_plane_fit_in_three_pixels),
        cmocka_unit_test(a_square_too_full_to_count_still_has_its_shade),
        cmocka_unit_test(a_live_cell_shows_through_its_history),
        cmocka_unit_test(states_have_distinct_colours_and_none_vanishes),
        cmocka_unit_test(text_shows_a_box_with_a_letter_for_each_state),
        cmocka_unit_test(text_takes_long_lines_and_many_lines),
        cmocka_unit_test(text_is_refused_or_stopped_before_its_first_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
