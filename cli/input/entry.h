/* One file as it was found: on disk, in an archive or on standard input. */
#ifndef CLI_INPUT_ENTRY_H
#define CLI_INPUT_ENTRY_H

#include "input/blob.h"

struct file_entry {
    char *path;          /* as it is reported */
    size_t name_start;   /* where the part below the folder or archive that was asked for starts */
    bool listed;         /* it was found in a folder or archive, and not asked for by name */
    struct blob *stored; /* its bytes as they are stored; NULL if they could not be had */

    struct blob *archive; /* the archive that it is a member of, or NULL */
    size_t member_start;  /* where its name in that archive starts */
    bool on_disk;

    lif_note note;   /* why there are no bytes, or a doubt about its name; no code if neither */
    bool foreign;    /* the note says only that it is no pattern file */
    double progress; /* how much of the walk lies before it, from 0 to 1 */
};

void entry_free(struct file_entry *entry);

/* A note with no place. */
lif_note make_note(const char *code, lif_severity severity, const char *format, ...) PRINTF_LIKE(3);

/* The note for an errno from opening a file or filling a blob. */
lif_note note_for_error(int error);

lif_note note_for_lost_bytes(void);

/* Whether a name is absolute or has a ".." in it. */
bool leaves_its_folder(const char *name);

/* Whether a path is `folder` or lies below it. It compares the text alone. */
bool is_within(const char *path, const char *folder);

#endif
