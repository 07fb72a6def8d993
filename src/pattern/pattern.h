/* What a lif_pattern is: cells, the facts about them, and the way back to their bytes. */
#ifndef LIF_PATTERN_PATTERN_H
#define LIF_PATTERN_PATTERN_H

#include "base/sentence.h"
#include "lifscope/read.h"
#include "pattern/tree.h"
#include "rule/rule.h"

typedef struct lif_source lif_source;

struct lif_pattern {
    lif_memory memory;
    lif_store store;
    lif_tree tree;
    lif_rule rule; /* B3/S23 when the facts give none */
    lif_facts facts;

    /* Lines that only `facts.format` can hold. Its writer puts them back. */
    lif_text format_lines;

    /* The rule as only `facts.format` can state it, where `rule` cannot stand for that. */
    lif_text rule_lines;

    /* Pieces of text that the reader did not keep, which every writer names as a loss. */
    size_t passed_over;
    lif_text first_passed_over;

    size_t other_parts; /* patterns of the file that this one leaves out, none having been named */

    bool has_private_name; /* it is text from around the pattern, so it is not passed on */

    /* What the facts point to. */
    LIF_ARRAY(lif_text) comments, blocks;
    LIF_ARRAY(lif_note) notes;
    lif_arena kept;

    /* NULL for a pattern that was not read from bytes, such as a later generation. */
    lif_source *source;
    void (*free_source)(lif_pattern *pattern);
};

/* An empty pattern, or NULL. `host` may be NULL. */
lif_pattern *lif_pattern_new(const lif_host *host);

/* A pattern with the format, rule and text of another, but no cells, notes or bytes. Put cells in
 * its store and tree, then call lif_pattern_measure. NULL on failure. */
lif_pattern *lif_pattern_like(const lif_pattern *model, const lif_host *host);

/* Zeroed room that lasts as long as the pattern, or NULL. */
void *lif_keep(lif_pattern *pattern, size_t size);

/* A terminated copy that lasts as long as the pattern. */
lif_text lif_keep_text(lif_pattern *pattern, const void *bytes, size_t length, size_t offset);

/* Sets the rule and its fact. */
void lif_set_rule(lif_pattern *pattern, const char *text, size_t length, size_t offset);

/* If the rule is a name, looks for its table, which is copied and not compiled. A failure shows in
 * the pattern's memory. */
void lif_find_table(lif_pattern *pattern, lif_rule_finder finder);

/* Gives a pattern a copy of a known rule, in place of whatever its file said. */
void lif_replace_rule(lif_pattern *pattern, const lif_rule *rule);

/* Completes the facts from the tree, the rule and the lists. LIF_OVER_LIMIT if the cells pass the
 * range of coordinates or populations; LIF_NO_MEMORY after any failure of the pattern's memory. */
lif_result lif_pattern_measure(lif_pattern *pattern);

#endif
