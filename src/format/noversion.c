/* The lines of Life 1.05 or 1.06 with no version line, down to a bare grid or a bare list. */
#include "format/toolkit/block_writer.h"
#include "format/toolkit/diagram.h"
#include "format/toolkit/header.h"
#include "format/toolkit/layout.h"
#include "format/toolkit/life_lines.h"
#include "format/toolkit/list_ends.h"
#include "format/toolkit/reviser.h"

/* Whether a rule ("R") or the start of a block ("P") stands above the first data. */
static bool has_tag(const lif_reader *reader, size_t data, uint8_t letter)
{
    const lif_input *input = &reader->input;
    for (size_t at = lif_first_text(input, LIF_MAX(reader->setup.header, input->start));
         at < data;) {
        lif_tag tag = lif_scan_tag(input, at);
        if (tag.letter == letter && (letter == 'R' || lif_has_offsets_at_most(input, tag)))
            return true;
        at = lif_first_text(input, tag.line.end);
    }
    return false;
}

/* Such a file would fit this format too, but with a size read as a cell or a row as a comment. */
static bool has_other_layout(lif_reader *reader)
{
    lif_layout layout = lif_guess_layout(reader);
    reader->setup.list_ends = layout.list_ends;
    return lif_names_layout(reader->options) || layout.has_sizes || layout.list_ends.end_mark.end ||
           layout.kind == LIF_TABLE || lif_has_hash_letter(&layout);
}

static bool probe(lif_reader *reader)
{
    const lif_input *input = &reader->input;
    bool has_cells_tag = lif_find_cells_tag(reader);
    size_t data = lif_first_data(input, reader->setup.header);
    uint8_t first = lif_byte(input, data);
    bool has_rows = first == '.' || first == '*';
    if (has_rows && !has_cells_tag)
        lif_guess_letters(reader, input->start);
    lif_set_diagram(reader, '.', '*', data);
    reader->setup.certain |= has_tag(reader, data, 'P');
    reader->setup.needs_cells = !has_cells_tag;
    lif_say(reader->reason, "It has %s, but no version line.",
            reader->setup.certain ? "\"#P\" blocks"
            : has_rows            ? "rows of \".\" and \"*\""
                                  : "pairs of coordinates");
    return reader->setup.certain || ((has_rows || lif_is_one_of(first, "0123456789+-")) &&
                                     (has_tag(reader, data, 'R') || !has_other_layout(reader)));
}

/* Rows of dots alone, with no tag, are more likely to be anything else. */
static void finish(lif_reader *reader)
{
    lif_finish_life(reader);
    lif_finish_cells(reader);
    lif_note_doubtful_ends(reader);
    if (!reader->pattern->tree.root && reader->seen == LIF_SEEN_ROW)
        lif_warn(reader, "no-cells", (lif_span){0, 0}, "The rows hold no live cell.");
}

/* Golly knows this format only by a first line of "#P x y", so the tags come after the blocks. */
static void write_noversion(lif_writer *writer)
{
    lif_put_blocks(writer);
    lif_put_life_tags(writer);
}

static const lif_encoder encoder = {
    .holds = LIF_HOLDS_POSITION | LIF_HOLDS_NO_CELLS,
    .text = LIF_LIFE_TEXT,
    .holds_rule = lif_life_holds_rule,
    .estimate = lif_estimate_blocks,
    .write = write_noversion,
};

const lif_codec lif_codec_noversion = {
    .format = {"noversion", "Life with no version line", ".lif", true},
    .probe = probe,
    .state_size = sizeof(lif_life_state),
    .step = lif_step_life,
    .finish = finish,
    .is_bare_diagram = true,
    .encoder = &encoder,
    .reviser = &lif_life_reviser,
};
