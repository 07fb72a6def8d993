/* A decision diagram, flattened into as few look-ups as will stay in the cache.
 *
 * A level seldom tells all the states apart, so each is first reduced to its class there. A stage
 * takes several levels at once: their classes are the digits of an index into its table. Vector
 * code finds the indexes, which leaves one load for each cell and stage. Most rules need one stage.
 *
 * A narrow diagram, such as WireWorld's or an ant's, has no level with more than 16 branches. A
 * shuffle can follow those, so its one stage has a digit for each level, and no table. */
#ifndef LIF_ENGINE_STEP_STAGES_H
#define LIF_ENGINE_STEP_STAGES_H

#include "base/kernel.h"
#include "rule/decisions.h"

/* One digit of an index. Digits are added up as bytes for as long as they fit in one. */
typedef struct {
    /* By state, its class times the digit's place in the byte: 16 states at a time, repeated to
     * fill a vector. */
    uint8_t values[16][LIF_WIDEST_VECTOR];

    /* In a narrow diagram: where each branch of this level leads among those of the next. After the
     * last level, that is the state. */
    uint8_t branches[LIF_WIDEST_VECTOR];

    int x, y;       /* of its cell, from the centre */
    uint16_t scale; /* the byte's place in the index, if this digit is its last; otherwise 0 */
} lif_digit;

typedef struct {
    const lif_digit *digits;
    size_t digit_count;

    /* The stage before says where in this to start. It gives the same for the next, or the state.
     */
    const uint32_t *table;
} lif_stage;

typedef struct {
    lif_stage stages[LIF_MOST_LEVELS];
    size_t count;
    unsigned shuffles; /* that it takes to cover every state */
    unsigned cost;     /* as a circuit's */
} lif_stages;

enum {
    LIF_STAGE_ROOM = 32768,

    /* Look-ups cost far more than logic, so HashLife remembers smaller squares under these rules.
     * Their leaves have a byte for each cell. */
    LIF_SMALL_LEAF_LEVEL = 3,
    LIF_SMALL_LEAF_SIDE = 8
};

/* NULL on failure. */
const lif_stages *lif_stages_new(lif_arena *arena, const lif_decisions *decisions);

#endif
