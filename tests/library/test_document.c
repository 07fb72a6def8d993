/* The document layer, with tools that need no other library. The command's tests have real ones. */
#include "base/crc.h"
#include "faulty.h"
#include "lifscope/allocators.h"
#include "lifscope/row.h"
#include "toy_tools.h"

#include <stdio.h>

#define GLIDER "x = 3, y = 3\nbo$2bo$3o!\n"
#define BLINKER "x = 3, y = 1\n3o!\n"

typedef struct {
    char bytes[2048];
    size_t size;
} buffer;

static bool append(void *context, const void *bytes, size_t size)
{
    buffer *to = context;
    assert_true(size < sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    to->bytes[to->size] = '\0';
    return true;
}

static buffer text(const char *string)
{
    buffer made = {.size = 0};
    append(&made, string, strlen(string));
    return made;
}

static void append_number(buffer *to, uint64_t value, size_t size)
{
    append(to, &value, size);
}

static buffer gzipped(buffer content)
{
    buffer made = {.size = 0};
    append(&made, "\x1F\x8B\x08\0\0\0\0\0\0\3\1", 11);
    append_number(&made, content.size | ~content.size << 16, 4);
    append(&made, content.bytes, content.size);
    append_number(&made, 0, 8);
    return made;
}

/* Stored, on 1 March 1993 at 10:00:02. */
static void add_member(buffer *zip, const char *name, buffer content)
{
    append(zip, "PK\3\4\12\0\0\0\0\0\x01\x50\x61\x1A", 14);
    append_number(zip, lif_crc32((const uint8_t *)content.bytes, content.size), 4);
    append_number(zip, content.size | (uint64_t)content.size << 32, 8);
    append_number(zip, strlen(name), 4);
    append(zip, name, strlen(name));
    append(zip, content.bytes, content.size);
}

static void end_zip(buffer *zip)
{
    append(zip, "PK\5\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", 22);
}

static buffer nested_zip(void)
{
    buffer inner = {.size = 0};
    add_member(&inner, "main.l", text("#I Part 0 0\n"));
    add_member(&inner, "PART.L", gzipped(text("#A\n0 0\n1 0\n")));
    end_zip(&inner);
    buffer outer = {.size = 0};
    add_member(&outer, "DIR\\TWO", text(GLIDER BLINKER));
    add_member(&outer, "in.zip.gz", gzipped(inner));
    add_member(&outer, "caf\xE9", text("Rar!\x1A\x07"));
    end_zip(&outer);
    return outer;
}

static lif_stored stored_as(const char *path, const buffer *content, const char *inner)
{
    return (lif_stored){.path = path,
                        .loan = {.bytes = content->bytes, .size = content->size},
                        .inner = inner,
                        .has_neighbours = true};
}

/* Adds "path population code...;". */
static void summarize(const lif_document *document, buffer *summary)
{
    const lif_contents *contents = lif_contents_of(document);
    char line[LIF_SENTENCE_SIZE];
    int length = snprintf(line, sizeof line, "%s %s", contents->path,
                          lif_decimal(contents->facts.population).digits);
    append(summary, line, (size_t)length);
    for (size_t i = 0; i < contents->facts.note_count; i++) {
        append(summary, " ", 1);
        append(summary, contents->facts.notes[i].code, strlen(contents->facts.notes[i].code));
    }
    append(summary, ";", 1);
}

static void expect_opened(lif_stored stored, const lif_open_options *options, const char *expected)
{
    lif_document *document;
    assert_int_equal(lif_open(&stored, options, &document), LIF_OK);
    buffer summary = {.size = 0};
    summarize(document, &summary);
    assert_string_equal(summary.bytes, expected);
    lif_document_free(document);
}

#define ALL_OF_NESTED_ZIP                                                                          \
    "a/DIR/TWO 5 several-patterns;a/in.zip.gz/main.l 2;a/in.zip.gz/PART.L 2;"                      \
    "a/caf\xE9 0 not-opened name-encoding;"

static lif_result walk_all(const buffer *zip, const lif_open_options *options, buffer *summary)
{
    lif_stored stored = stored_as("a", zip, NULL);
    lif_walk *walk;
    lif_result result = lif_walk_start(&stored, options, &walk);
    for (lif_file *file; result == LIF_OK;) {
        while ((result = lif_walk_next(walk, &file)) == LIF_STOPPED)
            append(summary, "later;", 6);
        if (!file)
            break;
        lif_document *document;
        result = lif_open_file(file, options, &document);
        lif_file_free(file);
        if (document)
            summarize(document, summary);
        lif_document_free(document);
    }
    lif_walk_free(walk);
    return result;
}

TEST(a_walk_goes_through_every_level_and_can_wait_for_a_tool)
{
    lif_tools tools = toy_tools(&(toy_host){.delays = 2});
    buffer zip = nested_zip();
    buffer summary = {.size = 0};
    assert_int_equal(walk_all(&zip, &(lif_open_options){.tools = &tools}, &summary), LIF_OK);
    assert_string_equal(summary.bytes, "later;later;" ALL_OF_NESTED_ZIP);
}

TEST(a_path_leads_to_a_member_and_on_to_a_part)
{
    lif_tools tools = toy_tools(&(toy_host){0});
    lif_open_options options = {.tools = &tools};
    buffer zip = nested_zip();
    static const char *const cases[][2] = {{"DIR/TWO/2", "a/DIR/TWO/2 3;"},
                                           {"DIR/TWO/3", "a/DIR/TWO/3 0 missing-part;"},
                                           {"in.zip.gz/main.l", "a/in.zip.gz/main.l 2;"},
                                           {"caf\\xE9", "a/caf\xE9 0 not-opened name-encoding;"},
                                           {"DIR", "a/DIR 0 collection;"},
                                           {"", "a 0 collection;"},
                                           {"DI", "a/DI 0 unreadable;"}};
    for (size_t i = 0; i < LIF_LENGTH(cases); i++)
        expect_opened(stored_as("a", &zip, cases[i][0]), &options, cases[i][1]);
}

TEST(with_no_tools_text_opens_and_the_rest_is_named)
{
    buffer utf16 = {"\xFF\xFEx\0x\0\n\0", 8};
    expect_opened(stored_as("a", &utf16, NULL), NULL, "a 2;");
    utf16.size--;
    expect_opened(stored_as("a", &utf16, NULL), NULL, "a 2 broken-utf16;");
    buffer packed = gzipped(text(GLIDER));
    expect_opened(stored_as("a", &packed, NULL), NULL, "a 0 not-opened;");
    buffer zip = nested_zip();
    expect_opened(stored_as("a", &zip, "DIR/TWO"), NULL, "a 0 not-opened;");
    expect_opened(stored_as("a", &zip, NULL), NULL, "a 0 not-opened;");
}

TEST(an_exact_name_wins_over_one_in_another_case)
{
    static const toy_file files[] = {{"d/SUB/ONE.L", "#A\n0 0\n"},
                                     {"d/TWO.LIFE", "#A\n0 0\n"},
                                     {"d/two.l", "#A\n0 0\n1 1\n"},
                                     {NULL, NULL}};
    lif_tools tools = toy_tools(&(toy_host){.files = files});
    lif_open_options options = {.tools = &tools};
    buffer first = text("#I sub/one 0 0\n");
    buffer second = text("#I two 0 0\n");
    expect_opened(stored_as("d/a", &first, NULL), &options, "d/a 1;");
    expect_opened(stored_as("d/a", &second, NULL), &options, "d/a 2;");
}

#define TABLE                                                                                      \
    "@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"

TEST(a_rule_table_is_sought_beside_the_file_then_where_the_user_said_then_in_gollys_folders)
{
    static const toy_file files[] = {
        {"d/Own.rule", TABLE}, {"said/OWN.RULE", TABLE}, {"golly/Own.rule", TABLE}, {NULL, NULL}};
    static const char *const places[] = {"Own.rule in the pattern's folder", "said/Own.rule",
                                         "golly/Own.rule"};
    buffer pattern = text("x = 1, y = 1, rule = Own\no!\n");
    for (size_t i = 0; i < LIF_LENGTH(places); i++) {
        lif_tools tools = toy_tools(&(toy_host){.files = files + i});
        tools.usual_rule_folders = (const char *[]){"golly", NULL};
        lif_open_options options = {.tools = &tools,
                                    .rule_folders = (const char *[]){"none", "said/", NULL}};
        lif_stored stored = stored_as("d/a", &pattern, NULL);
        lif_document *document;
        assert_int_equal(lif_open(&stored, &options, &document), LIF_OK);
        lif_rule_facts rule = lif_rule_facts_of(lif_rule_of(lif_contents_of(document)->pattern));
        assert_true(rule.known);
        assert_non_null(strstr(rule.place, places[i]));
        lif_document_free(document);
    }
}

static void count_release(void *count)
{
    ++*(unsigned *)count;
}

static bool always(void *owner)
{
    return owner;
}

TEST(a_loan_is_given_back_once_and_one_that_changed_is_refused)
{
    buffer glider = text(GLIDER);
    unsigned releases = 0;
    lif_stored stored = stored_as("a", &glider, NULL);
    stored.loan.owner = &releases;
    stored.loan.release = count_release;
    expect_opened(stored, NULL, "a 5;");
    stored.loan.has_changed = always;
    expect_opened(stored, NULL, "a 0 file-shrank;");
    assert_int_equal(releases, 2);
}

static lif_result walk_with(const lif_host *host, const void *zip)
{
    lif_tools tools = toy_tools(&(toy_host){0});
    buffer summary = {.size = 0};
    lif_result result =
        walk_all(zip, &(lif_open_options){.read.host = *host, .tools = &tools}, &summary);
    if (result != LIF_OK || strstr(summary.bytes, "memory-limit"))
        return LIF_NO_MEMORY;
    assert_string_equal(summary.bytes, ALL_OF_NESTED_ZIP);
    return LIF_OK;
}

TEST(a_lack_of_memory_is_never_taken_for_something_else)
{
    buffer zip = nested_zip();
    assert_true(fail_each_allocation(walk_with, &zip) > 30);
}

TEST(a_row_is_safe_as_json_and_as_csv)
{
    buffer zip = {.size = 0};
    add_member(&zip, "\x1B\xFF", text("#N =\"1\"\t\xC2\x9B\n#O 1-2-3\n" BLINKER));
    end_zip(&zip);
    lif_tools tools = toy_tools(&(toy_host){0});
    lif_stored stored = stored_as("a", &zip, "\\x1B\\xFF");
    lif_document *document;
    assert_int_equal(lif_open(&stored, &(lif_open_options){.tools = &tools}, &document), LIF_OK);
    lif_facts facts = lif_contents_of(document)->facts;
    facts.note_count = 0;
    lif_row row = {.document = document, .facts = &facts, .extras = LIF_ROW_MODIFIED};
    buffer json = {.size = 0};
    buffer csv = {.size = 0};
    assert_int_equal(lif_write_row(&row, LIF_ROW_JSON, (lif_sink){append, &json}), LIF_OK);
    assert_int_equal(lif_write_row(&row, LIF_ROW_CSV, (lif_sink){append, &csv}), LIF_OK);
    assert_non_null(strstr(json.bytes, "{\"path\":\"a/\\u001b\\\\xFF\","));
    assert_non_null(strstr(json.bytes, "\"name\":\"=\\\"1\\\"\\t\\u009b\""));
    assert_string_equal(csv.bytes, "a/\\x1B\\xFF,ok,rle,37,\"'=\"\"1\"\" \\u009b\",'1-2-3,,3,3,0,0,"
                                   "3,1,1,,1993-03-01T10:00:02\r\n");
    lif_document_free(document);
}

TEST(counts_are_read_as_people_type_them)
{
    static const char *const thousands[] = {"1000", " 1,000 ", "1 000", "0x3E8", "10 ^ 3", "1E3"};
    static const char *const wrong[] = {"",   "1,0", "1,0000", ",100",  "-1",
                                        "0x", "2^",  "1.5",    "2^128", "1e39"};
    lif_count count;
    for (size_t i = 0; i < LIF_LENGTH(thousands); i++)
        assert_true(lif_parse_count(thousands[i], &count) && count.low == 1000 && !count.high);
    for (size_t i = 0; i < LIF_LENGTH(wrong); i++)
        assert_false(lif_parse_count(wrong[i], &count));
    assert_true(lif_parse_count("2^127", &count) && count.high == (uint64_t)1 << 63);
}

TEST(the_checksum_is_zips)
{
    assert_int_equal(lif_crc32((const uint8_t *)"123456789", 9), 0xCBF43926);
    const char *fox = "The quick brown fox jumps over the lazy dog";
    assert_int_equal(lif_crc32((const uint8_t *)fox, strlen(fox)), 0x414FA339);
}

TEST(the_allocators_keep_a_blocks_bytes_through_every_size)
{
    static const size_t sizes[] = {100,     3 << 20, 4 << 20, (4 << 20) + 64,
                                   9 << 20, 2 << 20, 1500000, 1000};
    for (int i = 0; i < 2; i++) {
        void *(*resize)(void *, void *, size_t, size_t) =
            i ? lif_resize_for_running : lif_resize_for_reading;
        char *block = memcpy(resize(NULL, NULL, 0, sizes[0]), GLIDER, sizeof GLIDER);
        for (size_t step = 1; step < LIF_LENGTH(sizes); step++) {
            size_t last_kept = LIF_MIN(sizes[step - 1], sizes[step]) - 1;
            block[last_kept] = 2;
            block = resize(NULL, block, sizes[step - 1], sizes[step]);
            assert_int_equal(block[last_kept], 2);
            assert_string_equal(block, GLIDER);
            block[sizes[step] - 1] = 1;
        }
        assert_null(resize(NULL, block, 1000, 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_goes_through_every_level_and_can_wait_for_a_tool),
        cmocka_unit_test(a_path_leads_to_a_member_and_on_to_a_part),
        cmocka_unit_test(with_no_tools_text_opens_and_the_rest_is_named),
        cmocka_unit_test(an_exact_name_wins_over_one_in_another_case),
        cmocka_unit_test(
            a_rule_table_is_sought_beside_the_file_then_where_the_user_said_then_in_gollys_folders),
        cmocka_unit_test(a_loan_is_given_back_once_and_one_that_changed_is_refused),
        cmocka_unit_test(a_lack_of_memory_is_never_taken_for_something_else),
        cmocka_unit_test(a_row_is_safe_as_json_and_as_csv),
        cmocka_unit_test(counts_are_read_as_people_type_them),
        cmocka_unit_test(the_checksum_is_zips),
        cmocka_unit_test(the_allocators_keep_a_blocks_bytes_through_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
