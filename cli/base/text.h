/* Text from files and file names: decoding it, and keeping it from acting. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include "base/memory.h"

bool is_utf8(const char *bytes, size_t length);

/* Whether iconv knows an encoding by this name. */
bool is_encoding(const char *name);

/* Turns text into UTF-8, with U+FFFD for each byte that is not valid. A NULL `encoding` is UTF-8.
 * Sets `*valid`, if it is given, to false when there was such a byte. */
struct string decode_text(lif_text text, const char *encoding, bool *valid);

enum escape_style {
    ESCAPE_FOR_PEOPLE, /* controls, and bytes that are not UTF-8, as \x1B */
    ESCAPE_LINES,      /* the same, but LF and tab pass */
    ESCAPE_BAD_BYTES,  /* only the bytes that are not UTF-8 */
    ESCAPE_JSON,       /* controls as \u009b */
    ESCAPE_HTML        /* as for people, and markup as references: for text or single quotes */
};

void write_escaped(FILE *stream, const char *bytes, size_t length, enum escape_style style);

/* The same, for a terminated string, into one that the caller frees. */
char *escaped(const char *string, enum escape_style style);

/* Text from a file, decoded and fit for a terminal. The caller frees it. */
char *readable_text(lif_text text, const char *encoding);

/* How many bytes of UTF-8 fit in `*columns` of a terminal. Sets that to the columns they take. */
size_t fit_text(const char *utf8, size_t *columns);

size_t text_width(const char *utf8);

/* "s", unless the count is 1. */
const char *plural(uint64_t count);

#endif
