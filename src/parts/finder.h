/* Finds the stretches of a text that look like patterns, in one pass. */
#ifndef LIF_PARTS_FINDER_H
#define LIF_PARTS_FINDER_H

#include "parts/text_line.h"

/* What speaks for a sighting. */
typedef enum {
    LIF_BY_COMPANY,   /* a diagram too plain to count, but for others like it in the text */
    LIF_BY_LOOKS,     /* a bare diagram, or a word of runs in a sentence */
    LIF_BY_TAGS,      /* tags or letters that a reader must confirm */
    LIF_BY_SIGNATURE, /* the first line of a format */
    LIF_BY_READER     /* the reading of the whole file */
} lif_evidence;

typedef struct {
    lif_span span;
    size_t header_end; /* of RLE that has a header, and so is a part whatever follows; else 0 */
    lif_span gap;      /* prose between that header and its runs, which is not read */
    lif_prefix prefix;
    lif_evidence evidence;
    bool is_changed;  /* it cannot be read as its bytes stand */
    bool is_enclosed; /* in markup for code */
    uint8_t letter;   /* the live one of a diagram */
    bool is_one_row;
    bool has_headword; /* its heading is surely the name of a pattern */
} lif_sighting;

typedef LIF_ARRAY(lif_sighting) lif_sightings;

/* Searches the scanner's file from a byte on. A failure shows in its memory. False if the host of
 * that memory stopped it. */
bool lif_find_patterns(lif_line_scanner *scanner, size_t from, lif_sightings *sightings);

#endif
