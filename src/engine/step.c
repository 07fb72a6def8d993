#include "engine/step.h"

#include "base/kernel.h"

LIF_DECLARE_KERNEL(lif_step_kernel, lif_step);

enum {
    WIDEST_VECTOR = LIF_MAX_LANES * sizeof(uint64_t)
};

/* Only the ratio to HashLife's costs matters, for choosing between the engines. */
static unsigned tile_cost(const lif_stepper *stepper)
{
    const lif_logic *logic = &stepper->logic;
    unsigned gates = logic->circuits[0].gate_count + (logic->planes > 1 ? 6 * logic->planes : 0);
    return 50 + (unsigned)((560 + 110 * gates) / stepper->kernel->lanes);
}

lif_stepper *lif_stepper_new(lif_memory *memory, const lif_rule *rule, unsigned states)
{
    lif_stepper model = {.kernel = LIF_PICK_KERNEL(lif_step)};
    lif_compile_rule(rule, states, &model.logic);
    model.tile_cost = tile_cost(&model);

    unsigned gates = LIF_MAX(lif_circuit_at(&model.logic, 0)->gate_count,
                             lif_circuit_at(&model.logic, 1)->gate_count);
    size_t vectors =
        lif_signals_start(model.logic.planes) + LIF_SIGNAL_GATES + gates * LIF_BLOCK_ROWS;
    lif_stepper *stepper = lif_allocate(memory, 1, sizeof model + (vectors + 1) * WIDEST_VECTOR);
    if (!stepper)
        return NULL;
    char *room = (char *)(stepper + 1);
    model.room = room + -(uintptr_t)room % WIDEST_VECTOR;
    *stepper = model;
    return stepper;
}
