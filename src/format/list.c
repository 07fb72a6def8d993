/* Pairs of coordinates as other programs write them: with commas or brackets, or below a size. */
#include "format/codec.h"
#include "format/toolkit/header.h"
#include "format/toolkit/layout.h"
#include "format/toolkit/list_ends.h"
#include "format/toolkit/points.h"
#include "format/toolkit/reviser.h"

/* The setup's flags. */
enum {
    IS_BELIEVED = 1 /* more speaks for it than that it is two columns of numbers */
};

enum {
    FEWEST_CELLS = 3,
    SAMPLE_CELLS = 64
};

typedef struct {
    lif_span first;
    lif_point cells[SAMPLE_CELLS];
    size_t count;
} list_state;

static bool probe(lif_reader *reader)
{
    lif_layout layout = lif_guess_layout(reader);
    lif_use_layout(reader, &layout);
    if (layout.has_size_pair || layout.list_ends.end_mark.end || reader->options->skip_lines)
        reader->setup.flags = IS_BELIEVED;
    lif_say(reader->reason, "It holds pairs of whole numbers.");
    return layout.kind == LIF_LIST;
}

static void read_pair(lif_reader *reader, size_t start)
{
    list_state *state = reader->state;
    lif_span span = {start, start};
    lif_i128 pair[2];
    if (!lif_scan_listed_pair(&reader->input, &span.end, pair)) {
        lif_unexpected(reader, span.end, "two whole numbers on a line or in brackets");
        return;
    }
    lif_take_point(reader, span, pair[0], pair[1], 1);
    if (reader->outcome != LIF_READING)
        return;
    reader->cursor.at = span.end;
    reader->seen |= LIF_SEEN_PAIR;
    if (state && !state->count)
        state->first = span;
    if (state && state->count < SAMPLE_CELLS)
        state->cells[state->count++] = (lif_point){(int64_t)pair[0], (int64_t)pair[1]};
}

static void step(lif_reader *reader)
{
    const lif_input *input = &reader->input;
    if (lif_read_line_of_text(reader))
        return;
    size_t text = lif_skip_any_of(input, reader->cursor.at, LIF_LIST_MARKS);
    uint8_t first = lif_byte(input, text);
    lif_explain_marks(reader, (lif_span){reader->cursor.at, text});
    reader->cursor.at = text;
    reader->cursor.in_row = first != '#' && !lif_ends_line(first);
    if (reader->cursor.in_row) {
        read_pair(reader, text);
        return;
    }
    if (first == '#')
        lif_take_text_tag(reader, lif_scan_tag(input, text));
    lif_leave_line(reader, text);
}

static bool has_neighbour(const lif_pattern *pattern, lif_point cell)
{
    for (int i = 0; i < 9; i++) {
        lif_i128 x = (lif_i128)cell.x + i % 3 - 1;
        lif_i128 y = (lif_i128)cell.y + i / 3 - 1;
        if (i != 4 && lif_is_coordinate(x) && lif_is_coordinate(y) &&
            lif_state_at(pattern, (lif_point){(int64_t)x, (int64_t)y}))
            return true;
    }
    return false;
}

/* Most cells of a pattern touch another, as the points of most other tables do not. */
static bool looks_like_cells(const lif_pattern *pattern, const list_state *state)
{
    size_t touching = 0;
    for (size_t i = 0; i < state->count; i++)
        touching += has_neighbour(pattern, state->cells[i]);
    return state->count >= FEWEST_CELLS && 2 * touching > state->count;
}

static void finish(lif_reader *reader)
{
    const list_state *state = reader->state;
    lif_finish_cells(reader);
    reader->pattern->facts.positioned = true;
    if (reader->pattern->memory.failed || reader->options->format)
        return;
    if (!(reader->setup.flags & IS_BELIEVED) && !looks_like_cells(reader->pattern, state)) {
        lif_leave_to_later(reader);
        return;
    }
    lif_warn(reader, "guessed-layout", state->first,
             "This is a guess: each pair is the x and the y of a live cell. If the file gives rows "
             "first, the pattern is mirrored.");
    lif_note_doubtful_ends(reader);
}

const lif_codec lif_codec_list = {
    .format = {"list", "list of cells", ".txt", false},
    .probe = probe,
    .state_size = sizeof(list_state),
    .step = step,
    .finish = finish,
    .reviser = &lif_pairs_reviser,
};
