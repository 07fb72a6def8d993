/* Names a pattern by the heading above it. */
#ifndef LIF_PARTS_HEADING_H
#define LIF_PARTS_HEADING_H

#include "parts/text_line.h"

enum {
    LIF_LONGEST_HEADING = 100
};

typedef struct {
    char text[LIF_LONGEST_HEADING];
    size_t length; /* 0 if there is none */
    size_t offset;
    bool is_term;     /* of a glossary's entry, which may have several patterns */
    bool is_headword; /* a term that follows a colon and has a definition, as in the Life Lexicon */
    bool is_unmarked; /* a few words, which may as well be any others */
} lif_heading;

/* Looks in the text between two patterns. `heading` is the earlier one's, and becomes the later's,
 * whose lines have this prefix. */
void lif_find_heading(lif_line_scanner *scanner, lif_span between, lif_prefix prefix,
                      lif_heading *heading);

#endif
