#include "parts/heading.h"

enum {
    LOOKBACK = 16384,
    MOST_WORDS = 5,
    MOST_WORDS_BEFORE_COLON = 2 /* "Gosper gun:", but not "Look at this:" */
};

static lif_heading heading_of(const lif_line_scanner *scanner, const lif_input *text, lif_span span,
                              bool is_term)
{
    span.end = LIF_MIN(span.end, text->size);
    span.start = lif_skip_blanks(text, span.start);
    while (span.end > span.start && lif_is_one_of(text->bytes[span.end - 1], " \t:#"))
        span.end--;
    if (span.start >= span.end || lif_span_length(span) > LIF_LONGEST_HEADING)
        return (lif_heading){.length = 0};
    lif_heading heading = {.length = lif_span_length(span),
                           .offset = lif_clipped_from(&scanner->clipping, span.start),
                           .is_term = is_term};
    memcpy(heading.text, text->bytes + span.start, heading.length);
    return heading;
}

/* Where `mark` first stands from `at` on, within the length of a heading, or else 0. */
static size_t find_mark(const lif_input *text, size_t at, const char *mark)
{
    for (size_t end = LIF_MIN(text->size, at + LIF_LONGEST_HEADING); at < end; at++)
        if (lif_starts_with(text, at, mark))
            return at;
    return 0;
}

/* The start of a paragraph that is marked out: a term in bold or between colons, or a heading. */
static lif_heading marked_heading(const lif_line_scanner *scanner, const lif_text_line *line,
                                  bool is_html_heading)
{
    /* The line's own text may have lost what looked like a remark after a row of stars. */
    const lif_input *text = &(lif_input){line->text.bytes, scanner->clipping.text.count, 0};
    const lif_input *file = &scanner->clipping.file;
    if (line->bold.end && !line->bold.start)
        return heading_of(scanner, text, line->bold, true);
    if (lif_starts_with(text, 0, "**") && find_mark(text, 2, "**"))
        return heading_of(scanner, text, (lif_span){2, find_mark(text, 2, "**")}, true);
    if (file->bytes[line->span.start] == ':' && !line->prefix.indent && find_mark(text, 0, ":"))
        return heading_of(scanner, text, (lif_span){0, find_mark(text, 0, ":")}, true);
    size_t hashes = lif_skip_any_of(text, 0, "#");
    if (is_html_heading || (hashes && lif_is_blank(lif_byte(text, hashes))))
        return heading_of(scanner, text, (lif_span){hashes, text->size}, false);
    return (lif_heading){.length = 0};
}

/* Bold type alone may as well be a greeting or a signature. */
static bool is_headword(const lif_line_scanner *scanner, const lif_text_line *line,
                        const lif_heading *heading)
{
    const uint8_t *start = scanner->clipping.file.bytes + line->span.start;
    return heading->is_term && line->prefix.marks == 1 && !line->prefix.indent &&
           memchr(start, ':', heading->offset - line->span.start) &&
           scanner->clipping.text.count > heading->length + strlen(": ");
}

/* A few words, or several such names with commas between them, and no sentence. */
static bool is_name(const lif_input *text, size_t end)
{
    size_t most = text->bytes[end - 1] == ':' ? MOST_WORDS_BEFORE_COLON : MOST_WORDS;
    size_t words = 1;
    bool has_letter = false;
    for (size_t at = 0; at < end && words <= most; at++) {
        uint8_t byte = text->bytes[at];
        if (lif_is_one_of(byte, "=<>{};@") || (byte == ':' && at + 1 < end))
            return false;
        words = byte == ',' ? 0 : words + (byte == ' ');
        has_letter |= lif_is_letter(byte) || lif_is_digit(byte);
    }
    bool starts_mail = lif_starts_with(text, 0, "From ");
    return has_letter && words <= most && !starts_mail &&
           !lif_is_one_of(text->bytes[end - 1], ".,?!");
}

typedef struct {
    lif_heading marked, plain;
    bool is_definition; /* the plain one is followed by " - " and words that may take more lines */
} headings;

static void start_paragraph(headings *found, const lif_line_scanner *scanner,
                            const lif_text_line *line, bool is_html_heading)
{
    lif_heading marked = marked_heading(scanner, line, is_html_heading);
    size_t dash = find_mark(&line->text, 0, " - ");
    size_t end = dash ? dash : line->text.size;
    marked.is_headword = is_headword(scanner, line, &marked);
    found->is_definition = dash;
    found->plain.length = 0;
    if (marked.length)
        found->marked = marked;
    else if (end <= LIF_LONGEST_HEADING && is_name(&line->text, end))
        found->plain = heading_of(scanner, &line->text, (lif_span){0, end}, false);
    found->plain.is_unmarked = true;
}

void lif_find_heading(lif_line_scanner *scanner, lif_span between, lif_prefix prefix,
                      lif_heading *heading)
{
    const lif_input *file = &scanner->clipping.file;
    headings found = {.is_definition = false};
    size_t at = between.start;
    if (lif_span_length(between) > LOOKBACK)
        at = lif_next_line(file, between.end - LOOKBACK);
    else if (heading->is_term)
        found.marked = *heading;
    lif_markup_kind before = at <= file->start ? LIF_MARKUP_PARAGRAPH : LIF_MARKUP_NONE;
    while (at < between.end) {
        lif_text_line line = lif_scan_line(scanner, at, lif_has_x_prefix(file, at));
        if (line.kinds & LIF_LINE_BLANK) {
            before =
                LIF_MAX(before, line.end == LIF_MARKUP_LINE_END ? LIF_MARKUP_PARAGRAPH : line.end);
        } else {
            bool is_underline = lif_skip_any_of(&line.text, 0, "=-") == line.text.size;
            if (before >= LIF_MARKUP_PARAGRAPH || line.kinds & LIF_LINE_HASH)
                start_paragraph(&found, scanner, &line, before == LIF_MARKUP_HEADING);
            else if (!found.is_definition && !is_underline)
                found.plain.length = 0;
            if (line.prefix.marks != prefix.marks) /* what is quoted has another writer */
                found.plain.length = 0;
            if (!line.end) /* the pattern, or more of a sentence, follows on its line */
                found.plain.length *= found.is_definition;
            before = line.end;
        }
        at = line.span.end;
    }
    *heading = found.plain.length && !found.marked.is_term ? found.plain : found.marked;
}
