/* Writing a file so that it appears whole or not at all.
 *
 * The bytes go to a file with no name, which gets its name last, so even a kill leaves nothing
 * behind. Where the file system has no such files, a hidden temporary one stands in. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "base/memory.h"

struct output {
    FILE *stream;
    struct gzFile_s *gzip; /* the bytes go through this, if it is there */
    int error;             /* the errno of the first failure */

    int folder;      /* where it is being written; -1 for a stream or device, written in place */
    char *temporary; /* its name there meanwhile, or NULL */

    const char *path; /* the rest is set by output_open only */
    char *name;
    bool replace;
};

lif_sink output_sink(struct output *output);
bool output_text(struct output *output, const char *text);

/* ---- One file that the user named. These report their failures and return an exit status. ---- */

/* "-" is standard output. A path that ends in .gz is compressed. */
int output_open(struct output *output, const char *path, bool replace);

/* Gives the file its name if `result` is LIF_OK and every write went well; otherwise drops it. */
int output_finish(struct output *output, lif_result result);

/* Drops it without a word. */
void output_drop(struct output *output);

/* The extension that tells the format: ".rle" for a.rle and for a.rle.gz. The caller frees it. */
char *extension_of(const char *path);

/* ---- A file whose name is settled later. These return 0 or an errno. ------------------------- */

/* The folder stays the caller's. */
int output_start(struct output *output, int folder);

/* EEXIST if the name is taken and `replace` is false. Call output_drop afterwards either way. */
int output_publish(struct output *output, int folder, const char *name, bool replace);

/* Reports such an errno. Returns EXIT_FAILED. */
int fail_to_write(const char *path, int error);

#endif
