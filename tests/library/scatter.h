/* Patterns made without a file, and sinks to draw them into. */
#ifndef TEST_SCATTER_H
#define TEST_SCATTER_H

#include "support.h"

#include "pattern/pattern.h"

typedef struct {
    lif_pattern *pattern;
    lif_point points[400]; /* no two alike */
    size_t count;
} scatter;

/* `states` and `rule` may be NULL. */
lif_pattern *pattern_of(const lif_point *points, const uint8_t *states, size_t count,
                        const char *rule);

/* Some are crowded, some have many states, some touch the ends of the plane, and none has its
 * tree's corner on a round number. */
scatter random_scatter(uint64_t seed);

/* A square 2^level wide in which every other row is alive. */
lif_pattern *striped_square(unsigned level);

typedef struct {
    char *bytes; /* terminated; from test_malloc */
    size_t size;
} gathered;

lif_sink gather_into(gathered *output);
lif_sink full_sink(void);
bool never_keep_going(void *context, double done);

#endif
