/* Whether tiles or HashLife should go on with a run. */
#ifndef LIF_ENGINE_CHOICE_H
#define LIF_ENGINE_CHOICE_H

#include "engine/universe.h"

/* How many leaves under a node hold cells, counting no further than `most`. */
uint64_t lif_count_leaves(const lif_store *store, lif_node node, uint64_t most);

/* Which engine should take the next stretch of a run that has this many generations to go. */
lif_engine lif_choose_engine(lif_universe *universe, lif_u128 left);

/* Takes note of the work that the holder's latest stretch took. */
void lif_score_stretch(lif_universe *universe, uint64_t work, lif_u128 generations);

/* For when HashLife has run out of memory: it is not tried again for a good while. */
void lif_put_off_trials(lif_universe *universe);

#endif
