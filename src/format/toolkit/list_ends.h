/* A size or a count above a list of pairs, and an end mark below it, look just like cells. */
#ifndef LIF_FORMAT_TOOLKIT_LIST_ENDS_H
#define LIF_FORMAT_TOOLKIT_LIST_ENDS_H

#include "format/toolkit/reader.h"

typedef enum {
    LIF_IS_CELL,
    LIF_MAY_BE_CELL,
    LIF_IS_NO_CELL
} lif_pair_verdict;

/* Judges the first pair of the list that starts at `body`, and sets its line. */
lif_pair_verdict lif_judge_first_pair(const lif_input *input, size_t body, lif_span *line);

/* The same of its last pair. */
lif_pair_verdict lif_judge_last_pair(const lif_input *input, size_t body, lif_span *line);

/* Warns of the pairs that the setup has in doubt. */
void lif_note_doubtful_ends(lif_reader *reader);

#endif
