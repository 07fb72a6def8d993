/* Random rectangles of cells, large enough to fill several of the byte link's segments. */
#ifndef TEST_FIELD_H
#define TEST_FIELD_H

#include "support.h"

typedef struct {
    lif_point corner;
    size_t width, height;
    uint8_t *states; /* row by row; from malloc. The first and the last are 1 */
} field;

/* Runs of every length are likely, from one cell to thousands. */
field random_field(uint64_t seed, unsigned states);

/* Built without a reader. `rule` may be NULL. */
lif_pattern *pattern_of_field(const field *cells, const char *rule);

/* The pattern is the field and nothing else, wherever it lies. */
void expect_field(const lif_pattern *pattern, const field *cells);

#endif
