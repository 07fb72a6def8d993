/* Checks and times one job at one size. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "jobs.h"

typedef struct {
    string fault; /* empty when the result was right */
    double seconds, megabytes;
    double peer_seconds, peer_megabytes;
    double floor_seconds; /* of only reading its input and writing as much as it did; or 0 */
    double ratio;         /* the median, over the rounds, of the peer's time divided by ours */
} measurement;

enum {
    MAX_ROUNDS = 51
};

/* Quick jobs get more rounds than are asked for. */
measurement measure(const job *work, input_size size, const input_settings *settings,
                    unsigned rounds, bool with_floor);

#endif
