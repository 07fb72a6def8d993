/* Finds a small circuit for any rule. It splits the neighbourhoods by one input after another until
 * a signal that is already there gives the right answer, and searches for a good order to split in.
 */
#include "engine/step/logic.h"

#include "base/kernel.h"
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
    SEARCH_EFFORT = 60000 /* comparisons of signals: well under a millisecond */
};

enum {
    LIFE_COST = 21,
    COUNT_COST = 26,
    SIDES_COST = 4,
    LOOK_UP_COST = 64
};

/* A gate makes `selector ? if_set : if_clear`, or `selector xor if_clear` if the two are one. */
typedef struct {
    uint16_t selector, if_set, if_clear;
} gate;

/* A signal is known by the neighbourhoods that set it. */
typedef lif_transitions mask_set;

typedef struct {
    mask_set signals[FIRST_GATE + LIF_MAX_GATES];
    uint8_t order[INPUTS];
    gate gates[LIF_MAX_GATES];
    unsigned gate_count;
    lif_circuit circuit;
    bool overflowed;
    unsigned effort;
} synthesis;

static bool input_value(unsigned signal, unsigned mask, unsigned counted)
{
    if (signal < CONSTANTS)
        return signal;
    if (signal < FIRST_CELL)
        return lif_bit_count(mask & counted) >> (signal - CONSTANTS) & 1;
    return mask & LIF_CELL_NW >> (signal - FIRST_CELL);
}

/* ---- From gates to a program ----------------------------------------------------------------- */

static uint16_t place_of_input(lif_circuit *circuit, unsigned signal)
{
    static const unsigned columns[] = {LIF_SIGNAL_WEST, LIF_SIGNAL_MIDDLE, LIF_SIGNAL_EAST};
    if (signal < FIRST_CELL) {
        circuit->reads_count = true;
        return (uint16_t)(LIF_SIGNAL_COUNT + (signal - CONSTANTS) * LIF_PLANE_VECTORS + 1);
    }
    circuit->reads_sides |= (signal - FIRST_CELL) % 3 != 1;
    return (uint16_t)(columns[(signal - FIRST_CELL) % 3] + (signal - FIRST_CELL) / 3);
}

typedef struct {
    lif_circuit *circuit;
    uint16_t places[LIF_MAX_GATES]; /* of the gates that are stored */
} assembly;

static uint16_t place_of(const assembly *job, unsigned signal)
{
    if (signal < CONSTANTS)
        return 0;
    return signal < FIRST_GATE ? place_of_input(job->circuit, signal)
                               : job->places[signal - FIRST_GATE];
}

static void emit(const assembly *job, lif_operation operation, unsigned a, unsigned b)
{
    lif_circuit *circuit = job->circuit;
    circuit->program[circuit->length++] =
        (lif_instruction){(uint16_t)operation, place_of(job, a), place_of(job, b)};
    circuit->cost += b < CONSTANTS ? 3 : 5;
}

/* One of a gate's branches is brought into the value, unless it is the gate before and so is there.
 */
static void emit_gate(const assembly *job, gate next, unsigned before)
{
    static const lif_operation operations[2][3] = {{LIF_OP_AND_NOT, LIF_OP_OR, LIF_OP_TAKE_IF},
                                                   {LIF_OP_AND, LIF_OP_OR_NOT, LIF_OP_TAKE_UNLESS}};
    bool holds_set = next.if_set == before || next.if_clear < CONSTANTS;
    unsigned held = holds_set ? next.if_set : next.if_clear;
    unsigned other = holds_set ? next.if_clear : next.if_set;
    if (held < CONSTANTS) {
        emit(job, next.if_clear ? LIF_OP_LOAD_NOT : LIF_OP_LOAD, next.selector, 0);
        return;
    }
    if (held != before)
        emit(job, LIF_OP_LOAD, held, 0);
    if (held == other)
        emit(job, LIF_OP_XOR, next.selector, 0);
    else
        emit(job, operations[holds_set][LIF_MIN(other, (unsigned)CONSTANTS)], next.selector, other);
}

static void assemble(synthesis *job, unsigned result)
{
    lif_circuit *circuit = &job->circuit;
    bool is_stored[FIRST_GATE + LIF_MAX_GATES] = {0};
    for (unsigned i = 0; i < job->gate_count; i++) {
        is_stored[job->gates[i].if_set] |= job->gates[i].if_set + 1U != FIRST_GATE + i;
        is_stored[job->gates[i].if_clear] |= job->gates[i].if_clear + 1U != FIRST_GATE + i;
    }
    is_stored[result] |= result + 1 != FIRST_GATE + job->gate_count;
    circuit->length = circuit->stored = circuit->cost = 0;
    circuit->reads_count = circuit->reads_sides = false;
    assembly output = {.circuit = circuit};
    for (unsigned i = 0; i < job->gate_count; i++) {
        emit_gate(&output, job->gates[i], i ? FIRST_GATE + i - 1 : UINT32_MAX);
        if (!is_stored[FIRST_GATE + i])
            continue;
        output.places[i] = (uint16_t)(LIF_SIGNAL_STORED + circuit->stored++ * LIF_BLOCK_ROWS);
        emit(&output, LIF_OP_STORE, FIRST_GATE + i, 0);
    }
    if (result >= CONSTANTS && (result < FIRST_GATE || is_stored[result]))
        emit(&output, LIF_OP_LOAD, result, 0);
    circuit->cost +=
        (circuit->reads_count ? COUNT_COST : 0U) + (circuit->reads_sides ? SIDES_COST : 0U);
}

/* ---- From a rule to gates -------------------------------------------------------------------- */

/* Whether a signal agrees with the rule in the given cases or, if `flip` is all ones, never does.
 */
static bool agrees(synthesis *job, unsigned signal, const mask_set *cases, uint64_t flip)
{
    job->effort++;
    for (unsigned i = 0; i < WORDS; i++)
        if ((job->signals[signal].bits[i] ^ job->circuit.transitions.bits[i] ^ flip) &
            cases->bits[i])
            return false;
    return true;
}

static unsigned add_gate(synthesis *job, unsigned selector, unsigned if_set, unsigned if_clear)
{
    if (job->gate_count == LIF_MAX_GATES) {
        job->overflowed = true;
        return if_clear;
    }
    unsigned signal = FIRST_GATE + job->gate_count;
    uint64_t flip = if_set == if_clear ? UINT64_MAX : 0;
    for (unsigned i = 0; i < WORDS; i++) {
        uint64_t chosen = job->signals[selector].bits[i];
        job->signals[signal].bits[i] = (chosen & (job->signals[if_set].bits[i] ^ flip)) |
                                       (~chosen & job->signals[if_clear].bits[i]);
    }
    job->gates[job->gate_count++] =
        (gate){(uint16_t)selector, (uint16_t)if_set, (uint16_t)if_clear};
    return signal;
}

/* A signal that agrees with the rule in the given cases. */
static unsigned signal_for(synthesis *job, const mask_set *cases, unsigned depth)
{
    for (unsigned signal = 0; signal < FIRST_GATE + job->gate_count; signal++)
        if (agrees(job, signal, cases, 0))
            return signal;
    unsigned selector = CONSTANTS + job->order[depth];
    mask_set set;
    mask_set clear;
    for (unsigned i = 0; i < WORDS; i++) {
        set.bits[i] = cases->bits[i] & job->signals[selector].bits[i];
        clear.bits[i] = cases->bits[i] ^ set.bits[i];
    }
    unsigned if_clear = signal_for(job, &clear, depth + 1);
    if (agrees(job, if_clear, &set, 0))
        return if_clear;
    if (if_clear >= CONSTANTS && agrees(job, if_clear, &set, UINT64_MAX))
        return add_gate(job, selector, if_clear, if_clear);
    unsigned if_set = signal_for(job, &set, depth + 1);
    if (if_set == if_clear || agrees(job, if_set, &clear, 0))
        return if_set;
    return add_gate(job, selector, if_set, if_clear);
}

/* Builds the circuit for the present order, and returns what it costs to run. */
static unsigned build_circuit(synthesis *job)
{
    job->gate_count = 0;
    job->overflowed = false;
    assemble(job, signal_for(job, &job->signals[1], 0));
    return job->overflowed ? UINT32_MAX : job->circuit.cost;
}

static void synthesise(lif_neighbourhood neighbourhood, lif_circuit *best)
{
    /* The count first suits rules that are nearly totalistic, and the cells first all others. */
    static const uint8_t starts[][INPUTS] = {{3, 2, 1, 0, 8, 4, 12, 6, 10, 5, 11, 7, 9},
                                             {4, 5, 6, 7, 9, 10, 11, 12, 8, 0, 1, 2, 3}};
    synthesis job = {.circuit = *best};
    for (unsigned signal = 0; signal < FIRST_GATE; signal++)
        for (unsigned mask = 0; mask < LIF_MASKS; mask++)
            lif_set_lives(&job.signals[signal], mask, input_value(signal, mask, neighbourhood));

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
            memcpy(best_order, job.order, INPUTS);
        }
    }
    memcpy(job.order, best_order, INPUTS);
    build_circuit(&job);
    *best = job.circuit;
}

static unsigned reversed(unsigned three_cells)
{
    return (three_cells & 1) << 2 | (three_cells & 2) | (three_cells >> 2 & 1);
}

static void use_table(lif_circuit *circuit)
{
    *circuit = (lif_circuit){circuit->transitions, .is_looked_up = true, .cost = LOOK_UP_COST};
    for (unsigned mask = 0; mask < LIF_MASKS; mask++)
        circuit->table[reversed(mask >> 6) | reversed(mask) << 3] |=
            (uint8_t)(lif_lives(&circuit->transitions, mask) << reversed(mask >> 3));
}

void lif_compile_circuit(const lif_transitions *transitions, lif_neighbourhood neighbourhood,
                         lif_circuit *circuit)
{
    *circuit = (lif_circuit){.transitions = *transitions, .is_life = true, .cost = LIFE_COST};
    for (unsigned mask = 0; mask < LIF_MASKS; mask++) {
        unsigned count = lif_bit_count(mask & LIF_MOORE);
        circuit->is_life &=
            lif_lives(transitions, mask) == (count == 3 || (count == 2 && mask & LIF_CELL_CENTRE));
    }
    if (!circuit->is_life)
        synthesise(neighbourhood, circuit);
    if (LIF_BEST_VECTOR_SIZE == sizeof circuit->table && circuit->cost > LOOK_UP_COST)
        use_table(circuit);
}
