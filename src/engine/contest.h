/* What is known about the speeds of tiles and of HashLife on one pattern. */
#ifndef LIF_ENGINE_CONTEST_H
#define LIF_ENGINE_CONTEST_H

#include "base/number.h"

/* Of the population. */
typedef enum {
    LIF_STEADY,
    LIF_UNSTEADY,
    LIF_FALLING
} lif_trend;

typedef struct {
    double age, rate;
} lif_rate_sample;

/* Rates are work per generation, and a
 * loss is how much more HashLife takes than tiles would have. */
typedef struct {
    double tile_rate, hashlife_rate;
    lif_rate_sample samples[2]; /* of the rate of tiles, at ages that double */
    double unmeasured;          /* the generations since the rate of tiles was found */
    double loss, latest_loss;   /* in this trial, and in its latest step */
    double allowance;           /* the loss it may make before tiles are tried again */
    uint64_t next_trial;        /* the work after which HashLife may be tried again */

    /* The leaves that HashLife had before its latest step, and those that the one before added. */
    size_t leaves, earlier_new_leaves;
    bool is_wary; /* a trial was wasteful, and the population has not since fallen or settled */

    lif_trend trend;
    uint64_t population, gain; /* after the latest stretch of tiles, and in it */
    uint64_t earlier_population;
    lif_u128 earlier_age;
} lif_contest;

#endif
