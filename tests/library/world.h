/* A small world that is stepped cell by cell, to hold the engines against. */
#ifndef TEST_WORLD_H
#define TEST_WORLD_H

#include "lifscope.h"
#include "scatter.h"

enum {
    WORLD_SIDE = 200,
    WORLD_REACH = WORLD_SIDE / 2 /* the cell 0, 0 is this far from the top and the left */
};

typedef struct {
    lif_rule rule;
    unsigned generation;
    uint8_t cells[WORLD_SIDE][WORLD_SIDE]; /* under B0, those that differ from the background */
} world;

/* Random cells of every state, in a square that is cut to the rule's grid. Free it with test_free.
 */
world *random_world(const char *rule, int side, uint64_t seed);

void step_world(world *cells, unsigned generations);
lif_pattern *pattern_of_world(const world *cells);
void expect_world(const lif_pattern *pattern, const world *cells);

/* Every family, neighbourhood and grid. Each is in Golly's notation. */
extern const char *const sample_rules[];
extern const size_t sample_rule_count;

/* Runs a pattern, which must succeed. */
lif_pattern *run_for(const lif_pattern *pattern, uint64_t generations, lif_engine engine);

#endif
