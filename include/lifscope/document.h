/* From a file as it is stored to its patterns: wrappers, archives, parts, includes, rule files.
 *
 *     lif_stored stored = {.path = "gun.rle.gz", .loan = {.bytes = bytes, .size = size}};
 *     lif_document *document;
 *     if (lif_open(&stored, &(lif_open_options){.tools = &tools}, &document) != LIF_OK)
 *         return 1;
 *     const lif_contents *contents = lif_contents_of(document);
 *     if (contents->facts.status == LIF_STATUS_OK)
 *         use(contents->pattern);
 *     lif_document_free(document);
 *
 * As with lif_read, bad input is no failure, but gives a refused document with notes. Files and
 * documents never change, except by lif_run_document. They keep alive what they need, so they may
 * be freed in any order and on any thread. The options are copied, but what they point to must
 * outlast them all. */
#ifndef LIFSCOPE_DOCUMENT_H
#define LIFSCOPE_DOCUMENT_H

#include "run.h"
#include "tools.h"

LIF_BEGIN_PUBLIC

/* A file that the host has: on a disk, dropped on a page, or only in memory. */
typedef struct {
    const char *path; /* as it is to be reported; NULL for "-" */
    lif_loan loan;    /* taken over by the call, even one that fails */

    /* What is wanted inside it: "MEMBER", "FOLDER/INNER.ZIP/MEMBER/2" or "acorn". NULL for all. */
    const char *inner;

    bool has_neighbours; /* the tools can fetch from the folder of `path` */
    size_t name_start;   /* if it was found in a folder: where the path below that starts */

    /* Why the host has no bytes to lend, or NULL. It gives a refused document with this note. */
    const lif_note *failure;
    bool foreign; /* that note says only that this is no pattern file */
    lif_room room;
} lif_stored;

typedef struct {
    lif_options read; /* the layer sets `other_encoding` and the ways to other files itself */
    const lif_tools *tools;
    const char *encoding;            /* of text, and of names that are not UTF-8; NULL for UTF-8 */
    const char *const *rule_folders; /* with NULL after the last; or NULL */
    lif_room room;
} lif_open_options;

/* ---- Files: what a stored file holds once its archives are opened ---------------------------- */

typedef struct lif_file lif_file;
typedef struct lif_walk lif_walk;

typedef struct {
    const char *path;     /* "a.zip/b.rle": any bytes, so escape it */
    size_t name_start;    /* where the path below the folder or archive that was asked for starts */
    bool listed;          /* it was found in a folder or archive, and not asked for by name */
    bool is_collection;   /* lif_find_file met an archive, or a folder in one, and not one file */
    bool has_unsafe_name; /* it is absolute or has "..", in its archive or one around that */
    const void *bytes;    /* as they are stored; NULL if they could not be had */
    size_t size;
    size_t memory; /* what the file holds on to, with anything that had to be unpacked already */
    bool is_member;
    char modified[20]; /* of a member, as stored: "1993-03-01T10:00:00"; or empty */
    double progress;   /* how much of the walk lies before it, from 0 to 1 */
} lif_file_facts;

/* Goes through the files in an archive, through all its levels; any other file gives itself. What
 * cannot be opened, or is not there, gives a file with no bytes, whose document says why. */
lif_result lif_walk_start(const lif_stored *stored, const lif_open_options *options,
                          lif_walk **started);

/* Sets `*file` to NULL after the last. After LIF_TOOL_LATER it returns LIF_STOPPED, and may be
 * called again: it then asks for the same archive, at the same address. */
lif_result lif_walk_next(lif_walk *walk, lif_file **file);

void lif_walk_free(lif_walk *walk);

/* The one file that `inner` names. Of several members with that name, it is the first. */
lif_result lif_find_file(const lif_stored *stored, const lif_open_options *options,
                         lif_file **file);

const lif_file_facts *lif_file_facts_of(const lif_file *file);
void lif_file_free(lif_file *file);

/* ---- Documents: a file once it has been read ------------------------------------------------- */

typedef struct lif_document lif_document;

typedef struct {
    const char *path; /* the file's, with "/2" or "/acorn" after it for a part */
    const lif_file_facts *file;

    const uint8_t *bytes; /* unwrapped: what offsets count. NULL if there were none to read */
    size_t size;
    const char *wrapper;  /* what was undone, such as "gzip, UTF-16"; or NULL */
    const char *encoding; /* of its text; NULL for UTF-8 */
    size_t memory;        /* what the bytes take of `max_memory` */

    const lif_pattern *pattern; /* NULL if there were no bytes to read */
    lif_facts facts;            /* the pattern's, with the layer's notes and status. Always set */
    bool not_opened;            /* it may hold patterns, but is of a kind that cannot be unpacked */
    bool has_attachment;        /* beside its own patterns it holds such a file */

    size_t part, part_count; /* which of the file's parts this is, from 1; 0 if none was read */
    bool is_part;            /* it was asked for as a part, and does not stand for the file */
    const char *block;       /* the block that was opened by name, if that is no part; or NULL */
} lif_contents;

/* lif_find_file and lif_open_file in one. */
lif_result lif_open(const lif_stored *stored, const lif_open_options *options,
                    lif_document **document);

lif_result lif_open_file(const lif_file *file, const lif_open_options *options,
                         lif_document **document);

/* Another part of the same file, from 1 to `part_count`. Nothing is unwrapped or sought twice. */
lif_result lif_open_part(const lif_document *document, size_t part, lif_document **other);

/* For a document that `has_attachment`: a refused one, which stands for that in a listing. */
lif_result lif_open_attachment(const lif_document *document, lif_document **other);

/* The same part under other options, such as the other reading of its empty lines. */
lif_result lif_reopen(const lif_document *document, const lif_open_options *options,
                      lif_document **other);

const lif_contents *lif_contents_of(const lif_document *document);
const lif_open_options *lif_options_of(const lif_document *document);

/* Whether a file that it was read from has been written to since. The byte link reads them again,
 * so ask after using it. If so, and `note` is not NULL, that is set to say so. */
bool lif_document_has_changed(const lif_document *document, lif_note *note);

/* Writes a text of its facts, such as the name, as UTF-8, with U+FFFD for what is not valid.
 * Returns whether all of it was. */
bool lif_decode_text(const lif_document *document, lif_text text, lif_sink sink);

/* Finds rule tables as the document's own was found: for running it under another rule. The
 * document keeps what is found, so only one thread at a time may use this. */
lif_rule_finder lif_rule_finder_of(lif_document *document);

/* As lif_run on its pattern, in less memory, since the run uses those cells up. No other thread may
 * be using the document. Whatever the result, one that had cells is then refused with the note
 * "used-up", and its `pattern` is NULL. lif_reopen reads the cells again. */
lif_result lif_run_document(lif_document *document, lif_count generations,
                            const lif_run_options *options, lif_pattern **later,
                            char message[LIF_SENTENCE_SIZE]);

void lif_document_free(lif_document *document);

/* ---- Passing a document on ------------------------------------------------------------------- */

typedef struct {
    const char *path;
    const void *bytes;
    size_t size;
    bool is_neighbour; /* an include or a rule file, and not the document's own */
    bool is_whole;     /* nothing was left out, so offsets are those of the original */
} lif_copy;

/* With neither of these, a copy has only the bytes that were read as a pattern or a rule. */
enum {
    LIF_COPY_WHOLE_FILES = 1, /* a file that holds a pattern, or was pulled in, goes whole */
    LIF_COPY_OWN_FILE = 2     /* the document's own file goes whole, whatever it is */
};

/* Gives what a page for other people may hold of a document: its own bytes first, if any, and then
 * each neighbour's. They last for the call of `take`, which returns false to end it all. */
lif_result lif_copy_document(const lif_document *document, unsigned extent,
                             bool (*take)(void *context, const lif_copy *copy), void *context);

LIF_END_PUBLIC

#endif
