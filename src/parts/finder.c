#include "parts/finder.h"

#include "format/toolkit/header.h"
#include "parts/anchor.h"
#include "parts/diagram.h"
#include "parts/rule_section.h"

enum {
    BYTES_BETWEEN_REPORTS = 1 << 20,
    RUNS_LOOKBACK = 200,
    LONGEST_GAP = 1000, /* between a header and its runs */
    LONGEST_SCRAP = 4,  /* of a sentence, such as "or" between two spans of code */
    COMMENT = LIF_LINE_HASH | LIF_LINE_BANG,
    ANY_ROW = LIF_LINE_ROW | LIF_LINE_NEAR_ROW
};

typedef struct {
    lif_line_scanner *scanner;
    const lif_input *file;
    lif_sightings *sightings;
    lif_text_line line; /* the next to be judged */
    bool is_in_markup;  /* only blank lines and comments have come since markup for code */

    /* The sighting as far as it has surely come, and with the lines that are held since then. */
    lif_sighting seen, tentative;
    bool has_prefix; /* a line has shown how many marks it has */
    bool is_closed;  /* markup has ended it */
    bool is_apart;   /* the line follows an empty one */
} finder;

/* ---- Lines ----------------------------------------------------------------------------------- */

static bool is_at_end(const finder *search)
{
    return search->line.span.start >= search->file->size;
}

static bool starts_line(const lif_input *file, size_t at)
{
    return at <= file->start || lif_is_line_end(file->bytes[at - 1]);
}

static void go_to(finder *search, size_t at)
{
    search->line = lif_scan_line(search->scanner, at, lif_has_x_prefix(search->file, at));
}

static void note_markup(finder *search)
{
    search->is_in_markup =
        search->line.end == LIF_MARKUP_ENCLOSURE ||
        (search->is_in_markup && search->line.kinds & (LIF_LINE_BLANK | LIF_LINE_HASH));
}

static void pass_line(finder *search)
{
    note_markup(search);
    go_to(search, search->line.span.end);
}

static void start_sighting(finder *search)
{
    const lif_text_line *line = &search->line;
    search->seen = search->tentative = (lif_sighting){{line->span.start, line->span.start},
                                                      .prefix = {line->prefix.has_x, 0, UINT32_MAX},
                                                      .is_changed = search->is_in_markup,
                                                      .is_enclosed = search->is_in_markup};
    search->has_prefix = search->is_closed = search->is_apart = false;
}

/* Whether the line is of one of these kinds, and could go on with the sighting. */
static bool is_next(const finder *search, unsigned kinds)
{
    const lif_text_line *line = &search->line;
    const lif_prefix *prefix = &search->tentative.prefix;
    return line->kinds & kinds && !is_at_end(search) && !search->is_closed &&
           (!search->has_prefix ||
            (line->prefix.marks == prefix->marks && line->prefix.has_x == prefix->has_x));
}

/* Takes the line, if a later one turns out to belong to the sighting. */
static void hold_line(finder *search)
{
    const lif_text_line *line = &search->line;
    lif_sighting *seen = &search->tentative;
    if (!search->has_prefix &&
        (line->prefix.marks || starts_line(search->file, line->span.start))) {
        search->has_prefix = true;
        seen->prefix.marks = line->prefix.marks;
    }
    if (!(line->kinds & LIF_LINE_BLANK))
        seen->prefix.indent = LIF_MIN(seen->prefix.indent, line->prefix.indent);
    seen->span.end = line->span.end;
    seen->is_changed |= line->is_changed || line->prefix.indent;
    search->is_apart = line->kinds & LIF_LINE_BLANK;
    search->is_closed = line->end > LIF_MARKUP_LINE_END;
    note_markup(search);
    search->line = lif_scan_line(search->scanner, line->span.end, seen->prefix.has_x);
}

static void take_line(finder *search)
{
    hold_line(search);
    search->seen = search->tentative;
}

/* Goes back to the first line that was only held. */
static void give_back(finder *search)
{
    if (search->tentative.span.end == search->seen.span.end)
        return;
    search->tentative = search->seen;
    search->is_closed = search->is_apart = search->is_in_markup = false;
    search->line = lif_scan_line(search->scanner, search->seen.span.end, search->seen.prefix.has_x);
}

static void add_sighting(finder *search, lif_evidence evidence)
{
    search->seen.evidence = evidence;
    (void)LIF_PUSH(search->scanner->clipping.memory, *search->sightings, search->seen);
}

/* ---- What all formats share ------------------------------------------------------------------ */

/* Takes the comments and tags above a pattern's cells, and returns their kinds. */
static unsigned take_head(finder *search)
{
    unsigned kinds = 0;
    while (!(kinds & LIF_LINE_SIGNATURE) || kinds & LIF_LINE_BANG) {
        bool is_formal = kinds & (LIF_LINE_TAG | LIF_LINE_BANG);
        bool is_diagram =
            search->line.kinds & LIF_LINE_ROW && search->tentative.is_enclosed && !kinds;
        if (is_diagram || search->line.kinds & kinds & LIF_LINE_SIGNATURE ||
            !is_next(search, COMMENT | LIF_LINE_SIGNATURE | (is_formal ? LIF_LINE_BLANK : 0)))
            break;
        kinds |= search->line.kinds;
        take_line(search);
    }
    return kinds;
}

/* Comments right below a pattern are its own, unless they are right above the next. */
static void take_foot(finder *search)
{
    give_back(search);
    while (is_next(search, LIF_LINE_HASH) && !(search->line.kinds & LIF_LINE_SIGNATURE) &&
           !lif_starts_with(&search->line.text, 0, "#N "))
        hold_line(search);
    if (!is_next(search, ~(unsigned)LIF_LINE_BLANK) || search->line.kinds & LIF_LINE_RULE ||
        search->line.kinds & LIF_LINE_SIGNATURE)
        search->seen = search->tentative;
    give_back(search);
}

/* One line of anything between two of cells is a fault in the pattern, for its reader to name. To
 * end the sighting there would drop the rest in silence. */
static bool bridges_fault(finder *search, unsigned cell_kinds)
{
    if (is_at_end(search) || search->is_closed ||
        search->line.kinds & (LIF_LINE_BLANK | LIF_LINE_SIGNATURE | LIF_LINE_HEADER) ||
        search->is_apart)
        return false;
    hold_line(search);
    return is_next(search, cell_kinds);
}

/* ---- RLE ------------------------------------------------------------------------------------- */

static bool has_letter(const lif_text_line *line, uint8_t letter)
{
    return memchr(line->text.bytes, letter, line->text.size);
}

static bool has_sure_runs(const lif_text_line *line)
{
    return line->kinds & LIF_LINE_RUNS &&
           (has_letter(line, '$') || (line->kinds & LIF_LINE_PLAIN_RUNS && has_letter(line, 'o')));
}

/* Runs with a slip in them still have a "$" or a "!", and mostly their own letters. */
static bool is_runs(const finder *search)
{
    const lif_text_line *line = &search->line;
    if (is_next(search, LIF_LINE_RUNS))
        return true;
    if (is_at_end(search) || search->is_closed || line->kinds & COMMENT ||
        !(has_letter(line, '$') || has_letter(line, '!')))
        return false;
    size_t own = 0;
    for (size_t at = 0; at < line->text.size; at++)
        own += lif_is_one_of(line->text.bytes[at], "0123456789bo.AB$!");
    return 2 * own > line->text.size;
}

static void take_rule_section(finder *search)
{
    lif_text_line first = search->line;
    size_t end =
        lif_scan_rule_section(search->scanner, first.span.start, first.prefix.has_x).span.end;
    search->line = lif_scan_line(search->scanner, first.span.start, first.prefix.has_x);
    while (search->line.span.start < end)
        take_line(search);
}

/* Some writers and editors make a paragraph, or a span of code, of each line. */
static bool goes_on_past_markup(finder *search)
{
    if (!search->is_closed)
        return false;
    while (!is_at_end(search) && search->line.kinds & LIF_LINE_BLANK)
        hold_line(search);
    const lif_text_line *line = &search->line;
    search->is_closed = !(line->kinds & LIF_LINE_RUNS) ||
                        !(has_letter(line, '$') || has_letter(line, '!') ||
                          (line->kinds & LIF_LINE_PLAIN_RUNS && !(line->kinds & LIF_LINE_NUMBERS)));
    return !search->is_closed;
}

/* As a header does whose line end was lost, and a line of a program does not. */
static bool ends_with_runs(const finder *search)
{
    const lif_input *text = &search->line.text;
    size_t word = text->size;
    while (word && search->scanner->alphabets[text->bytes[word - 1]] & LIF_LINE_RUNS &&
           !lif_is_blank(text->bytes[word - 1]))
        word--;
    return word && lif_is_blank(text->bytes[word - 1]);
}

static bool has_words(const lif_text_line *line, size_t from)
{
    return lif_is_prose(&line->text, (lif_span){from, line->text.size});
}

/* Prose, an empty line, or a scrap of a sentence. Nothing that may be runs with a slip. */
static bool may_be_in_gap(const lif_text_line *line)
{
    const lif_input *text = &line->text;
    if (line->kinds & ~(unsigned)(LIF_LINE_BLANK | LIF_LINE_RUNS | LIF_LINE_ROW) ||
        has_letter(line, '$'))
        return false;
    for (size_t at = 0; at < text->size && line->kinds; at++)
        if (lif_is_digit(text->bytes[at]))
            return false;
    return text->size <= LONGEST_SCRAP || has_letter(line, ' ') ||
           (!line->kinds && has_words(line, 0));
}

/* Moves on from a header that ends at `start` to its runs, if prose stands between them. */
static bool crosses_gap(finder *search, size_t start, bool has_prose)
{
    finder ahead = *search;
    const lif_text_line *line = &ahead.line;
    while (!is_at_end(&ahead) && line->span.start < start + LONGEST_GAP && may_be_in_gap(line)) {
        has_prose |= !line->kinds && has_words(line, 0);
        pass_line(&ahead);
    }
    if (!has_prose || !has_sure_runs(line)) {
        if (line->span.start != search->line.span.start) /* its text has been written over */
            search->line =
                lif_scan_line(search->scanner, search->line.span.start, search->seen.prefix.has_x);
        return false;
    }
    search->tentative.gap = (lif_span){start, line->span.start};
    search->tentative.header_end = start;
    search->tentative.is_changed = true;
    search->has_prefix = search->is_closed = false;
    search->line = *line;
    return true;
}

/* Returns whether the pattern ends on the header's line. */
static bool take_header(finder *search)
{
    const lif_text_line *line = &search->line;
    size_t length = lif_end_of_header(&line->text);
    size_t end = lif_clipped_from(&search->scanner->clipping, length - 1) + 1;
    /* On a line of its own, a header may name a rule in several words. */
    bool is_in_sentence =
        (!starts_line(search->file, line->span.start) || !line->end) && has_words(line, length);
    bool has_bang = has_letter(line, '!');
    search->tentative.header_end = line->span.end;
    take_line(search);
    return (has_bang && !is_in_sentence) || (!crosses_gap(search, end, is_in_sentence) && has_bang);
}

static void find_rle(finder *search)
{
    bool has_cells = has_letter(&search->line, '!') && ends_with_runs(search);
    bool is_ended = take_header(search);
    while (!is_ended) {
        if (is_next(search, LIF_LINE_BLANK | LIF_LINE_HASH) &&
            !(search->line.kinds & LIF_LINE_SIGNATURE)) {
            hold_line(search);
        } else if (is_runs(search) || goes_on_past_markup(search) ||
                   bridges_fault(search, LIF_LINE_RUNS)) {
            is_ended = has_letter(&search->line, '!');
            has_cells |= is_ended || has_letter(&search->line, '$') || has_sure_runs(&search->line);
            take_line(search);
        } else {
            break;
        }
    }
    take_foot(search);
    while (is_next(search, LIF_LINE_BLANK))
        hold_line(search);
    if (is_next(search, LIF_LINE_RULE))
        take_rule_section(search);
    give_back(search);
    if (has_cells)
        add_sighting(search, LIF_BY_SIGNATURE);
}

/* Whether runs might be only the end of a pattern whose start was not recognised. */
static bool follows_other_runs(const finder *search)
{
    const lif_sightings *sightings = search->sightings;
    size_t at = search->seen.span.start;
    size_t floor = LIF_MAX(at - LIF_MIN(at, (size_t)RUNS_LOOKBACK),
                           sightings->count ? sightings->items[sightings->count - 1].span.end : 0);
    for (unsigned line_ends = 0; at > floor && line_ends < 2 && !search->seen.is_enclosed; at--) {
        if (lif_is_one_of(search->file->bytes[at - 1], "$="))
            return true;
        line_ends += lif_is_last_of_line(search->file, at - 1);
    }
    return false;
}

static void find_bare_runs(finder *search)
{
    bool has_cells = false;
    bool is_word = true;
    bool is_ended = false;
    while (!is_ended && is_next(search, LIF_LINE_PLAIN_RUNS)) {
        const lif_text_line *line = &search->line;
        has_cells |= has_letter(line, 'o');
        is_word &= lif_skip_any_of(&line->text, 0, "bo!") == line->text.size;
        is_ended = has_letter(line, '!');
        take_line(search);
    }
    if (is_ended && has_cells && !is_word && !follows_other_runs(search))
        add_sighting(search, starts_line(search->file, search->seen.span.start) ? LIF_BY_TAGS
                                                                                : LIF_BY_LOOKS);
}

/* ---- Formats with tags ----------------------------------------------------------------------- */

/* Life 1.05 and 1.06, Xlife, MCell and macrocell. */
static void find_tagged(finder *search, unsigned head)
{
    bool has_runs = is_next(search, LIF_LINE_PLAIN_RUNS);
    bool has_cells = false;
    const unsigned cells = LIF_LINE_ROW | LIF_LINE_NUMBERS | LIF_LINE_LEAF;
    for (;;) {
        const lif_text_line *line = &search->line;
        if (line->kinds & LIF_LINE_SIGNATURE)
            break;
        if (is_next(search, LIF_LINE_SCRIPT)) {
            has_runs = lif_starts_with(&line->text, 0, "#M");
            has_cells |= lif_starts_with(&line->text, 0, "#L");
            /* Above a header, a position is that of RLE. */
            if (lif_is_one_of(line->text.bytes[1], "PR"))
                hold_line(search);
            else
                take_line(search);
        } else if (is_next(search, LIF_LINE_BLANK | LIF_LINE_HASH)) {
            hold_line(search);
        } else if (is_next(search, cells | (has_runs ? LIF_LINE_RUNS : 0) |
                                       (search->is_apart ? 0 : LIF_LINE_NEAR_ROW)) ||
                   bridges_fault(search, cells)) {
            has_cells = true;
            take_line(search);
        } else {
            break;
        }
    }
    take_foot(search);
    if (has_cells)
        add_sighting(search, head & LIF_LINE_SIGNATURE ? LIF_BY_SIGNATURE : LIF_BY_TAGS);
}

/* Plaintext and dbLife. */
static void find_under_bangs(finder *search, unsigned head)
{
    const unsigned cells = LIF_LINE_ROW | LIF_LINE_COUNTED_ROW;
    lif_diagram diagram = {0};
    bool has_position = false;
    for (;;) {
        const lif_text_line *line = &search->line;
        if (line->kinds & (LIF_LINE_SIGNATURE | LIF_LINE_HASH) ||
            lif_starts_with(&line->text, 0, "! \""))
            break;
        if (is_next(search, LIF_LINE_BLANK | (search->is_apart ? 0 : LIF_LINE_BANG))) {
            hold_line(search);
        } else if (is_next(search, cells | (search->is_apart ? 0 : LIF_LINE_NEAR_ROW)) ||
                   bridges_fault(search, LIF_LINE_ROW)) {
            has_position |= has_letter(line, '@');
            if (line->kinds & LIF_LINE_ROW)
                lif_add_row(&diagram, line);
            take_line(search);
        } else {
            break;
        }
    }
    give_back(search);
    if (head & LIF_LINE_SIGNATURE || has_position)
        add_sighting(search, LIF_BY_SIGNATURE);
    else if (diagram.letter == 'O' && diagram.live_cells > 1 && !diagram.has_two_letters &&
             !diagram.has_spaces)
        add_sighting(search, LIF_BY_TAGS); /* with plaintext's comment and letter, even a block */
    else if (lif_judge_diagram(&diagram, &search->seen))
        add_sighting(search, search->seen.evidence == LIF_BY_LOOKS ? LIF_BY_TAGS : LIF_BY_COMPANY);
}

/* ---- Diagrams -------------------------------------------------------------------------------- */

static bool is_row(const finder *search)
{
    return is_next(search, ANY_ROW) &&
           (search->tentative.is_enclosed || !(search->line.kinds & LIF_LINE_HASH));
}

/* An empty line is a row where dead cells at the end of a row are left out or cannot be seen. But
 * the formats in "." and "*" give such a row one dot. */
static bool goes_on_below_gap(finder *search, const lif_diagram *diagram)
{
    bool leaves_dots_out = diagram->letter != '*' && !diagram->has_dot_at_end &&
                           (diagram->is_ragged || diagram->rows == 1);
    if (!diagram->rows || (diagram->dots && !leaves_dots_out))
        return false;
    while (is_next(search, LIF_LINE_BLANK))
        hold_line(search);
    const lif_text_line *line = &search->line;
    if (!is_row(search) || !(line->kinds & LIF_LINE_ROW) || !has_letter(line, diagram->letter))
        return false;
    return diagram->dots ? line->text.bytes[line->text.size - 1] != '.' : !has_letter(line, '.');
}

/* A row with a slip or with words belongs to it between others, or if it is as wide as they. */
static void find_diagram(finder *search, bool has_head)
{
    lif_diagram diagram = {0};
    size_t width = 0;
    while (is_row(search) || goes_on_below_gap(search, &diagram)) {
        const lif_text_line *line = &search->line;
        bool is_clear = line->kinds & LIF_LINE_ROW;
        bool fits = line->text.size == width;
        if (!diagram.rows && !fits && (width || !has_head))
            start_sighting(search);
        if (is_clear || (fits && line->has_remark))
            lif_add_row(&diagram, line);
        if (is_clear || !diagram.rows)
            width = line->text.size;
        if (is_clear || fits || !diagram.rows)
            take_line(search);
        else
            hold_line(search);
    }
    give_back(search);
    if (lif_judge_diagram(&diagram, &search->seen))
        add_sighting(search, search->seen.evidence);
}

/* ---- The search ------------------------------------------------------------------------------ */

/* Judges the lines from here on, and moves past at least one. */
static void find_next(finder *search)
{
    size_t start = search->line.span.start;
    if (!(search->line.kinds & ~(unsigned)LIF_LINE_BLANK)) {
        pass_line(search);
        return;
    }
    start_sighting(search);
    unsigned head = take_head(search);
    bool has_bangs = head & LIF_LINE_BANG;
    if (is_next(search, LIF_LINE_HEADER) && !(head & LIF_LINE_SIGNATURE)) {
        if (has_bangs)
            start_sighting(search);
        find_rle(search);
    } else if (has_bangs) {
        find_under_bangs(search, head);
    } else if (head & (LIF_LINE_SIGNATURE | LIF_LINE_SCRIPT) ||
               (head & LIF_LINE_TAG && is_next(search, LIF_LINE_NUMBERS))) {
        find_tagged(search, head);
    } else if (is_next(search, ANY_ROW) && search->line.kinds != (LIF_LINE_ROW | LIF_LINE_HASH)) {
        find_diagram(search, head & LIF_LINE_TAG);
    } else if (is_next(search, LIF_LINE_PLAIN_RUNS)) {
        find_bare_runs(search);
    } else if (!head && is_next(search, LIF_LINE_APGCODE)) {
        take_line(search);
        add_sighting(search, LIF_BY_TAGS);
    } else if (is_next(search, LIF_LINE_RULE)) {
        take_rule_section(search);
    }
    if (search->line.span.start == start)
        pass_line(search);
    else if (search->line.prefix.has_x != lif_has_x_prefix(search->file, search->line.span.start))
        go_to(search, search->line.span.start);
}

static size_t start_of_line(const lif_input *file, size_t floor, size_t at)
{
    while (at > floor && !lif_is_line_end(file->bytes[at - 1]))
        at--;
    return at;
}

/* Whether a line of the file has prose, and no lines before it need be looked at. */
static bool has_prose(finder *search, size_t start, size_t end)
{
    for (go_to(search, start); search->line.kinds && search->line.span.end < end;)
        go_to(search, search->line.span.end);
    return !search->line.kinds;
}

/* Goes up from an anchor to the prose above it, and judges all from there to the prose below.
 * Returns where that ends. */
static size_t search_around(finder *search, size_t floor, size_t anchor)
{
    size_t start = start_of_line(search->file, floor, anchor);
    go_to(search, start);
    for (bool is_prose = !search->line.kinds; !is_prose && start > floor;) {
        size_t end = start;
        while (start > floor && lif_is_line_end(search->file->bytes[start - 1]))
            start--;
        start = start_of_line(search->file, floor, start);
        is_prose = has_prose(search, start, end);
    }
    if (search->line.span.start != start)
        go_to(search, start);
    search->is_in_markup = false;
    while (!is_at_end(search) && !search->scanner->clipping.memory->failed &&
           (search->line.kinds || search->line.span.end <= anchor + 1 ||
            search->line.end == LIF_MARKUP_NONE || search->line.end == LIF_MARKUP_ENCLOSURE))
        find_next(search);
    return search->line.span.end;
}

bool lif_find_patterns(lif_line_scanner *scanner, size_t from, lif_sightings *sightings)
{
    const lif_input *file = &scanner->clipping.file;
    const lif_memory *memory = scanner->clipping.memory;
    const lif_anchor_finder *anchors = LIF_PICK_KERNEL(lif_anchors);
    finder search = {scanner, file, .sightings = sightings};
    for (size_t at = from, reported = from; at < file->size && !memory->failed;) {
        size_t anchor = at + anchors->find(file->bytes + at, file->size - at);
        if (anchor >= file->size)
            break;
        at = search_around(&search, at, anchor);
        if (at - reported < BYTES_BETWEEN_REPORTS)
            continue;
        reported = at;
        if (!lif_keep_going(&memory->host, (double)at / (double)file->size))
            return false;
    }
    lif_drop_lone_diagrams(sightings);
    return true;
}
