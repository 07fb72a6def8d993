/* The table of steppers. */
#include "engine/step/step.h"

#include "base/kernel.h"

enum {
    WALL = 6
};

/* Only the ratio to HashLife's costs matters, for choosing between the engines. Eight lanes do the
 * work of six, and the stages use no more than four. */
static unsigned tile_cost(unsigned operations, unsigned most_lanes)
{
    unsigned lanes = LIF_BEST_VECTOR_SIZE / (unsigned)sizeof(uint64_t);
    return 40 + (100 + 24 * operations) / LIF_MIN(lanes, most_lanes);
}

/* In vectors. Only a program needs any. */
static size_t signals_of(const lif_circuit *circuit)
{
    return circuit->is_life || circuit->is_looked_up
               ? 0
               : LIF_SIGNAL_STORED + LIF_PLANE_VECTORS + circuit->stored * (size_t)LIF_BLOCK_ROWS;
}

static bool prepare_circuits(lif_arena *arena, lif_stepper *stepper)
{
    lif_circuit *circuits = lif_arena_take(arena, (1U + stepper->alternates) * sizeof *circuits);
    if (!circuits)
        return false;
    for (size_t parity = 0; parity <= stepper->alternates; parity++)
        lif_compile_circuit(&stepper->definition.transitions[parity], stepper->neighbourhood,
                            &circuits[parity]);
    stepper->circuits[0] = circuits;
    stepper->circuits[1] = circuits + stepper->alternates;
    stepper->is_life = stepper->planes == 1 && !stepper->alternates && circuits->is_life;
    stepper->tile_cost =
        tile_cost(circuits->cost + (stepper->planes > 1 ? 16 * stepper->planes : 0), 6);
    size_t signals = LIF_MAX(signals_of(circuits), signals_of(stepper->circuits[1]));
    stepper->room_size = LIF_WIDEST_VECTOR * (lif_planes_end(stepper->planes) + signals);
    return true;
}

static bool prepare_stages(lif_arena *arena, lif_stepper *stepper)
{
    stepper->stages = lif_stages_new(arena, &stepper->definition.decisions);
    if (!stepper->stages)
        return false;
    stepper->tile_cost = tile_cost(stepper->stages->cost, 4);
    stepper->room_size = LIF_WIDEST_VECTOR * lif_planes_end(stepper->planes) + LIF_STAGE_ROOM;
    return true;
}

static bool prepare_sums(lif_arena *arena, lif_stepper *stepper)
{
    stepper->reach = stepper->definition.counting.reach;
    stepper->sums = lif_sums_new(arena, &stepper->definition);
    if (!stepper->sums)
        return false;
    stepper->room_size = lif_room_for_sums(stepper->sums);
    return true;
}

/* ---- One cell at a time ---------------------------------------------------------------------- */

/* Of the cells whose state, in the bits of `relevant`, is `wanted`. */
static unsigned mask_of(const uint8_t states[3][3], unsigned relevant, unsigned wanted)
{
    unsigned mask = 0;
    for (size_t i = 0; i < 9; i++)
        mask = mask << 1 | ((states[i / 3][i % 3] & relevant) == wanted);
    return mask;
}

static unsigned next_by_fading(const lif_stepper *stepper, uint64_t generation,
                               const uint8_t states[3][3])
{
    unsigned state = states[1][1];
    bool lives =
        lif_lives(&stepper->circuits[generation % 2]->transitions, mask_of(states, 255, 1));
    return state > 1 || state != lives ? (state + 1) % stepper->states : state;
}

static unsigned next_by_history(const lif_stepper *stepper, uint64_t generation,
                                const uint8_t states[3][3])
{
    static const uint8_t next[2][7] = {{0, 2, 2, 4, 4, 4, 6}, {1, 1, 1, 3, 3, 5, 6}};
    bool is_killed = states[1][1] % 2 && mask_of(states, 255, WALL) & stepper->neighbourhood;
    bool lives = lif_lives(&stepper->circuits[generation % 2]->transitions, mask_of(states, 1, 1));
    return next[lives && !is_killed][states[1][1]];
}

static unsigned next_by_decisions(const lif_stepper *stepper, uint64_t generation,
                                  const uint8_t states[3][3])
{
    (void)generation;
    const lif_decisions *decisions = &stepper->definition.decisions;
    uint32_t node = decisions->root;
    for (unsigned level = 0; level < decisions->levels; level++) {
        unsigned cell = 8 - lif_first_bit(decisions->cells[level]);
        node = lif_branches(decisions, level, node)[states[cell / 3][cell % 3]];
    }
    return node;
}

/* ---- The table ------------------------------------------------------------------------------- */

/* Each has its vector code in step_kernel.c's table, or else in sums_kernel.c. */
static const struct {
    bool (*prepare)(lif_arena *arena, lif_stepper *stepper);
    unsigned (*next_state)(const lif_stepper *, uint64_t generation, const uint8_t states[3][3]);
} methods[LIF_METHODS] = {
    [LIF_BY_TRANSITIONS] = {prepare_circuits, next_by_fading},
    [LIF_BY_FADING] = {prepare_circuits, next_by_fading},
    [LIF_BY_HISTORY] = {prepare_circuits, next_by_history},
    [LIF_BY_DECISIONS] = {prepare_stages, next_by_decisions},
    [LIF_BY_COUNTING] = {prepare_sums, NULL},
};

const lif_stepper *lif_stepper_twin(lif_arena *arena, const lif_stepper *stepper)
{
    lif_stepper *twin = lif_arena_take(arena, sizeof *twin);
    if (!twin)
        return NULL;
    *twin = *stepper;
    twin->room = lif_take_vectors(arena, stepper->room_size);
    return twin->room ? twin : NULL;
}

const lif_stepper *lif_stepper_new(lif_arena *arena, const lif_definition *definition)
{
    lif_stepper stepper = {.method = definition->method,
                           .states = definition->states,
                           .planes = lif_bit_length(definition->states - 1),
                           .reach = 1,
                           .neighbourhood = definition->neighbourhood,
                           .alternates = definition->alternates,
                           .definition = *definition};
    return methods[stepper.method].prepare(arena, &stepper) ? lif_stepper_twin(arena, &stepper)
                                                            : NULL;
}

unsigned lif_next_state(const lif_stepper *stepper, uint64_t generation, const uint8_t states[3][3])
{
    return methods[stepper->method].next_state(stepper, generation, states);
}
