/* What the command line asked for. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "base/memory.h"
#include "lifscope.h"

/* In the order of the help. */
enum option_id {
    OPTION_OUTPUT,
    OPTION_GENERATIONS,
    OPTION_EVERY,
    OPTION_ROTATE,
    OPTION_FLIP,
    OPTION_MOVE,
    OPTION_CROP,
    OPTION_SET,
    OPTION_ADD,
    OPTION_ALIGN,
    OPTION_PHASES,
    OPTION_TEXT,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_CELL,
    OPTION_OFFSET,
    OPTION_START,
    OPTION_LENGTH,
    OPTION_TO,
    OPTION_LOSSY,
    OPTION_SALVAGE,
    OPTION_FORCE,
    OPTION_RULE,
    OPTION_ENGINE,
    OPTION_CELL_SIZE,
    OPTION_MAX_SIZE,
    OPTION_GRID,
    OPTION_NO_MARGIN,
    OPTION_THEME,
    OPTION_LIVE_COLOUR,
    OPTION_DEAD_COLOUR,
    OPTION_GRID_COLOUR,
    OPTION_FRAMES,
    OPTION_STEP,
    OPTION_DELAY,
    OPTION_PATTERNS_ONLY,
    OPTION_WHOLE_FILES,
    OPTION_DATES,
    OPTION_SHA256,
    OPTION_FINGERPRINT,
    OPTION_IDENTIFY,
    OPTION_KNOWN,
    OPTION_BUDGET,
    OPTION_JOBS,
    OPTION_FORMAT,
    OPTION_EMPTY_LINES,
    OPTION_LIVE_LETTERS,
    OPTION_DEAD_LETTERS,
    OPTION_SKIP_LINES,
    OPTION_ENCODING,
    OPTION_BLOCK,
    OPTION_RULES,
    OPTION_MAX_MEMORY,
    OPTION_GENERATE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

#define OPTION_BIT(id) ((uint64_t)1 << (id))

/* One use of an option. */
struct use {
    enum option_id id;
    const char *value;
};

struct settings {
    const struct command *command;
    char **operands;
    size_t operand_count;

    /* Each option's value as it was typed: "" for one that takes none, NULL if it was not given. */
    const char *given[OPTION_COUNT];

    /* All of them in order, for the options that may be repeated. `given` has only the last. */
    struct use *uses;
    size_t use_count;

    /* The value of each option that takes a number, or its choice counted from 1. Otherwise 0. */
    uint64_t number[OPTION_COUNT];

    const lif_format *format, *target;
    lif_point cell;
    lif_count generations;
    size_t max_memory;
};

enum {
    MAX_THREADS = 64
};

/* What --jobs says, or else the number of cores. */
size_t thread_limit(const struct settings *settings);

/* An option's choice counted from 0, for those whose first choice is the default. */
static inline unsigned choice_of(const struct settings *settings, enum option_id id)
{
    return settings->given[id] ? (unsigned)settings->number[id] - 1 : 0;
}

#endif
