#include "engine/hashlife/streams/drift.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    LANE_BITS = 3,       /* 2^this many lanes share a bit */
    RECORDS_AHEAD = 4096 /* are zeroed at a time, so that unused room stays untouched */
};

static bool has_moved(const lif_step_job *job, lif_node square, lif_node centre, int dx, int dy)
{
    const lif_leaf *later = lif_planes_of(&job->engine->nodes, centre);
    for (int y = 0; y < LIF_LEAF_SIDE; y++) {
        uint32_t earlier = lif_row_of_base(job, square, LIF_BASE_STEP + y - dy);
        if (later->rows[y] != (uint16_t)(earlier >> (LIF_BASE_STEP - dx)))
            return false;
    }
    return true;
}

unsigned lif_drift_of_base(lif_step_job *job, lif_axis axis, lif_node square)
{
    lif_step_job whole_step = *job;
    whole_step.exponent = LIF_BASE_EXPONENT;
    lif_node centre = lif_solve_plainly(&whole_step, LIF_BASE_LEVEL, square);
    job->failure = whole_step.failure;
    if (job->failure)
        return 0;
    int dx = axis.dx * axis.distance, dy = axis.dy * axis.distance;
    return (has_moved(job, square, centre, dx, dy) ? LIF_FORWARD : 0U) |
           (has_moved(job, square, centre, -dx, -dy) ? LIF_BACKWARD : 0U);
}

/* The children settle it for most squares, and asking them makes no new ones. */
static unsigned drift_of_ninths(lif_step_job *job, lif_drifts *drifts, unsigned level,
                                lif_node square)
{
    unsigned drift = LIF_EITHER_WAY;
    for (unsigned quadrant = 0; quadrant < 4 && drift; quadrant++)
        drift &= lif_drift_of(job, drifts, level - 1, lif_children(job, square)[quadrant]);
    if (!drift)
        return 0;
    lif_node ninths[9];
    lif_find_ninths(job, &square, 1, &ninths);
    for (unsigned i = 0; i < 9 && drift; i++)
        drift &= lif_drift_of(job, drifts, level - 1, ninths[i]);
    return drift;
}

/* ---- Lanes ----------------------------------------------------------------------------------- */

static uint64_t rotated(uint64_t bits, int places)
{
    return bits << (places & 63) | bits >> (-places & 63);
}

/* A drifting square is back in its own lanes every 8 generations. In between, its cells are at most
 * 7 further out, and each of them counts for its neighbours. */
static uint64_t lanes_of_base(const lif_step_job *job, lif_axis axis, lif_node square)
{
    int first = INT_MAX, last = INT_MIN;
    for (int y = 0; y < 2 * LIF_LEAF_SIDE; y++) {
        uint32_t row = lif_row_of_base(job, square, y);
        if (!row)
            continue;
        int west = (int)lif_first_bit(row) * axis.dy - y * axis.dx;
        int east = ((int)lif_bit_length(row) - 1) * axis.dy - y * axis.dx;
        first = LIF_MIN(first, LIF_MIN(west, east));
        last = LIF_MAX(last, LIF_MAX(west, east));
    }
    int reach = LIF_BASE_STEP * (abs(axis.dx) + abs(axis.dy));
    first = (first - reach) >> LANE_BITS;
    last = (last + reach) >> LANE_BITS;
    return rotated(lif_low_bits((unsigned)(last - first + 1)), first);
}

/* The children of a square that drifts do so too, so their lanes are known. */
static uint64_t lanes_of_children(const lif_step_job *job, const lif_drifts *drifts, unsigned level,
                                  lif_node square)
{
    int half = (int)(lif_side(level - 1 - LANE_BITS) % 64);
    uint64_t lanes = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        lanes |= rotated(drifts->records.items[lif_children(job, square)[quadrant]].lanes,
                         half * (quadrant % 2 * drifts->axis.dy - quadrant / 2 * drifts->axis.dx));
    return lanes;
}

bool lif_pass_each_other(lif_step_job *job, lif_drifts *drifts, unsigned level, lif_layers square)
{
    return lif_drift_of(job, drifts, level, square.rest) & LIF_BACKWARD &&
           lif_drift_of(job, drifts, level, square.forward) & LIF_FORWARD &&
           !(drifts->records.items[square.forward].lanes &
             drifts->records.items[square.rest].lanes);
}

/* ---- Records --------------------------------------------------------------------------------- */

static bool has_record(lif_step_job *job, lif_drifts *drifts, lif_node square)
{
    size_t count = drifts->records.count, wanted = (size_t)square + RECORDS_AHEAD;
    if (square < count)
        return true;
    if (!LIF_RESERVE(job->engine->memory, drifts->records, wanted)) {
        job->failure = LIF_NO_MEMORY;
        return false;
    }
    memset(drifts->records.items + count, 0, (wanted - count) * sizeof(lif_drift_record));
    drifts->records.count = wanted;
    return true;
}

unsigned lif_find_drift(lif_step_job *job, lif_drifts *drifts, unsigned level, lif_node square)
{
    if (job->failure || !has_record(job, drifts, square))
        return 0;
    bool is_base = level == LIF_BASE_LEVEL;
    unsigned drift = !square   ? LIF_EITHER_WAY
                     : is_base ? lif_drift_of_base(job, drifts->axis, square)
                               : drift_of_ninths(job, drifts, level, square);
    if (job->failure)
        return 0;
    lif_drift_record *record = &drifts->records.items[square];
    record->drift = (uint8_t)(drift | LIF_DRIFT_KNOWN);
    if (drift && square)
        record->lanes = is_base ? lanes_of_base(job, drifts->axis, square)
                                : lanes_of_children(job, drifts, level, square);
    return drift;
}
