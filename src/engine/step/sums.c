#include "engine/step/sums.h"

LIF_DECLARE_KERNEL(lif_sum_kernel, lif_sum);

enum {
    SMALLEST_SIDE = 128,
    LARGEST_SIDE = 1024,

    /* In vector operations. */
    ACROSS_COST = 14,
    DOWN_COST = 4,
    MULTIPLYING_COST = 3,
    CELL_COST = 16
};

const lif_sum_kernel *lif_pick_sum_kernel(void)
{
    return LIF_PICK_KERNEL(lif_sum);
}

/* ---- Choosing the directions ----------------------------------------------------------------- */

typedef struct {
    size_t count;
    lif_summing passes[LIF_MOST_SUMMINGS];
} direction_list;

static const direction_list choices[] = {{1, {{0, 0, 0}}},
                                         {1, {{0, 1, 0}}}, /* circles, and small shapes */
                                         {1, {{1, 1, 0}}}, /* squares and crosses */
                                         {1, {{2, 2, 0}}}, /* checkerboards */
                                         {2, {{0, 1, 1}, {0, 1, -1}}}, /* diamonds and saltires */
                                         {2, {{1, 1, 0}, {0, 1, 1}}},  /* hexagons */
                                         {2, {{1, 1, 1}, {0, 1, -1}}}, /* triangles */
                                         {2, {{1, 1, 0}, {1, 1, 0}}},  /* Gaussians */
                                         {3, {{1, 1, 0}, {0, 1, 1}, {0, 1, -1}}}}; /* stars */

/* The weights with a margin, for their differences to spread into. */
typedef struct {
    const lif_counting *rule;
    int16_t centre;
    size_t side;
    int16_t *weights;
} square;

/* The middle cell's state is known when its count is judged, so any weight will do there. */
static int16_t smoothest_centre(const lif_counting *rule)
{
    const int16_t *centre = rule->weights + 2 * (size_t)rule->reach * (rule->reach + 1);
    return centre[rule->reach >= 2 && *centre <= 1 ? 2 : 0];
}

static void subtract_ahead(const square *room, size_t ahead)
{
    int16_t *weights = room->weights;
    for (size_t at = 0; ahead && at + ahead < room->side * room->side; at++)
        weights[at] = (int16_t)(weights[at] - weights[at + ahead]);
}

static void take_differences(const square *room, const direction_list *list, bool upside_down)
{
    size_t side = room->side;
    size_t given = 2 * (size_t)room->rule->reach + 1;
    int16_t *weights = room->weights;
    memset(weights, 0, side * side * sizeof *weights);
    for (size_t y = 0; y < given; y++)
        memcpy(weights + (y + LIF_SUM_MARGIN) * side + LIF_SUM_MARGIN,
               room->rule->weights + (upside_down ? given - 1 - y : y) * given,
               given * sizeof *weights);
    weights[side * side / 2] = room->centre;
    for (const lif_summing *pass = list->passes; pass < list->passes + list->count; pass++) {
        subtract_ahead(room, pass->across);
        subtract_ahead(room, pass->down * side + (size_t)pass->slant);
    }
}

static size_t cost_of(const square *room, const direction_list *list)
{
    take_differences(room, list, false);
    size_t cost = 0;
    for (size_t at = 0; at < room->side * room->side; at++) {
        int weight = room->weights[at];
        cost += (weight != 0) + (weight < -1 || weight > 1 ? MULTIPLYING_COST : 0U);
    }
    cost <<= room->rule->triangular;
    for (size_t i = 0; i < list->count; i++)
        cost += DOWN_COST + (list->passes[i].across ? ACROSS_COST : 0U);
    return cost;
}

static void append_taps(const square *room, int kind, lif_taps *taps)
{
    for (size_t y = 0; y < room->side; y++)
        for (size_t x = 0; x < room->side; x++) {
            int weight = room->weights[y * room->side + x];
            if (weight && kind == (weight == 1 || weight == -1 ? weight : 0))
                taps->items[taps->count++] = (lif_tap){(uint16_t)x, (uint16_t)y, weight};
        }
}

static bool list_taps(lif_arena *arena, const square *room, lif_taps *taps)
{
    size_t count = 0;
    for (size_t at = 0; at < room->side * room->side; at++)
        count += room->weights[at] != 0;
    if (!(taps->items = lif_arena_take(arena, count * sizeof(lif_tap))))
        return false;
    append_taps(room, 1, taps);
    taps->ones_end = taps->count;
    append_taps(room, -1, taps);
    taps->minus_ones_end = taps->count;
    append_taps(room, 0, taps);
    return true;
}

static bool choose_taps(lif_arena *arena, const lif_counting *rule, lif_sums *sums)
{
    square room = {rule, smoothest_centre(rule), 2 * sums->margin + 1, NULL};
    room.weights = lif_resize(arena->memory, NULL, room.side * room.side, sizeof *room.weights);
    if (!room.weights)
        return false;
    const direction_list *best = choices;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < LIF_LENGTH(choices); i++) {
        size_t cost = cost_of(&room, &choices[i]);
        best = cost < least ? &choices[i] : best;
        least = LIF_MIN(least, cost);
    }
    memcpy(sums->passes, best->passes, sizeof best->passes);
    sums->pass_count = best->count;
    sums->row_cost = (uint64_t)(least + CELL_COST) * sums->side * sums->width / 256;
    bool listed = true;
    for (unsigned upside_down = 0; listed && upside_down <= rule->triangular; upside_down++) {
        take_differences(&room, best, upside_down);
        listed = list_taps(arena, &room, &sums->taps[upside_down]);
    }
    lif_release(arena->memory, room.weights);
    return listed;
}

/* ---- Counts and states ----------------------------------------------------------------------- */

static void choose_width(const lif_counting *rule, lif_sums *sums)
{
    sums->least_count = rule->least_count;
    int64_t span = (int64_t)rule->most_count - rule->least_count;
    for (sums->width = 1; span >> 8 * sums->width;)
        sums->width *= 2;
}

/* With a live background, the cells stored in state 1 are the dead ones. */
static void plan_phase(const lif_counting *rule, bool is_inverted, bool inverts, lif_phase *phase)
{
    uint32_t background = rule->worth[is_inverted];
    phase->only_state_1_counts = true;
    for (unsigned state = 0; state < rule->states; state++) {
        phase->values[state] = rule->worth[state ^ is_inverted] - background;
        phase->only_state_1_counts &= state == 1 || !phase->values[state];
    }
    int centre = rule->weights[2 * (size_t)rule->reach * (rule->reach + 1)];
    phase->sets[is_inverted] = rule->birth;
    phase->sets[!is_inverted] = rule->survival;
    phase->biases[0] = (uint32_t)rule->total_weight * background;
    phase->biases[1] =
        phase->biases[0] + (uint32_t)(centre - smoothest_centre(rule)) * phase->values[1];
    phase->inverts = inverts;
}

const lif_sums *lif_sums_new(lif_arena *arena, const lif_definition *definition)
{
    const lif_counting *rule = &definition->counting;
    lif_sums *sums = lif_arena_take(arena, sizeof *sums);
    if (!sums)
        return NULL;
    *sums = (lif_sums){.states = rule->states,
                       .alternates = definition->alternates,
                       .triangular = rule->triangular,
                       .side = SMALLEST_SIDE,
                       .margin = rule->reach + LIF_SUM_MARGIN};
    choose_width(rule, sums);
    bool is_live = definition->has_live_background;
    plan_phase(rule, is_live && !sums->alternates, is_live, &sums->phases[0]);
    plan_phase(rule, is_live, is_live && !sums->alternates, &sums->phases[1]);

    while (sums->side < 4 * (size_t)rule->reach && sums->side < LARGEST_SIDE)
        sums->side *= 2;
    return choose_taps(arena, rule, sums) ? sums : NULL;
}
