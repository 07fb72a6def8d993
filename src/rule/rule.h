/* Rule strings: parsed, and written again in canonical form. */
#ifndef LIF_RULE_RULE_H
#define LIF_RULE_RULE_H

#include "lifscope.h"

typedef enum {
    LIF_RULE_UNKNOWN, /* a rule table's name, another notation, or a malformed rule */
    LIF_RULE_TWO_STATE,
    LIF_RULE_GENERATIONS,
    LIF_RULE_HISTORY,
    LIF_RULE_SUPER
} lif_rule_family;

typedef struct {
    char kind;              /* 'P', 'T', 'K', 'C' or 'S'; 0 for the endless plane */
    uint32_t width, height; /* 0 where it is unbounded */
} lif_grid;

enum {
    LIF_RULE_TEXT_SIZE = 192
};

typedef struct {
    lif_rule_family family;
    unsigned states; /* 0 when the family is unknown */

    /* Only the count of the eight neighbours matters, so that these two masks, with bit n for n
     * neighbours, say it all. */
    bool totalistic;
    uint16_t birth, survival;

    lif_grid grid;                 /* read even when the family is unknown */
    char text[LIF_RULE_TEXT_SIZE]; /* canonical, with the grid; empty when the family is unknown */

    /* Why it is unknown. `malformed` means a known notation with a mistake, and not just a name. */
    bool malformed;
    size_t fault_offset;
    char fault[LIF_SENTENCE_SIZE];
} lif_rule;

/* Fills `rule` whatever the text is. Returns whether the family is known. */
bool lif_rule_parse(const char *text, size_t length, lif_rule *rule);

#endif
