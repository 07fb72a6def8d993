/* A rule as bitwise logic, for the kernel to apply to many cells at once. */
#ifndef LIF_ENGINE_LOGIC_H
#define LIF_ENGINE_LOGIC_H

#include "rule/rule.h"

enum {
    LIF_BLOCK_ROWS = 8, /* a gate is applied to this many rows in one go */
    LIF_MAX_GATES = 256 /* a full decision tree needs no more */
};

/* The kernel keeps each signal as LIF_BLOCK_ROWS rows of one array, and these are their places in
 * it. A column of the neighbourhood has two rows more, so that it serves for three cells. */
enum {
    LIF_SIGNAL_ZERO = 0,
    LIF_SIGNAL_ONE = LIF_SIGNAL_ZERO + LIF_BLOCK_ROWS,
    LIF_SIGNAL_WEST = LIF_SIGNAL_ONE + LIF_BLOCK_ROWS,
    LIF_SIGNAL_MIDDLE = LIF_SIGNAL_WEST + LIF_BLOCK_ROWS + 2,
    LIF_SIGNAL_EAST = LIF_SIGNAL_MIDDLE + LIF_BLOCK_ROWS + 2,
    LIF_SIGNAL_COUNT = LIF_SIGNAL_EAST + LIF_BLOCK_ROWS + 2, /* its four bits, the lowest first */
    LIF_SIGNAL_GATES = LIF_SIGNAL_COUNT + 4 * LIF_BLOCK_ROWS
};

/* A gate makes the signal `selector ? if_set : if_clear`. */
typedef struct {
    uint16_t selector, if_set, if_clear;
} lif_gate;

/* The last gate gives the cells that live. */
typedef struct {
    lif_transitions transitions;
    bool is_life;                  /* B3/S23 has a circuit of its own, and no gates */
    bool reads_count, reads_sides; /* which signals the gates need */
    unsigned gate_count;
    lif_gate gates[LIF_MAX_GATES + 1];
} lif_circuit;

typedef struct {
    lif_rule_family family; /* two-state, Generations or History */
    lif_neighbourhood neighbourhood;
    unsigned states;
    unsigned planes; /* the bits of a state */

    /* Under B0 the cells stored are those that differ from the background. Where that flashes,
     * even and odd generations have a circuit each. */
    bool alternates;
    lif_circuit circuits[2];
} lif_logic;

/* `states` is how many the cells may need: 2 runs only the live cells of a History or Super rule.
 */
void lif_compile_rule(const lif_rule *rule, unsigned states, lif_logic *logic);

static inline const lif_circuit *lif_circuit_at(const lif_logic *logic, uint64_t generation)
{
    return &logic->circuits[generation & logic->alternates];
}

#endif
