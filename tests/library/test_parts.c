#include "promises.h"
#include "reading.h"

#include "base/sentence.h"

#include <stdio.h>
#include <string.h>

#define HEADER "x = 3, y = 3\n"
#define GLIDER HEADER "bo$2bo$3o!\n"
#define BLINKER "x = 3, y = 1\n3o!\n"
#define ROWS ".O.\n..O\nOOO\n"
#define TABLE                                                                                      \
    "@RULE Sh\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
#define TABLED "x = 1, y = 1, rule = Sh\nA!\n"

/* Each part as its format, cells, name and first line, such as "rle 5 'glider' @3". */
static void expect_parts(const char *text, const char *expected)
{
    lif_pattern *file = read_text(text, NULL);
    char found[LIF_SENTENCE_SIZE] = "";
    for (size_t number = 1; number <= lif_part_count(file); number++) {
        lif_pattern *pattern;
        assert_int_equal(lif_read_part(file, number, NULL, &pattern), LIF_OK);
        const lif_facts *facts = lif_facts_of(pattern);
        const lif_part *part = lif_part_at(file, number);
        lif_say(found, "%s%s%s %s", *found ? "; " : "",
                facts->status == LIF_STATUS_OK ? "" : "damaged ", facts->format->name,
                lif_decimal(facts->population).digits);
        if (part->name.bytes) {
            lif_say(found, " '%s'", part->name.bytes);
            assert_string_equal(facts->name.bytes, part->name.bytes);
        }
        lif_say(found, " @%zu", lif_locate(pattern, part->span.start).line);
        assert_int_equal(lif_part_of(pattern)->number, number);
        assert_int_equal(lif_part_count(pattern), 1);
        check_facts(pattern);
        check_link(pattern, 1000);
        lif_pattern_free(pattern);
    }
    if (strcmp(found, expected) != 0)
        print_error("%s\n", text);
    assert_string_equal(found, expected);
    lif_pattern_free(file);
}

TEST(patterns_of_every_format_follow_one_another)
{
    static const char *const files[][2] = {
        {"#N gl\n" GLIDER, "rle 5 'gl'"},
        {"#CXRLE Pos=1,1\n" GLIDER, "rle 5"},
        {"#Life 1.05\n#P 0 0\n**\n#P 4 0\n.*\n", "life105 3"},
        {"#Life 1.06\n0 0\n-1 1\n", "life106 2"},
        {"!Name: p\n.O\n\nOO\n", "cells 3 'p'"},
        {"! \"db\" (cells 4)\n1k2h@!\n3.O\n3O\n", "dblife 4"},
        {"#MCell 4.00\n#GAME Life\n#L 2A$A\n", "mcell 3"},
        {"[M2] (x)\n#R B3/S23\n.*$\n4 1 0 0 1\n", "macrocell 2"},
        {"##XLife\n#R\n0 0\n1 0\n", "xlife 2"},
    };
    for (size_t i = 0; i < LIF_LENGTH(files) * LIF_LENGTH(files); i++) {
        const char *const *first = files[i / LIF_LENGTH(files)];
        const char *const *second = files[i % LIF_LENGTH(files)];
        size_t lines = 1;
        for (const char *at = first[0]; *at; at++)
            lines += *at == '\n';
        char text[LIF_SENTENCE_SIZE] = "";
        char expected[LIF_SENTENCE_SIZE] = "";
        lif_say(text, "%s%s", first[0], second[0]);
        lif_say(expected, "%s @1; %s @%zu", first[1], second[1], lines);
        expect_parts(text, expected);
    }
    expect_parts("x = 2, y = 2\n2o$2o!\n3o!\n", "rle 4 @1; rle 3 @3");
    expect_parts(GLIDER "#C of the first\n\n#N two\n" BLINKER, "rle 5 @1; rle 3 'two' @5");
    expect_parts(HEADER "bo$2bo$3o\n" BLINKER, "rle 5 @1; rle 3 @3");
    expect_parts("# One\n\n" ROWS "\n# Two\n\n" ROWS, "cells 5 'One' @3; cells 5 'Two' @9");
    expect_parts("!one\n" ROWS "\n!two\n" ROWS, "cells 5 @1; cells 5 @6");
    expect_parts("#Life 1.05\n**\n\nHere is another one:\n\n.**\n**.\n",
                 "life105 2 @1; noversion 4 @6");
    expect_parts("! Glider\n" ROWS "\n! Block\nOO\nOO\n\n! Blinker\nOOO\n",
                 "cells 5 @1; cells 4 @6; cells 3 @10");
    expect_parts("# Block\n**\n**\n\n# Blinker\n***\n",
                 "noversion 4 'Block' @2; noversion 3 'Blinker' @6");
    expect_parts("#N a\n**\n**\n\n#N b\n***\n", "noversion 4 'a' @1; noversion 3 'b' @5");
    expect_parts("xq4_153\nxs4_33\n", "apgcode 5 @1; apgcode 4 @2");
}

TEST(patterns_are_found_in_prose_and_markup)
{
    expect_parts("Look at these:\n[code]" GLIDER "[/code]\nand\n[code]\n" BLINKER "[/code]\n",
                 "rle 5 @2; rle 3 @7");
    expect_parts("# Glider\n\n```rle\n" GLIDER "```\nOr `xs4_33`.",
                 "rle 5 'Glider' @4; apgcode 4 @7");
    expect_parts("<h2>A &amp; B</h2><p>It moves.<pre>.O.<br>..O<br/>\n<i>OOO</i></pre>",
                 "cells 5 'A & B' @1");
    expect_parts("<div>x = 3, y = 3</div><div>bo&#36;2bo&#x24;3o!</div>", "rle 5 @1");
    expect_parts("Try x = 3, y = 3 bo$2bo$3o! or even 2o$2o! today.", "rle 5 @1; rle 4 @1");
    expect_parts("Hi.\nTry bo$2bo$3o! today\n", "rle 5 @2");
    expect_parts("Dear Sir,\nit is\n\n x\n  x\nxxx\n\nas you see.", "xgrid 5 @4");
    expect_parts("It is so.\n...OO\n..O.O\nO\n\n.O\n\n" ROWS, "cells 6 @2; cells 5 @8");
    expect_parts("It is so.\n\n#C mine\n1 2\n3 4\n\nGoodbye.\n", "noversion 2 @3");
    expect_parts("So it is.\n[code]\n**\n**\n\n\n *  *\n[/code]", "grid 6 @3");
    expect_parts("So it is.\n[code]\n.#.\n..#\n###\n[/code]", "grid 5 @3");
    expect_parts("Hi,\nsee:\n" GLIDER "\n@RULE a\nsuch as\n" BLINKER "@TABLE\n", "rle 5 @1");
}

TEST(prefixes_and_traces_of_copying_are_passed_over)
{
    expect_parts("> > " HEADER "> > bo$2b\n> >\n> > o$3o!\n> Nice.\n", "rle 5 @1");
    expect_parts("> .O.\n> ..O\n> OOO\nOO.\nO.O\n.O.\n", "cells 5 @1; cells 5 @4");
    expect_parts("sed 's/^X//' >g <<'E'\nX...\nX.*.\nX..*\nX***\nE\n", "noversion 5 @2");
    expect_parts("int a;\n// .O.\n// ..O\n// OOO\n", "cells 5 @2");
    expect_parts("x\xC2\xA0=\xC2\xA0"
                 "3, y = 3\nbo$2\xE2\x80\x8B"
                 "bo$3o!\n",
                 "rle 5 @1");
    expect_parts("\xC2\xA0x\n\nx\xC2\xA0x\n", "xgrid 3 @1");
    expect_parts("So it is.\n#P 0 0\n*\n#P\xC2\xA0"
                 "5 5\n*\n",
                 "noversion 2 @2");
    expect_parts("JB> " HEADER "JB> bo$2bo$3o!\n", "rle 5 @1");
    expect_parts("A_\bA letter from an old mailer\n" GLIDER, "rle 5 @2");
    expect_parts("> 1 2\n> 3 4\n", "noversion 2 @1");
    expect_parts(".\x1B[32mO\x1B[0m.\n..O\nOOO\n", "cells 5 @1");
    expect_parts("It is so.\n.O.  c/4\n..O\nOOO  from 1970\n", "cells 5 @2");
}

TEST(a_glossary_names_its_diagrams)
{
    expect_parts(
        "ship, sloop\n **. (p1)\n *.*\n .**\n\nblock - a still life, of\n  four cells:\n **\n **\n",
        "noversion 6 'ship, sloop' @2; noversion 4 'block' @8");
    expect_parts("<p><b>glider</b> It flies.\n<pre>\n" ROWS "</pre>\n<p>Or so:\n<pre>\n" ROWS
                 "</pre>",
                 "cells 5 'glider' @3; cells 5 'glider' @9");
    expect_parts("my secret\n> " HEADER "> o!\n\nrod\n" BLINKER, "rle 1 @2; rle 3 'rod' @6");
    expect_parts("my secret\n" ROWS, "cells 5 @2");
    expect_parts(":glider: It flies.\n\t.*.\n\t..*\n\t***\n", "noversion 5 'glider' @2");
}

TEST(blocks_that_the_main_pattern_does_not_use_are_parts)
{
    expect_parts("#B big block\n** (p1)\n**\n#E\n#B bar\n***\n#E\n",
                 "xlife 4 'big block' @1; xlife 3 'bar' @5");
    expect_parts("#B a\n**\n#E\n#B b\n#I :a\n#I :c 5 5\n#E\n#B c\n*\n#E\n#I :a\n",
                 "xlife 2 @1; xlife 3 'b' @4; xlife 1 'c' @8");
    expect_parts("#B a\n**\n#E\n#I :a\n", "xlife 2 @1");
    expect_parts("Two of them.\n\n> #B a\n> **\n> #E\n> #B b\n> *\n> #E\n",
                 "xlife 2 'a' @3; xlife 1 'b' @6");

    lif_pattern *file = read_text("#r 23/36\n#B a\n*\n#E\n#B b\n#r /2\n*\n#E\n#B c\n*\n#E\n", NULL);
    lif_pattern *last;
    assert_int_equal(lif_read_part(file, 3, NULL, &last), LIF_OK);
    assert_string_equal(lif_facts_of(file)->rule.bytes, "B36/S23");
    lif_pattern_free(file);
    assert_string_equal(lif_facts_of(last)->rule.bytes, "B36/S23");
    lif_pattern_free(last);
}

TEST(a_fault_never_leaves_a_shorter_pattern_that_looks_whole)
{
    expect_parts("It is so.\n> .OO.\n> O.QO\n> .OO.\n> O..O\n", "damaged cells 3 @2");
    expect_parts("> " HEADER "> bo$\n> -- More --\n> 2bo$3o!\n", "damaged rle 1 @1");
    expect_parts("> #Life 1.06\n> 0 0\n> 1 ?\n> 2 2\n", "damaged life106 1 @1");
    expect_parts(HEADER "bo$?\n" BLINKER, "damaged rle 1 @1; rle 3 @3");
    expect_parts("#Life 1.06\n0 0\n?\n?\n2 2\n", "damaged life106 1 @1");
    expect_parts(
        "#B a\n**\n#E\n#B b\n#R\n0 0\n1 ?\n#E\n#B c\n#I :a\n#I :a 5 5\n#E\n#B d\n1 ?\n#E\n",
        "xlife 2 'a' @1; damaged xlife 1 'b' @4; xlife 4 'c' @9; damaged xlife 0 'd' @13");
    expect_parts("#B a\n#I :b x\n#E\n#B b\n***\n#E\n#I :b\n", "xlife 3 @1; damaged xlife 0 'a' @1");
    expect_parts("++ bo$2bo$\n++ o$3o!\n", "");
}

TEST(other_text_is_no_part)
{
    static const char *const texts[] = {
        "/*\n * Title\n *\n *\n ***********/\n",
        "/*\n** One\n**\n**\n** Two\n*/\n",
        "And so on\n...\n...\nto the end\n***\n",
        "Contents\nIntro......1\nMore.......2\n",
        "Results of the day\nand night\n\n1 2\n3 4\nThat is all.\n",
        "def f():\n    x = 1, y = 2\n    print('boo!')\n",
        "var a\nlet x=0,y=0,z=b&&!c\n",
        "ignore these\n*.*\n*.*\n",
        "echo $a$b!\n#I think so\n",
    };
    for (size_t i = 0; i < LIF_LENGTH(texts); i++)
        expect_parts(texts[i], "");
    expect_parts(GLIDER "It looks like this:\n" ROWS "or 2o$2o!\n", "rle 5 @1");
    expect_parts("#C x = 3, y = 1\n#C 3o!\n" GLIDER, "rle 5 @1");
}

TEST(a_part_is_found_by_number_or_name)
{
    lif_pattern *file = read_text(
        "#N 2\n" GLIDER "#N Bar, rod\n" BLINKER "#N bar\n" BLINKER "#N 101\n" GLIDER, NULL);
    assert_int_equal(lif_part_named(file, "2")->number, 2);
    assert_int_equal(lif_part_named(file, "101")->number, 4);
    assert_int_equal(lif_part_named(file, "bar")->number, 3);
    assert_int_equal(lif_part_named(file, "ROD")->number, 2);
    assert_null(lif_part_named(file, "5"));
    assert_null(lif_part_named(file, ""));
    assert_null(lif_part_at(file, 0));
    lif_pattern *none;
    assert_int_equal(lif_read_part(file, 5, NULL, &none), LIF_BAD_ARGUMENT);
    assert_int_equal(lif_facts_of(file)->notes->remedy, LIF_REMEDY_PICK_A_PART);
    lif_pattern_free(file);
}

TEST(offsets_and_lines_count_in_the_whole_of_a_long_file)
{
    enum {
        LINES = 400000
    };
    static const char last[] = "&gt; x = 3, y = 1\n&gt; 3&#111;?!\n";
    char *text = test_calloc(8 * LINES + 200, 1);
    char *end = text + sprintf(text, "So it is.\n" BLINKER);
    for (size_t i = 0; i < LINES; i++)
        end += sprintf(end, "a word\n");
    memcpy(end, last, sizeof last);
    lif_pattern *file = read_text(text, NULL);
    lif_pattern *pattern;
    assert_int_equal(lif_read_part(file, 2, NULL, &pattern), LIF_OK);
    lif_pattern_free(file);
    lif_cell_link link;
    assert_int_equal(lif_link_cell(pattern, (lif_point){1, 0}, &link), LIF_OK);
    assert_ptr_equal(text + link.spans->start, strstr(end, "3&#111;"));
    assert_int_equal(link.spans->end - link.spans->start, strlen("3&#111;"));
    assert_int_equal(lif_facts_of(pattern)->notes->place.line, LINES + 5);
    assert_int_equal(lif_facts_of(pattern)->notes->place.column, 13);
    assert_int_equal(lif_locate(pattern, (size_t)(end - text) - (size_t)7 * 1000).line,
                     LINES + 4 - 1000);
    assert_int_equal(lif_line_count(pattern), LINES + 5);
    lif_pattern_free(pattern);
    test_free(text);
}

/* ---- Includes -------------------------------------------------------------------------------- */

static bool fetch(void *context, const char *name, const void **bytes, size_t *size)
{
    static const char *const folder[][2] = {
        {"corners.l", "#R\n0 0\n20 20\n"},
        {"outer.l", "#C private\n#I dot 2 0\n"},
        {"dot.l", "#P\n#C private\n.*\n"},
        {"notes", "my $ecret\n"},
    };
    (void)context;
    for (size_t i = 0; i < LIF_LENGTH(folder); i++) {
        if (strcmp(folder[i][0], name) == 0) {
            *bytes = folder[i][1];
            *size = strlen(folder[i][1]);
            return true;
        }
    }
    return false;
}

static const lif_options with_includes = {.include = fetch};

/* The lines of the pattern's own file, then each origin with its line and any generations. */
static void expect_origins(const char *text, lif_point cell, const char *expected)
{
    lif_pattern *pattern = read_text(text, &with_includes);
    lif_cell_link link;
    assert_int_equal(lif_link_cell(pattern, cell, &link), LIF_OK);
    char found[LIF_SENTENCE_SIZE] = "";
    for (size_t i = 0; i < link.span_count; i++)
        lif_say(found, "%zu ", lif_locate(pattern, link.spans[i].start).line);
    for (const lif_origin *next = link.origins; next < link.origins + link.origin_count; next++) {
        const lif_pattern *holder = next->file ? next->file->text : pattern;
        lif_say(found, "<%s:%zu+%d", next->file ? next->file->name : "",
                lif_locate(holder, next->span.start).line, (int)next->generations);
        lif_byte_link back;
        assert_int_equal(lif_link_byte(holder, next->span.start, &back), LIF_OK);
        assert_true(next->generations || lif_box_holds(back.cells[0], cell));
    }
    assert_string_equal(found, expected);
    lif_pattern_free(pattern);
}

TEST(an_included_cell_leads_to_its_own_file)
{
    static const char overlap[] = "#I corners\n#I outer 9 9 1\n#R\n15 3\n";
    expect_origins(overlap, (lif_point){7, 12}, "2 <dot.l:3+0");
    expect_origins(overlap, (lif_point){15, 3}, "4 <:4+0");
    expect_origins(overlap, (lif_point){20, 20}, "1 <corners.l:3+0");
    expect_origins(overlap, (lif_point){5, 5}, "");
}

TEST(a_cell_that_ran_leads_to_the_copies_that_could_reach_it)
{
    static const char delayed[] = "#B b\n#M\n3o!\n#E\n#I :b\n#I :b 50 0\n#I corners 90 0 0 1 1\n";
    expect_origins(delayed, (lif_point){1, -1}, "5 <:3+1");
    expect_origins(delayed, (lif_point){51, 1}, "6 <:3+1");
    expect_origins(delayed, (lif_point){90, 0}, "7 <corners.l:2+0");
    expect_origins(delayed, (lif_point){0, 0}, "");
}

TEST(blocks_end_as_in_xlife)
{
    static const char *const files[][2] = {
        {"#B :h\n#R\n1 0\n#E h\n#R\n5 5\n#I :h\n", "1,0 5,5"},
        {"#R 100 100\n0 0\n#B b\n#R\n0 0\n#End\n1 0\n", "100,100 101,100"},
        {"#P 0 0\n*\n#B b\n#R\n7 7\n#E\n.*\n#I :b\n", "0,1 1,2 7,7"},
    };
    for (size_t i = 0; i < LIF_LENGTH(files); i++) {
        lif_pattern *pattern = read_text(files[i][0], NULL);
        assert_string_equal(cells_of(pattern).text, files[i][1]);
        check_link(pattern, 100);
        lif_pattern_free(pattern);
    }
}

/* ---- Excerpts -------------------------------------------------------------------------------- */

static bool append(void *sentence, const void *bytes, size_t size)
{
    lif_say(sentence, "%.*s", (int)size, (const char *)bytes);
    return true;
}

/* The pattern's, then those of its included files. */
static void expect_excerpt(const char *text, const char *expected)
{
    lif_pattern *pattern = read_text(text, &with_includes);
    char found[LIF_SENTENCE_SIZE] = "";
    assert_int_equal(lif_write_excerpt(pattern, (lif_sink){append, found}), LIF_OK);
    for (size_t i = 0; lif_included_file_at(pattern, i); i++)
        lif_write_excerpt(lif_included_file_at(pattern, i)->text, (lif_sink){append, found});
    assert_string_equal(found, expected);
    const lif_facts *facts = lif_facts_of(pattern);
    for (size_t i = 0; i < facts->note_count; i++)
        assert_true(!strstr(facts->notes[i].message, "ecret") &&
                    !strstr(facts->notes[i].quotation, "$ecret"));
    lif_pattern_free(pattern);
}

TEST(an_excerpt_has_only_what_was_read_as_the_pattern)
{
    expect_excerpt("#C hi\r\n" GLIDER "#C bye\n", "#C hi\r\n" GLIDER "#C bye\n");
    expect_excerpt("Dear Bob\n" GLIDER "my secret\n", GLIDER);
    expect_excerpt(HEADER "o! secret\n#C mine\nsecret", HEADER "o!\n#C mine\n");
    expect_excerpt("#Life 1.05\n*\nmy secret\n*\n\x1Asecret", "#Life 1.05\n*\n*\n");
    expect_excerpt("From: me\nTo: you\n" GLIDER "\nmy secret\n", GLIDER);
    expect_excerpt("> " HEADER "> bo$2bo$3o! secret\n", HEADER "bo$2bo$3o!");
    expect_excerpt("x = 1, y = 2\nhunter2\n", "x = 1, y = 2\n");
    expect_excerpt("#I outer\n", "#I outer\n#\n#I dot 2 0\n#P\n#\n.*\n");
    expect_excerpt("#I notes\n", "#I notes\n");
    expect_excerpt("#B a\n#I :c\n#E\n#B b\n*\n#E\n#B c\n*\n#E",
                   "#B a\n#I :c\n#E\n#B c\n*\n#E\n#E\n#I :a\n");
    expect_excerpt("secret", "");
}

TEST(an_excerpt_has_no_text_that_only_might_be_a_comment)
{
    expect_excerpt("#MCell 4.20\n#L 3A\n\nDear Bob, my secret\n", "#MCell 4.20\n#L 3A\n\n");
    expect_excerpt("# my secret\n***\n", "***\n");
    expect_excerpt(BLINKER "Bye\n# my secret\n! my secret\n", BLINKER);
    expect_excerpt("#D blinker\n***\n", "#D blinker\n***\n");
    expect_excerpt("# glider\n.*\n..*\n***\n", "# glider\n.*\n..*\n***\n");
}

TEST(a_rule_ends_at_text_that_no_rule_has)
{
    expect_parts("From a\n\n" TABLED TABLE "\nFrom b\n\n" ROWS "\nmy secret\n",
                 "rle 1 @3; cells 5 @14");
    expect_excerpt(TABLED TABLE "\nmy secret\n\n1234\n", TABLED TABLE);
    expect_excerpt("> " HEADER "> o!\n> @RULE a\n>\n> my secret\n", HEADER "o!\n@RULE a\n");
    expect_excerpt(TABLED TABLE "my secret\n" GLIDER, TABLED TABLE);
    static const char whole[] = TABLED TABLE "var a={1,2}\n\na 0 0 0 a 1\n\noops\n200001\n"
                                             "@COLORS\nSome\nwords\n1 9 9 9 grey\n# end\n";
    expect_excerpt(whole, whole);
    static const char marked[] =
        TABLED "@RULE Sh\n\nSee ``it''.\n\n@TABLE\n000001 # a! `b` c! d\n000012\n";
    expect_excerpt(marked, marked);
}

TEST(a_part_has_the_rule_that_stands_elsewhere_in_its_file)
{
    lif_pattern *file = read_text(TABLED TABLE "\n" TABLED BLINKER, NULL);
    for (size_t number = 1; number <= 3; number++) {
        lif_pattern *part;
        assert_int_equal(lif_read_part(file, number, NULL, &part), LIF_OK);
        assert_int_equal(lif_facts_of(part)->rule_table.length, number < 3 ? strlen(TABLE) - 1 : 0);
        lif_pattern_free(part);
    }
    lif_pattern_free(file);
    expect_excerpt("So it is.\n[code]" TABLE "[/code]\n" TABLED, TABLED "\n" TABLE);
}

TEST(a_signature_is_no_cells)
{
    expect_parts("Hi.\n\n#Life 1.05\n#P 0 0\n.*\n..*\n***\n\nThanks, Bob\n\n**********\n",
                 "life105 5 @1");
    expect_parts("#Life 1.06\n0 0\n1 0\n2 0\n\nCall me:\n555 1234\n", "life106 3 @1");
    expect_parts("#Life 1.05\n**\n\nand the rest\n#P 5 5\n**\n", "life105 4 @1");
}

TEST(rle_keeps_its_header_however_a_post_sets_it)
{
    static const char *const posts[] = {
        "Post.\n`x = 3, y = 1, rule = B36/S23`\n`3o!`\n",
        "Post.\n> `x = 3, y = 1, rule = B36/S23`\n> `3o!`\n",
        "Post.\n<p>x = 3, y = 1, rule = B36/S23</p>\n<p>2o</p>\n<p>o!</p>\n",
        "Post.\nCode: Select allx = 3, y = 1, rule = B36/S23\n3o!\nbye\n",
    };
    for (size_t i = 0; i < LIF_LENGTH(posts); i++) {
        expect_parts(posts[i], "rle 3 @2");
        lif_pattern *pattern = read_text(posts[i], NULL);
        assert_string_equal(lif_facts_of(pattern)->rule.bytes, "B36/S23");
        lif_pattern_free(pattern);
    }
}

#define HIGH_LIFE "x = 3, y = 3, rule = B36/S23"

TEST(rle_keeps_its_header_across_prose)
{
    static const char *const posts[] = {
        HIGH_LIFE "\nand my secret is:\nbo$2bo$3o!\n",
        HIGH_LIFE "\n\nAnd my secret!\nIt is this.\n\n  bo$2b\n  o$3o!\n",
        "Use `" HIGH_LIFE "`, a secret, with `bo$2bo$3o!` today.\n",
        "Use " HIGH_LIFE ", a secret, with bo$2bo$3o! today.\n",
        "With " HIGH_LIFE " my secret is\nbo$2bo$3o!\n",
        "> " HIGH_LIFE "\n\nYou left the secret out:\n[code].A$2.A$3A![/code]\n",
    };
    for (size_t i = 0; i < LIF_LENGTH(posts); i++) {
        expect_parts(posts[i], "rle 5 @1");
        lif_pattern *pattern = read_text(posts[i], NULL);
        assert_string_equal(lif_facts_of(pattern)->rule.bytes, "B36/S23");
        assert_non_null(strstr(reading_of(pattern).text, "distant-header"));
        lif_pattern_free(pattern);
    }
    expect_excerpt(posts[0], HIGH_LIFE "\nbo$2bo$3o!\n");
    expect_parts("So it is.\n" HIGH_LIFE "\nis no more than a header.\n" BLINKER, "rle 3 @4");
    expect_parts("So it is.\n" HIGH_LIFE "\nb?o\n$2bo$3o!\n", "damaged rle 0 @2");
}

TEST(formats_that_are_not_read_are_named)
{
    static const char *const files[][2] = {
        {"! Written by WinLife\nGAME \"a\"\nGENERATION 0\n", "WinLife"},
        {"3D version=1 size=9\nx=1 y=1 z=2 rule=3D5/6\no/o!\n", "three dimensions"},
    };
    for (size_t i = 0; i < LIF_LENGTH(files); i++) {
        lif_pattern *pattern = read_text(files[i][0], NULL);
        assert_string_equal(reading_of(pattern).text, "refused; unread-format 1:1");
        assert_non_null(strstr(lif_facts_of(pattern)->notes->message, files[i][1]));
        lif_pattern_free(pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_of_every_format_follow_one_another),
        cmocka_unit_test(patterns_are_found_in_prose_and_markup),
        cmocka_unit_test(prefixes_and_traces_of_copying_are_passed_over),
        cmocka_unit_test(a_glossary_names_its_diagrams),
        cmocka_unit_test(blocks_that_the_main_pattern_does_not_use_are_parts),
        cmocka_unit_test(a_fault_never_leaves_a_shorter_pattern_that_looks_whole),
        cmocka_unit_test(other_text_is_no_part),
        cmocka_unit_test(a_part_is_found_by_number_or_name),
        cmocka_unit_test(offsets_and_lines_count_in_the_whole_of_a_long_file),
        cmocka_unit_test(an_included_cell_leads_to_its_own_file),
        cmocka_unit_test(a_cell_that_ran_leads_to_the_copies_that_could_reach_it),
        cmocka_unit_test(blocks_end_as_in_xlife),
        cmocka_unit_test(an_excerpt_has_only_what_was_read_as_the_pattern),
        cmocka_unit_test(an_excerpt_has_no_text_that_only_might_be_a_comment),
        cmocka_unit_test(a_rule_ends_at_text_that_no_rule_has),
        cmocka_unit_test(a_part_has_the_rule_that_stands_elsewhere_in_its_file),
        cmocka_unit_test(a_signature_is_no_cells),
        cmocka_unit_test(rle_keeps_its_header_however_a_post_sets_it),
        cmocka_unit_test(rle_keeps_its_header_across_prose),
        cmocka_unit_test(formats_that_are_not_read_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
