/* Running, for an owner that has no further use for a pattern's cells. */
#ifndef LIF_ENGINE_RUN_H
#define LIF_ENGINE_RUN_H

#include "lifscope/run.h"
#include "pattern/store.h"

/* As lif_run. Unless NULL, `unwanted` is the pattern's own store, which is freed as soon as it can
 * be. Afterwards the pattern has only its facts, its text and its parts. */
lif_result lif_run_using_up(const lif_pattern *pattern, lif_store *unwanted, lif_count generations,
                            const lif_run_options *options, lif_pattern **later,
                            char message[LIF_SENTENCE_SIZE]);

#endif
