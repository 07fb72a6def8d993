/* The members of an archive that is in memory, through libarchive. */
#ifndef CLI_INPUT_ARCHIVE_H
#define CLI_INPUT_ARCHIVE_H

#include "input/entry.h"
#include "settings.h"

/* The bytes that may still be unpacked from one file on disk, through all its levels. Without it,
 * members that overlap or nest could each keep to the limit on input and together never end. */
struct allowance {
    uint64_t whole, left;
};

struct allowance allowance_for(const struct blob *archive, const struct settings *settings);

struct members {
    /* After members_next has given true: the member that it stands at. */
    char *name;
    double progress;

    /* After it has given false: what is wrong with the archive itself; no code if nothing is. */
    lif_note fault;
    bool foreign; /* the fault is only that this is no archive after all */

    const struct settings *settings;
    struct allowance *allowance;
    struct blob *blob;
    struct archive *reader;
    struct archive_entry *header;
    bool ended;
};

struct members members_open(struct blob *blob, const struct settings *settings,
                            struct allowance *allowance);

/* Moves to the next member that is not a folder. */
bool members_next(struct members *members);

/* Gives the entry the member's bytes, or a note, or both. */
void members_read(struct members *members, struct file_entry *entry);

void members_close(struct members *members);

/* The bytes of the member with that name, or NULL. */
struct blob *find_member(struct blob *archive, const char *name, const struct settings *settings);

#endif
