#include "parts/survey.h"

#include "format/codec.h"
#include "format/rle_header.h"
#include "format/toolkit/header.h"
#include "format/toolkit/layout.h"
#include "parts/heading.h"
#include "parts/library.h"
#include "read/foreign.h"

#define NOWHERE SIZE_MAX

enum {
    PARTS_BETWEEN_REPORTS = 4096
};

typedef struct {
    lif_memory *memory;
    const lif_pattern *whole;
    const lif_source *source;
    lif_options options; /* for telling what a sighting is, whichever format was asked for */
    lif_line_scanner scanner;
    lif_sightings sightings;
    lif_part_list *list;
    bool has_other_head;
    bool is_stopped, is_prose;
} survey;

static void search(survey *job, size_t from)
{
    job->sightings.count = 0;
    job->is_stopped |= !lif_find_patterns(&job->scanner, from, &job->sightings);
}

/* ---- What the reading of the whole file shows ------------------------------------------------ */

static const lif_note *note_of(const lif_pattern *pattern, const char *code)
{
    for (size_t i = 0; i < pattern->notes.count; i++)
        if (strcmp(pattern->notes.items[i].code, code) == 0)
            return &pattern->notes.items[i];
    return NULL;
}

static bool has_title(const lif_source *source)
{
    return source->loose_text && source->loose_text <= source->setup.header;
}

static bool follows_empty_line(const lif_input *file, size_t at)
{
    unsigned line_ends = 0;
    for (at = lif_line_start(file, at); at && lif_is_one_of(file->bytes[at - 1], " \t\r\n"); at--)
        line_ends += lif_is_last_of_line(file, at - 1);
    return line_ends > 1;
}

static bool is_bare_diagram(const lif_pattern *whole)
{
    const lif_codec *codec = whole->source->codec;
    return codec && codec->is_bare_diagram && !whole->facts.positioned;
}

/* A reader takes for a comment the first line of another format, or the heading of another diagram.
 */
static bool has_other_head(const lif_pattern *whole)
{
    const lif_source *source = whole->source;
    const lif_input *file = &source->input;
    for (size_t i = 0; i < whole->comments.count; i++) {
        size_t text = whole->comments.items[i].offset;
        if (text && lif_is_hash_signature(file, text - 1))
            return true;
        if (is_bare_diagram(whole) && text > source->setup.body && follows_empty_line(file, text))
            return lif_byte(file, lif_first_data(file, lif_line_end(file, text))) != LIF_END;
    }
    return false;
}

bool lif_needs_survey(const lif_pattern *whole, const lif_options *options)
{
    const lif_facts *facts = &whole->facts;
    if (options->block || lif_names_layout(options))
        return false;
    if (facts->status == LIF_STATUS_REFUSED)
        return note_of(whole, "not-a-pattern") ||
               (note_of(whole, "binary") && lif_is_mostly_text(&whole->source->input));
    return facts->note_count || whole->source->loose_text || facts->block_count ||
           facts->rule_table.bytes || has_other_head(whole);
}

/* Whether the bytes of a line near `at` are other than what they say. */
static bool has_markup(survey *job, size_t at)
{
    enum {
        NEAR = 1024
    };
    lif_input *file = &job->scanner.clipping.file;
    lif_input all = *file;
    file->start = LIF_MAX(all.start, at - LIF_MIN(at, (size_t)NEAR));
    file->size = LIF_MIN(all.size, at + NEAR);
    bool is_changed = lif_scan_line(&job->scanner, lif_line_start(file, at), false).is_changed;
    *file = all;
    return is_changed;
}

/* The first error, or else a warning that markup may have caused. */
static size_t first_fault(survey *job)
{
    const lif_pattern *whole = job->whole;
    size_t fault = NOWHERE;
    for (size_t i = 0; i < whole->notes.count; i++) {
        const lif_note *note = &whole->notes.items[i];
        size_t at = note->span.start;
        if (note->severity == LIF_ERROR)
            return at;
        if (note->severity == LIF_WARNING && fault == NOWHERE && at >= job->source->setup.header &&
            at < job->source->stop && has_markup(job, at))
            fault = at;
    }
    return fault;
}

static bool is_in_sighting(const survey *job, size_t at)
{
    for (size_t i = 0; i < job->sightings.count && job->sightings.items[i].span.start <= at; i++)
        if (at < job->sightings.items[i].span.end)
            return true;
    return false;
}

/* Whether a fault is only the text that goes on below a pattern. */
static bool is_text_below(survey *job, size_t fault)
{
    const lif_input *file = &job->scanner.clipping.file;
    size_t start = lif_line_start(file, LIF_MIN(fault, file->size));
    bool is_apart = follows_empty_line(file, start);
    bool is_prose = lif_is_prose(file, lif_rest_of_line(file, start));
    if (job->sightings.count > 1 || has_title(job->source))
        return is_prose || is_apart || job->sightings.items->is_enclosed;
    return is_prose && is_apart;
}

/* A file with a short title is still a pattern file, and what follows its "!" is its comment. Not
 * so a message, whose other text must not be passed on with the pattern. */
static bool is_message(const survey *job)
{
    const lif_sighting *seen = job->sightings.items;
    const lif_input *file = &job->source->input;
    return seen->is_enclosed || (seen->header_end && note_of(job->whole, "title") &&
                                 note_of(job->whole, "title")->count > 1 &&
                                 lif_byte(file, lif_first_text(file, seen->span.end)) != LIF_END);
}

/* ---- Pattern files that go on with other patterns -------------------------------------------- */

/* Whether the reading of the whole file took the last letter of a sighting for no cell. */
static bool was_passed_over(const survey *job, const lif_sighting *seen)
{
    size_t last = seen->span.end - 1;
    while (last > seen->span.start && lif_is_one_of(job->source->input.bytes[last], " \t\r\n"))
        last--;
    uint8_t role;
    lif_roles(job->whole, lif_byte_span(last), &role);
    return role == LIF_ROLE_COMMENT || role == LIF_ROLE_UNREAD;
}

/* Diagrams and quoted runs among a pattern's comments are no parts, and nor are its own cells,
 * unless they are a diagram that prose and an empty line set apart. */
static bool starts_new_pattern(const survey *job, const lif_sighting *seen)
{
    if (seen->evidence == LIF_BY_SIGNATURE || job->whole->facts.status != LIF_STATUS_OK)
        return seen->evidence == LIF_BY_SIGNATURE;
    if (seen->evidence == LIF_BY_TAGS)
        return was_passed_over(job, seen);
    return seen == job->sightings.items &&
           follows_empty_line(&job->source->input, seen->span.start) && !was_passed_over(job, seen);
}

/* The first of the comments right above a line. */
static size_t above_comments(const lif_input *file, size_t at)
{
    at = lif_line_start(file, at);
    for (size_t end = at; end > file->start; at = end) {
        end -= lif_is_line_end(file->bytes[end - 1]);
        end -= end > file->start && file->bytes[end - 1] == '\r';
        end = lif_line_start(file, end);
        if (lif_byte(file, end) != '#')
            break;
    }
    return at;
}

/* Comments right below a pattern are its own, if an empty line sets them apart from the next. */
static size_t below_comments(const lif_input *file, size_t at)
{
    size_t end = at;
    while (lif_byte(file, end) == '#' && !lif_is_hash_signature(file, end) &&
           lif_scan_tag(file, end).letter == 'C' && !lif_starts_with(file, end, "#CXRLE"))
        end = lif_next_line(file, end);
    return lif_is_line_end(lif_byte(file, end)) ? end : at;
}

/* Puts the reader's own sightings in place of the first `dropped`. */
static void put_first(survey *job, const lif_sighting *first, size_t added, size_t dropped)
{
    lif_sightings *sightings = &job->sightings;
    if (!added || !LIF_RESERVE(job->memory, *sightings, sightings->count + added)) {
        sightings->count = 0;
        return;
    }
    sightings->count -= dropped;
    memmove(sightings->items + added, sightings->items + dropped, sightings->count * sizeof *first);
    memcpy(sightings->items, first, added * sizeof *first);
    sightings->count += added;
}

/* The file's own pattern takes all up to the next that starts after `from`. */
static void search_rest(survey *job, size_t from)
{
    const lif_input *file = &job->scanner.clipping.file;
    const lif_note *next = note_of(job->whole, "several-patterns");
    bool is_at_header = next && next->span.start == from && lif_is_rle_header(file, from);
    search(job, is_at_header ? above_comments(file, from) : below_comments(file, from));
    lif_sightings *sightings = &job->sightings;
    size_t dropped = 0;
    while (dropped < sightings->count &&
           (sightings->items[dropped].span.start <= job->source->setup.header ||
            !starts_new_pattern(job, &sightings->items[dropped])))
        dropped++;
    size_t end = dropped < sightings->count ? sightings->items[dropped].span.start : file->size;
    lif_sighting first[2] = {{{0, end}, .evidence = LIF_BY_READER}};
    size_t added = end < file->size;
    if (next && next->span.start < end) { /* the reader knows better */
        first[1] = first[0];
        first[0].span.end = first[1].span.start = next->span.start;
        added = 2;
    }
    put_first(job, first, added, dropped);
    /* As in a file of its own, the text below RLE is its comment. */
    for (size_t i = 0; i < sightings->count; i++) {
        lif_sighting *seen = &sightings->items[i];
        if (seen->header_end && !seen->is_changed)
            seen->span.end = i + 1 < sightings->count ? seen[1].span.start : file->size;
    }
}

/* ---- Pattern files that go on with other text ------------------------------------------------ */

/* The reader of RLE takes all below an "@RULE" line for the rule. */
static size_t end_of_own_rule(survey *job)
{
    lif_text table = job->whole->facts.rule_table;
    size_t end = lif_scan_rule_section(&job->scanner, table.offset, false).span.end;
    return lif_first_data(&job->source->input, end) < table.offset + table.length ? end : NOWHERE;
}

/* Readers pass over a line of prose. But below prose and an empty line, and with no tag of their
 * own, stars and numbers are those of a signature or of another pattern. */
static size_t end_of_own_cells(const survey *job)
{
    const lif_input *file = &job->source->input;
    size_t prose = NOWHERE;
    bool has_cells = false;
    bool is_apart = false;
    for (size_t at = LIF_MAX(file->start, job->source->setup.header);
         at <= job->source->stop && lif_byte(file, at) != LIF_END; at = lif_next_line(file, at)) {
        lif_span line = lif_rest_of_line(file, at);
        if (!lif_span_length(line)) {
            is_apart = true;
        } else if (file->bytes[line.start] == '#') {
            has_cells &= !lif_is_one_of(lif_scan_tag(file, line.start).letter, "PARM");
        } else if (lif_is_prose(file, line)) {
            prose = LIF_MIN(prose, at);
        } else if (has_cells && is_apart && prose != NOWHERE) {
            return prose;
        } else {
            has_cells = true;
            is_apart = false;
            prose = NOWHERE;
        }
    }
    return NOWHERE;
}

/* Where the file's own pattern ends, if its reader went on past that. */
static size_t end_of_own_pattern(survey *job)
{
    const lif_facts *facts = &job->whole->facts;
    if (facts->rule_table.bytes)
        return end_of_own_rule(job);
    return note_of(job->whole, "stray-line") && !facts->block_count && !facts->empty
               ? end_of_own_cells(job)
               : NOWHERE;
}

/* A sighting that takes the text below it as its comment stops at the end of a rule. */
static void end_at_rules(survey *job)
{
    const lif_rule_sections *rules = &job->list->rules;
    size_t next = 0;
    for (size_t i = 0; i < job->sightings.count; i++) {
        lif_sighting *seen = &job->sightings.items[i];
        while (next < rules->count && rules->items[next].span.start < seen->span.start)
            next++;
        if (next < rules->count && (seen->header_end || seen->evidence == LIF_BY_READER) &&
            rules->items[next].span.start >= LIF_MAX(seen->header_end, job->source->setup.header))
            seen->span.end = LIF_MIN(seen->span.end, rules->items[next].span.end);
    }
}

/* ---- Listing --------------------------------------------------------------------------------- */

static bool is_pattern(const lif_sighting *seen, const lif_facts *facts)
{
    if (seen->header_end || seen->evidence == LIF_BY_READER || !facts->empty)
        return true;
    if (facts->status == LIF_STATUS_OK)
        return facts->block_count;
    return seen->evidence == LIF_BY_SIGNATURE && !facts->foreign;
}

/* NULL on failure. */
static lif_pattern *read_sighting(survey *job, const lif_sighting *seen)
{
    lif_pattern *reading;
    lif_result result = lif_read_sighting(job->source, seen, &job->options, &reading);
    job->is_stopped |= result == LIF_STOPPED;
    job->memory->failed |= result == LIF_NO_MEMORY || (reading && note_of(reading, "memory-limit"));
    return reading;
}

/* Has a reader say whether a sighting is a pattern, and what its comments call it. */
static void list_sighting(survey *job, const lif_sighting *seen, lif_text heading)
{
    lif_sighting head = *seen;
    head.span.end = seen->header_end ? seen->header_end : seen->span.end;
    lif_pattern *reading = read_sighting(job, &head);
    if (!reading)
        return;
    lif_text name = reading->facts.name.bytes ? reading->facts.name : heading;
    if (is_pattern(seen, &reading->facts) &&
        !lif_list_blocks(job->memory, job->list, seen, name, reading))
        lif_list_part(job->memory, job->list, seen, name);
    lif_pattern_free(reading);
}

static void list_sightings(survey *job)
{
    lif_heading heading = {.length = 0};
    size_t above = job->source->input.start;
    for (size_t i = 0; i < job->sightings.count && !job->is_stopped && !job->memory->failed; i++) {
        lif_sighting *seen = &job->sightings.items[i];
        lif_find_heading(&job->scanner,
                         (lif_span){LIF_MIN(above, seen->span.start), seen->span.start},
                         seen->prefix, &heading);
        if (heading.is_unmarked && job->sightings.count == 1)
            heading.length = 0; /* it takes a list of patterns to make a heading of any words */
        seen->has_headword = heading.is_headword;
        list_sighting(job, seen, (lif_text){heading.text, heading.length, heading.offset});
        above = seen->span.end;
        if ((i + 1) % PARTS_BETWEEN_REPORTS == 0)
            job->is_stopped |=
                !lif_keep_going(&job->memory->host, (double)i / (double)job->sightings.count);
    }
}

/* ---- The survey ------------------------------------------------------------------------------ */

/* Whether the one sighting is all that the file has, so that it would read as the file did. */
static bool is_whole_file(const survey *job)
{
    const lif_input *file = &job->source->input;
    const lif_sighting *seen = job->sightings.items;
    return job->sightings.count == 1 && !seen->is_changed &&
           lif_first_text(file, file->start) >= seen->span.start &&
           lif_byte(file, lif_first_text(file, seen->span.end)) == LIF_END;
}

/* A file of any format that has only been quoted, coloured or copied from a page. The finder would
 * miss one that needs no header, or cut it at its empty rows. */
static bool reads_when_cleaned(survey *job)
{
    const lif_input *file = &job->source->input;
    const lif_facts *facts = &job->whole->facts;
    if (!facts->note_count ||
        !lif_is_one_of(lif_byte(file, facts->notes->span.start), ">\x1B\xA0\xC2\xE2"))
        return false;
    lif_text_line line = lif_scan_line(&job->scanner, lif_first_text(file, file->start), false);
    lif_prefix prefix = line.prefix;
    while (line.span.end < job->scanner.clipping.file.size) {
        line = lif_scan_line(&job->scanner, line.span.end, false);
        if (line.prefix.marks != prefix.marks && !(line.kinds & LIF_LINE_BLANK))
            return false;
    }
    lif_sighting all = {{0, file->size},
                        .prefix = {.marks = prefix.marks, .indent = prefix.marks > 0},
                        .evidence = LIF_BY_READER,
                        .is_changed = true};
    lif_pattern *reading = read_sighting(job, &all);
    bool is_clean = reading && !reading->facts.note_count && !reading->facts.empty &&
                    !reading->source->loose_text;
    lif_pattern_free(reading);
    return is_clean && LIF_PUSH(job->memory, job->sightings, all);
}

/* Whether the sightings in a whole file, which was read as a pattern, are the better reading. */
static bool are_sightings_better(survey *job, size_t fault)
{
    if (fault != NOWHERE)
        return is_in_sighting(job, fault) || is_text_below(job, fault);
    return job->sightings.count > 1 ||
           (job->sightings.items->evidence == LIF_BY_LOOKS && job->has_other_head) ||
           (is_message(job) && !note_of(job->whole, "several-patterns"));
}

/* A file that is nothing but diagrams, each below an empty line and a "#" line, needs no judging by
 * looks, which a block or a blinker would fail. Returns whether there are several. */
static bool split_at_headings(survey *job)
{
    const lif_input *file = &job->source->input;
    lif_sightings *sightings = &job->sightings;
    size_t heading = file->start; /* of the next diagram; NOWHERE within one */
    for (size_t at = file->start; at < job->source->stop; at = lif_next_line(file, at)) {
        if (lif_byte(file, at) == '#') {
            heading = heading == NOWHERE && follows_empty_line(file, at) ? at : heading;
        } else if (lif_span_length(lif_rest_of_line(file, at))) {
            /* Tags are for the reader, and any other heading is found from below. */
            size_t start = job->whole->facts.name.bytes ? heading : at;
            if (heading != NOWHERE &&
                !LIF_PUSH(job->memory, *sightings,
                          (lif_sighting){{start, start}, .evidence = LIF_BY_READER}))
                break;
            sightings->items[sightings->count - 1].span.end = lif_next_line(file, at);
            heading = NOWHERE;
        }
    }
    sightings->count = sightings->count > 1 ? sightings->count : 0;
    return sightings->count;
}

static bool is_list_of_diagrams(const survey *job)
{
    const lif_pattern *whole = job->whole;
    return job->has_other_head && is_bare_diagram(whole) &&
           whole->facts.note_count == (note_of(whole, "empty-line") != NULL);
}

static void find_parts(survey *job)
{
    const lif_pattern *whole = job->whole;
    const lif_facts *facts = &whole->facts;
    const lif_source *source = job->source;
    if (reads_when_cleaned(job) || (is_list_of_diagrams(job) && split_at_headings(job)))
        return;
    size_t fault = facts->foreign ? NOWHERE : first_fault(job);
    bool is_damaged = facts->status == LIF_STATUS_DAMAGED;
    bool is_text =
        facts->empty && (facts->foreign || fault != NOWHERE || note_of(whole, "no-cells"));
    if (is_text || fault != NOWHERE || has_title(source) || job->has_other_head) {
        search(job, source->input.start);
        job->is_prose = !job->sightings.count && is_damaged && has_title(source) &&
                        lif_is_rle_header(&source->input, source->setup.header);
        if (!job->sightings.count || is_whole_file(job))
            job->sightings.count = 0;
        if (is_text || !job->sightings.count || are_sightings_better(job, fault))
            return;
        job->sightings.count = 0;
    }
    size_t end = end_of_own_pattern(job);
    if (end != NOWHERE) {
        search(job, end);
        put_first(job, &(lif_sighting){{0, end}, .evidence = LIF_BY_READER}, 1, 0);
    } else if (is_damaged || source->loose_text) {
        search_rest(job, is_damaged ? fault : source->loose_text - 1);
    }
}

/* False if its faults are not just those of some blocks. */
static bool list_damaged_library(survey *job, const lif_sighting *all)
{
    lif_pattern *reading;
    lif_result result = lif_read_past_faults(&job->scanner, job->source, &job->options, &reading);
    job->is_stopped |= result == LIF_STOPPED;
    job->memory->failed |= result == LIF_NO_MEMORY;
    if (!reading)
        return false;
    lif_list_blocks(job->memory, job->list, all, reading->facts.name, reading);
    lif_pattern_free(reading);
    return true;
}

lif_survey_outcome lif_survey(lif_memory *memory, const lif_pattern *whole,
                              const lif_options *options, lif_part_list *list)
{
    const lif_source *source = whole->source;
    survey job = {memory,   whole,        source,
                  *options, .list = list, .has_other_head = has_other_head(whole)};
    job.options.format = NULL;
    lif_input file = source->input;
    if (source->codec && !whole->facts.empty && lif_byte(&file, source->stop) == LIF_END)
        file.size = source->stop; /* what follows Ctrl-Z is often what the disk held before */
    lif_sighting all = {.span = {0, file.size}};
    bool has_blocks = source->blocks.count > 1 && !has_title(source) && !job.has_other_head;
    if (has_blocks && lif_byte(&file, source->stop) == LIF_END) {
        lif_list_blocks(memory, list, &all, whole->facts.name, whole);
        return LIF_SURVEYED;
    }
    lif_start_line_scanner(&job.scanner, memory, file);
    if (!has_blocks || whole->facts.status != LIF_STATUS_DAMAGED ||
        !list_damaged_library(&job, &all))
        find_parts(&job);
    if (job.sightings.count)
        lif_find_rule_sections(&job.scanner, &list->rules);
    end_at_rules(&job);
    list_sightings(&job);
    if (!list->parts.count)
        lif_list_blocks(memory, list, &all, whole->facts.name, whole);
    lif_release(memory, job.sightings.items);
    lif_free_clipping(&job.scanner.clipping);
    if (job.is_stopped)
        return LIF_SURVEY_STOPPED;
    return job.is_prose && !options->format ? LIF_SURVEYED_AS_PROSE : LIF_SURVEYED;
}
