/* An entry once it has been read: the pattern, and all that is to be said about it. */
#ifndef CLI_INPUT_DOCUMENT_H
#define CLI_INPUT_DOCUMENT_H

#include "input/includes.h"

struct document {
    const struct file_entry *entry;
    const struct settings *settings;
    struct blob *content; /* what the library read; NULL if it read nothing */
    const char *wrapper;  /* what was undone to get there, or NULL */
    const char *encoding; /* of its text; NULL for UTF-8 */
    struct includes includes;

    lif_pattern *pattern; /* NULL if the library read nothing */
    bool has_run;         /* the pattern is a later generation than the file's */

    /* The pattern's, with the notes and the status that the command adds. Always filled in. */
    lif_facts facts;
    lif_note *notes;
};

/* The entry must outlast the document. `label` names the work in a progress bar, or is NULL. */
void document_read(struct document *document, const struct file_entry *entry,
                   const struct settings *settings, const char *label);

/* The same file under the other reading of its empty lines. */
void document_read_other_way(struct document *other, const struct document *document);

void document_free(struct document *document);

/* A host with the memory that the document leaves for work on it. */
lif_host document_host(const struct document *document, const char *label);

void document_add_note(struct document *document, lif_note note);
void document_add_notes_of(struct document *document, const lif_pattern *pattern);

/* Adds an error after which there is nothing to show. */
void document_refuse(struct document *document, lif_note note);

/* Puts a later generation in the place of the pattern, and takes it over. */
void document_advance(struct document *document, lif_pattern *later);

/* Whether its cells may be written or run. If a damaged file's may not, it adds a note on how to
 * ask for that. */
bool document_is_usable(struct document *document);

/* Whether it makes the exit status 1. */
bool document_failed(const struct document *document);

/* Writes notes to standard error. */
void report_notes(const char *path, const lif_note *notes, size_t count);

/* Reads the first operand, hands it to `use`, and reports its notes unless they went into JSON.
 * Returns the exit status. */
int with_document(const struct settings *settings, int (*use)(struct document *document));

/* The same for an entry, which it frees. */
int with_entry(struct file_entry entry, const struct settings *settings,
               int (*use)(struct document *document));

#endif
