/* The engine, for a reader that has cells but no pattern yet. */
#ifndef LIF_ENGINE_ADVANCE_H
#define LIF_ENGINE_ADVANCE_H

#include "pattern/tree.h"
#include "rule/rule.h"

/* Replaces a tree with the one `generations` later, in the same store. `generation` is the one it
 * is at, which matters under B0. Working room and keep_going come from the store's memory.
 *
 * On failure the tree is left alone and `message` names the cause, as lif_run's does. */
lif_result lif_advance_tree(lif_store *store, lif_tree *tree, const lif_rule *rule,
                            uint64_t generation, uint64_t generations,
                            char message[LIF_SENTENCE_SIZE]);

#endif
