/* Turns a path into entries: one for a file, and one for each file in a folder or archive. */
#ifndef CLI_INPUT_WALK_H
#define CLI_INPUT_WALK_H

#include "input/entry.h"
#include "settings.h"

#include <sys/stat.h>

struct walk {
    const struct settings *settings;

    /* Takes the entry over. Returns false to end the walk. */
    bool (*visit)(void *context, struct file_entry entry);
    void *context;

    const struct stat *skipped; /* a folder to leave out, or NULL */
    struct blob *archive;       /* what the path holds, if find_file has read it; or NULL */
};

/* Folders go in the byte order of their names, and archives in their own order. A path that gives
 * nothing to read gives an entry that says why. Returns false if `visit` did. */
bool walk_path(const struct walk *walk, const char *path);

/* The one file that a path names. For a folder or archive, the entry has a note and no bytes. An
 * archive is kept in its `archive`, since a pipe can be read only once. */
struct file_entry find_file(const char *path, const struct settings *settings);

/* Whether find_file found a folder or archive. */
bool names_collection(const struct file_entry *entry);

#endif
