/* A rule is a body (a name, two lists of counts, or a MAP), a family suffix and a grid. */
#include "rule/scan.h"

#include <string.h>

enum {
    HISTORY_STATES = 7,
    SUPER_STATES = 26,
    MAX_STATES = 256
};

/* Only names that mean the same in every program that knows them. */
static const struct {
    const char *name, *rule;
} aliases[] = {
    {"life", "B3/S23"},      {"conway's life", "B3/S23"},     {"highlife", "B36/S23"},
    {"seeds", "B2/S"},       {"dayandnight", "B3678/S34678"}, {"briansbrain", "/2/3"},
    {"starwars", "345/2/4"},
};

static bool accept_word(lif_rule_scan *scan, const char *word)
{
    lif_rule_scan ahead = *scan;
    for (; *word; word++)
        if (!lif_rule_accept(&ahead, *word))
            return false;
    *scan = ahead;
    return true;
}

/* Shortens the scan by a word at its end, if that word is there. */
static bool accept_suffix(lif_rule_scan *scan, const char *word)
{
    size_t length = strlen(word);
    if (scan->end - scan->at < length)
        return false;
    lif_rule_scan tail = *scan;
    tail.at = scan->end - length;
    if (!accept_word(&tail, word))
        return false;
    scan->end -= length;
    return true;
}

static bool at_digit(const lif_rule_scan *scan)
{
    return lif_rule_peek(scan) >= '0' && lif_rule_peek(scan) <= '9';
}

static bool scan_states(lif_rule_scan *scan)
{
    lif_rule_scan start = *scan;
    uint32_t states;
    if (!lif_rule_number(scan, &states) || states < 2 || states > MAX_STATES)
        return lif_rule_fault(&start, "the number of states is from 2 to 256");
    scan->rule->family = LIF_RULE_GENERATIONS;
    scan->rule->states = states;
    return true;
}

/* The end of a body, which may be `/4`, `/C4` or `/G4`. */
static bool scan_ending(lif_rule_scan *scan)
{
    if (scan->rule->family != LIF_RULE_GENERATIONS && lif_rule_accept(scan, '/')) {
        if (!lif_rule_accept(scan, 'c'))
            lif_rule_accept(scan, 'g');
        if (!scan_states(scan))
            return false;
    }
    return scan->at == scan->end || lif_rule_fault(scan, "it has no meaning there");
}

static int scan_label(lif_rule_scan *scan)
{
    int label = lif_rule_peek(scan);
    return lif_rule_accept(scan, 'b') || lif_rule_accept(scan, 's') ? label : 0;
}

/* Either list may come first. One with no label is the other kind, or survival if it is first. */
static bool scan_lists(lif_rule_scan *scan, lif_conditions *birth, lif_conditions *survival)
{
    lif_conditions first = {{0}};
    lif_conditions second = {{0}};
    int first_label = scan_label(scan);
    if (!lif_scan_conditions(scan, &first))
        return false;
    bool parted = lif_rule_accept(scan, '/') || lif_rule_accept(scan, '_');
    if (lif_rule_peek(scan) == first_label)
        return lif_rule_fault(scan, "that list was already given");
    int second_label = scan_label(scan);
    if (!first_label && !parted && !second_label)
        return lif_rule_fault(scan, "a slash should part survival from birth");
    if (!lif_scan_conditions(scan, &second))
        return false;
    bool birth_first = first_label == 'b' || second_label == 's';
    *birth = birth_first ? first : second;
    *survival = birth_first ? second : first;
    return true;
}

static bool scan_counts(lif_rule_scan *scan, char canonical[LIF_SENTENCE_SIZE])
{
    lif_rule *rule = scan->rule;
    const char *suffix = "";
    if (accept_suffix(scan, "h")) {
        rule->neighbourhood = LIF_HEXAGONAL;
        suffix = "H";
    } else if (accept_suffix(scan, "v")) {
        rule->neighbourhood = LIF_VON_NEUMANN;
        suffix = "V";
    }
    lif_conditions birth;
    lif_conditions survival;
    if (lif_rule_accept(scan, 'g') && !scan_states(scan))
        return false;
    if (!scan_lists(scan, &birth, &survival) || !scan_ending(scan))
        return false;
    lif_apply_conditions(rule, &birth, 0);
    lif_apply_conditions(rule, &survival, LIF_CELL_CENTRE);

    bool generations = rule->family == LIF_RULE_GENERATIONS;
    lif_say(canonical, "%s", generations ? "" : "B");
    lif_say_conditions(canonical, generations ? &survival : &birth);
    lif_say(canonical, "%s", generations ? "/" : "/S");
    lif_say_conditions(canonical, generations ? &birth : &survival);
    if (generations)
        lif_say(canonical, "/%u", rule->states);
    lif_say(canonical, "%s", suffix);
    return true;
}

static bool scan_map(lif_rule_scan *scan, char canonical[LIF_SENTENCE_SIZE])
{
    if (!lif_scan_map(scan, canonical) || !scan_ending(scan))
        return false;
    if (scan->rule->family == LIF_RULE_GENERATIONS)
        lif_say(canonical, "/%u", scan->rule->states);
    return true;
}

/* Tells a mistake in a rule from the name of a rule table, such as Banks-I or SDSR-Loop. */
static bool looks_like_counts(lif_rule_scan scan)
{
    if (memchr(scan.text + scan.at, '/', scan.end - scan.at))
        return true;
    if (!lif_rule_accept(&scan, 'g') && scan_label(&scan))
        scan_label(&scan);
    return at_digit(&scan);
}

static bool is_not_known(lif_rule_scan *scan, const char *kind)
{
    scan->rule->fault_offset = scan->at;
    lif_say(scan->rule->fault, "It is %s, which lifscope does not know.", kind);
    return false;
}

static bool scan_body(lif_rule_scan *scan, char canonical[LIF_SENTENCE_SIZE])
{
    for (size_t i = 0; i < LIF_LENGTH(aliases); i++) {
        lif_rule_scan name = *scan;
        if (accept_word(&name, aliases[i].name) && name.at == name.end) {
            lif_rule_scan meaning = {aliases[i].rule, 0, strlen(aliases[i].rule), scan->rule};
            return scan_counts(&meaning, canonical);
        }
    }
    if (scan->at == scan->end)
        return lif_rule_fault(scan, "a rule looks like B3/S23");
    if (accept_word(scan, "map"))
        return scan_map(scan, canonical);
    if (accept_suffix(scan, "investigator"))
        return is_not_known(scan, "an Investigator rule");
    if (looks_like_counts(*scan))
        return scan_counts(scan, canonical);

    lif_rule_scan ahead = *scan;
    int letter = lif_rule_peek(&ahead);
    ahead.at++;
    if (letter == 'w' && at_digit(&ahead))
        return is_not_known(scan, "a one-dimensional rule");
    if (letter == 'r' && at_digit(&ahead))
        return is_not_known(scan, "a Larger than Life rule");
    return is_not_known(scan, "the name of a rule table");
}

static bool scan_family(lif_rule_scan *scan, char canonical[LIF_SENTENCE_SIZE])
{
    lif_rule *rule = scan->rule;
    lif_rule_scan whole = *scan;
    /* The last digits of a MAP may happen to spell a suffix. */
    bool is_bare_map = accept_word(&whole, "map") && lif_is_map_length(whole.end - whole.at);
    bool history = !is_bare_map && accept_suffix(scan, "history");
    bool super = !is_bare_map && !history && accept_suffix(scan, "super");
    whole.at = scan->end;
    if (!scan_body(scan, canonical))
        return false;
    if (!history && !super)
        return true;
    if (rule->family == LIF_RULE_GENERATIONS)
        return lif_rule_fault(&whole, "History and Super do not go with Generations");
    rule->family = history ? LIF_RULE_HISTORY : LIF_RULE_SUPER;
    rule->states = history ? HISTORY_STATES : SUPER_STATES;
    if (!strcmp(canonical, "B3/S23"))
        memcpy(canonical, "Life", sizeof "Life");
    lif_say(canonical, "%s", history ? "History" : "Super");
    return true;
}

static void find_counts(lif_rule *rule)
{
    unsigned birth = 0;
    unsigned survival = 0;
    for (unsigned count = 0; count <= 8; count++) {
        unsigned example = (unsigned)lif_low_bits(count + (count > 4)) & LIF_MOORE;
        birth |= (unsigned)lif_lives(&rule->transitions, example) << count;
        survival |= (unsigned)lif_lives(&rule->transitions, example | LIF_CELL_CENTRE) << count;
    }
    lif_transitions counted = {{0}};
    lif_add_counts(&counted, LIF_MOORE, birth, 0);
    lif_add_counts(&counted, LIF_MOORE, survival, LIF_CELL_CENTRE);
    rule->totalistic = !memcmp(&counted, &rule->transitions, sizeof counted);
    rule->birth = rule->totalistic ? (uint16_t)birth : 0;
    rule->survival = rule->totalistic ? (uint16_t)survival : 0;
}

bool lif_rule_parse(const char *text, size_t length, lif_rule *rule)
{
    *rule = (lif_rule){.family = LIF_RULE_TWO_STATE, .states = 2, .neighbourhood = LIF_MOORE};
    lif_rule_scan body = {text, 0, length, rule};
    while (lif_rule_accept(&body, ' ')) {
    }
    while (accept_suffix(&body, " ")) {
    }
    const char *colon = length ? memchr(text, ':', length) : NULL;
    lif_rule_scan grid = {text, colon ? (size_t)(colon - text) + 1 : body.end, body.end, rule};
    body.end = colon ? grid.at - 1 : body.end;

    char canonical[LIF_SENTENCE_SIZE] = "";
    bool known = scan_family(&body, canonical);
    known = lif_scan_grid(&grid, canonical) && known;
    if (!known) {
        rule->family = LIF_RULE_UNKNOWN;
        rule->states = 0;
        return false;
    }
    find_counts(rule);
    memcpy(rule->text, canonical, sizeof rule->text - 1);
    return true;
}
