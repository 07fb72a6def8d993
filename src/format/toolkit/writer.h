/* What every format writes with. By the time that `write` is called, the cells, the rule and the
 * text have been cut down to what the format holds. */
#ifndef LIF_FORMAT_TOOLKIT_WRITER_H
#define LIF_FORMAT_TOOLKIT_WRITER_H

#include "base/output.h"
#include "format/codec.h"
#include "lifscope/write.h"
#include "pattern/bands.h"

typedef struct {
    const lif_pattern *pattern;
    lif_memory memory;
    const lif_format *format;
    bool lossy;
    lif_losses *losses;

    const lif_store *store;
    lif_tree tree;
    lif_box box; /* of the tree, unless it is empty */
    unsigned states;
    bool *stripes; /* of the tree, if the format writes runs */

    lif_rule rule;
    lif_text rule_text; /* never NULL */

    /* The pattern's own, if they are for this format and still hold. */
    lif_text rule_lines, format_lines, rule_table;

    lif_point corner; /* the first cell of the first row, in a format that writes rows */
    lif_output *output;
} lif_writer;

enum {
    LIF_HOLDS_POSITION = 1,
    LIF_HOLDS_RULE_TABLE = 2,
    LIF_HOLDS_GENERATION = 4,
    LIF_HOLDS_RULE_STATES = 8, /* as many states as the rule has */
    LIF_HOLDS_ANY_STATES = 16,
    LIF_HOLDS_NO_CELLS = 32,
    LIF_HOLDS_RUNS = 64
};

/* The prefix of each kind of line. Text that does not fit its line goes on as a comment. */
typedef struct {
    const char *name, *author, *comment;
    size_t longest_line;      /* 0 for one that Golly can still read */
    const char *late_comment; /* unless NULL, the prefix after the first `early_lines` lines */
    size_t early_lines;
} lif_text_style;

struct lif_encoder {
    unsigned holds;
    lif_text_style text; /* zeroed if it holds no name, author or comment */

    /* Whether it can hold the writer's rule. NULL if it holds none but B3/S23. */
    bool (*holds_rule)(const lif_writer *writer);

    /* Optional: lists any further loss. Of two losses with one code, the first stands. */
    void (*check)(lif_writer *writer);

    /* Roughly the size of the output, in bytes. */
    double (*estimate)(lif_writer *writer);

    void (*write)(lif_writer *writer);
};

static inline const lif_encoder *lif_encoder_of(const lif_writer *writer)
{
    return lif_codec_of(writer->format)->encoder;
}

/* For a format that takes any text as its rule. */
bool lif_holds_any_rule(const lif_writer *writer);

LIF_PRINTF(4)
void lif_list_loss(lif_writer *writer, const char *code, lif_severity severity, const char *format,
                   ...);

/* A change to the cells, the rule or how they run. It stops the writing unless that is lossy. */
LIF_PRINTF(3) void lif_list_change(lif_writer *writer, const char *code, const char *format, ...);

/* Gives the loss that was just listed the first line of a text as its quotation. */
void lif_cite_in_loss(lif_writer *writer, lif_text text);

/* The sum of `weigh` over every leaf, as often as a walk of the bands meets it. */
double lif_sum_leaves(lif_writer *writer, double (*weigh)(const lif_store *store, lif_node leaf));

/* Calls `put` for each band from the top, for as long as the output takes it. */
void lif_put_bands(lif_writer *writer, void (*put)(void *context, const lif_band *band),
                   void *context);

/* Two numbers and what parts them. */
void lif_put_pair(lif_writer *writer, int64_t x, char between, int64_t y);

/* The writer's totalistic rule with survival first and no grid: "23/3". */
void lif_put_survival_birth(lif_writer *writer);

/* Whether the cells stay within the range of coordinates when their box is moved to 0, 0. */
static inline bool lif_fits_from_origin(const lif_writer *writer)
{
    lif_box box = writer->box;
    return LIF_MAX((lif_i128)box.right - box.left, (lif_i128)box.bottom - box.top) <= INT64_MAX;
}

/* Whether other programs will expect states, even if the cells at hand have only one. */
static inline bool lif_is_multi_state(const lif_writer *writer)
{
    return writer->states > 2 || writer->rule.states > 2;
}

#endif
