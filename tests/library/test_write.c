#include "field.h"
#include "golly.h"
#include "promises.h"
#include "reading.h"
#include "samples.h"
#include "scatter.h"

#include <stdio.h>
#include <stdlib.h>

#define GLIDER_FILE "#CXRLE Pos=-1,-1 Gen=4\n#N Glider\n#O Guy\n#C c/4\nx = 3, y = 3\nbo$2bo$3o!"

/* The output, or "refused", and then the code of each loss. */
static void expect_output(const char *input, const char *format, bool lossy, const char *expected)
{
    lif_pattern *pattern = read_text(input, NULL);
    lif_write_options options = {.format = lif_format_named(format), .lossy = lossy};
    lif_losses losses;
    size_t size;
    char *bytes = written(pattern, &options, &size, &losses);
    char found[LIF_SENTENCE_SIZE] = "";
    lif_say(found, "%s", bytes ? bytes : "refused");
    for (size_t i = 0; i < losses.count; i++)
        lif_say(found, " %s", losses.items[i].code);
    assert_string_equal(found, expected);
    free(bytes);
    lif_pattern_free(pattern);
}

TEST(a_glider_in_each_format)
{
    expect_output(
        GLIDER_FILE, "xgrid", false,
        " x\n  x\nxxx\n position-lost name-lost author-lost comments-lost generation-lost");
    expect_output(
        GLIDER_FILE, "life105", false,
        "#Life 1.05\n#D Name: Glider\n#D Author: Guy\n#D c/4\n#N\n#P -1 -1\n.*\n..*\n***\n"
        " generation-lost");
    expect_output(GLIDER_FILE, "life106", false,
                  "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"
                  " name-lost author-lost comments-lost generation-lost");
    expect_output(GLIDER_FILE, "noversion", false,
                  "#P -1 -1\n.*\n..*\n***\n#D Name: Glider\n#D Author: Guy\n#D c/4\n#N\n"
                  " generation-lost");
    expect_output(
        GLIDER_FILE, "cells", false,
        "!Name: Glider\n!Author: Guy\n!c/4\n.O\n..O\nOOO\n position-lost generation-lost");
    expect_output(GLIDER_FILE, "rle", false,
                  "#CXRLE Pos=-1,-1 Gen=4\n#N Glider\n#O Guy\n#C c/4\n"
                  "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    expect_output(GLIDER_FILE, "macrocell", false,
                  "[M2] (lifscope " LIF_VERSION ")\n#R B3/S23\n#G 4\n#N Glider\n#O Guy\n#C c/4\n"
                  "$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n");
    expect_output(GLIDER_FILE, "json", false,
                  "{\"rule\":\"B3/S23\",\"generation\":4,\"cells\":[\n[0,-1],\n[1,0],\n"
                  "[-1,1],[0,1],[1,1]\n]}\n name-lost author-lost comments-lost");
    expect_output(GLIDER_FILE, "csv", false,
                  "x,y,state\n0,-1,1\n1,0,1\n-1,1,1\n0,1,1\n1,1,1\n"
                  " name-lost author-lost comments-lost generation-lost");
    expect_output(GLIDER_FILE, "mcell", false,
                  "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#D Name: Glider\n#D Author: Guy\n#D c/4\n"
                  "#L .A$2.A$3A\n position-lost generation-lost");
}

TEST(a_change_to_cells_or_rule_is_refused_unless_it_is_allowed)
{
    const char *history = "x = 3, y = 1, rule = B36/S23History:T8,8\nABC!";
    expect_output("rule = B36/S23\no!", "life106", false, "refused rule-lost");
    expect_output("#Life 1.05\n#R 2 33=\n*\n", "rle", false, "refused rule-lost");
    expect_output("#Life 1.05\n#R 23```\n*\n", "rle", false, "refused rule-lost");
    expect_output("rule = B36/S23\no!", "cells", true, "O\n rule-lost");
    expect_output("rule = 23/3\no!", "xgrid", false, "x\n");
    expect_output(history, "life105", false, "refused rule-lost states-lost");
    expect_output(history, "life105", true,
                  "#Life 1.05\n#R 23/36\n#P -1 0\n*.*\n rule-lost states-lost");
    expect_output("rule = /2/3\nAB!", "xgrid", true, "xx\n rule-lost states-lost");
    expect_output("rule = B3/S23:K8*,8\no!", "mcell", true,
                  "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L A\n rule-lost");
    expect_output("#MCell 4\n#GAME Vote\n#RULE 23/3\n#L A\n", "rle", false, "refused rule-lost");
    expect_output("x = 0, y = 0\n!", "xgrid", true, "refused no-cells");
}

#define SHIFT_TABLE "@RULE Shift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"

TEST(a_change_to_how_the_cells_run_is_refused_too)
{
    const char *shift = "x = 1, y = 1, rule = Shift\r\nA!\r\n" SHIFT_TABLE "1,0,0,0,0,2\r\n";
    expect_output(shift, "rle", false,
                  "x = 1, y = 1, rule = Shift\nA!\n" SHIFT_TABLE "1,0,0,0,0,2\n");
    expect_output(shift, "macrocell", false, "refused rule-table-lost");
    expect_output("x = 1, y = 1\no!\n" SHIFT_TABLE, "xgrid", false, "x\n rule-table-lost");
    expect_output("o!\nx = 1, y = 1\n2o!", "rle", false, "refused parts-lost");
    expect_output("x = 1, y = 1\no!\n2o!", "xgrid", true, "x\n parts-lost");
    expect_output("#CXRLE Gen=1\nrule = B0/S\no!", "life105", false, "refused generation-lost");
    expect_output("#CXRLE Gen=2\nrule = B0/S\no!", "life105", false,
                  "#Life 1.05\n#R /0\n#P 0 0\n*\n generation-lost");
    expect_output("#CXRLE Pos=3,3\nrule = B3/S23:P8,8\no!", "mcell", false,
                  "refused position-lost");
}

TEST(all_else_that_is_left_out_is_listed)
{
    const char *mcell = "#MCell 4.00\n#SPEED 20\n#RULE 23/3\n#DIV #SYSTEM,act=0\n#L A\n";
    expect_output(mcell, "mcell", false,
                  "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#DIV #SYSTEM,act=0\n#L A\n");
    expect_output(mcell, "xgrid", false, "x\n settings-lost");
    expect_output("My find\nx = 1, y = 1\no!", "xgrid", false, "x\n text-lost");
    expect_output("rule = B2-a/S12\no!", "mcell", false,
                  "#MCell 4.00\n#GOLLY B2-a/S12\n#L A\n rule-for-golly-only");
}

static void expect_advice(const char *input, const char *format, const char *advice)
{
    lif_pattern *pattern = read_text(input, NULL);
    lif_losses losses;
    lif_check_write(pattern, &(lif_write_options){.format = lif_format_named(format)}, &losses);
    assert_non_null(strstr(losses.items[0].message, advice));
    lif_pattern_free(pattern);
}

TEST(a_refusal_names_the_formats_that_lose_nothing)
{
    lif_pattern *pattern = read_text("rule = /2/3\nAB!", NULL);
    lif_losses losses;
    lif_write_options options = {.format = lif_format_named("cells")};
    assert_int_equal(lif_check_write(pattern, &options, &losses), LIF_WOULD_LOSE);
    expect_advice("rule = /2/3\nAB!", "cells", "Write rle, macrocell or mcell to");
    expect_advice("rule = B3/S23\nAB!", "mcell", "Write rle or macrocell to");
    expect_advice("rule = R2,C0,M1,S3..5,B3..4,NM\no!", "macrocell", "Write rle to");
    expect_advice("20000o!", "cells", "Golly breaks a row");
    options.format = lif_format_named("xlife");
    assert_int_equal(lif_check_write(pattern, &options, NULL), LIF_UNSUPPORTED);
    assert_int_equal(lif_check_write(pattern, NULL, NULL), LIF_BAD_ARGUMENT);
    lif_pattern_free(pattern);
}

TEST(long_text_is_wrapped_for_life_105)
{
    char input[LIF_SENTENCE_SIZE] = "";
    char output[LIF_SENTENCE_SIZE] = "";
    lif_say(input, "#C %060d and %076d\xC3\xA9\no!", 0, 0);
    lif_say(output, "#Life 1.05\n#D %060d and\n#D %076d\n#D \xC3\xA9\n#N\n#P 0 0\n*\n text-wrapped",
            0, 0);
    expect_output(input, "life105", false, output);
}

TEST(every_sample_survives_every_format_that_takes_it)
{
    size_t taken = 0;
    const sample *file;
    for (size_t i = 0; (file = sample_at(i)); i++) {
        lif_options options = sample_options(file);
        lif_pattern *pattern;
        assert_int_equal(lif_read(file->bytes, sample_size(file), &options, &pattern), LIF_OK);
        for (size_t format = 0; lif_format_at(format); format++)
            taken += (size_t)check_round_trip(pattern, lif_format_at(format), false) +
                     check_round_trip(pattern, lif_format_at(format), true);
        lif_pattern_free(pattern);
    }
    assert_true(taken > 2000);
}

/* The shape three generations on, or 0 if it does not run. */
static lif_u128 later_shape(const lif_pattern *pattern)
{
    lif_pattern *later;
    lif_count fingerprint = {0, 0};
    if (lif_run(pattern, (lif_count){3, 0}, NULL, &later, NULL) == LIF_OK)
        assert_int_equal(lif_fingerprint(later, NULL, &fingerprint), LIF_OK);
    lif_pattern_free(later);
    return lif_from_count(fingerprint);
}

static size_t formats_that_run_alike(const lif_pattern *pattern)
{
    lif_u128 shape = lif_from_count(pattern->facts.population) < 1000 ? later_shape(pattern) : 0;
    size_t count = 0;
    for (size_t i = 0; shape && lif_format_at(i); i++) {
        size_t size;
        lif_write_options options = {.format = lif_format_at(i), .max_size = 1 << 16};
        char *bytes = written(pattern, &options, &size, NULL);
        if (!bytes)
            continue;
        lif_pattern *copy = read_text(bytes, NULL);
        if (later_shape(copy) != shape)
            fail_msg("This runs differently from its original:\n%s", bytes);
        count++;
        lif_pattern_free(copy);
        free(bytes);
    }
    return count;
}

TEST(what_is_not_refused_runs_as_its_original_does)
{
    size_t compared = 0;
    const sample *file;
    for (size_t i = 0; (file = sample_at(i)); i++) {
        lif_options options = sample_options(file);
        lif_pattern *pattern;
        assert_int_equal(lif_read(file->bytes, sample_size(file), &options, &pattern), LIF_OK);
        compared += formats_that_run_alike(pattern);
        lif_pattern_free(pattern);
    }
    assert_true(compared > 800);
}

static size_t longest_line(const char *text)
{
    size_t longest = 0;
    for (size_t length; *text; text += length + 1) {
        length = strcspn(text, "\n");
        longest = LIF_MAX(longest, length);
    }
    return longest;
}

static void write_and_read_back(const field *cells, const char *rule, const char *name,
                                size_t line_limit)
{
    lif_pattern *pattern = pattern_of_field(cells, rule);
    lif_write_options options = {.format = lif_format_named(name)};
    size_t size;
    char *bytes = written(pattern, &options, &size, NULL);
    assert_in_range(longest_line(bytes), 1, line_limit);
    lif_pattern *copy = read_text(bytes, NULL);
    assert_ptr_equal(lif_facts_of(copy)->format, options.format);
    assert_int_equal(lif_facts_of(copy)->note_count, 0);
    expect_field(copy, cells);
    check_link(copy, 8);
    lif_pattern_free(copy);
    lif_pattern_free(pattern);
    free(bytes);
}

TEST(random_fields_come_back_unchanged_and_linked)
{
    static const struct {
        const char *name;
        size_t line_limit;
        bool has_states;
    } formats[] = {{"xgrid", SIZE_MAX, false}, {"cells", SIZE_MAX, false}, {"life105", 80, false},
                   {"noversion", 80, false},   {"life106", 80, false},     {"rle", 70, true},
                   {"mcell", 70, true},        {"macrocell", 80, true},    {"json", SIZE_MAX, true},
                   {"csv", 80, false}};
    for (uint64_t seed = 0; seed < 5; seed++) {
        field two = random_field(seed, 2);
        field many = random_field(seed + 5, seed % 2 ? 256 : 7);
        for (size_t i = 0; i < LIF_LENGTH(formats); i++) {
            write_and_read_back(&two, NULL, formats[i].name, formats[i].line_limit);
            if (formats[i].has_states)
                write_and_read_back(&many, "/2/256", formats[i].name, formats[i].line_limit);
        }
        free(two.states);
        free(many.states);
    }
}

TEST(cells_at_the_ends_of_the_plane_keep_their_places)
{
    for (uint64_t seed = 0; seed < 32; seed++) {
        lif_pattern *pattern = random_scatter(seed).pattern;
        pattern->facts.positioned = true;
        for (size_t i = 0; lif_format_at(i); i++)
            assert_int_equal(check_round_trip(pattern, lif_format_at(i), true),
                             lif_format_at(i)->writable);
        lif_pattern_free(pattern);
    }
}

static void expect_golly_to_read(const field *cells, const char *format, const char *rule)
{
    lif_pattern *pattern = pattern_of_field(cells, rule);
    lif_pattern *copy = through_golly(pattern, format, rule ? "Generations" : "HashLife", 0);
    expect_field(copy, cells);
    if (strcmp(format, "cells") != 0 && strcmp(format, "mcell") != 0)
        assert_memory_equal(&copy->facts.box, &pattern->facts.box, sizeof(lif_box));
    lif_pattern_free(copy);
    lif_pattern_free(pattern);
}

TEST(golly_reads_what_is_written)
{
    static const char *const names[] = {"rle",     "macrocell", "mcell", "life105",
                                        "life106", "noversion", "cells"};
    for (uint64_t seed = 0; seed < 3; seed++) {
        field two = random_field(seed, 2);
        field many = random_field(seed, 200);
        for (size_t i = 0; i < LIF_LENGTH(names); i++) {
            expect_golly_to_read(&two, names[i], NULL);
            if (i < 3)
                expect_golly_to_read(&many, names[i], "23/3/200");
        }
        free(two.states);
        free(many.states);
    }
}

static lif_u128 shape_in_golly(const lif_pattern *pattern, const char *format,
                               const char *algorithm, unsigned generations)
{
    lif_pattern *later = through_golly(pattern, format, algorithm, generations);
    lif_count fingerprint;
    assert_int_equal(lif_fingerprint(later, NULL, &fingerprint), LIF_OK);
    lif_pattern_free(later);
    return lif_from_count(fingerprint);
}

/* Every format that takes the pattern with no warning must give Golly what the RLE does. Returns
 * how many did. */
static size_t formats_that_golly_runs_alike(const char *rle, const char *algorithm)
{
    static const char *const names[] = {"macrocell", "mcell", "life105", "noversion", "cells"};
    lif_pattern *pattern = read_text(rle, NULL);
    lif_count own;
    assert_int_equal(lif_fingerprint(pattern, NULL, &own), LIF_OK);
    assert_true(shape_in_golly(pattern, "rle", algorithm, 0) == lif_from_count(own));
    lif_u128 later = shape_in_golly(pattern, "rle", algorithm, 4);
    size_t count = 0;
    for (size_t i = 0; i < LIF_LENGTH(names); i++) {
        lif_losses losses;
        lif_write_options options = {.format = lif_format_named(names[i])};
        if (lif_check_write(pattern, &options, &losses) != LIF_OK ||
            (losses.count && strcmp(losses.items[0].code, "not-for-golly") == 0))
            continue;
        if (shape_in_golly(pattern, names[i], algorithm, 4) != later)
            fail_msg("%s runs differently as %s", pattern->rule.text, names[i]);
        count++;
    }
    lif_pattern_free(pattern);
    return count;
}

TEST(golly_runs_what_is_written_under_every_family_of_rules)
{
    static const struct {
        const char *rule, *algorithm;
        size_t formats;
    } families[] = {
        {"B36/S23", "HashLife", 4},
        {"B2-a/S12", "HashLife", 2},
        {"B2/S34H", "HashLife", 2},
        {"B13/S012V", "HashLife", 2},
        {"B0123478/S01234678", "HashLife", 4},
        {"B3/S23:T9,9", "HashLife", 2},
        {"W110", "HashLife", 2},
        {"345/2/4", "Generations", 2},
        {"23/3/2", "Generations", 2},
        {"12/2-a/3", "Generations", 2},
        {"LifeHistory", "RuleLoader", 2},
        {"WireWorld", "RuleLoader", 2},
        {"Langtons-Loops", "RuleLoader", 2},
        {"R2,C0,M1,S4..7,B4..5,NM", "Larger than Life", 0},
        {"R3,C3,M1,S3..7,B3..5,NN:T30,30", "Larger than Life", 1},
    };
    for (size_t i = 0; i < LIF_LENGTH(families); i++) {
        char rle[LIF_SENTENCE_SIZE] = "";
        lif_say(rle, "x = 5, y = 4, rule = %s\nb2obo$2ob2o$bo$3obo!", families[i].rule);
        assert_int_equal(formats_that_golly_runs_alike(rle, families[i].algorithm),
                         families[i].formats);
    }
}

TEST(golly_takes_no_long_comment_for_cells)
{
    enum {
        LENGTH = 30000
    };
    char *rle = test_malloc(2 * (size_t)LENGTH);
    (void)snprintf(rle, 2 * (size_t)LENGTH, "#C %*s\nbo$2bo$3o!", LENGTH, "3o$3o");
    assert_int_equal(formats_that_golly_runs_alike(rle, "HashLife"), 5);
    test_free(rle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glider_in_each_format),
        cmocka_unit_test(a_change_to_cells_or_rule_is_refused_unless_it_is_allowed),
        cmocka_unit_test(a_change_to_how_the_cells_run_is_refused_too),
        cmocka_unit_test(all_else_that_is_left_out_is_listed),
        cmocka_unit_test(a_refusal_names_the_formats_that_lose_nothing),
        cmocka_unit_test(long_text_is_wrapped_for_life_105),
        cmocka_unit_test(every_sample_survives_every_format_that_takes_it),
        cmocka_unit_test(what_is_not_refused_runs_as_its_original_does),
        cmocka_unit_test(random_fields_come_back_unchanged_and_linked),
        cmocka_unit_test(cells_at_the_ends_of_the_plane_keep_their_places),
        cmocka_unit_test(golly_reads_what_is_written),
        cmocka_unit_test(golly_runs_what_is_written_under_every_family_of_rules),
        cmocka_unit_test(golly_takes_no_long_comment_for_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
