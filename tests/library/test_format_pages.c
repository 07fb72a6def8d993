/* Reads every example in docs/formats, and writes again all that the page says of it. */
#include "support.h"

#include "base/sentence.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    PAGE_SIZE = 1 << 15,
    HEX_COLUMNS = 16,
    CELLS_IN_A_LINE = 12,
    MOST_CELLS_LISTED = 48
};

typedef struct {
    char text[PAGE_SIZE];
    size_t size;
} buffer;

typedef struct {
    const char *at; /* the next line of the page */
    buffer copy;    /* the page as it should be */
    buffer example;
    lif_pattern *pattern;
    unsigned examples, results, dumps, tables;
} rewriter;

LIF_PRINTF(2) static void append(buffer *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    to->size += (size_t)vsnprintf(to->text + to->size, PAGE_SIZE - to->size, format, arguments);
    va_end(arguments);
    assert_true(to->size < PAGE_SIZE);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static int line_length(const char *line)
{
    return (int)strcspn(line, "\n");
}

static void skip_line(rewriter *page)
{
    page->at += line_length(page->at);
    assert_int_equal(*page->at++, '\n');
}

static void copy_line(rewriter *page)
{
    append(&page->copy, "%.*s\n", line_length(page->at), page->at);
    skip_line(page);
}

static void read_example(rewriter *page)
{
    bool crlf = starts_with(page->at + line_length(page->at) - 5, " crlf");
    lif_pattern_free(page->pattern);
    page->example.size = 0;
    for (copy_line(page); !starts_with(page->at, "```"); copy_line(page))
        append(&page->example, "%.*s%s\n", line_length(page->at), page->at, crlf ? "\r" : "");
    assert_int_equal(lif_read(page->example.text, page->example.size, NULL, &page->pattern),
                     LIF_OK);
    page->examples++;
}

static void write_cells(buffer *to, const lif_pattern *pattern)
{
    lif_box box = lif_facts_of(pattern)->box;
    unsigned count = 0;
    append(to, "cells: ");
    for (int64_t y = box.top; y <= box.bottom; y++) {
        for (int64_t x = box.left; x <= box.right; x++) {
            unsigned state = lif_state_at(pattern, (lif_point){x, y});
            if (!state)
                continue;
            append(to, "%s %" PRId64 ",%" PRId64,
                   count && count % CELLS_IN_A_LINE == 0 ? "\n       " : "", x, y);
            if (state > 1)
                append(to, ":%u", state);
            count++;
        }
    }
    append(to, "\n");
}

static void write_result(rewriter *page)
{
    const lif_facts *facts = lif_facts_of(page->pattern);
    buffer *to = &page->copy;
    if (facts->format)
        append(to, "format: %s\n", facts->format->name);
    if (facts->status != LIF_STATUS_OK)
        append(to, "status: %s\n", lif_status_name(facts->status));
    if (facts->name.bytes)
        append(to, "name:   %s\n", facts->name.bytes);
    if (facts->rule.bytes)
        append(to, "rule:   %s\n", facts->rule.bytes);
    if (facts->population.low > MOST_CELLS_LISTED)
        append(to, "cells:  %s in all\n", lif_decimal(facts->population).digits);
    else if (!facts->empty)
        write_cells(to, page->pattern);
    for (const lif_note *note = facts->notes; note && note < facts->notes + facts->note_count;
         note++)
        append(to, "note:   %s %s, line %zu, column %zu\n", lif_severity_name(note->severity),
               note->code, note->place.line, note->place.column);
    assert_int_equal(++page->results, page->examples);
}

static void write_hex(rewriter *page)
{
    for (size_t start = 0; start < page->example.size; start += HEX_COLUMNS) {
        const char *bytes = page->example.text + start;
        size_t count = LIF_MIN(page->example.size - start, (size_t)HEX_COLUMNS);
        append(&page->copy, "%08zX ", start);
        for (size_t i = 0; i < count; i++)
            append(&page->copy, " %02X", (uint8_t)bytes[i]);
        append(&page->copy, "%*s", (int)(HEX_COLUMNS - count) * 3 + 2, "");
        for (size_t i = 0; i < count; i++)
            append(&page->copy, "%c", bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '.');
        append(&page->copy, "\n");
    }
    page->dumps++;
}

static void write_table(rewriter *page)
{
    append(&page->copy, "| Offset | Bytes | Line | Meaning |\n|---|--:|---|---|\n");
    lif_line line;
    for (size_t number = 1; lif_lines(page->pattern, number, &line, 1); number++) {
        int length = (int)(line.text_end - line.span.start);
        const char *text = page->example.text + line.span.start;
        append(&page->copy, "| 0x%02zX | %zu | %s%.*s%s | ", line.span.start,
               line.span.end - line.span.start, length ? "`" : "", length, text, length ? "`" : "");
        for (const char *c = line.meaning; *c; c++)
            append(&page->copy, "%s%c", strchr("*_|<$[\\", *c) ? "\\" : "", *c);
        append(&page->copy, " |\n");
    }
    page->tables++;
}

static void rewrite_fence(rewriter *page, void (*write)(rewriter *page))
{
    assert_non_null(page->pattern);
    for (copy_line(page); !starts_with(page->at, "```");)
        skip_line(page);
    write(page);
}

static void rewrite(rewriter *page)
{
    while (*page->at) {
        if (starts_with(page->at, "```pattern ")) {
            read_example(page);
        } else if (starts_with(page->at, "```result\n")) {
            rewrite_fence(page, write_result);
        } else if (starts_with(page->at, "```hex\n")) {
            rewrite_fence(page, write_hex);
        } else if (starts_with(page->at, "| Offset |")) {
            while (*page->at == '|')
                skip_line(page);
            write_table(page);
        } else {
            copy_line(page);
        }
    }
}

static void load_page(buffer *page, const char *name)
{
    append(page, "%s/docs/formats/%s.md", PROJECT_DIR, name);
    FILE *file = fopen(page->text, "rb");
    if (!file)
        fail_msg("%s is missing", page->text);
    page->size = fread(page->text, 1, PAGE_SIZE - 1, file);
    page->text[page->size] = '\0';
    assert_true(feof(file));
    fclose(file);
}

static void save_copy(const buffer *copy, const char *name)
{
    lif_word path;
    snprintf(path.text, sizeof path.text, "%s.md", name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    fputs(copy->text, file);
    assert_int_equal(fclose(file), 0);
    print_error("docs/formats/%s differs from the library: compare it with ./%s\n", path.text,
                path.text);
}

static void expect_parts(const char *page, const char *name)
{
    static const char *const parts[] = {"\n**Description: ",     "\n## Layout\n",
                                        "\n## Example\n",        "\n## How it is recognised\n",
                                        "\n## Not described\n",  "\n## Software\n",
                                        "\n## Related formats\n"};
    for (size_t i = 0; i < LIF_LENGTH(parts); i++)
        if (!strstr(page, parts[i]))
            fail_msg("%s.md lacks%s", name, parts[i]);
}

TEST(every_example_reads_as_its_page_says)
{
    size_t differing = 0;
    for (size_t i = 0; lif_format_at(i); i++) {
        const char *name = lif_format_at(i)->name;
        buffer text = {0};
        load_page(&text, name);
        expect_parts(text.text, name);
        rewriter page = {.at = text.text};
        rewrite(&page);
        lif_pattern_free(page.pattern);
        assert_true(page.dumps && page.tables && page.results == page.examples);
        if (strcmp(text.text, page.copy.text) != 0) {
            save_copy(&page.copy, name);
            differing++;
        }
    }
    assert_int_equal(differing, 0);
}

TEST(the_index_has_each_format_and_says_whether_it_is_written)
{
    buffer index = {0};
    load_page(&index, "README");
    for (size_t i = 0; lif_format_at(i); i++) {
        const lif_format *format = lif_format_at(i);
        buffer link = {0};
        append(&link, "](%s.md)", format->name);
        const char *row = strstr(index.text, link.text);
        assert_non_null(row);
        assert_int_equal(starts_with(row + line_length(row) - 5, "yes |"), format->writable);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_reads_as_its_page_says),
        cmocka_unit_test(the_index_has_each_format_and_says_whether_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
