/* What a rule means, and how its states look. A document, where there is one, finds its table. */
#include "bridge.h"

lif_rule_finder finder_of(lif_document *document)
{
    return document ? lif_rule_finder_of(document) : (lif_rule_finder){0};
}

static void reply_rule(const lif_rule *rule)
{
    static const char *const lattices[] = {[LIF_LATTICE_SQUARE] = "square",
                                           [LIF_LATTICE_HEXAGONAL] = "hexagonal",
                                           [LIF_LATTICE_TRIANGULAR] = "triangular"};
    lif_rule_facts facts = lif_rule_facts_of(rule);
    reply_file_text("text", facts.known ? facts.text.bytes : NULL, facts.text.length);
    reply_if_any("fault", facts.fault);
    reply_remedy(facts.remedy);
    reply_string("family", facts.family);
    reply_number("states", facts.states);
    reply_number("range", facts.range);
    reply_string("lattice", lattices[facts.lattice]);
    if (facts.bounded)
        reply_box("grid", facts.grid);
    else
        reply_null("grid");
    reply_if_any("place", facts.place);
}

void EXPORT(rule_of)(const lif_pattern *pattern)
{
    reply_rule(lif_rule_of(pattern));
}

void EXPORT(parse_rule)(const char *text, lif_document *document)
{
    char message[LIF_SENTENCE_SIZE];
    lif_rule_options options = {.host = caller_host(), .rules = finder_of(document)};
    lif_rule *rule;
    if (!succeeded(lif_rule_new(text, &options, &rule, message), message))
        return;
    reply_rule(rule);
    lif_rule_free(rule);
}

static void reply_colour(const char *key, lif_colour colour)
{
    reply_number(key, colour.red << 16 | colour.green << 8 | colour.blue);
}

void EXPORT(palette)(const lif_pattern *pattern)
{
    const lif_facts *facts = lif_facts_of(pattern);
    const lif_rule *rule = lif_rule_of(pattern);
    unsigned states = lif_rule_facts_of(rule).states;
    lif_palette light = palette_of(pattern, false);
    lif_palette dark = palette_of(pattern, true);
    reply_list(NULL);
    for (unsigned state = 1; state < states || state < facts->states; state++) {
        bool is_counted = state < facts->states && !facts->empty;
        lif_text name = lif_state_name(rule, state);
        reply_object(NULL);
        reply_number("state", state);
        reply_file_text("name", name.bytes, name.length);
        reply_flag("alive", lif_state_is_alive(rule, state));
        reply_count("count", is_counted ? facts->state_counts[state] : (lif_count){0});
        reply_colour("light", light.states[state]);
        reply_colour("dark", dark.states[state]);
        reply_end();
    }
    reply_end();
}
