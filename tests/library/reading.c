#include "reading.h"

#include "base/sentence.h"
#include "promises.h"

#include <stdio.h>
#include <string.h>

lif_pattern *read_text(const char *text, const lif_options *options)
{
    lif_pattern *pattern;
    assert_int_equal(lif_read(text, strlen(text), options, &pattern), LIF_OK);
    return pattern;
}

LIF_PRINTF(2) static void add(reading *line, const char *format, ...)
{
    size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

reading cells_of(const lif_pattern *pattern)
{
    reading line = {""};
    listed_cell cells[25];
    size_t count = list_cells(pattern, cells, LIF_LENGTH(cells));
    if (!count || count == LIF_LENGTH(cells)) {
        add(&line, "%s cells", lif_decimal(lif_facts_of(pattern)->population).digits);
        return line;
    }
    for (size_t i = 0; i < count; i++) {
        add(&line, "%s%s,%s", i ? " " : "", lif_signed(cells[i].at.x).text,
            lif_signed(cells[i].at.y).text);
        if (cells[i].state > 1)
            add(&line, ":%u", cells[i].state);
    }
    return line;
}

static void add_text(reading *line, const char *label, lif_text text)
{
    if (text.bytes)
        add(line, "; %s %s", label, text.bytes);
}

static void add_facts(reading *line, const lif_facts *facts)
{
    if (facts->positioned)
        add(line, "; placed");
    if (facts->empty_lines)
        add(line, "; %zu empty %s", facts->empty_lines,
            facts->empty_lines_are_rows ? "as rows" : "skipped");
    add_text(line, "rule", facts->rule);
    if (lif_from_count(facts->generation))
        add(line, "; generation %s", lif_decimal(facts->generation).digits);
    add_text(line, "name", facts->name);
    add_text(line, "author", facts->author);
    for (size_t i = 0; i < facts->comment_count; i++)
        add_text(line, "#", facts->comments[i]);
    for (size_t i = 0; i < facts->block_count; i++)
        add_text(line, "block", facts->blocks[i]);
}

reading reading_of(const lif_pattern *pattern)
{
    const lif_facts *facts = lif_facts_of(pattern);
    reading line = {""};
    if (facts->format)
        add(&line, "%s%s; %s", facts->status == LIF_STATUS_DAMAGED ? "damaged " : "",
            facts->format->name, cells_of(pattern).text);
    else
        add(&line, facts->foreign ? "foreign" : "refused");
    add_facts(&line, facts);
    for (size_t i = 0; i < facts->note_count; i++) {
        const lif_note *note = &facts->notes[i];
        add(&line, "; %s %zu:%zu", note->code, note->place.line, note->place.column);
    }
    return line;
}
