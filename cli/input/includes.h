/* The files that a pattern includes: from its own folder, on disk or in its archive. */
#ifndef CLI_INPUT_INCLUDES_H
#define CLI_INPUT_INCLUDES_H

#include "input/entry.h"
#include "settings.h"

struct included {
    struct included *next;
    char *path;
    struct blob *stored, *content; /* NULL for a name that gave nothing */
};

struct includes {
    const struct file_entry *entry;
    const struct settings *settings;
    struct included *files;
    size_t heap_size;
    lif_note fault; /* why a file that is there was not given; no code if none was held back */
};

/* A lif_include_fn whose context is a `struct includes`. */
bool fetch_include(void *context, const char *name, const void **bytes, size_t *size);

void includes_free(struct includes *includes);

#endif
