/* Works through every file and part under some paths, on every core, and hands the results over in
 * order. Only a window of files is held at a time, so memory does not grow with the collection. */
#ifndef CLI_INPUT_COLLECTION_H
#define CLI_INPUT_COLLECTION_H

#include "input/document.h"

#include <sys/stat.h>

/* What is left of a document once it has been worked on. */
struct outcome {
    char *path;
    lif_status status;
    const lif_format *format;
    bool foreign; /* it was found in a folder or archive, and is no pattern file */
    bool not_opened, failed;
    bool was_found;       /* there is such a file */
    bool is_further_part; /* of a file that has had its outcome */
    lif_note *notes;
    size_t note_count;
    void *result;
};

struct collection {
    const struct settings *settings;
    char **paths;
    size_t path_count;
    struct source *source;      /* the only path, if it is open already; or NULL */
    const struct stat *skipped; /* a folder or file to leave out, or NULL */
    bool parts_only;            /* a file of several parts gives FILE/1, and not FILE */
    void *context;

    /* Makes a result, on any thread. It may be called again for the same file. */
    void *(*work)(void *context, struct document *document);

    /* Uses it, for one file at a time and in their order. Returns false to end the job. */
    bool (*emit)(void *context, const struct outcome *outcome);

    void (*free_result)(void *result);
};

/* Returns the exit status that the inputs call for. With --patterns-only, it passes over the files
 * that would be `foreign`. */
int process_collection(const struct collection *collection);

/* Reports the notes of a file, unless all they say is that it is no pattern, or has the further
 * parts that are about to follow. */
void report_outcome(const struct outcome *outcome);

#endif
