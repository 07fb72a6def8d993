/* Finds a small circuit for any rule. It splits the neighbourhoods by one input after another until
 * a signal that is already there gives the right answer, and searches for a good order to split in.
 */
#include "engine/logic.h"

#include "base/number.h"

#include <string.h>

enum {
    WORDS = LIF_MASKS / 64,
    CONSTANTS = 2,
    COUNT_BITS = 4,
    INPUTS = COUNT_BITS + 9,
    FIRST_CELL = CONSTANTS + COUNT_BITS,
    CENTRE = FIRST_CELL + 4,
    FIRST_GATE = CONSTANTS + INPUTS,
    SEARCH_EFFORT = 100000 /* comparisons of signals: well under a millisecond */
};

/* A signal is known by the neighbourhoods that set it. */
typedef lif_transitions mask_set;

typedef struct {
    mask_set signals[FIRST_GATE + LIF_MAX_GATES];
    uint8_t order[INPUTS];
    lif_circuit circuit;
    bool overflowed;
    unsigned effort;
} synthesis;

static bool input_value(unsigned signal, unsigned mask)
{
    if (signal < CONSTANTS)
        return signal;
    if (signal < FIRST_CELL)
        return lif_bit_count(mask & LIF_MOORE) >> (signal - CONSTANTS) & 1;
    return mask & LIF_CELL_NW >> (signal - FIRST_CELL);
}

static uint16_t place_of(unsigned signal)
{
    static const unsigned columns[] = {LIF_SIGNAL_WEST, LIF_SIGNAL_MIDDLE, LIF_SIGNAL_EAST};
    if (signal < CONSTANTS)
        return signal ? LIF_SIGNAL_ONE : LIF_SIGNAL_ZERO;
    if (signal < FIRST_CELL)
        return (uint16_t)(LIF_SIGNAL_COUNT + (signal - CONSTANTS) * LIF_BLOCK_ROWS);
    if (signal < FIRST_GATE)
        return (uint16_t)(columns[(signal - FIRST_CELL) % 3] + (signal - FIRST_CELL) / 3);
    return (uint16_t)(LIF_SIGNAL_GATES + (signal - FIRST_GATE) * LIF_BLOCK_ROWS);
}

static bool is_right(synthesis *job, unsigned signal, const mask_set *cases)
{
    job->effort++;
    for (unsigned i = 0; i < WORDS; i++)
        if ((job->signals[signal].bits[i] ^ job->circuit.transitions.bits[i]) & cases->bits[i])
            return false;
    return true;
}

static unsigned add_gate(synthesis *job, unsigned selector, unsigned if_set, unsigned if_clear)
{
    lif_circuit *circuit = &job->circuit;
    if (circuit->gate_count == LIF_MAX_GATES) {
        job->overflowed = true;
        return if_clear;
    }
    unsigned signal = FIRST_GATE + circuit->gate_count;
    for (unsigned i = 0; i < WORDS; i++) {
        uint64_t chosen = job->signals[selector].bits[i];
        job->signals[signal].bits[i] =
            (chosen & job->signals[if_set].bits[i]) | (~chosen & job->signals[if_clear].bits[i]);
    }
    circuit->gates[circuit->gate_count++] =
        (lif_gate){place_of(selector), place_of(if_set), place_of(if_clear)};
    unsigned used[] = {selector, if_set, if_clear};
    for (size_t i = 0; i < LIF_LENGTH(used); i++) {
        circuit->reads_count |= used[i] >= CONSTANTS && used[i] < FIRST_CELL;
        circuit->reads_sides |= used[i] >= FIRST_CELL && used[i] < FIRST_GATE && used[i] != CENTRE;
    }
    return signal;
}

/* A signal that agrees with the rule in the given cases. */
static unsigned signal_for(synthesis *job, const mask_set *cases, unsigned depth)
{
    for (unsigned signal = 0; signal < FIRST_GATE + job->circuit.gate_count; signal++)
        if (is_right(job, signal, cases))
            return signal;
    unsigned selector = CONSTANTS + job->order[depth];
    mask_set set;
    mask_set clear;
    for (unsigned i = 0; i < WORDS; i++) {
        set.bits[i] = cases->bits[i] & job->signals[selector].bits[i];
        clear.bits[i] = cases->bits[i] ^ set.bits[i];
    }
    unsigned if_clear = signal_for(job, &clear, depth + 1);
    if (is_right(job, if_clear, &set))
        return if_clear;
    unsigned if_set = signal_for(job, &set, depth + 1);
    return is_right(job, if_set, &clear) ? if_set : add_gate(job, selector, if_set, if_clear);
}

/* Builds the circuit for the present order, and returns what it costs to run, in gates. */
static unsigned build_circuit(synthesis *job)
{
    lif_circuit *circuit = &job->circuit;
    circuit->gate_count = 0;
    circuit->reads_count = circuit->reads_sides = job->overflowed = false;
    unsigned result = signal_for(job, &job->signals[1], 0);
    if (result < FIRST_GATE || result != FIRST_GATE + circuit->gate_count - 1)
        add_gate(job, 1, result, result);
    if (job->overflowed)
        return UINT32_MAX;
    return circuit->gate_count + (circuit->reads_count ? 6 : 0) + (circuit->reads_sides ? 1 : 0);
}

static void synthesise(lif_circuit *best)
{
    /* The count first suits rules that are nearly totalistic, and the cells first all others. */
    static const uint8_t starts[][INPUTS] = {{3, 2, 1, 0, 8, 4, 12, 6, 10, 5, 11, 7, 9},
                                             {4, 5, 6, 7, 9, 10, 11, 12, 8, 0, 1, 2, 3}};
    synthesis job = {.circuit = *best};
    for (unsigned signal = 0; signal < FIRST_GATE; signal++)
        for (unsigned mask = 0; mask < LIF_MASKS; mask++)
            lif_set_lives(&job.signals[signal], mask, input_value(signal, mask));

    uint8_t best_order[INPUTS] = {0};
    unsigned best_cost = UINT32_MAX;
    for (unsigned trial = 0; trial < LIF_LENGTH(starts) || job.effort < SEARCH_EFFORT; trial++) {
        memcpy(job.order, trial < LIF_LENGTH(starts) ? starts[trial] : best_order, INPUTS);
        if (trial >= LIF_LENGTH(starts)) {
            size_t one = lif_mix(trial, 1) % INPUTS;
            size_t other = lif_mix(trial, 2) % INPUTS;
            job.order[one] = best_order[other];
            job.order[other] = best_order[one];
        }
        unsigned cost = build_circuit(&job);
        if (cost <= best_cost) {
            best_cost = cost;
            *best = job.circuit;
            memcpy(best_order, job.order, INPUTS);
        }
    }
}

static void compile_circuit(const lif_rule *rule, bool invert_cells, bool invert_result,
                            lif_circuit *circuit)
{
    *circuit = (lif_circuit){.is_life = true};
    for (unsigned mask = 0; mask < LIF_MASKS; mask++) {
        unsigned seen = invert_cells ? LIF_MASKS - 1 - mask : mask;
        bool lives = lif_lives(&rule->transitions, seen) != invert_result;
        lif_set_lives(&circuit->transitions, mask, lives);
        unsigned count = lif_bit_count(mask & LIF_MOORE);
        circuit->is_life &= lives == (count == 3 || (count == 2 && mask & LIF_CELL_CENTRE));
    }
    if (!circuit->is_life)
        synthesise(circuit);
}

void lif_compile_rule(const lif_rule *rule, unsigned states, lif_logic *logic)
{
    bool background_is_born = lif_lives(&rule->transitions, 0);
    bool background_stays = background_is_born && lif_lives(&rule->transitions, LIF_MASKS - 1);
    logic->family = states > 2 ? rule->family : LIF_RULE_TWO_STATE;
    logic->neighbourhood = rule->neighbourhood;
    logic->states = states;
    logic->planes = lif_bit_length(states - 1);
    logic->alternates = background_is_born && !background_stays;
    compile_circuit(rule, background_stays, background_is_born, &logic->circuits[0]);
    if (logic->alternates)
        compile_circuit(rule, true, false, &logic->circuits[1]);
}
