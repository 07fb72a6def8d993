#include "format/toolkit/layout.h"

#include "format/toolkit/fields.h"
#include "format/toolkit/header.h"
#include "format/toolkit/labels.h"
#include "format/toolkit/list_ends.h"
#include "format/toolkit/points.h"

#include <stdio.h>

/* Of two letters, the later here is alive. "?" stands for any other. */
#define DEAD_TO_LIVE " .·_-0□░○⬜?o+1#@■█●⬛O*Xx"

/* Pairs in which the first is alive: always, and only if it looks so. */
#define LIVE_AND_DEAD_INITIALS " TF tf YN yn AD ad LD ld "
#define EITHER_WAY " o# 1# ⬜⬛ "

/* Two of these, or one and spaces, are far more often code than cells. */
#define NO_LETTERS "()[]{}<>/\\|\"'`,;:"

enum {
    MOST_SIZE_LINES = 2,
    SAMPLE_SIZE = 4096 /* how far past the first live cell the guess looks */
};

/* A "#" line with two different letters or digits, which no row has. */
static bool is_comment(const lif_input *input, size_t at)
{
    uint8_t first = 0;
    if (lif_byte(input, at) != '#')
        return false;
    for (uint8_t byte; !lif_ends_line(byte = lif_byte(input, at)); at++) {
        if (!lif_is_letter(byte) && !lif_is_digit(byte))
            continue;
        if (first && byte != first)
            return true;
        first = byte;
    }
    return false;
}

/* ---- Grids ----------------------------------------------------------------------------------- */

typedef struct {
    lif_letter letters[2]; /* the first two, without the space */
    size_t counts[2], distinct;
    size_t rows, narrowest, widest;
    size_t first_number; /* of rows that are numbered */
    size_t indent;       /* of the first row */
    bool has_gaps;       /* a space that is more than the indent of every row */
    bool has_mix;        /* a row with both kinds of cell */
    bool has_open_end;   /* a row of a table that ends with its separator */
    bool has_inner_tab;  /* a tab after the first text of a row */
    bool fills_row[2];   /* each letter, alone */
    bool is_complete;    /* it saw the whole file */
    size_t end;
} survey;

static size_t liveliness(const char *letter)
{
    static const char order[] = DEAD_TO_LIVE;
    const char *place = strstr(order, letter);
    return (size_t)((place ? place : strchr(order, '?')) - order);
}

static bool is_known_dead(const char *letter)
{
    return liveliness(letter) < liveliness("?");
}

static void count_letter(survey *rows, const lif_field *field, size_t copies)
{
    size_t i = 0;
    while (i < LIF_MIN(rows->distinct, (size_t)2) &&
           strcmp(rows->letters[i].text, field->letter.text) != 0)
        i++;
    if (i == rows->distinct) {
        if (i || !is_known_dead(field->letter.text))
            rows->end = LIF_MIN(rows->end, field->next + SAMPLE_SIZE);
        if (i < 2)
            rows->letters[i] = field->letter;
        rows->distinct++;
    }
    if (i < 2)
        rows->counts[i] += copies;
}

/* How often a field stands in a row. A large board may be empty for a long way. */
static size_t count_copies(const lif_input *input, lif_span field, size_t end)
{
    size_t at = field.end;
    while (at < end && input->bytes[at] == input->bytes[at - lif_span_length(field)])
        at++;
    return (at - field.start) / lif_span_length(field);
}

static void count_row(survey *rows, size_t columns)
{
    rows->narrowest = columns ? LIF_MIN(rows->narrowest, columns) : rows->narrowest;
    rows->widest = LIF_MAX(rows->widest, columns);
    rows->rows += columns > 0;
}

/* False if some field is no cell. */
static bool survey_row(const lif_input *input, lif_span line, uint8_t separator, survey *rows)
{
    size_t columns = 0;
    lif_letter last = {""};
    const size_t before[2] = {rows->counts[0], rows->counts[1]};
    for (size_t at = line.start; at < line.end;) {
        if (at >= rows->end)
            return true;
        lif_field field = lif_scan_field(input, at, separator);
        if (!lif_span_length(field.span))
            break;
        if (!*field.letter.text)
            return false;
        size_t copies = count_copies(input, (lif_span){at, field.next}, line.end);
        if (*field.letter.text == ' ')
            rows->has_gaps = true;
        else
            count_letter(rows, &field, copies);
        rows->has_mix |= columns && strcmp(last.text, field.letter.text) != 0;
        last = field.letter;
        at += copies * (field.next - at);
        columns += copies;
    }
    for (size_t i = 0; i < 2; i++)
        rows->fills_row[i] |= rows->counts[i] - before[i] == columns;
    count_row(rows, columns);
    return true;
}

/* The rows must be numbered in order, from 0 or 1. */
static bool survey_table_row(const lif_input *input, size_t at, const lif_alphabet *alphabet,
                             survey *rows)
{
    lif_span line = {at, lif_line_end(input, at)};
    size_t text = lif_skip_blanks(input, at);
    rows->has_open_end |= input->bytes[line.end - 1] == alphabet->separator;
    rows->has_inner_tab |= memchr(input->bytes + text, '\t', line.end - text) != NULL;
    if (alphabet->has_row_numbers) {
        lif_u128 number;
        if (!lif_scan_row_number(input, &line.start, alphabet->separator, &number))
            return false;
        rows->first_number = rows->rows ? rows->first_number : number == 1;
        if (number != rows->first_number + rows->rows)
            return false;
    }
    return survey_row(input, line, alphabet->separator, rows);
}

static bool survey_nest(const lif_input *input, size_t at, survey *rows)
{
    size_t columns = 0;
    bool is_closed = false;
    for (lif_field item; at < rows->end && lif_byte(input, at) != LIF_END; at = item.next) {
        item = lif_scan_item(input, at);
        if (lif_span_length(item.span)) {
            if (!*item.letter.text || is_closed)
                return false;
            if (*item.letter.text != ' ')
                count_letter(rows, &item, 1);
            columns++;
        } else if (lif_is_closing_bracket(lif_byte(input, item.span.start))) {
            is_closed = !columns;
            count_row(rows, columns);
            columns = 0;
        }
    }
    rows->is_complete = at < rows->end;
    return rows->distinct > 0;
}

static bool survey_rows(const lif_input *input, const lif_layout *layout, survey *rows)
{
    uint8_t separator = layout->alphabet.separator;
    *rows = (survey){.narrowest = SIZE_MAX, .end = SIZE_MAX};
    size_t at = layout->body;
    if (layout->alphabet.is_nested)
        return survey_nest(input, lif_find_nest(input, at), rows);
    for (; at < rows->end && lif_byte(input, at) != LIF_END; at = lif_next_line(input, at)) {
        lif_span line = lif_rest_of_line(input, at);
        if (!lif_span_length(line) || is_comment(input, line.start) ||
            (layout->has_sizes && rows->rows && lif_is_caption(input, at, &layout->alphabet)))
            continue;
        rows->indent = rows->rows ? rows->indent : line.start - at;
        bool is_uneven = !separator && line.start - at != rows->indent;
        rows->has_gaps |= is_uneven;
        rows->has_mix |= is_uneven;
        if (separator ? !survey_table_row(input, at, &layout->alphabet, rows)
                      : !survey_row(input, line, 0, rows))
            return false;
    }
    rows->is_complete = at < rows->end;
    return rows->distinct > 0;
}

/* Whether the two letters, in this order, are one of some pairs that have a space around each. */
static bool is_pair_among(const survey *rows, size_t first, const char *pairs)
{
    char pair[2 * sizeof(lif_letter) + 2];
    (void)snprintf(pair, sizeof pair, " %s%s ", rows->letters[first].text,
                   rows->letters[!first].text);
    return strstr(pairs, pair) != NULL;
}

/* A board's live cells are few. A pattern with no margin is about half full, and has no dead row at
 * its edge. */
static bool looks_alive(const survey *rows, size_t letter)
{
    size_t count = rows->counts[letter], other = rows->counts[!letter];
    return 2 * count <= other ||
           (rows->fills_row[letter] && !rows->fills_row[!letter] && count <= other + 1);
}

/* Which of the survey's letters is alive. Where that is not known, the rarer one. */
static size_t live_index(const survey *rows)
{
    if (rows->distinct < 2)
        return 0;
    for (size_t i = 0; i < 2; i++)
        if (is_pair_among(rows, i, LIVE_AND_DEAD_INITIALS) ||
            (is_pair_among(rows, i, EITHER_WAY) && looks_alive(rows, i)))
            return i;
    size_t first = liveliness(rows->letters[0].text);
    size_t second = liveliness(rows->letters[1].text);
    return first != second ? second > first : rows->counts[1] < rows->counts[0];
}

static bool has_letter(const survey *rows, const char *set)
{
    return lif_is_one_of((uint8_t)*rows->letters[0].text, set) ||
           lif_is_one_of((uint8_t)*rows->letters[1].text, set);
}

static bool has_two_kinds_of_cell(const survey *rows)
{
    return rows->distinct <= 2 && !has_letter(rows, NO_LETTERS) &&
           (rows->distinct == 2 || !is_known_dead(rows->letters[0].text));
}

/* One letter between blanks is a diagram, in which they are the dead cells. Only a sheet has tabs
 * at the ends of its rows, though. */
static bool has_shape_of_table(const survey *rows, uint8_t separator)
{
    bool may_be_diagram = (separator == ' ' || (separator == '\t' && !rows->has_open_end)) &&
                          rows->distinct == 1 && *rows->letters[0].text != '1';
    bool is_only_indented = separator == '\t' && !rows->has_inner_tab;
    return !may_be_diagram && !is_only_indented && (rows->rows >= 2 || !rows->is_complete) &&
           rows->narrowest >= 2 &&
           rows->widest - (separator != ' ' && rows->widest) <= rows->narrowest;
}

static bool is_table(const survey *rows, uint8_t separator)
{
    return has_shape_of_table(rows, separator) && has_two_kinds_of_cell(rows) &&
           !has_letter(rows, "23456789");
}

/* It takes more to believe letters that no program is known to use. Uneven rows of digits are more
 * likely sizes, or numbers. */
static bool is_diagram(const survey *rows, bool has_sizes)
{
    size_t live = live_index(rows);
    bool is_expected = has_sizes && lif_is_one_of((uint8_t)*rows->letters[live].text, "x*OoX#@");
    bool is_large = !rows->is_complete || (rows->rows >= 2 && rows->counts[live] >= 3);
    if (rows->distinct == 2 &&
        (rows->has_gaps || (has_letter(rows, "0123456789") && rows->narrowest < rows->widest)))
        return false;
    bool has_hash_rows = has_letter(rows, "#") && has_letter(rows, "x*Oo.") && rows->rows >= 2 &&
                         rows->narrowest == rows->widest;
    return has_two_kinds_of_cell(rows) &&
           (is_expected || has_hash_rows || (is_large && rows->has_mix));
}

/* Whether a diagram of one letter and spaces has cells such as "* " or "##", all of one kind, and
 * three of them side by side. Hardly a pattern looks like that by chance. */
static bool has_wide_cells(const lif_input *input, size_t at, const survey *rows)
{
    const size_t letter = strlen(rows->letters[0].text);
    size_t cells = 0, doubled = 0, run = 0, longest = 0;
    while (at < rows->end && lif_byte(input, at) != LIF_END) {
        lif_field cell = lif_scan_wide_cell(input, at);
        if (lif_span_length(cell.span) && !*cell.letter.text)
            return false;
        bool is_live = *cell.letter.text && *cell.letter.text != ' ';
        cells += is_live;
        doubled += is_live && lif_span_length(cell.span) == 2 * letter &&
                   input->bytes[cell.next - 1] != ' ';
        run = is_live ? run + 1 : 0;
        longest = LIF_MAX(longest, run);
        at = lif_span_length(cell.span) ? cell.next : lif_skip_line_end(input, cell.next);
    }
    return rows->rows > 2 && longest > 2 && (!doubled || doubled == cells);
}

static uint8_t separator_of(const lif_input *input, size_t at)
{
    lif_span row = lif_rest_of_line(input, lif_skip_any_of(input, at, " \t[{\r\n"));
    size_t length = LIF_MIN(lif_span_length(row), (size_t)SAMPLE_SIZE);
    for (const char *mark = ",;|\t"; *mark; mark++)
        if (memchr(input->bytes + row.start, *mark, length))
            return (uint8_t)*mark;
    return ' ';
}

/* With `is_lax`, any letters will do. */
static bool fits_table_as(const lif_input *input, lif_layout *layout, lif_alphabet form,
                          bool is_lax, survey *rows)
{
    layout->alphabet = form;
    return survey_rows(input, layout, rows) &&
           (is_lax ? has_shape_of_table(rows, form.separator) : is_table(rows, form.separator));
}

/* Whether the first row of a list of lists has a line to itself. */
static bool has_row_on_line(const lif_input *input, size_t nest)
{
    size_t row = lif_first_text(input, nest + 1);
    size_t end = lif_line_end(input, row);
    while (row < end && !lif_is_closing_bracket(input->bytes[row]))
        row++;
    return row < end && lif_skip_any_of(input, row + 1, " \t,") == end;
}

/* Two columns in brackets, or after a number, are more likely coordinates. */
static bool fits_table(const lif_input *input, lif_layout *layout, bool is_lax, survey *rows)
{
    const lif_alphabet plain = {.separator = separator_of(input, layout->body)};
    const lif_alphabet numbered = {.separator = plain.separator, .has_row_numbers = true};
    const lif_alphabet nested = {.separator = ',', .is_nested = true};
    const lif_alphabet sheet = {.separator = '\t'}; /* its first row may hold a single cell */
    size_t nest = lif_find_nest(input, layout->body);
    if (nest != SIZE_MAX)
        return (has_row_on_line(input, nest) &&
                fits_table_as(input, layout, plain, is_lax, rows)) ||
               (fits_table_as(input, layout, nested, is_lax, rows) && rows->narrowest > 2 &&
                rows->widest <= rows->narrowest);
    if (layout->labels && fits_table_as(input, layout, numbered, is_lax, rows) &&
        rows->widest == layout->labels)
        return true;
    return fits_table_as(input, layout, plain, is_lax, rows) ||
           (fits_table_as(input, layout, numbered, is_lax, rows) && rows->widest > 2) ||
           (plain.separator == ' ' && fits_table_as(input, layout, sheet, is_lax, rows));
}

static bool fits_grid(const lif_input *input, lif_layout *layout, bool is_lax)
{
    lif_alphabet *alphabet = &layout->alphabet;
    survey rows;
    layout->kind = LIF_TABLE;
    if (!fits_table(input, layout, is_lax, &rows)) {
        layout->kind = LIF_DIAGRAM;
        *alphabet = (lif_alphabet){.separator = 0};
        if (!survey_rows(input, layout, &rows) || !(is_lax || is_diagram(&rows, layout->has_sizes)))
            return false;
        alphabet->is_wide = rows.distinct == 1 && has_wide_cells(input, layout->body, &rows);
    }
    size_t live = live_index(&rows);
    (void)snprintf(alphabet->live, sizeof alphabet->live, "%s", rows.letters[live].text);
    (void)snprintf(alphabet->dead, sizeof alphabet->dead, "%s",
                   rows.distinct > 1     ? rows.letters[!live].text
                   : alphabet->separator ? "0"
                                         : " ");
    return true;
}

/* ---- Lists ----------------------------------------------------------------------------------- */

/* Passes to the next pair, or to the end of the list. */
static size_t skip_to_pair(const lif_input *input, size_t at)
{
    at = lif_skip_any_of(input, at, LIF_LIST_MARKS "\r\n");
    while (is_comment(input, at))
        at = lif_skip_any_of(input, lif_line_end(input, at), LIF_LIST_MARKS "\r\n");
    return at;
}

/* A list of nothing but 0 and 1 that repeats itself is a table of two columns. */
static bool fits_list(const lif_input *input, lif_layout *layout)
{
    unsigned corners = 0;
    bool is_binary = true, repeats = false;
    size_t at = skip_to_pair(input, layout->body);
    size_t first = at;
    layout->kind = LIF_LIST;
    for (; at < first + SAMPLE_SIZE && lif_byte(input, at) != LIF_END;
         at = skip_to_pair(input, at)) {
        lif_i128 pair[2];
        size_t start = at;
        if (!lif_scan_listed_pair(input, &at, pair))
            return layout->has_sizes && start > first &&
                   lif_is_caption(input, start, &layout->alphabet);
        is_binary &= (lif_u128)(pair[0] | pair[1]) < 2;
        unsigned corner = 1U << (pair[0] & 1) << 2 * (pair[1] & 1);
        repeats |= corners & corner;
        corners |= corner;
    }
    return at > first && !(is_binary && repeats);
}

/* ---- The lines above ------------------------------------------------------------------------- */

/* Such as "# O #": a row of a table, rather than words. */
static bool is_spaced_out(const lif_input *input, lif_span line)
{
    size_t fields = 0;
    for (size_t at = line.start; at < line.end; fields++) {
        lif_field field = lif_scan_field(input, at, ' ');
        if (!*field.letter.text)
            return false;
        at = field.next;
    }
    return fields > 2;
}

/* Passes the "#" lines that have words, and any empty comments after them. Returns `at` if there
 * are none, and otherwise the start of the next line. */
static size_t below_comments(const lif_input *input, size_t at, bool may_be_rows)
{
    size_t end = at;
    for (size_t text; lif_byte(input, text = lif_first_text(input, at)) == '#';) {
        lif_span line = lif_rest_of_line(input, text);
        bool has_words =
            is_comment(input, text) ||
            (lif_is_blank(lif_byte(input, text + 1)) &&
             lif_skip_any_of(input, text, "#._- \t,;") < line.end && !is_spaced_out(input, line));
        bool goes_on =
            lif_span_length(line) == 1 && end == at && lif_line_start(input, at) > input->start;
        at = lif_next_line(input, text);
        if (has_words || goes_on || !may_be_rows)
            end = at;
    }
    return end;
}

static bool skip_size_line(const lif_input *input, lif_layout *layout)
{
    size_t text = lif_first_text(input, layout->body);
    if (!lif_is_size_line(input, text))
        return false;
    layout->labels = lif_count_labels(input, text);
    layout->body = lif_next_line(input, text);
    layout->has_sizes = true;
    return true;
}

static void judge_ends_of_list(lif_input input, lif_layout *layout, bool may_skip)
{
    lif_span line;
    lif_pair_verdict verdict = lif_judge_last_pair(&input, layout->body, &line);
    if (verdict == LIF_IS_NO_CELL) {
        layout->list_ends.end_mark = line;
        input.size = line.start;
    } else if (verdict == LIF_MAY_BE_CELL) {
        layout->list_ends.doubtful_last = line;
    }
    verdict = may_skip ? lif_judge_first_pair(&input, layout->body, &line) : LIF_IS_CELL;
    if (verdict == LIF_IS_NO_CELL) {
        layout->body = lif_next_line(&input, line.end);
        layout->has_sizes = layout->has_size_pair = true;
    } else if (verdict == LIF_MAY_BE_CELL) {
        layout->list_ends.doubtful_first = line;
    }
}

static bool fits(const lif_reader *reader, lif_layout *layout)
{
    const lif_input *input = &reader->input;
    bool may_skip = !reader->options->skip_lines;
    for (unsigned skipped = 0; skipped <= MOST_SIZE_LINES; skipped++) {
        if (may_skip && skipped < MOST_SIZE_LINES &&
            lif_count_labels(input, lif_first_text(input, layout->body))) {
            lif_layout below = *layout;
            if (skip_size_line(input, &below) && fits_grid(input, &below, false)) {
                *layout = below;
                return true;
            }
        }
        if (!lif_names_letters(reader->options) && fits_list(input, layout)) {
            judge_ends_of_list(*input, layout, may_skip && skipped < MOST_SIZE_LINES);
            return true;
        }
        if (fits_grid(input, layout, false))
            return true;
        if (!may_skip || !skip_size_line(input, layout))
            break;
    }
    return false;
}

/* The caller's letters may be more than two, or ones that would never be guessed. */
static void use_named_letters(const lif_reader *reader, lif_layout *layout, size_t start)
{
    const lif_options *options = reader->options;
    lif_alphabet named = {.separator = 0};
    (void)snprintf(named.live, sizeof named.live, "%s",
                   options->live_letters ? options->live_letters : "");
    (void)snprintf(named.dead, sizeof named.dead, "%s",
                   options->dead_letters ? options->dead_letters : "");
    if (!layout->kind) {
        *layout = (lif_layout){.body = start};
        for (size_t text; lif_is_remark(
                 &reader->input, text = lif_first_text(&reader->input, layout->body), &named);)
            layout->body = lif_next_line(&reader->input, text);
        bool has_digits = strpbrk(named.live, "0123456789") || strpbrk(named.dead, "0123456789");
        for (unsigned i = 0; i < MOST_SIZE_LINES && !has_digits && !options->skip_lines; i++)
            skip_size_line(&reader->input, layout);
        if (!fits_grid(&reader->input, layout, true))
            layout->kind = LIF_NO_LAYOUT;
    }
    uint8_t separator = layout->alphabet.separator;
    if (!lif_is_one_of(separator, named.live) && !lif_is_one_of(separator, named.dead)) {
        named.separator = separator;
        named.has_row_numbers = layout->alphabet.has_row_numbers;
        named.is_nested = layout->alphabet.is_nested;
    } else {
        layout->kind = LIF_DIAGRAM;
    }
    layout->alphabet = named;
}

lif_layout lif_guess_layout(const lif_reader *reader)
{
    const lif_input *input = &reader->input;
    size_t start = input->start;
    for (size_t i = 0; i < reader->options->skip_lines && lif_byte(input, start) != LIF_END; i++)
        start = lif_next_line(input, start);

    /* A line that starts with "#" is a row only if that is one of the two letters. */
    lif_layout layout = {.body = below_comments(input, start, true)};
    size_t below_all = below_comments(input, start, false);
    if (layout.body == below_all || !fits_grid(input, &layout, false) ||
        !lif_has_hash_letter(&layout)) {
        layout = (lif_layout){.body = below_all};
        if (!fits(reader, &layout))
            layout = (lif_layout){.body = start};
    }
    if (lif_names_letters(reader->options))
        use_named_letters(reader, &layout, start);
    return layout;
}

/* ---- Reading --------------------------------------------------------------------------------- */

void lif_use_layout(lif_reader *reader, const lif_layout *layout)
{
    reader->setup.header = reader->setup.body = layout->body;
    reader->setup.alphabet = layout->alphabet;
    reader->setup.may_have_caption = layout->has_sizes && !layout->alphabet.is_nested;
    reader->setup.list_ends = layout->list_ends;
    reader->setup.strict = true;
}

static void pass_line(lif_reader *reader, lif_span line)
{
    lif_explain(reader, LIF_ROLE_UNREAD, line, "No cells: passed over.");
    if (lif_is_replay(reader))
        return;
    if (reader->options->skip_lines)
        lif_inform(reader, "skipped-line", line, "This line was skipped, as asked.");
    else
        lif_warn(reader, "guessed-size", line,
                 "This line was guessed to hold a size, a count or a title, and no cells.");
    lif_pass_over(reader, line);
    if (!reader->options->skip_lines)
        lif_advise(reader, LIF_REMEDY_NAME_LETTERS);
}

static void pass_end_mark(lif_reader *reader, lif_span line)
{
    lif_explain(reader, LIF_ROLE_UNREAD, line, "No cells: passed over.");
    lif_warn(reader, "guessed-end", line,
             "This pair was guessed to mark the end of the list, and to be no cell.");
    lif_pass_over(reader, line);
    lif_leave_line(reader, line.end);
}

bool lif_read_line_of_text(lif_reader *reader)
{
    const lif_input *input = &reader->input;
    size_t at = reader->cursor.at;
    lif_span mark = reader->setup.list_ends.end_mark;
    if (at < mark.end && lif_skip_blanks(input, at) == mark.start) {
        pass_end_mark(reader, mark);
        return true;
    }
    if (reader->cursor.in_row ||
        (at >= reader->setup.header &&
         !(reader->setup.may_have_caption && lif_is_caption(input, at, &reader->setup.alphabet))))
        return false;
    lif_span line = lif_rest_of_line(input, at);
    if (lif_byte(input, line.start) == '#')
        lif_take_text_tag(reader, lif_scan_tag(input, line.start));
    else if (lif_span_length(line))
        pass_line(reader, line);
    lif_leave_line(reader, line.end);
    return true;
}
