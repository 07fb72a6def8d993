/* A file is first read as one pattern, which most are. Only if that leaves something over is it
 * searched for parts. */
#include "parts/survey.h"
#include "pattern/notes.h"
#include "read/attempt.h"
#include "read/text.h"

static const lif_options defaults;

static void add_note(lif_pattern *pattern, const char *code, lif_severity severity, lif_span span,
                     lif_remedy remedy, const char *message)
{
    lif_note *note = lif_add_note(pattern, code, severity, span);
    if (note) {
        lif_say(note->message, "%s", message);
        note->remedy = remedy;
    }
}

/* ---- Reading a part -------------------------------------------------------------------------- */

static void give_name(lif_pattern *pattern, const lif_part_list *list,
                      const lif_listed_part *listed)
{
    lif_part *part = &pattern->source->part;
    part->name = lif_keep_text(pattern, list->names.items + listed->name, listed->part.name.length,
                               listed->part.name.offset);
    pattern->has_private_name =
        !listed->block && !pattern->facts.name.bytes && !listed->seen.has_headword;
    if (listed->block || !pattern->facts.name.bytes)
        pattern->facts.name = part->name;
}

/* `lines` is the source that has the file's line marks. */
static lif_result read_listed(const lif_source *lines, const lif_part_list *list, size_t index,
                              const lif_options *options, lif_pattern **result)
{
    lif_result outcome = lif_read_listed(lines, list, index, options, result);
    if (outcome != LIF_OK)
        return outcome;
    lif_pattern *pattern = *result;
    const lif_listed_part *listed = &list->parts.items[index];
    pattern->source->part = (lif_part){index + 1, .span = listed->part.span};
    if (!pattern->facts.format)
        return LIF_OK;
    if (listed->seen.gap.end) {
        add_note(pattern, "distant-header", LIF_WARNING, listed->seen.gap, LIF_REMEDY_NONE,
                 "Text stands between a header and the runs. It was passed over, and the header "
                 "was taken to be theirs.");
        lif_place_notes(pattern);
    }
    if (listed->part.name.length)
        give_name(pattern, list, listed);
    return pattern->memory.failed ? lif_refuse_for_memory(lines->input, options, result) : LIF_OK;
}

lif_result lif_read_part(const lif_pattern *file, size_t number, const lif_options *options,
                         lif_pattern **pattern)
{
    *pattern = NULL;
    if (!lif_part_at(file, number))
        return LIF_BAD_ARGUMENT;
    const lif_source *source = file->source;
    if (lif_part_count(file) == 1)
        return lif_read(source->input.bytes, source->input.size, options, pattern);
    return read_listed(source, source->parts, number - 1, options ? options : &defaults, pattern);
}

/* ---- Reading a file -------------------------------------------------------------------------- */

/* Nothing but the look of its rows speaks for a bare diagram, and its rule may be in the text.
 * Nor is it sure that what the reader of the whole file took for more of the pattern is none. */
static void note_other_text(lif_pattern *pattern, const lif_sighting *seen)
{
    const lif_input *file = &pattern->source->input;
    size_t other = lif_first_text(file, file->start);
    if (other >= seen->span.start)
        other = lif_first_text(file, seen->span.end);
    bool has_other = lif_byte(file, other) != LIF_END;
    bool is_cut = seen->evidence == LIF_BY_READER && has_other;
    add_note(pattern, "in-text", seen->evidence <= LIF_BY_LOOKS || is_cut ? LIF_WARNING : LIF_INFO,
             seen->span, LIF_REMEDY_NONE,
             has_other ? "The pattern was found within other text, which was not read."
                       : "Markup, a prefix or a remark on the pattern's lines was passed over.");
    if (!pattern->passed_over++) /* it may be private, so it is not quoted */
        pattern->first_passed_over = lif_keep_text(pattern, "", 0, 0);
}

static void note_parts(lif_pattern *pattern, const lif_part_list *list)
{
    const lif_listed_part *first = list->parts.items;
    char message[LIF_SENTENCE_SIZE] = "";
    lif_say(message, "The file holds %s patterns. This is the first.",
            lif_grouped(list->parts.count).text);
    if (first->block)
        add_note(pattern, "library", LIF_WARNING, first->part.span, LIF_REMEDY_NONE,
                 "This is a library of blocks, with no main pattern, so the first was opened.");
    if (list->parts.count > 1)
        add_note(pattern, "several-patterns", LIF_WARNING, first[1].part.span,
                 LIF_REMEDY_PICK_A_PART, message);
    else if (!first->block || pattern->source->text.size < pattern->facts.size)
        note_other_text(pattern, &first->seen);
    pattern->other_parts += list->parts.count - 1;
}

/* The first part stands for the file, so it has the marks of all its lines and the names of all its
 * blocks. */
static void take_place_of(lif_pattern *pattern, const lif_pattern *whole, const lif_part_list *list)
{
    lif_source *source = pattern->source;
    source->parts = lif_keep_list(pattern, list);
    if (LIF_RESERVE(&pattern->memory, source->lines, whole->source->lines.count)) {
        source->lines.count = whole->source->lines.count;
        memcpy(source->lines.items, whole->source->lines.items,
               source->lines.count * sizeof *source->lines.items);
    }
    if (whole->blocks.count)
        pattern->blocks.count = 0;
    for (size_t i = 0; i < whole->blocks.count; i++) {
        lif_text name = whole->blocks.items[i];
        name = lif_keep_text(pattern, name.bytes, name.length, name.offset);
        (void)LIF_PUSH(&pattern->memory, pattern->blocks, name);
    }
    pattern->facts.blocks = pattern->blocks.items;
    pattern->facts.block_count = pattern->blocks.count;
    note_parts(pattern, list);
    lif_place_notes(pattern);
}

static lif_result take_apart(const lif_options *options, lif_pattern **pattern)
{
    lif_pattern *whole = *pattern;
    lif_input file = whole->source->input;
    lif_memory memory = lif_memory_for(&options->host);
    lif_part_list list = {0};
    lif_survey_outcome outcome = lif_survey(&memory, whole, options, &list);
    lif_result result = outcome == LIF_SURVEY_STOPPED ? LIF_STOPPED : LIF_OK;
    if (outcome == LIF_SURVEYED_AS_PROSE) {
        result = lif_refuse_as_text(file, options, pattern);
    } else if (result != LIF_OK || list.parts.count) {
        *pattern = NULL;
        if (result == LIF_OK && !memory.failed)
            result = read_listed(whole->source, &list, 0, options, pattern);
        if (*pattern && (*pattern)->source->seams) /* and so not refused for want of memory */
            take_place_of(*pattern, whole, &list);
        lif_pattern_free(whole);
    }
    lif_free_list(&memory, &list);
    if (result == LIF_OK && (memory.failed || !*pattern || (*pattern)->memory.failed))
        return lif_refuse_for_memory(file, options, pattern);
    return result;
}

lif_result lif_read(const void *bytes, size_t size, const lif_options *options,
                    lif_pattern **pattern)
{
    options = options ? options : &defaults;
    lif_input file =
        size > LIF_MAX_INPUT ? (lif_input){bytes, size, 0} : lif_input_of(size ? bytes : "", size);
    lif_result result = lif_read_text(file, options, true, pattern);
    return result == LIF_OK && lif_needs_survey(*pattern, options) ? take_apart(options, pattern)
                                                                   : result;
}

/* ---- The list -------------------------------------------------------------------------------- */

const lif_part *lif_part_of(const lif_pattern *pattern)
{
    const lif_source *source = pattern->source;
    return source && (source->codec || source->seams) ? &source->part : NULL;
}

size_t lif_part_count(const lif_pattern *file)
{
    return file->source && file->source->parts ? file->source->parts->parts.count
                                               : lif_part_of(file) != NULL;
}

const lif_part *lif_part_at(const lif_pattern *file, size_t number)
{
    if (!number || number > lif_part_count(file))
        return NULL;
    return file->source->parts ? &file->source->parts->parts.items[number - 1].part
                               : lif_part_of(file);
}

/* A heading may give several names, as "eater, fishhook" does. */
static bool is_among_names(lif_text names, const char *name)
{
    lif_input text = {(const uint8_t *)names.bytes, names.length, 0};
    for (size_t at = 0; at < text.size;) {
        const uint8_t *comma = memchr(text.bytes + at, ',', text.size - at);
        size_t end = comma ? (size_t)(comma - text.bytes) : text.size;
        if (lif_span_is(&text, (lif_span){at, end}, name) ||
            lif_span_is(&text, (lif_span){0, text.size}, name))
            return true;
        at = lif_skip_blanks(&text, end + 1);
    }
    return false;
}

const lif_part *lif_part_named(const lif_pattern *file, const char *name)
{
    lif_input wanted = {(const uint8_t *)name, strlen(name), 0};
    size_t end = 0;
    lif_u128 number = lif_scan_digits(&wanted, &end);
    if (end == wanted.size && *name != '0' && number && number <= lif_part_count(file))
        return lif_part_at(file, (size_t)number);
    const lif_part *nearest = NULL;
    for (size_t i = 1; i <= lif_part_count(file); i++) {
        const lif_part *part = lif_part_at(file, i);
        if (part->name.bytes && strcmp(part->name.bytes, name) == 0)
            return part;
        if (!nearest && part->name.bytes && is_among_names(part->name, name))
            nearest = part;
    }
    return nearest;
}
