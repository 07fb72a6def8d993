/* Steppers: a rule's definition, made ready for the kernels.
 *
 * Those of range 1 step strips: columns of 64-bit rows, one bit plane after another. Each lane of a
 * vector takes a strip of its own, so rows never have to move between lanes. Every generation
 * spoils one more cell around the edge of a strip, so only what lies inside a margin is of use
 * afterwards. Tiles and HashLife both work that way. A counting rule steps sheets of bytes instead.
 */
#ifndef LIF_ENGINE_STEP_STEP_H
#define LIF_ENGINE_STEP_STEP_H

#include "engine/step/logic.h"
#include "engine/step/stages.h"
#include "engine/step/sums.h"
#include "pattern/store.h"
#include "rule/definition.h"

/* Any number of universes can share one, on one thread. */
typedef struct {
    lif_method method;
    unsigned states, planes; /* a plane for each bit of a state */
    unsigned reach;
    lif_neighbourhood neighbourhood; /* at a reach of 1 */
    bool alternates; /* odd and even generations differ, as the background flashes */
    bool is_life;
    unsigned tile_cost; /* of stepping one tile as far as it can go, in nanoseconds or so */
    void *room;         /* the kernel's working vectors */
    size_t room_size;

    lif_definition definition;

    /* One of these, by the method. */
    lif_circuit *circuits[2]; /* for even and for odd generations */
    const lif_stages *stages;
    const lif_sums *sums;
} lif_stepper;

/* In vectors. The room starts with three copies of the planes and two single ones. After them come
 * the signals, or what the stages need. */
static inline size_t lif_planes_end(unsigned planes)
{
    return (3 * (size_t)planes + 2) * LIF_PLANE_VECTORS;
}

/* It lasts as long as the arena, and so must the definition's parts. NULL on failure. */
const lif_stepper *lif_stepper_new(lif_arena *arena, const lif_definition *definition);

/* The same with a room of its own, for another thread. NULL on failure. */
const lif_stepper *lif_stepper_twin(lif_arena *arena, const lif_stepper *stepper);

/* At a reach of 1, what the middle one of nine cells becomes. Not for a counting rule. */
unsigned lif_next_state(const lif_stepper *stepper, uint64_t generation,
                        const uint8_t states[3][3]);

#endif
