#include "input/document.h"

#include "base/terminal.h"
#include "native.h"

#include <errno.h>
#include <stdlib.h>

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

lif_result document_run(struct document *document, lif_count generations,
                        const lif_run_options *options, lif_pattern **later,
                        char message[LIF_SENTENCE_SIZE])
{
    document->pattern = NULL;
    return lif_run_document(document->opened, generations, options, later, message);
}

void document_advance(struct document *document, lif_pattern *later)
{
    lif_facts before = document->facts;
    lif_pattern_free(document->later);
    document->pattern = document->later = later;
    document->facts = *lif_facts_of(later);
    document->facts.status = MAX(before.status, document->facts.status);
    document->facts.size = before.size;
    document->facts.notes = before.notes;
    document->facts.note_count = before.note_count;
    document_add_notes_of(document, later);
}

lif_host document_host(const struct document *document, const char *label)
{
    size_t limit = document->settings->max_memory;
    return host_for(limit - MIN(document->contents->memory, limit - 1), label);
}

lif_row row_of(const struct document *document)
{
    return (lif_row){.document = document->opened,
                     .facts = &document->facts,
                     .advise = advise,
                     .pattern = document->later};
}

char *row_text(const lif_row *row, lif_row_style style)
{
    struct string text;
    lif_result result = lif_write_row(row, style, string_sink(&text));
    return must(result == LIF_OK ? text.bytes : NULL);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Where the library gave no document, one that says why stands in. */
static void adopt(struct document *document, lif_result result, const char *path)
{
    if (result != LIF_OK) {
        lif_note note = native_note_for(result == LIF_STOPPED ? EINTR : ENOMEM);
        lif_open(&(lif_stored){.path = path, .failure = &note}, NULL, &document->opened);
    }
    const lif_contents *contents = lif_contents_of(must(document->opened));
    document->contents = contents;
    document->pattern = contents->pattern;
    document->facts = contents->facts;
    document->facts.note_count = 0;
    for (size_t i = 0; i < contents->facts.note_count; i++)
        document_add_note(document, contents->facts.notes[i]);
}

void document_read(struct document *document, const lif_file *file, const struct settings *settings,
                   const char *label)
{
    *document = (struct document){.settings = settings};
    lif_open_options options = options_to_open(settings, label);
    adopt(document, lif_open_file(file, &options, &document->opened),
          lif_file_facts_of(file)->path);
}

void document_open(struct document *document, const char *path, const struct settings *settings)
{
    *document = (struct document){.settings = settings};
    struct source source;
    source_open(&source, path, settings);
    lif_open_options options = options_to_open(settings, "Reading");
    adopt(document, lif_open(&source.stored, &options, &document->opened), path);
    source.stored.loan = (lif_loan){0};
    source_close(&source);
    progress_clear();
}

bool document_from(struct document *document, const struct source *source,
                   const struct settings *settings)
{
    lif_stored stored = source->stored;
    stored.loan.release = NULL;
    *document = (struct document){.settings = settings};
    lif_open_options options = options_to_open(settings, "Reading");
    adopt(document, lif_open(&stored, &options, &document->opened), source->path);
    progress_clear();
    if (!source->is_folder && !document->contents->file->is_collection)
        return true;
    document_free(document);
    return false;
}

void document_read_part(struct document *other, const struct document *document, size_t part)
{
    *other = (struct document){.settings = document->settings, .whole = document};
    adopt(other, lif_open_part(document->opened, part, &other->opened), document->contents->path);
}

void document_read_attachment(struct document *other, const struct document *document)
{
    *other = (struct document){.settings = document->settings};
    adopt(other, lif_open_attachment(document->opened, &other->opened), document->contents->path);
}

void document_free(struct document *document)
{
    lif_pattern_free(document->later);
    lif_document_free(document->opened);
    free(document->notes);
}

/* ---- Using one ------------------------------------------------------------------------------- */

bool document_is_usable(struct document *document)
{
    if (document->facts.status != LIF_STATUS_DAMAGED)
        return document->facts.status == LIF_STATUS_OK;
    if (document->settings->given[OPTION_SALVAGE])
        return true;
    lif_note note =
        make_note("not-salvaged", LIF_ERROR, "The file is damaged, so it was left alone.");
    document_add_note(document, with_remedy(note, LIF_REMEDY_SALVAGE));
    return false;
}

bool document_is_stray(const struct document *document)
{
    return document->facts.foreign && document->contents->file->listed;
}

bool document_failed(const struct document *document)
{
    return document->facts.status != LIF_STATUS_OK && !document_is_stray(document);
}

int use_document(struct document *document, int (*use)(struct document *document))
{
    const char *path = document->contents->path;
    bool was_whole = !lif_document_has_changed(document->opened, NULL);
    int status = use(document);
    if (!document->settings->given[OPTION_JSON])
        report_notes(path, document->notes, document->facts.note_count);
    lif_note change;
    if (was_whole && lif_document_has_changed(document->opened, &change))
        status = fail(path, "%s", change.message); /* the byte link reads the file again */
    if (status == EXIT_DONE && document_failed(document))
        status = EXIT_FAILED;
    document_free(document);
    return status;
}

int with_document(const struct settings *settings, int (*use)(struct document *document))
{
    struct document document;
    document_open(&document, settings->operands[0], settings);
    return use_document(&document, use);
}
