/* The cells of one generation, kept to see whether they come again. */
#ifndef LIF_ENGINE_SNAPSHOT_H
#define LIF_ENGINE_SNAPSHOT_H

#include "engine/universe.h"

/* Zeroed, it is blank. Free its store when done. */
typedef struct {
    lif_store store;
    lif_tree tree; /* its corner is that of the box, so equal shapes have equal nodes */
    lif_box box;
    lif_u128 population, generation;
} lif_snapshot;

/* Replaces what the snapshot held. On failure it is blank, and the universe's memory says so. */
bool lif_take_snapshot(lif_universe *universe, lif_snapshot *snapshot);

/* Whether the universe, whose population is given, must from now on do what it did from the
 * snapshot on, only moved by `shift`. */
bool lif_repeats(lif_universe *universe, lif_u128 population, const lif_snapshot *earlier,
                 lif_point *shift);

#endif
