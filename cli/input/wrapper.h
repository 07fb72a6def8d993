/* gzip and UTF-16, told by content and undone before the library sees a file. */
#ifndef CLI_INPUT_WRAPPER_H
#define CLI_INPUT_WRAPPER_H

#include "input/entry.h"

bool is_gzip(const struct blob *blob);

/* Inflates a gzip file into a sink until that says no. Returns the fault in the stream as a phrase,
 * or NULL. */
const char *gunzip(const struct blob *blob, lif_sink sink);

struct unwrapped {
    struct blob *content; /* NULL past a limit; after a fault, what came before it */
    const char *wrapper;  /* "gzip", "UTF-16", "gzip, UTF-16" or NULL */
    bool was_utf16;
    lif_note fault; /* no code if there is none */
};

struct unwrapped unwrap(struct blob *stored, size_t max_memory);

#endif
