/* Goes through the members of one archive, with the host's tools. */
#ifndef LIF_DOCUMENT_ARCHIVE_H
#define LIF_DOCUMENT_ARCHIVE_H

#include "document/wrapper.h"
#include "document/zip.h"

/* The bytes that may still be unpacked from one stored file, through all its levels. Without it,
 * members that overlap or nest could each keep to the limit on input and together never end. */
typedef struct {
    uint64_t whole, left;
} lif_allowance;

lif_allowance lif_allowance_for(const lif_bytes *stored, const lif_host *host);
void lif_spend(lif_allowance *allowance, uint64_t size);

/* Set the first four members and zero the rest. They are all borrowed. */
typedef struct {
    lif_bytes *bytes;
    lif_archive_kind kind;
    const lif_open_options *options;
    lif_allowance *allowance;

    /* The member that it stands at. */
    lif_member member;
    lif_zip_member zip; /* with no name if it is not known as a ZIP's */
    const char *name;   /* decoded, with slashes between its folders */
    size_t count;       /* of the members so far, with this one */

    lif_extent extent;
    lif_note fault; /* what is wrong with the archive itself; no code if nothing is */
    void *handle;
    lif_bytes *name_room;
    bool is_open, has_ended, was_damaged;
} lif_archive;

/* False if the tools ask to be called again later. A failure shows at the first step. */
bool lif_archive_open(lif_archive *archive);
void lif_archive_close(lif_archive *archive);

typedef enum {
    LIF_AT_MEMBER,
    LIF_AT_DAMAGE, /* `fault` tells of it, and more may follow */
    LIF_AT_END     /* `fault` tells if it came too soon */
} lif_archive_step;

/* Passes over folders. */
lif_archive_step lif_archive_next(lif_archive *archive);

/* The bytes of a member that is a file and no link. NULL, with a note, on failure. */
lif_bytes *lif_archive_read(lif_archive *archive, lif_note *note);

/* A name of this archive as it is reported, terminated, in `room`. NULL on failure. */
const char *lif_decode_name(const lif_archive *archive, lif_slice name, lif_bytes *room);

#endif
