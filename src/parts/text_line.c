#include "parts/text_line.h"

#include "format/rle_header.h"
#include "format/toolkit/header.h"

/* Of quotations in mail, and of comments in programs. */
#define PREFIX_MARKS ">|:/;%"

#define DIGITS "0123456789"
#define CELL_LETTERS "." LIF_LIVE_LETTERS

enum {
    SHAR_SAMPLE = 1024,
    SHORTEST_NEAR_ROW = 3,
    MOST_INITIALS = 3
};

static const struct {
    const char *letters;
    uint16_t kind;
} alphabets[] = {
    {CELL_LETTERS " ", LIF_LINE_ROW},
    {DIGITS "bo.$!ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy \t", LIF_LINE_RUNS},
    {DIGITS "bo$!", LIF_LINE_PLAIN_RUNS},
    {DIGITS "+- \t", LIF_LINE_NUMBERS},
    {".*$", LIF_LINE_LEAF},
    {DIGITS ".Ohjkl@!", LIF_LINE_COUNTED_ROW},
};

void lif_start_line_scanner(lif_line_scanner *scanner, lif_memory *memory, lif_input file)
{
    *scanner = (lif_line_scanner){.clipping = {memory, .file = file}};
    for (size_t i = 0; i < LIF_LENGTH(alphabets); i++)
        for (const char *letter = alphabets[i].letters; *letter; letter++)
            scanner->alphabets[(uint8_t)*letter] |= alphabets[i].kind;
    for (const char *letter = LIF_MARKUP_STARTS "!"; *letter; letter++)
        scanner->is_special[(uint8_t)*letter] = true;
}

/* ---- Prefixes -------------------------------------------------------------------------------- */

/* A diagram's rows may start with "X" too, but then they have no other letter. */
bool lif_has_x_prefix(const lif_input *file, size_t at)
{
    if (lif_byte(file, at) != 'X' || (at > file->start && !lif_is_line_end(file->bytes[at - 1])))
        return false;
    size_t end = LIF_MIN(file->size, at + SHAR_SAMPLE);
    for (size_t next = at; next < end; next++) {
        if (lif_is_last_of_line(file, next) && lif_byte(file, next + 1) != 'X')
            return false;
        if (!lif_is_one_of(file->bytes[next], "X. \t\r\n"))
            return true;
    }
    return false;
}

/* Some mailers quote with the writer's initials, as in "JB> ". */
static size_t skip_initials(const lif_input *file, size_t at)
{
    size_t end = at;
    while (end < at + MOST_INITIALS && lif_is_letter(lif_byte(file, end)))
        end++;
    return lif_byte(file, end) == '>' ? end : at;
}

/* Passes over no more than `most`, and returns where the rest of the line starts. */
static size_t skip_prefix(const lif_input *file, size_t at, lif_prefix most, lif_prefix *found)
{
    *found = (lif_prefix){.has_x = most.has_x && lif_byte(file, at) == 'X'};
    for (at += found->has_x; at < file->size;) {
        lif_markup next =
            lif_scan_markup(file, found->marks < most.marks ? skip_initials(file, at) : at, false);
        if (next.kind > LIF_MARKUP_NOTHING)
            break;
        if (found->marks < most.marks && lif_is_one_of(next.letter, PREFIX_MARKS)) {
            found->marks++;
            found->indent = 0;
        } else if (lif_is_blank(next.letter) &&
                   (found->marks < most.marks || found->indent < most.indent)) {
            found->indent++;
        } else if (next.kind != LIF_MARKUP_NOTHING) {
            break;
        }
        at = next.end;
    }
    return at;
}

/* ---- What a line says ------------------------------------------------------------------------ */

/* Markup or a "!" that is last on its line takes the line end with it. */
static size_t skip_empty_rest(const lif_input *file, size_t at)
{
    size_t end = lif_skip_blanks(file, at);
    return lif_is_line_end(lif_byte(file, end)) ? lif_skip_line_end(file, end) : at;
}

/* Clips from `at` to the end of the line, and returns that end, whose `end` is where it starts. */
static lif_markup clip_rest(lif_line_scanner *scanner, size_t at, size_t limit, bool stops_at_bang,
                            lif_text_line *line)
{
    lif_clipping *clipping = &scanner->clipping;
    const lif_input *file = &clipping->file;
    size_t start = clipping->text.count;
    bool is_comment = lif_is_one_of(lif_byte(file, at), "#!");
    for (size_t plain = at;;) {
        while (at < limit && !scanner->is_special[file->bytes[at]])
            at++;
        lif_markup next =
            at < limit ? lif_scan_markup(file, at, is_comment) : (lif_markup){.end = at};
        bool is_last = at >= limit || (stops_at_bang && !is_comment && file->bytes[at] == '!');
        if (!next.kind && !is_last) {
            at++;
            continue;
        }
        lif_clip_bytes(clipping, (lif_span){plain, next.kind ? at : next.end});
        line->span.end = next.end;
        if (is_last)
            return (lif_markup){.end = next.end};
        if (next.kind > LIF_MARKUP_DIVISION ||
            (next.kind == LIF_MARKUP_DIVISION && clipping->text.count > start))
            return (lif_markup){next.kind, .end = at};
        if (next.kind == LIF_MARKUP_LETTER)
            lif_clip_letter(clipping, next.letter, (lif_span){at, next.end});
        else if (next.kind == LIF_MARKUP_BOLD && !line->bold.end)
            *(lif_byte(file, at + 1) == '/' ? &line->bold.end : &line->bold.start) =
                clipping->text.count;
        line->is_changed |= !is_comment || !lif_is_one_of(file->bytes[at], "&=");
        plain = at = next.end;
    }
}

/* Where the row ends, if a remark follows it, and otherwise 0. */
static size_t row_before_remark(const lif_input *text)
{
    size_t end = lif_skip_any_of(text, lif_skip_blanks(text, 0), ".*O");
    size_t remark = lif_skip_blanks(text, end);
    return remark > end && end && remark < text->size &&
                   lif_skip_any_of(text, remark, CELL_LETTERS " \t") < text->size
               ? end
               : 0;
}

static lif_input text_from(const lif_clipping *clipping, size_t start)
{
    size_t end = clipping->text.count;
    while (end > start && lif_is_blank(clipping->text.items[end - 1]))
        end--;
    return end > start ? (lif_input){clipping->text.items + start, end - start, 0}
                       : lif_input_of("", 0);
}

void lif_clip_lines(lif_line_scanner *scanner, lif_span span, lif_prefix prefix)
{
    lif_clipping *clipping = &scanner->clipping;
    const lif_input *file = &clipping->file;
    for (size_t at = span.start; at < span.end;) {
        lif_text_line line = {0};
        size_t start = clipping->text.count;
        at = skip_prefix(file, at, prefix, &line.prefix);
        lif_markup end = clip_rest(scanner, LIF_MIN(at, span.end), span.end, false, &line);
        lif_input text = text_from(clipping, start);
        size_t row = row_before_remark(&text);
        if (row)
            lif_shorten_clipping(clipping, start + row);
        at = line.span.end;
        if (lif_is_line_end(lif_byte(file, end.end)) && end.kind) {
            lif_clip_bytes(clipping, (lif_span){end.end, at});
        } else if (end.kind) {
            at = LIF_MIN(skip_empty_rest(file, at), LIF_MAX(at, span.end));
            lif_clip_letter(clipping, '\n', (lif_span){end.end, at});
        }
    }
}

/* ---- Kinds ----------------------------------------------------------------------------------- */

bool lif_is_hash_signature(const lif_input *text, size_t at)
{
    if (lif_starts_with(text, at, "#Life")) {
        uint8_t version = lif_byte(text, lif_skip_blanks(text, at + strlen("#Life")));
        return lif_is_digit(version) || lif_ends_line(version);
    }
    return lif_starts_with(text, at, "#MCell") || lif_starts_with(text, at, "#MCLife") ||
           lif_starts_with(text, at, "##XLife");
}

static unsigned kinds_of_hash_line(const lif_input *text)
{
    if (lif_is_hash_signature(text, 0))
        return LIF_LINE_SIGNATURE;
    lif_tag tag = lif_scan_tag(text, 0);
    bool places = lif_is_one_of(tag.letter, "PAR") && lif_has_offsets_at_most(text, tag);
    if (places || lif_is_one_of(tag.letter, "BEILM"))
        return LIF_LINE_TAG | LIF_LINE_SCRIPT;
    return tag.letter ? LIF_LINE_TAG : 0;
}

/* "x = 3, y =". A header may have less, but so may a line of a program. */
static bool is_full_header(const lif_input *text, size_t at)
{
    size_t width = lif_skip_any_of(text, at + 1, " \t=");
    size_t key = lif_skip_any_of(text, width, "-" DIGITS);
    return key > width && lif_is_rle_header(text, at) &&
           lif_is_rle_header(text, lif_skip_any_of(text, key, ", \t"));
}

static bool is_apgcode(const lif_input *text)
{
    size_t body = lif_skip_any_of(text, 2, DIGITS);
    return text->bytes[0] == 'x' && lif_is_one_of(lif_byte(text, 1), "spq") && body > 2 &&
           lif_byte(text, body) == '_' &&
           lif_skip_any_of(text, body + 1, DIGITS "abcdefghijklmnopqrstuvwxyz") == text->size;
}

static bool is_row_with_slip(const lif_input *text)
{
    size_t cells = 0;
    for (size_t at = 0; at < text->size; at++) {
        if (lif_is_blank(text->bytes[at]))
            return false;
        cells += text->bytes[at] == '.' || text->bytes[at] == '*' || text->bytes[at] == 'O';
    }
    return text->size >= SHORTEST_NEAR_ROW && 2 * cells > text->size;
}

static unsigned kinds_by_letters(const lif_line_scanner *scanner, const lif_input *text)
{
    unsigned kinds = UINT16_MAX;
    for (size_t at = 0; at < text->size && kinds; at++)
        kinds &= scanner->alphabets[text->bytes[at]];
    return kinds;
}

static unsigned kinds_of(const lif_line_scanner *scanner, lif_text_line *line)
{
    lif_input *text = &line->text;
    if (!text->size)
        return LIF_LINE_BLANK;
    if (text->bytes[0] == '!' && text->size > 1)
        return LIF_LINE_BANG | (lif_starts_with(text, 0, "!Name") ? LIF_LINE_SIGNATURE : 0);
    size_t row = row_before_remark(text);
    if (row) {
        line->has_remark = line->is_changed = true;
        bool is_in_brackets = text->bytes[lif_skip_blanks(text, row)] == '(';
        text->size = row;
        return is_in_brackets ? LIF_LINE_ROW : LIF_LINE_NEAR_ROW;
    }
    unsigned kinds = kinds_by_letters(scanner, text);
    if (text->bytes[0] == '#')
        return kinds | LIF_LINE_HASH | kinds_of_hash_line(text);
    if (lif_starts_with(text, 0, "[M1]") || lif_starts_with(text, 0, "[M2]"))
        return LIF_LINE_SIGNATURE;
    return kinds | (text->bytes[0] == '!' ? LIF_LINE_BANG : 0) |
           (is_full_header(text, 0) ? LIF_LINE_HEADER : 0) |
           (lif_starts_with(text, 0, "@RULE ") ? LIF_LINE_RULE : 0) |
           (is_apgcode(text) ? LIF_LINE_APGCODE : 0) |
           (!(kinds & LIF_LINE_ROW) && is_row_with_slip(text) ? LIF_LINE_NEAR_ROW : 0);
}

/* Where a header starts within a line of prose, or else 0. */
static size_t start_of_header(const lif_input *text)
{
    for (size_t at = 1; at < text->size; at++) {
        const uint8_t *x = memchr(text->bytes + at, 'x', text->size - at);
        if (!x)
            break;
        at = (size_t)(x - text->bytes);
        if (!lif_is_letter(x[-1]) && is_full_header(text, at))
            return at;
    }
    return 0;
}

size_t lif_end_of_header(const lif_input *text)
{
    size_t end = text->size;
    while (end && text->bytes[end - 1] != '=')
        end--;
    end = lif_skip_word(text, lif_skip_blanks(text, end));
    while (end && lif_is_one_of(text->bytes[end - 1], ".,:;)\"'"))
        end--;
    return end;
}

/* Where a word of runs starts that ends a line, or else 0. */
static size_t start_of_runs(const lif_line_scanner *scanner, const lif_input *text)
{
    if (text->bytes[text->size - 1] != '!')
        return 0;
    size_t word = text->size;
    while (word && scanner->alphabets[text->bytes[word - 1]] & LIF_LINE_PLAIN_RUNS)
        word--;
    return word && lif_is_one_of(text->bytes[word - 1], " \t(\"'") &&
                   memchr(text->bytes + word, '$', text->size - word)
               ? word
               : 0;
}

/* A copy of a forum's page runs the label of a box of code into its first line. */
static size_t end_of_label(const lif_input *text)
{
    size_t at = lif_starts_with(text, 0, "Code:") ? lif_skip_blanks(text, strlen("Code:")) : 0;
    size_t end = at + strlen("Select all");
    return end < text->size && lif_starts_with(text, at, "Select all") ? end : 0;
}

/* Where a pattern starts within a line of prose, or else 0. */
static size_t start_of_pattern(const lif_line_scanner *scanner, const lif_text_line *line)
{
    const lif_input *text = &line->text;
    if (line->kinds == LIF_LINE_RUNS) { /* as words such as "Try" are */
        size_t word = start_of_runs(scanner, text);
        for (size_t at = 0; at < word; at++)
            if (lif_is_one_of(text->bytes[at], DIGITS "$"))
                return 0;
        return word;
    }
    size_t runs = line->kinds == LIF_LINE_HEADER ? start_of_runs(scanner, text) : 0;
    if (runs && lif_is_prose(text, (lif_span){lif_end_of_header(text), runs}))
        return runs;
    if (line->kinds || line->has_remark)
        return 0;
    size_t at = end_of_label(text);
    at = at ? at : start_of_header(text);
    return at ? at : start_of_runs(scanner, text);
}

lif_text_line lif_scan_line(lif_line_scanner *scanner, size_t at, bool has_x)
{
    lif_clipping *clipping = &scanner->clipping;
    const lif_input *file = &clipping->file;
    lif_text_line line = {.span = {at, at}};
    clipping->text.count = clipping->seams.count = 0;
    size_t start = skip_prefix(file, at, (lif_prefix){has_x, UINT32_MAX, UINT32_MAX}, &line.prefix);
    lif_markup end = clip_rest(scanner, start, file->size, true, &line);
    line.end = end.kind;
    if (!end.kind || !lif_is_line_end(file->bytes[end.end])) {
        size_t next = skip_empty_rest(file, line.span.end);
        line.end = end.kind || next == line.span.end ? end.kind : LIF_MARKUP_LINE_END;
        line.is_changed |= end.kind != LIF_MARKUP_NONE;
        line.span.end = next;
    }
    line.is_changed |= line.prefix.has_x || line.prefix.marks || start - at != line.prefix.indent;
    line.text = text_from(clipping, 0);
    line.kinds = kinds_of(scanner, &line);
    size_t pattern = start_of_pattern(scanner, &line);
    if (pattern) {
        line.span.end = lif_clipped_from(clipping, pattern);
        line.text.size = pattern;
        line.end = LIF_MARKUP_NONE;
    }
    return line;
}
