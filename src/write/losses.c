/* Whatever changes the cells, the rule or how they run is a change, which needs `lossy`. All else
 * that is left out is an omission, which is only listed. */
#include "write/losses.h"

#include "format/toolkit/text_writer.h"
#include "pattern/measure.h"

#define CONWAY "B3/S23"

static bool holds(const lif_writer *writer, unsigned what)
{
    return lif_encoder_of(writer)->holds & what;
}

/* ---- The rule -------------------------------------------------------------------------------- */

static void use_rule(lif_writer *writer, const char *text, size_t length)
{
    lif_rule_parse(text, length, &writer->rule);
    writer->rule_text = lif_rule_text(&writer->rule);
    writer->rule_lines = (lif_text){0};
}

static bool holds_rule(const lif_writer *writer)
{
    const lif_encoder *encoder = lif_encoder_of(writer);
    if (writer->rule_lines.bytes)
        return true;
    /* A rule in one format's private notation may look like another rule anywhere else. */
    lif_rule misread;
    if (writer->rule.family == LIF_RULE_UNKNOWN &&
        lif_rule_parse(writer->rule_text.bytes, writer->rule_text.length, &misread))
        return false;
    return strcmp(writer->rule.text, CONWAY) == 0 ||
           (encoder->holds_rule && encoder->holds_rule(writer));
}

/* Gives up the grid, then a suffix such as History, and only then the rule itself. */
static void reduce_rule(lif_writer *writer)
{
    const lif_rule *whole = &writer->pattern->rule;
    const char *text = writer->pattern->facts.rule.bytes;
    size_t length = strcspn(text, ":");
    const size_t lengths[] = {length, length - strlen(lif_family_of(whole)->suffix)};
    for (size_t i = 0; whole->family && i < LIF_LENGTH(lengths); i++) {
        use_rule(writer, text, lengths[i]);
        if (writer->rule.family && holds_rule(writer))
            return;
    }
    use_rule(writer, CONWAY, strlen(CONWAY));
}

static void settle_rule(lif_writer *writer)
{
    const lif_facts *facts = &writer->pattern->facts;
    if (!facts->rule.bytes)
        use_rule(writer, CONWAY, strlen(CONWAY));
    if (holds_rule(writer))
        return;
    reduce_rule(writer);
    lif_list_change(writer, "rule-lost", "The rule cannot be written in %s, where it %s %.100s.",
                    writer->format->title, writer->lossy ? "becomes" : "would become",
                    writer->rule.text);
    lif_cite_in_loss(writer, facts->rule);
}

static void settle_rule_table(lif_writer *writer)
{
    lif_text table = writer->pattern->facts.rule_table;
    if (!table.bytes)
        return;
    /* A reader would take a zero byte for the end of the text. */
    if (holds(writer, LIF_HOLDS_RULE_TABLE) && !memchr(table.bytes, 0, table.length)) {
        writer->rule_table = table;
        return;
    }
    if (writer->pattern->rule.origin == LIF_RULE_FROM_FILE || !writer->pattern->rule.family)
        lif_list_change(writer, "rule-table-lost",
                        "The file's own rule table cannot be written in %s.",
                        writer->format->title);
    else
        lif_list_loss(writer, "rule-table-lost", LIF_INFO,
                      "A rule section that the pattern does not run by is not kept in %s.",
                      writer->format->title);
    lif_cite_in_loss(writer, table);
}

/* Under a rule with B0 and no S8 the background flashes, and odd generations are kept inverted. */
static bool alternates(const lif_writer *writer)
{
    const lif_rule *rule = &writer->rule;
    if (rule->family == LIF_RULE_COUNTING)
        return strstr(writer->rule_text.bytes, ",B0");
    return lif_family_of(rule)->has_transitions && lif_lives(&rule->transitions, 0) &&
           !lif_lives(&rule->transitions, LIF_MASKS - 1);
}

static void settle_generation(lif_writer *writer)
{
    lif_u128 generation = lif_from_count(writer->pattern->facts.generation);
    if (generation % 2 && !holds(writer, LIF_HOLDS_GENERATION) && alternates(writer))
        lif_list_change(writer, "generation-lost",
                        "Under this rule an odd generation (%s) runs differently from an even one, "
                        "and %s has no place for it.",
                        lif_grouped(generation).text, writer->format->title);
}

/* ---- The cells ------------------------------------------------------------------------------- */

/* What stays are the cells that people are shown as alive. */
static void reduce_states(lif_writer *writer, lif_store *recoloured)
{
    uint8_t new_states[LIF_STATES] = {0};
    for (unsigned state = 1; state < LIF_STATES; state++)
        new_states[state] = state % 2 || !writer->pattern->facts.odd_states_live;
    if (!lif_store_init(recoloured, &writer->memory))
        return;
    writer->tree = lif_tree_recolour(recoloured, writer->store, writer->tree, new_states);
    writer->store = recoloured;
    writer->states = 2;
    if (writer->tree.root)
        lif_tree_box(&writer->memory, writer->store, writer->tree, &writer->box);
}

static void settle_states(lif_writer *writer, lif_store *recoloured)
{
    bool rule_has_them = !writer->rule.states || writer->states <= writer->rule.states;
    if (writer->states == 2 || holds(writer, LIF_HOLDS_ANY_STATES) ||
        (rule_has_them && holds(writer, LIF_HOLDS_RULE_STATES)))
        return;
    lif_list_change(writer, "states-lost",
                    "The cells have states up to %u, which cannot be written in %s.%s",
                    writer->states - 1, writer->format->title,
                    !writer->lossy ? ""
                    : writer->pattern->facts.odd_states_live
                        ? " Odd states become live cells, and even states dead ones."
                        : " Every state but 0 becomes a live cell.");
    if (writer->lossy)
        reduce_states(writer, recoloured);
}

static void check_extent(lif_writer *writer)
{
    if (!writer->tree.root && !holds(writer, LIF_HOLDS_NO_CELLS))
        lif_list_loss(writer, "no-cells", LIF_ERROR, "An empty pattern cannot be written in %s.",
                      writer->format->title);
    if (!lif_fits_from_origin(writer) && !holds(writer, LIF_HOLDS_POSITION))
        lif_list_loss(writer, "too-wide", LIF_ERROR,
                      "From 0, 0, where %s starts, the cells would pass the limit of 64-bit "
                      "coordinates.",
                      writer->format->title);
}

/* ---- Omissions ------------------------------------------------------------------------------- */

static void list_omitted_text(lif_writer *writer)
{
    const lif_facts *facts = &writer->pattern->facts;
    const char *title = writer->format->title;
    if (lif_encoder_of(writer)->text.comment) {
        lif_check_wrapping(writer);
        return;
    }
    if (facts->name.bytes)
        lif_list_loss(writer, "name-lost", LIF_INFO, "The name is not kept in %s.", title);
    if (facts->author.bytes)
        lif_list_loss(writer, "author-lost", LIF_INFO, "The author is not kept in %s.", title);
    if (facts->comment_count)
        lif_list_loss(writer, "comments-lost", LIF_INFO, "%s comment line%s not kept in %s.",
                      lif_grouped(facts->comment_count).text,
                      facts->comment_count == 1 ? " is" : "s are", title);
}

static void list_omitted_settings(lif_writer *writer)
{
    const lif_pattern *pattern = writer->pattern;
    lif_text lines = !writer->rule_lines.bytes ? pattern->rule_lines : (lif_text){0};
    if (!lines.bytes && !writer->format_lines.bytes)
        lines = pattern->format_lines;
    if (!lines.bytes)
        return;
    lif_list_loss(writer, "settings-lost", LIF_INFO,
                  "Settings that only %s has are not kept in %s.", pattern->facts.format->title,
                  writer->format->title);
    lif_cite_in_loss(writer, lines);
}

static void list_omissions(lif_writer *writer)
{
    const lif_pattern *pattern = writer->pattern;
    const char *title = writer->format->title;
    lif_u128 generation = lif_from_count(pattern->facts.generation);
    if (!holds(writer, LIF_HOLDS_POSITION) && pattern->facts.positioned && writer->tree.root)
        lif_list_loss(writer, "position-lost", LIF_INFO, "The position (%s, %s) is not kept in %s.",
                      lif_signed(writer->box.left).text, lif_signed(writer->box.top).text, title);
    list_omitted_text(writer);
    if (!holds(writer, LIF_HOLDS_GENERATION) && generation)
        lif_list_loss(writer, "generation-lost", LIF_INFO, "The generation (%s) is not kept in %s.",
                      lif_grouped(generation).text, title);
    if (pattern->facts.block_count)
        lif_list_loss(writer, "blocks-lost", LIF_INFO,
                      "The cells are written as one pattern, without the names of their blocks.");
    list_omitted_settings(writer);
    if (pattern->passed_over) {
        lif_list_loss(writer, "text-lost", LIF_INFO,
                      "Text that was passed over in reading, in %s place%s, is not kept.",
                      lif_grouped(pattern->passed_over).text, lif_plural(pattern->passed_over));
        lif_cite_in_loss(writer, pattern->first_passed_over);
    }
}

/* ---- Settling -------------------------------------------------------------------------------- */

lif_writer lif_writer_for(const lif_pattern *pattern, const lif_write_options *options,
                          lif_losses *losses)
{
    const lif_facts *facts = &pattern->facts;
    bool is_same_format = options->format == facts->format;
    losses->count = 0;
    return (lif_writer){.pattern = pattern,
                        .memory = lif_memory_for(&options->host),
                        .format = options->format,
                        .lossy = options->lossy,
                        .losses = losses,
                        .store = &pattern->store,
                        .tree = pattern->tree,
                        .box = facts->box,
                        .states = facts->states,
                        .rule = pattern->rule,
                        .rule_text = facts->rule,
                        .rule_lines = is_same_format ? pattern->rule_lines : (lif_text){0},
                        .format_lines = is_same_format ? pattern->format_lines : (lif_text){0}};
}

/* A file with no position starts at 0, 0, and any empty rows and columns there belong to it. */
static lif_point first_corner(const lif_writer *writer)
{
    bool has_margins = !writer->pattern->facts.positioned && !writer->rule.grid.kind &&
                       writer->box.left >= 0 && writer->box.top >= 0;
    return has_margins ? (lif_point){0, 0} : (lif_point){writer->box.left, writer->box.top};
}

static void list_changes(lif_writer *writer, lif_store *recoloured)
{
    settle_rule(writer);
    settle_rule_table(writer);
    settle_states(writer, recoloured);
    settle_generation(writer);
    check_extent(writer);
    writer->corner = first_corner(writer);
    if (lif_encoder_of(writer)->check && !writer->memory.failed)
        lif_encoder_of(writer)->check(writer);
}

static bool has_loss_of(const lif_losses *losses, lif_severity least)
{
    for (size_t i = 0; i < losses->count; i++)
        if (losses->items[i].severity >= least)
            return true;
    return false;
}

static bool changes_nothing(const lif_pattern *pattern, const lif_format *format)
{
    lif_losses losses;
    lif_writer trial = lif_writer_for(pattern, &(lif_write_options){.format = format}, &losses);
    list_changes(&trial, NULL);
    return !has_loss_of(&losses, LIF_WARNING);
}

/* Adds "Write rle, macrocell or mcell to keep it." to each loss that such a format would avoid. */
static void advise_formats(lif_writer *writer)
{
    char advice[LIF_SENTENCE_SIZE] = "";
    const char *last = NULL;
    for (size_t i = 0; lif_advised_codec(i); i++) {
        const lif_format *format = &lif_advised_codec(i)->format;
        if (!changes_nothing(writer->pattern, format))
            continue;
        if (last)
            lif_say(advice, "%s%s", *advice ? ", " : "", last);
        last = format->name;
    }
    for (size_t i = 0; last && i < writer->losses->count; i++)
        if (writer->losses->items[i].remedy)
            lif_say(writer->losses->items[i].message, " Write %s%s%s to keep it.", advice,
                    *advice ? " or " : "", last);
}

/* No format helps with this one. */
static void settle_parts(lif_writer *writer)
{
    if (!writer->pattern->other_parts)
        return;
    lif_list_change(writer, "parts-lost", "The file holds other patterns, which %s left out.",
                    writer->lossy ? "are" : "would be");
    if (!writer->lossy)
        writer->losses->items[writer->losses->count - 1].remedy = LIF_REMEDY_PICK_A_PART;
}

lif_result lif_settle_losses(lif_writer *writer, lif_store *recoloured)
{
    list_changes(writer, recoloured);
    if (writer->memory.failed)
        return LIF_NO_MEMORY;
    if (has_loss_of(writer->losses, LIF_WARNING))
        advise_formats(writer);
    settle_parts(writer);
    if (has_loss_of(writer->losses, LIF_ERROR))
        return LIF_WOULD_LOSE;
    list_omissions(writer);
    return LIF_OK;
}
