/* Which fields a document's row has, in JSON and in CSV. docs/json.md describes them. */
#include "container/faults.h"
#include "document/document.h"
#include "document/fields.h"
#include "document/text.h"
#include "lifscope/parts.h"
#include "pattern/pattern.h"

#include <string.h>

typedef struct {
    lif_fields *fields;
    const lif_row *row;
    const lif_contents *contents;
    const lif_pattern *read; /* the document's own, even if a run has used up its cells; or NULL */
    const lif_facts *facts;
    lif_bytes *room; /* for text that is put together first; NULL until some is */
} writing;

static lif_sink start_text(writing *job)
{
    if (!job->room)
        job->room = lif_bytes_new(&job->row->document->options.read.host, SIZE_MAX);
    if (!job->room)
        return lif_nowhere();
    job->room->size = 0;
    return lif_bytes_sink(job->room);
}

/* A tab would be spelt out in a cell, where it is only a space. */
static void finish_text(writing *job, const char *key)
{
    lif_bytes *text = job->room;
    job->fields->lacks_memory |= !text || text->result != LIF_OK;
    if (!text)
        return;
    for (size_t at = 0; at < text->size && job->fields->style != LIF_FIELDS_JSON; at++)
        if (text->room[at] == '\t')
            text->room[at] = ' ';
    lif_field_utf8(job->fields, key, text->data, text->size);
}

static void put_text(writing *job, const char *key, lif_text text)
{
    if (!text.bytes) {
        lif_field_null(job->fields, key);
    } else if (job->fields->style == LIF_FIELDS_JSON && !job->contents->encoding) {
        lif_field_utf8(job->fields, key, text.bytes, text.length);
    } else {
        lif_decode_text(job->row->document, text, start_text(job));
        finish_text(job, key);
    }
}

static void put_name(writing *job)
{
    bool hides = job->row->for_others && job->read && job->read->has_private_name;
    put_text(job, "name", hides ? (lif_text){0} : job->facts->name);
}

static void put_head(writing *job)
{
    lif_field_path(job->fields, "path", job->row->path ? job->row->path : job->contents->path);
    lif_field_text(job->fields, "status", lif_status_name(job->facts->status));
}

static void put_digests(writing *job)
{
    if (job->row->extras & LIF_ROW_SHA256)
        lif_field_text(job->fields, "sha256", job->row->sha256);
    if (job->row->extras & LIF_ROW_FINGERPRINT)
        lif_field_text(job->fields, "fingerprint", job->row->fingerprint);
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static void put_texts(writing *job, const char *key, const lif_text *texts, size_t count)
{
    lif_fields_open(job->fields, key, '[');
    for (size_t i = 0; i < count; i++)
        put_text(job, NULL, texts[i]);
    lif_fields_close(job->fields, ']');
}

/* Even the one byte that a message may name is some of a file that is no pattern. */
static const char *message_of(const writing *job, const lif_note *note)
{
    bool hides =
        job->row->for_others && lif_may_be_anything(job->facts) && strchr(note->message, '"');
    return hides ? "The text here fits no format." : note->message;
}

static void put_note(writing *job, const lif_note *note)
{
    lif_fields *fields = job->fields;
    lif_fields_open(fields, NULL, '{');
    lif_field_text(fields, "code", note->code);
    lif_field_text(fields, "severity", lif_severity_name(note->severity));
    lif_field_text(fields, "message", message_of(job, note));
    lif_field_count_if(fields, "offset", note->span.start, note->place.line);
    lif_field_count_if(fields, "line", note->place.line, note->place.line);
    lif_field_count_if(fields, "column", note->place.column, note->place.line);
    if (note->count > 1)
        lif_field_count(fields, "count", note->count);
    if (*note->quotation && !job->row->for_others)
        lif_field_text(fields, "quotation", note->quotation);
    char advice[LIF_SENTENCE_SIZE] = "";
    if (note->remedy)
        lif_field_text(fields, "remedy", lif_remedy_name(note->remedy));
    if (note->remedy && job->row->advise)
        job->row->advise(note, advice);
    if (*advice)
        lif_field_text(fields, "advice", advice);
    lif_fields_close(fields, '}');
}

static void put_notes(writing *job, const char *key)
{
    lif_fields_open(job->fields, key, '[');
    for (size_t i = 0; i < job->facts->note_count; i++)
        put_note(job, &job->facts->notes[i]);
    lif_fields_close(job->fields, ']');
}

static void put_tail(writing *job)
{
    if (job->contents->wrapper)
        lif_field_text(job->fields, "wrapper", job->contents->wrapper);
    put_notes(job, "notes");
}

static void put_states(lif_fields *fields, const lif_facts *facts)
{
    lif_fields_open(fields, "states", '{');
    for (unsigned state = 1; state < facts->states; state++) {
        lif_u128 count = lif_from_count(facts->state_counts[state]);
        if (count)
            lif_field_count(fields, lif_decimal(lif_to_count(state)).digits, count);
    }
    lif_fields_close(fields, '}');
}

static void put_box(lif_fields *fields, lif_box box)
{
    lif_field_signed(fields, "x", box.left);
    lif_field_signed(fields, "y", box.top);
    lif_field_count(fields, "width", lif_from_count(lif_box_width(box)));
    lif_field_count(fields, "height", lif_from_count(lif_box_height(box)));
}

static void put_cells(lif_fields *fields, const lif_facts *facts)
{
    lif_field_count(fields, "population", lif_from_count(facts->population));
    if (facts->odd_states_live)
        lif_field_count(fields, "alive", lif_from_count(facts->alive));
    if (facts->states > 2)
        put_states(fields, facts);
    if (facts->empty) {
        lif_field_null(fields, "box");
        lif_field_null(fields, "density");
        return;
    }
    lif_fields_open(fields, "box", '{');
    put_box(fields, facts->box);
    lif_fields_close(fields, '}');
    lif_field_real(fields, "density", facts->density);
}

static void put_place_in_file(writing *job)
{
    const lif_contents *contents = job->contents;
    const lif_part *part = job->read ? lif_part_of(job->read) : NULL;
    if (contents->part_count > 1 && !contents->is_part)
        lif_field_count(job->fields, "parts", contents->part_count);
    if (contents->is_part && !contents->block)
        lif_field_count(job->fields, "part", contents->part);
    if (!part || (!contents->is_part && part->span.end - part->span.start == contents->size))
        return;
    lif_fields_open(job->fields, "span", '{');
    lif_field_count(job->fields, "offset", part->span.start);
    lif_field_count(job->fields, "length", part->span.end - part->span.start);
    lif_fields_close(job->fields, '}');
}

static void put_rule_table(writing *job)
{
    static const char *const origins[] = {[LIF_RULE_FROM_FILE] = "file",
                                          [LIF_RULE_FROM_NEARBY] = "nearby",
                                          [LIF_RULE_FROM_BUILT_IN] = "built-in",
                                          [LIF_RULE_FROM_INSTALLED] = "installed"};
    const lif_pattern *pattern = job->row->pattern ? job->row->pattern : job->read;
    lif_rule_facts rule = lif_rule_facts_of(lif_rule_of(pattern));
    if (strcmp(rule.family, "table") != 0 || !origins[rule.origin])
        return;
    lif_fields_open(job->fields, "rule_table", '{');
    lif_field_text(job->fields, "origin", origins[rule.origin]);
    lif_field_text(job->fields, "place", job->row->for_others ? NULL : rule.place);
    lif_fields_close(job->fields, '}');
}

static void put_facts(writing *job)
{
    lif_fields *fields = job->fields;
    const lif_facts *facts = job->facts;
    lif_field_text(fields, "format", facts->format ? facts->format->name : NULL);
    lif_field_count(fields, "size", facts->size);
    put_cells(fields, facts);
    lif_field_bool(fields, "positioned", facts->positioned);
    put_text(job, "rule", facts->rule);
    if (facts->rule.bytes)
        put_rule_table(job);
    lif_field_count(fields, "generation", lif_from_count(facts->generation));
    put_name(job);
    put_text(job, "author", facts->author);
    if (!job->row->for_others)
        put_texts(job, "comments", facts->comments, facts->comment_count);
    put_place_in_file(job);
}

static void put_identity(lif_fields *fields, const lif_identity *identity)
{
    if (!identity) {
        lif_field_null(fields, "identity");
        return;
    }
    lif_fields_open(fields, "identity", '{');
    lif_identity_fields(fields, identity);
    lif_fields_close(fields, '}');
}

static void put_object(writing *job)
{
    lif_fields *fields = job->fields;
    const lif_facts *facts = job->facts;
    lif_fields_open(fields, NULL, '{');
    put_head(job);
    if (facts->status != LIF_STATUS_REFUSED)
        put_facts(job);
    else if (job->contents->bytes)
        lif_field_count(fields, "size", job->contents->size);
    if (facts->foreign)
        lif_field_bool(fields, "foreign", true);
    if (facts->block_count)
        put_texts(job, "blocks", facts->blocks, facts->block_count);
    if (*job->contents->file->modified)
        lif_field_text(fields, "modified", job->contents->file->modified);
    put_tail(job);
    put_digests(job);
    if (job->row->extras & LIF_ROW_IDENTITY)
        put_identity(fields, job->row->identity);
    lif_fields_close(fields, '}');
}

/* ---- CSV ------------------------------------------------------------------------------------- */

static void put_notes_cell(writing *job)
{
    if (!job->facts->note_count) {
        lif_field_null(job->fields, "notes");
        return;
    }
    lif_sink sink = start_text(job);
    for (size_t i = 0; i < job->facts->note_count; i++) {
        const lif_note *note = &job->facts->notes[i];
        bool quotes = *note->quotation && !job->row->for_others;
        const char *words[] = {i ? " " : "",
                               lif_severity_name(note->severity),
                               ": ",
                               message_of(job, note),
                               quotes ? " \"" : "",
                               quotes ? note->quotation : "",
                               quotes ? "\"" : ""};
        for (size_t word = 0; word < LIF_LENGTH(words); word++)
            (void)sink.write(sink.context, words[word], strlen(words[word]));
    }
    finish_text(job, "notes");
}

static void put_columns(writing *job)
{
    static const char *const of_box[] = {"x", "y", "width", "height", "density"};
    lif_fields *fields = job->fields;
    const lif_facts *facts = job->facts;
    bool was_read = facts->status != LIF_STATUS_REFUSED;
    put_head(job);
    lif_field_text(fields, "format", facts->format ? facts->format->name : NULL);
    lif_field_count_if(fields, "size", job->contents->size, job->contents->bytes);
    put_name(job);
    put_text(job, "author", facts->author);
    put_text(job, "rule", facts->rule);
    lif_field_count_if(fields, "population", lif_from_count(facts->population), was_read);
    lif_field_count_if(fields, "alive", lif_from_count(facts->alive), was_read);
    if (was_read && !facts->empty) {
        put_box(fields, facts->box);
        lif_field_real(fields, "density", facts->density);
    } else {
        for (size_t i = 0; i < LIF_LENGTH(of_box); i++)
            lif_field_null(fields, of_box[i]);
    }
    put_notes_cell(job);
    put_digests(job);
    if (job->row->extras & LIF_ROW_IDENTITY)
        lif_identity_columns(fields, job->row->identity);
    if (job->row->extras & LIF_ROW_MODIFIED)
        lif_field_text(fields, "modified", job->contents->file->modified);
}

/* ---- Either ---------------------------------------------------------------------------------- */

static void put_row(lif_fields *fields, const lif_row *row, void (*put)(writing *))
{
    static const lif_file_facts no_file;
    static const lif_contents nothing = {
        .path = "", .file = &no_file, .facts.status = LIF_STATUS_REFUSED};
    const lif_contents *contents = row->document ? &row->document->contents : &nothing;
    writing job = {.fields = fields,
                   .row = row,
                   .contents = contents,
                   .read = row->document ? row->document->pattern : NULL,
                   .facts = row->facts && row->document ? row->facts : &contents->facts};
    put(&job);
    lif_bytes_release(job.room);
}

void lif_row_head_fields(lif_fields *fields, const lif_row *row)
{
    put_row(fields, row, put_head);
}

void lif_row_note_fields(lif_fields *fields, const lif_row *row)
{
    put_row(fields, row, put_tail);
}

static lif_result write_fields(const lif_row *row, lif_fields_style style, void (*put)(writing *),
                               lif_sink sink)
{
    lif_fields fields = {.style = style, .sink = sink};
    put_row(&fields, row, put);
    return lif_fields_finish(&fields);
}

static void put_notes_alone(writing *job)
{
    put_notes(job, NULL);
}

lif_result lif_write_row(const lif_row *row, lif_row_style style, lif_sink sink)
{
    if (style == LIF_ROW_CSV_HEADING)
        return write_fields(row, LIF_FIELDS_HEADING, put_columns, sink);
    if (style == LIF_ROW_CSV)
        return write_fields(row, LIF_FIELDS_CSV, put_columns, sink);
    return write_fields(row, LIF_FIELDS_JSON, style == LIF_ROW_JSON ? put_object : put_notes_alone,
                        sink);
}

lif_result lif_visit_row(const lif_row *row,
                         void (*visit)(void *context, const char *column, const char *text),
                         void *context)
{
    lif_bytes *all = lif_bytes_new(&row->document->options.read.host, SIZE_MAX);
    bool is_written =
        all && lif_bytes_reserve(all, LIF_KIB / 2) &&
        write_fields(row, LIF_FIELDS_PLAIN, put_columns, lif_bytes_sink(all)) == LIF_OK;
    for (size_t at = 0; is_written && at < all->size;) {
        const char *column = (const char *)all->data + at;
        const char *text = column + strlen(column) + 1;
        if (*text)
            visit(context, column, text);
        at += strlen(column) + strlen(text) + 2;
    }
    lif_bytes_release(all);
    return is_written ? LIF_OK : LIF_NO_MEMORY;
}
