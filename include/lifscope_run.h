/* Running a pattern, and saying what it is. */
#ifndef LIFSCOPE_RUN_H
#define LIFSCOPE_RUN_H

#include "lifscope.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* ---- Running --------------------------------------------------------------------------------- */

typedef enum {
    LIF_ENGINE_AUTO,    /* chooses, and may switch on the way */
    LIF_ENGINE_TILES,   /* steps every generation: for chaos */
    LIF_ENGINE_HASHLIFE /* remembers what squares become: for regular patterns */
} lif_engine;

#define LIF_ENGINES (LIF_ENGINE_HASHLIFE + 1)

/* "auto", "tiles", "hashlife". */
const char *lif_engine_name(lif_engine engine);

typedef struct {
    lif_host host;
    const char *rule; /* terminated; NULL for the pattern's own */
    lif_engine engine;
} lif_run_options;

/* Makes the pattern that is `generations` later. It keeps the name, author and comments, has no
 * byte link, and its notes say what the run assumed.
 *
 * On any result but LIF_OK, `message` names the cause:
 *   LIF_BAD_ARGUMENT  the rule in the options is malformed, or the pattern was refused
 *   LIF_UNSUPPORTED   the rule cannot be run, or the cells do not fit its states or its grid
 *   LIF_STOPPED, LIF_NO_MEMORY, LIF_OVER_LIMIT
 * After the last three, `*later` is the last good generation if there was room to make it.
 * Otherwise it is NULL. `message` may be NULL. */
lif_result lif_run(const lif_pattern *pattern, lif_count generations,
                   const lif_run_options *options, lif_pattern **later,
                   char message[LIF_SENTENCE_SIZE]);

/* A run that can be taken further, for animation. It keeps what it has learnt between calls. */
typedef struct lif_runner lif_runner;

/* Fails as lif_run does. The pattern must outlast the runner; the options need not. */
lif_result lif_runner_new(const lif_pattern *pattern, const lif_run_options *options,
                          lif_runner **runner, char message[LIF_SENTENCE_SIZE]);

/* Accepts NULL. */
void lif_runner_free(lif_runner *runner);

/* Goes `generations` further, or stays at the last good generation and says why. After
 * LIF_STOPPED, the work done so far is kept: ask for the generations that are left to go on.
 * keep_going is called every few milliseconds, so a caller can work in slices of time. */
lif_result lif_runner_advance(lif_runner *runner, lif_count generations,
                              char message[LIF_SENTENCE_SIZE]);

/* The generation reached, counting from the pattern's own. */
lif_count lif_runner_generation(const lif_runner *runner);

/* The generation reached as a pattern, which may outlast the runner. */
lif_result lif_runner_pattern(lif_runner *runner, lif_pattern **pattern);

/* ---- Identifying ----------------------------------------------------------------------------- */

typedef enum {
    LIF_KIND_UNKNOWN,
    LIF_KIND_STILL_LIFE,
    LIF_KIND_OSCILLATOR,
    LIF_KIND_SPACESHIP,
    LIF_KIND_DIES,
    LIF_KIND_SETTLES,
    LIF_KIND_LINEAR_GROWTH
} lif_kind;

/* "unknown", "still-life", "oscillator", "spaceship", "dies", "settles", "linear-growth". */
const char *lif_kind_name(lif_kind kind);

/* Room for any apgcode, with its terminator. */
#define LIF_APGCODE_SIZE 1312

/* One kind of object among those that a pattern settles into, or that it emits. */
typedef struct {
    char apgcode[LIF_APGCODE_SIZE]; /* empty where the rule has none */
    const char *name;               /* "block", or NULL */
    lif_kind kind;                  /* still life, oscillator or spaceship */
    uint64_t period;
    uint64_t count;
} lif_object;

#define LIF_MAX_CENSUS 32

/* Large, at about 45 kB. It points only to constant text, so it needs no freeing. */
typedef struct {
    lif_kind kind;
    char summary[LIF_SENTENCE_SIZE]; /* all of this in a sentence or two of ASCII */

    /* 1 for a still life. For a pattern that settles, the period of what is left; for linear
     * growth, that of the gun or puffer; otherwise 0. */
    uint64_t period;
    int64_t dx, dy; /* the move of a spaceship or puffer in one period */
    char speed[64]; /* "c/4 diagonal", or empty */

    char apgcode[LIF_APGCODE_SIZE]; /* of a still life, oscillator or spaceship; or empty */
    const char *name;               /* "glider", or NULL */

    uint64_t settles_at; /* how many generations it takes to die or settle */

    /* What it settles into, or what it adds in each period: the commonest first. */
    lif_object census[LIF_MAX_CENSUS];
    size_t census_count;
    uint64_t other_objects; /* those of further kinds */

    uint64_t budget;   /* the generations that it might have run */
    uint64_t examined; /* and those that it did */
} lif_identity;

typedef struct {
    lif_host host;
    const char *rule; /* terminated; NULL for the pattern's own */
    uint64_t budget;  /* generations; 0 for as many as take a second or two at its size */
} lif_identify_options;

/* Runs a pattern until it is shown to be one of the kinds, or the budget is spent. Fails as
 * lif_run does, with the cause in `summary`. */
lif_result lif_identify(const lif_pattern *pattern, const lif_identify_options *options,
                        lif_identity *identity);

/* For a picture with empty lines, identified once with them as rows and once without. Says what
 * the two readings give. Returns the reading that alone gives a recognisable object, and
 * otherwise LIF_EMPTY_LINES_DEFAULT. */
lif_empty_lines lif_compare_readings(const lif_identity *as_rows, const lif_identity *skipped,
                                     char sentence[LIF_SENTENCE_SIZE]);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
