/* A document of the library's, with what the command adds: its own notes, and later generations. */
#ifndef CLI_INPUT_DOCUMENT_H
#define CLI_INPUT_DOCUMENT_H

#include "base/notes.h"
#include "input/source.h"

struct document {
    const struct settings *settings;
    size_t operand;               /* in a collection: which of its paths it came from */
    const struct document *whole; /* the file that it is one of the parts of; or NULL */
    lif_document *opened;
    const lif_contents *contents; /* its path, its bytes, and the file that it came from */

    const lif_pattern *pattern; /* NULL if the library read nothing */
    lif_pattern *later;         /* the same, once it is no longer the file's own; or NULL */

    /* The library's, with the notes and the status that the command adds. Always filled in. */
    lif_facts facts;
    lif_note *notes;
};

/* `label` names the work in a progress bar, or is NULL. */
void document_read(struct document *document, const lif_file *file, const struct settings *settings,
                   const char *label);

/* The one file that a path names. */
void document_open(struct document *document, const char *path, const struct settings *settings);

/* The same for a source, which must outlast it. Gives none, and false, for a folder or archive. */
bool document_from(struct document *document, const struct source *source,
                   const struct settings *settings);

/* Another part of the same file, which must outlast it. */
void document_read_part(struct document *other, const struct document *document, size_t part);

/* What stands for its attachment in a listing. */
void document_read_attachment(struct document *other, const struct document *document);

void document_free(struct document *document);

/* A host with the memory that the document leaves for work on it. */
lif_host document_host(const struct document *document, const char *label);

/* For the library to write as JSON or CSV. */
lif_row row_of(const struct document *document);

/* For the caller to free. */
char *row_text(const lif_row *row, lif_row_style style);

void document_add_note(struct document *document, lif_note note);
void document_add_notes_of(struct document *document, const lif_pattern *pattern);

/* Adds an error after which there is nothing to show. */
void document_refuse(struct document *document, lif_note note);

/* As lif_run_document. The document is left with no pattern, until it is advanced. */
lif_result document_run(struct document *document, lif_count generations,
                        const lif_run_options *options, lif_pattern **later,
                        char message[LIF_SENTENCE_SIZE]);

/* Puts a later generation in the place of the pattern, and takes it over. */
void document_advance(struct document *document, lif_pattern *later);

/* Whether its cells may be written or run. If a damaged file's may not, it adds a note on how to
 * ask for that. */
bool document_is_usable(struct document *document);

/* Whether it was found in a folder or archive, and is no pattern file. */
bool document_is_stray(const struct document *document);

/* Whether it makes the exit status 1. */
bool document_failed(const struct document *document);

/* Reads the first operand, hands it to `use`, and reports its notes unless they went into JSON.
 * Returns the exit status. */
int with_document(const struct settings *settings, int (*use)(struct document *document));

/* The same for a document that has been read, which it frees. */
int use_document(struct document *document, int (*use)(struct document *document));

#endif
