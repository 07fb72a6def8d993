/* A whole reading as one line of text, to compare with one that was worked out from the format. */
#ifndef TEST_READING_H
#define TEST_READING_H

#include "support.h"

/* Reads a terminated text, which must outlast the pattern. `options` may be NULL. */
lif_pattern *read_text(const char *text, const lif_options *options);

typedef struct {
    char text[2048];
} reading;

/* Such as "damaged rle; 0,0 1,0:2; placed; rule B3/S23; cut-short 2:4". The parts are the status
 * unless it is ok, the format, the cells (or their number, if they are many), whichever facts
 * there are, and each note with its line and column. */
reading reading_of(const lif_pattern *pattern);

/* The cells alone. */
reading cells_of(const lif_pattern *pattern);

#endif
