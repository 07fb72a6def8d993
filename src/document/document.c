/* From a file to a document: its wrappers undone, its pattern read, and all that is to be said. */
#include "document/document.h"

#include "container/faults.h"
#include "container/unopened.h"
#include "document/text.h"
#include "engine/run.h"
#include "lifscope/link.h"
#include "lifscope/parts.h"
#include "pattern/pattern.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_BLANKS_AT_END = 16
};

/* ---- Notes and status ------------------------------------------------------------------------ */

static void add_note(lif_document *document, lif_note note)
{
    (void)LIF_PUSH(&document->memory, document->notes, note);
}

static void add_note_at(lif_document *document, lif_note note, lif_span span)
{
    note.span = span;
    note.place = lif_locate(document->pattern, span.start);
    add_note(document, note);
}

/* Whatever was noted before would be about bytes that are not what they seemed. */
static void refuse(lif_document *document, lif_note note)
{
    lif_contents *contents = &document->contents;
    contents->facts = (lif_facts){.status = LIF_STATUS_REFUSED, .size = contents->size};
    contents->not_opened = lif_says_unopened(&note);
    contents->has_attachment = false;
    document->notes.count = 0;
    add_note(document, note);
}

static void mark_damaged(lif_document *document)
{
    lif_facts *facts = &document->contents.facts;
    facts->status = LIF_MAX(facts->status, LIF_STATUS_DAMAGED);
}

/* The cells that came before a break in the wrapper are kept. */
static void add_wrapper_fault(lif_document *document)
{
    const lif_contents *contents = &document->contents;
    lif_note fault = document->unwrapped.fault;
    if (contents->facts.foreign && !document->unwrapped.was_packed)
        return; /* binary data that only starts as UTF-16 does */
    if (contents->facts.status == LIF_STATUS_REFUSED) {
        refuse(document, fault);
        return;
    }
    mark_damaged(document);
    add_note_at(document, fault, (lif_span){contents->size - !!contents->size, contents->size});
}

/* lif_read checks text against UTF-8 only. */
static void check_encoding(lif_document *document)
{
    const lif_facts *facts = &document->contents.facts;
    const char *encoding = document->contents.encoding;
    for (size_t i = 0; i < facts->comment_count + 2; i++) {
        lif_text text = i == 0 ? facts->name : i == 1 ? facts->author : facts->comments[i - 2];
        if (!text.bytes ||
            lif_decode(document->options.tools, encoding, text.bytes, text.length, lif_nowhere()))
            continue;
        lif_note note = lif_fault("wrong-encoding", LIF_REMEDY_NAME_ENCODING,
                                  "This text is not valid in the encoding that was named.");
        note.severity = LIF_WARNING;
        add_note_at(document, note, (lif_span){text.offset, text.offset + text.length});
        return;
    }
}

/* Whatever follows the end of an RLE is read as its comments, so that may hide a file too. */
static bool is_all_cells(const lif_document *document)
{
    const lif_facts *facts = &document->contents.facts;
    const lif_part *part = lif_part_of(document->pattern);
    size_t count = facts->comment_count;
    size_t text_end =
        count ? facts->comments[count - 1].offset + facts->comments[count - 1].length : 0;
    return part && part->span.end - part->span.start == facts->size &&
           facts->status == LIF_STATUS_OK && !document->pattern->passed_over &&
           text_end + MOST_BLANKS_AT_END < facts->size;
}

static void check_for_unopened(lif_document *document)
{
    const lif_contents *contents = &document->contents;
    if (document->part || document->options.read.format ||
        (is_all_cells(document) &&
         !lif_is_archive(lif_slice_of(document->unwrapped.content), &(lif_archive_kind){0})))
        return;
    lif_slice bytes = lif_slice_of(document->unwrapped.content);
    lif_note note;
    /* An archive may store a pattern as it is, but a pattern's letters may also spell a mark. */
    bool may_be_binary = contents->facts.status == LIF_STATUS_REFUSED ||
                         memchr(bytes.data, 0, LIF_MIN(bytes.size, 4 * LIF_KIB));
    if (may_be_binary && lif_is_unopened(bytes, &note)) {
        refuse(document, note);
        return;
    }
    if (lif_hides_archive(bytes))
        note = lif_fault("not-opened", LIF_REMEDY_UNPACK,
                         "It has an archive among its other bytes, which may hold patterns but was "
                         "not opened. 7-Zip can unpack it.");
    else if (lif_has_attachment(bytes, &note))
        note.place = lif_locate(document->pattern, note.span.start);
    else
        return;
    if (contents->facts.foreign) {
        refuse(document, note);
        return;
    }
    note.severity = LIF_WARNING;
    add_note(document, note);
    document->contents.has_attachment = true;
}

/* ---- Reading --------------------------------------------------------------------------------- */

static lif_options options_to_read(lif_document *document)
{
    lif_options options = document->options.read;
    if (options.host.max_memory)
        options.host.max_memory = lif_memory_left(&options.host, document->contents.memory);
    options.other_encoding = document->contents.encoding;
    if (document->file->archive || document->file->has_neighbours || !options.include) {
        options.include = lif_fetch_neighbour;
        options.include_context = &document->neighbours;
    }
    return options;
}

/* A block that the main pattern uses is no part, but opens by its name all the same. */
static lif_result read_part(lif_document *document, const lif_pattern *whole, lif_options options)
{
    const lif_facts *facts = lif_facts_of(whole);
    const lif_part *part = lif_part_named(whole, document->part);
    if (part)
        return lif_read_part(whole, part->number, &options, &document->pattern);
    for (size_t i = 0; i < facts->block_count; i++)
        if (strcmp(facts->blocks[i].bytes, document->part) == 0)
            options.block = document->part;
    document->contents.block = options.block;
    if (options.block != document->part && facts->status != LIF_STATUS_REFUSED)
        return LIF_OK;
    return lif_read(document->contents.bytes, document->contents.size, &options,
                    &document->pattern);
}

static lif_result read_once(lif_document *document, const lif_pattern *whole)
{
    const lif_contents *contents = &document->contents;
    lif_options options = options_to_read(document);
    if (!document->part)
        return lif_read(contents->bytes, contents->size, &options, &document->pattern);
    if (!whole && !document->whole) {
        lif_result result = lif_read(contents->bytes, contents->size, &options, &document->whole);
        if (result != LIF_OK)
            return result;
        document->neighbours.fault.code = NULL; /* that was another part's */
    }
    whole = whole ? whole : document->whole;
    document->contents.part_count = lif_part_count(whole);
    return read_part(document, whole, options);
}

/* DOS kept names in capitals. An exact name must win under every ending that the reader tries, so
 * other spellings count only in a second reading. */
static lif_result read_pattern(lif_document *document, const lif_pattern *whole)
{
    lif_neighbours *neighbours = &document->neighbours;
    lif_result result = read_once(document, whole);
    if (!document->pattern || lif_facts_of(document->pattern)->status == LIF_STATUS_OK ||
        !neighbours->has_missed || neighbours->fault.code)
        return result;
    lif_pattern_free(document->pattern);
    document->pattern = NULL;
    neighbours->in_any_case = true;
    return read_once(document, whole);
}

static lif_note missing_part(const lif_document *document)
{
    size_t count = document->contents.part_count;
    return lif_fault("missing-part", count > 1 ? LIF_REMEDY_PICK_A_PART : LIF_REMEDY_NONE,
                     "No such file or part: what comes before the last name holds %s pattern%s.",
                     lif_grouped(count).text, lif_plural(count));
}

static void adopt_pattern(lif_document *document)
{
    lif_contents *contents = &document->contents;
    lif_find_table(document->pattern, lif_rule_finder_of(document));
    const lif_facts *facts = lif_facts_of(document->pattern);
    const lif_part *part = lif_part_of(document->pattern);
    contents->pattern = document->pattern;
    contents->facts = *facts;
    contents->part = part ? part->number : 0;
    if (!document->part)
        contents->part_count = lif_part_count(document->pattern);
    for (size_t i = 0; i < facts->note_count; i++) {
        add_note(document, facts->notes[i]);
        contents->not_opened |=
            facts->status == LIF_STATUS_REFUSED && lif_says_unopened(&facts->notes[i]);
    }
    check_for_unopened(document);
    const lif_note *fault = &document->neighbours.fault;
    if (fault->code) {
        mark_damaged(document);
        add_note(document, lif_fault(fault->code, fault->remedy,
                                     "An included file was not read. %s", fault->message));
    }
    if (contents->encoding)
        check_encoding(document);
}

static lif_result read_content(lif_document *document, const lif_pattern *whole)
{
    const lif_unwrapped *unwrapped = &document->unwrapped;
    lif_contents *contents = &document->contents;
    contents->bytes = unwrapped->content->data;
    contents->size = unwrapped->content->size;
    contents->memory = lif_bytes_held(unwrapped->content);
    contents->encoding = unwrapped->was_utf16 ? NULL : document->options.encoding;
    lif_result result = read_pattern(document, whole);
    if (result == LIF_STOPPED)
        return result;
    if (document->pattern)
        adopt_pattern(document);
    else
        refuse(document, result == LIF_OK ? missing_part(document) : lif_limit_fault(result));
    if (unwrapped->fault.code)
        add_wrapper_fault(document);
    return LIF_OK;
}

/* ---- Making a document ----------------------------------------------------------------------- */

static lif_document *new_document(const lif_file *file, const char *part,
                                  const lif_open_options *options)
{
    lif_document *document = LIF_NEW_RECORD(options ? &options->read.host : NULL, lif_document, 0);
    if (!document)
        return NULL;
    if (options)
        document->options = *options;
    document->file = lif_file_share(file);
    document->neighbours =
        (lif_neighbours){.file = file, .options = &document->options, .memory = &document->memory};
    document->tables.files = document->neighbours;
    if (part) {
        document->part = lif_join(&document->memory, part, "", "");
        document->path = lif_join(&document->memory, file->path, "/", part);
    }
    document->contents = (lif_contents){.path = part ? document->path : file->path,
                                        .file = &file->facts,
                                        .is_part = part,
                                        .block = document->options.read.block};
    return document;
}

static void take_unwrapped(lif_document *document, const lif_unwrapped *known)
{
    const lif_file *file = document->file;
    known = known ? known : file->unwrapped;
    if (known) {
        document->unwrapped = *known;
        lif_bytes_share(known->content);
    } else {
        size_t room = lif_memory_left(&document->options.read.host, 0);
        document->unwrapped = lif_unwrap(file->stored, &document->options, room);
    }
    if (*document->unwrapped.wrappers)
        document->contents.wrapper = document->unwrapped.wrappers;
}

static lif_result fill(lif_document *document, const lif_unwrapped *known, const lif_pattern *whole)
{
    const lif_file *file = document->file;
    if (!file->stored) {
        refuse(document, file->note);
        document->contents.facts.foreign = file->foreign;
        return LIF_OK;
    }
    take_unwrapped(document, known);
    if (!document->unwrapped.content)
        refuse(document, document->unwrapped.fault);
    else if (read_content(document, whole) == LIF_STOPPED)
        return LIF_STOPPED;
    if (lif_document_has_changed(document, NULL))
        refuse(document, lif_change_fault());
    if (file->note.code && !whole)
        add_note(document, file->note);
    return LIF_OK;
}

static lif_result finish(lif_document *document, const lif_unwrapped *known,
                         const lif_pattern *whole, lif_document **made)
{
    *made = NULL;
    if (!document)
        return LIF_NO_MEMORY;
    lif_result result = document->memory.failed ? LIF_NO_MEMORY : fill(document, known, whole);
    if (result != LIF_OK || document->memory.failed) {
        lif_document_free(document);
        return result == LIF_OK ? LIF_NO_MEMORY : result;
    }
    lif_contents *contents = &document->contents;
    contents->facts.notes = document->notes.items;
    contents->facts.note_count = document->notes.count;
    if (contents->facts.status == LIF_STATUS_REFUSED && !contents->is_part)
        contents->part = contents->part_count = 0;
    *made = document;
    return LIF_OK;
}

lif_result lif_open_file(const lif_file *file, const lif_open_options *options,
                         lif_document **document)
{
    return finish(new_document(file, file->part, options), NULL, NULL, document);
}

lif_result lif_open(const lif_stored *stored, const lif_open_options *options,
                    lif_document **document)
{
    lif_file *file;
    lif_result result = lif_find_file(stored, options, &file);
    *document = NULL;
    if (result == LIF_OK)
        result = lif_open_file(file, options, document);
    lif_file_free(file);
    return result;
}

lif_result lif_open_part(const lif_document *document, size_t part, lif_document **other)
{
    *other = NULL;
    if (!part || part > document->contents.part_count)
        return LIF_BAD_ARGUMENT;
    lif_digits number = lif_decimal(lif_to_count(part));
    return finish(new_document(document->file, number.digits, &document->options),
                  &document->unwrapped, document->part ? document->whole : document->pattern,
                  other);
}

lif_result lif_open_attachment(const lif_document *document, lif_document **other)
{
    *other = NULL;
    if (!document->contents.has_attachment)
        return LIF_BAD_ARGUMENT;
    lif_note note = {0};
    for (size_t i = 0; i < document->notes.count; i++)
        if (lif_says_unopened(&document->notes.items[i]))
            note = document->notes.items[i];
    note.severity = LIF_ERROR;
    const lif_file_facts *file = document->contents.file;
    lif_stored stored = {.path = file->path, .name_start = file->name_start, .failure = &note};
    return lif_open(&stored, &document->options, other);
}

lif_result lif_reopen(const lif_document *document, const lif_open_options *options,
                      lif_document **other)
{
    return finish(new_document(document->file, document->part, options), &document->unwrapped, NULL,
                  other);
}

/* ---- Using one ------------------------------------------------------------------------------- */

const lif_contents *lif_contents_of(const lif_document *document)
{
    return &document->contents;
}

const lif_open_options *lif_options_of(const lif_document *document)
{
    return &document->options;
}

bool lif_document_has_changed(const lif_document *document, lif_note *note)
{
    bool has_changed =
        lif_bytes_changed(document->file->stored) || lif_neighbours_changed(&document->neighbours);
    if (has_changed && note)
        *note = lif_change_fault();
    return has_changed;
}

bool lif_decode_text(const lif_document *document, lif_text text, lif_sink sink)
{
    return !text.length || lif_decode(document->options.tools, document->contents.encoding,
                                      text.bytes, text.length, sink);
}

lif_result lif_run_document(lif_document *document, lif_count generations,
                            const lif_run_options *options, lif_pattern **later,
                            char message[LIF_SENTENCE_SIZE])
{
    static const lif_note used_up = {
        .code = "used-up", .severity = LIF_ERROR, .message = "Its cells were given up to a run."};
    lif_contents *contents = &document->contents;
    if (contents->facts.status == LIF_STATUS_REFUSED) {
        *later = NULL;
        if (message)
            (void)snprintf(message, LIF_SENTENCE_SIZE, "The document has no cells to run.");
        return LIF_BAD_ARGUMENT;
    }
    contents->pattern = NULL;
    contents->facts = (lif_facts){
        .status = LIF_STATUS_REFUSED, .size = contents->size, .notes = &used_up, .note_count = 1};
    return lif_run_using_up(document->pattern, &document->pattern->store, generations, options,
                            later, message);
}

void lif_document_free(lif_document *document)
{
    if (!document)
        return;
    lif_pattern_free(document->pattern);
    lif_pattern_free(document->whole);
    lif_neighbours_free(&document->neighbours);
    lif_neighbours_free(&document->tables.files);
    lif_bytes_release(document->unwrapped.content);
    lif_file_free(document->file);
    lif_release(&document->memory, document->part);
    lif_release(&document->memory, document->path);
    lif_release(&document->memory, document->notes.items);
    lif_record_free(document, &document->memory);
}
