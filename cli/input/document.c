#include "input/document.h"

#include "base/terminal.h"
#include "base/text.h"
#include "input/walk.h"
#include "input/wrapper.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void document_add_note(struct document *document, lif_note note)
{
    size_t count = document->facts.note_count++;
    document->notes = must(reallocarray(document->notes, count + 1, sizeof note));
    document->notes[count] = note;
    document->facts.notes = document->notes;
}

void document_add_notes_of(struct document *document, const lif_pattern *pattern)
{
    const lif_facts *facts = lif_facts_of(pattern);
    for (size_t i = 0; i < facts->note_count; i++)
        document_add_note(document, facts->notes[i]);
}

void document_refuse(struct document *document, lif_note note)
{
    document_add_note(document, note);
    document->facts = (lif_facts){.status = LIF_STATUS_REFUSED,
                                  .size = document->facts.size,
                                  .notes = document->notes,
                                  .note_count = document->facts.note_count};
}

/* Takes a pattern's facts, and adds its notes to those already made. */
static void adopt(struct document *document, lif_pattern *pattern)
{
    const lif_facts *facts = lif_facts_of(pattern);
    size_t note_count = document->facts.note_count;
    document->pattern = pattern;
    document->facts = *facts;
    document->facts.notes = document->notes;
    document->facts.note_count = note_count;
    document_add_notes_of(document, pattern);
}

void document_advance(struct document *document, lif_pattern *later)
{
    lif_facts before = document->facts;
    lif_pattern_free(document->pattern);
    adopt(document, later);
    document->has_run = true;
    document->facts.status = MAX(before.status, document->facts.status);
    document->facts.size = before.size;
}

lif_host document_host(const struct document *document, const char *label)
{
    size_t limit = document->settings->max_memory;
    size_t held = document->content && !document->content->mapping ? document->content->size : 0;
    /* Small inputs are not counted, so that a message can name the limit as it was given. */
    return host_for(held < MIB ? limit : limit - MIN(held, limit - 1), label);
}

static void add_fault(struct document *document, lif_note note)
{
    document->facts.status = MAX(document->facts.status, LIF_STATUS_DAMAGED);
    document_add_note(document, note);
}

/* The cells that came before a break in the wrapper are kept. */
static void add_wrapper_fault(struct document *document, lif_note note)
{
    if (document->facts.foreign && !is_gzip(document->entry->stored))
        return; /* binary data that only starts as UTF-16 does */
    if (document->facts.status == LIF_STATUS_REFUSED) {
        document->facts.foreign = false;
        document->facts.note_count = 0; /* they would be about a fragment */
    } else if (document->content->size) {
        note.span = (lif_span){document->content->size - 1, document->content->size};
        note.place = lif_locate(document->pattern, note.span.start);
    }
    add_fault(document, note);
}

static bool is_valid_text(const struct document *document, lif_text text)
{
    bool valid = true;
    free(decode_text(text, document->encoding, &valid).bytes);
    return valid;
}

/* The library checks text against UTF-8 only. */
static void check_encoding(struct document *document)
{
    const lif_facts *facts = &document->facts;
    for (size_t i = 0; i < facts->comment_count + 2; i++) {
        lif_text text = i == 0 ? facts->name : i == 1 ? facts->author : facts->comments[i - 2];
        if (!text.bytes || is_valid_text(document, text))
            continue;
        lif_note note =
            make_note("wrong-encoding", LIF_WARNING,
                      "This text is not valid %s. Try another --encoding.", document->encoding);
        note.span = (lif_span){text.offset, text.offset + text.length};
        note.place = lif_locate(document->pattern, text.offset);
        document_add_note(document, note);
        return;
    }
}

static bool lost_bytes(const struct document *document)
{
    bool lost = blob_lost_bytes(document->entry->stored);
    for (const struct included *file = document->includes.files; file; file = file->next)
        lost |= blob_lost_bytes(file->stored);
    return lost;
}

static void read_content(struct document *document, lif_empty_lines empty_lines, const char *label)
{
    const struct settings *settings = document->settings;
    document->includes = (struct includes){.entry = document->entry, .settings = settings};
    lif_options options = {.host = document_host(document, label),
                           .format = settings->format,
                           .empty_lines = empty_lines,
                           .other_encoding = document->encoding != NULL,
                           .block = settings->given[OPTION_BLOCK],
                           .include = fetch_include,
                           .include_context = &document->includes};
    lif_pattern *pattern;
    lif_result result =
        lif_read(document->content->bytes, document->content->size, &options, &pattern);
    if (result != LIF_OK) {
        document_refuse(document, note_for_error(result == LIF_STOPPED ? EINTR : ENOMEM));
        return;
    }
    adopt(document, pattern);

    const lif_note *fault = &document->includes.fault;
    if (fault->code)
        add_fault(document, make_note(fault->code, LIF_ERROR, "An included file was not read. %s",
                                      fault->message));
    if (document->encoding)
        check_encoding(document);
}

void document_read(struct document *document, const struct file_entry *entry,
                   const struct settings *settings, const char *label)
{
    *document = (struct document){.entry = entry, .settings = settings};
    if (!entry->stored) {
        document_refuse(document, entry->note);
        document->facts.foreign = entry->foreign;
        return;
    }
    struct unwrapped file = unwrap(entry->stored, settings->max_memory);
    document->content = file.content;
    document->wrapper = file.wrapper;
    document->encoding = file.was_utf16 ? NULL : settings->given[OPTION_ENCODING];
    if (file.content)
        read_content(document, (lif_empty_lines)settings->number[OPTION_EMPTY_LINES], label);

    if (lost_bytes(document)) {
        document->facts.note_count = 0; /* they would be about the zeros */
        document_refuse(document, note_for_lost_bytes());
    } else if (!file.content) {
        document_refuse(document, file.fault);
    } else if (file.fault.code) {
        add_wrapper_fault(document, file.fault);
    }
    if (entry->note.code)
        document_add_note(document, entry->note);
}

void document_read_other_way(struct document *other, const struct document *document)
{
    *other = (struct document){.entry = document->entry,
                               .settings = document->settings,
                               .content = blob_share(document->content)};
    bool were_rows = document->facts.empty_lines_are_rows;
    read_content(other, were_rows ? LIF_EMPTY_LINES_SKIP : LIF_EMPTY_LINES_ROW, NULL);
}

void document_free(struct document *document)
{
    lif_pattern_free(document->pattern);
    includes_free(&document->includes);
    blob_release(document->content);
    free(document->notes);
}

bool document_is_usable(struct document *document)
{
    if (document->facts.status != LIF_STATUS_DAMAGED)
        return document->facts.status == LIF_STATUS_OK;
    if (document->settings->given[OPTION_SALVAGE])
        return true;
    document_add_note(document, make_note("not-salvaged", LIF_ERROR,
                                          "The file is damaged, so it was left alone. Add "
                                          "--salvage to use the cells that could be read."));
    return false;
}

bool document_failed(const struct document *document)
{
    return document->facts.status != LIF_STATUS_OK &&
           !(document->facts.foreign && document->entry->listed);
}

void report_notes(const char *path, const lif_note *notes, size_t count)
{
    for (const lif_note *note = notes; note < notes + count; note++) {
        char *message = note->count > 1 ? new_string("%s (%zu times)", note->message, note->count)
                                        : must(strdup(note->message));
        report(path, note->place, note->severity, message);
        free(message);
    }
}

int with_entry(struct file_entry entry, const struct settings *settings,
               int (*use)(struct document *document))
{
    struct document document;
    document_read(&document, &entry, settings, "Reading");
    progress_clear();
    bool was_whole = !lost_bytes(&document);
    int status = use(&document);
    if (!settings->given[OPTION_JSON] && document.notes)
        report_notes(entry.path, document.notes, document.facts.note_count);
    if (was_whole && lost_bytes(&document)) /* the byte link reads the file again */
        status = fail(entry.path, "%s", note_for_lost_bytes().message);
    if (status == EXIT_DONE && document_failed(&document))
        status = EXIT_FAILED;
    document_free(&document);
    entry_free(&entry);
    return status;
}

int with_document(const struct settings *settings, int (*use)(struct document *document))
{
    return with_entry(find_file(settings->operands[0], settings), settings, use);
}
