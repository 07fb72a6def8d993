/* RLE: "#" comments, a header, then runs of cells up to a "!". Pasted patterns often lack the
 * header. */
#include "format/rle_header.h"
#include "format/toolkit/header.h"
#include "format/toolkit/layout.h"
#include "format/toolkit/reviser.h"
#include "format/toolkit/run_writer.h"
#include "format/toolkit/runs.h"
#include "format/toolkit/text_writer.h"

/* The cursor's mode. */
enum {
    IN_HEAD,
    IN_DATA,
    IN_TAIL,
    IN_RULE_HEAD, /* of an "@RULE" section, whose description may hold a pattern as an example */
    IN_RULE_BODY
};

/* The setup's flags. */
enum {
    HAS_HEADER = 1
};

enum {
    SAMPLE_SIZE = 512
};

typedef struct {
    lif_rle_header header;
    size_t data_end;
    lif_span rule_table;
} rle_state;

/* Words such as "WOW!" and rows such as "..O" are valid multi-state data too, so with no header it
 * takes more than letters. */
static bool starts_like_bare_runs(const lif_input *input, size_t data)
{
    size_t letter = lif_skip_any_of(input, data, "0123456789.$");
    if (!lif_is_letter(lif_byte(input, letter)) || !lif_looks_like_runs(input, data))
        return false;
    bool is_word = letter == data && !lif_is_one_of(input->bytes[letter], "bo");
    for (size_t at = data; at < data + SAMPLE_SIZE && lif_byte(input, at) != LIF_END; at++)
        if (lif_is_one_of(input->bytes[at], is_word ? "0123456789$" : "0123456789$!"))
            return true;
    return false;
}

static bool probe(lif_reader *reader)
{
    if (lif_find_rle_header(reader)) {
        reader->setup.flags = HAS_HEADER;
        lif_say(reader->reason, "It has the header of RLE, \"x = ...\".");
        return true;
    }
    lif_say(reader->reason, "It has no header, but holds only runs, with a \"$\" or a \"!\".");
    return !lif_names_layout(reader->options) &&
           starts_like_bare_runs(&reader->input,
                                 lif_first_data(&reader->input, reader->input.start));
}

/* ---- Tags ------------------------------------------------------------------------------------ */

static void take_corner(lif_reader *reader, lif_span span, const lif_i128 corner[2])
{
    lif_explain(reader, LIF_ROLE_HEADER, span, "The top left corner is at %s, %s.",
                lif_signed(corner[0]).text, lif_signed(corner[1]).text);
    if (reader->cursor.mode != IN_HEAD) {
        lif_warn(reader, "late-position", span, "A position after the first cells was ignored.");
        lif_pass_over(reader, span);
    } else if (lif_move_to(reader, span, corner[0], corner[1]) && !lif_is_replay(reader)) {
        reader->pattern->facts.positioned = true;
        memcpy(reader->setup.corner, corner, sizeof reader->setup.corner);
    }
}

static void read_position_field(lif_reader *reader, lif_span *field)
{
    const lif_input *input = &reader->input;
    size_t at = field->start + strlen("Pos=");
    lif_i128 corner[2];
    if (lif_scan_integer(input, &at, &corner[0]) && lif_byte(input, at++) == ',' &&
        lif_scan_integer(input, &at, &corner[1]) && at == lif_skip_word(input, at)) {
        field->end = at;
        take_corner(reader, *field, corner);
    } else {
        lif_warn(reader, "unread-position", *field,
                 "This is no position, so the pattern has none.");
        lif_pass_over(reader, *field);
    }
}

/* Golly's "#CXRLE Pos=x,y Gen=n". */
static void read_extension(lif_reader *reader, lif_span line)
{
    const lif_input *input = &reader->input;
    lif_span field = {line.start, lif_skip_word(input, line.start)};
    lif_explain(reader, LIF_ROLE_HEADER, field, "Golly's extension.");
    while (field.end < line.end && reader->outcome == LIF_READING) {
        field.start = lif_skip_blanks(input, field.end);
        field.end = lif_skip_word(input, field.start);
        if (lif_starts_with(input, field.start, "Pos=")) {
            read_position_field(reader, &field);
        } else if (lif_starts_with(input, field.start, "Gen=")) {
            lif_take_generation(reader, field, (lif_span){field.start + strlen("Gen="), field.end});
        } else {
            lif_inform(reader, "unknown-key", field, "An unknown key of the header was ignored.");
            lif_pass_over(reader, field);
        }
    }
}

static void read_tag(lif_reader *reader, size_t at)
{
    const lif_input *input = &reader->input;
    lif_tag tag = lif_scan_tag(input, at);
    lif_i128 corner[2];
    if (lif_starts_with(input, at, "#CXRLE"))
        read_extension(reader, tag.line);
    else if (lif_is_one_of(tag.letter, "PR") && lif_span_is_pair(input, tag.text, corner))
        take_corner(reader, tag.line, corner);
    else if (!(reader->setup.flags & HAS_HEADER) && lif_is_xlife_tag(input, tag) &&
             lif_leave_to_later(reader))
        return;
    else if (tag.letter == 'R' && lif_skip_word(input, tag.text.start) == tag.text.end)
        lif_take_rule(reader, tag.line, tag.text);
    else
        lif_take_text_tag(reader, tag);
    if (reader->outcome == LIF_READING)
        lif_leave_line(reader, tag.line.end);
}

/* ---- Data ------------------------------------------------------------------------------------ */

/* Picks the two letters that the fast scan looks for. Only a file in capitals, "BO$2BO", changes
 * what a letter means. */
static void choose_letters(lif_reader *reader)
{
    uint32_t capitals = 0;
    bool has_dots = false;
    bool has_small = false;
    bool has_prefixes = false;
    for (size_t at = reader->cursor.at; at < reader->cursor.at + SAMPLE_SIZE; at++) {
        uint8_t byte = lif_byte(&reader->input, at);
        if (byte == '!' || byte == '#' || byte == LIF_END)
            break;
        capitals |= byte >= 'A' && byte <= 'X' ? 1U << (byte - 'A') : 0;
        has_dots |= byte == '.';
        has_small |= byte == 'b' || byte == 'o';
        has_prefixes |= byte >= 'p' && byte <= 'y';
    }
    reader->setup.dead = has_dots || (capitals && !has_small) ? '.' : 'b';
    reader->setup.live = capitals ? 'A' : 'o';
    if (reader->pattern->rule.states == 2 && !has_prefixes &&
        (capitals & ~(1U << ('B' - 'A'))) == 1U << ('O' - 'A')) {
        reader->setup.dead = 'B';
        reader->setup.live = 'O';
        lif_warn(
            reader, "capital-letters", lif_byte_span(reader->cursor.at),
            "The rule has two states, so \"B\" was read as a dead cell and \"O\" as a live one.");
    }
}

/* As Golly does: by the header's size if that fits the grid, and else from the grid's corner. */
static void centre_on_grid(lif_reader *reader)
{
    const rle_state *state = reader->state;
    lif_grid grid = reader->pattern->rule.grid;
    const uint32_t sides[2] = {grid.width, grid.height};
    if (reader->pattern->facts.positioned || !(grid.width | grid.height))
        return;
    bool fits = true;
    for (int axis = 0; axis < 2; axis++) {
        lif_i128 size = state->header.size[axis];
        fits &= size > 0 && size <= (sides[axis] ? sides[axis] : INT64_MAX);
    }
    for (int axis = 0; axis < 2; axis++)
        reader->setup.corner[axis] = -((fits ? state->header.size[axis] : sides[axis]) / 2);
}

static void read_data(lif_reader *reader)
{
    rle_state *state = reader->state;
    if (reader->cursor.mode == IN_HEAD) {
        if (state) {
            choose_letters(reader);
            centre_on_grid(reader);
        }
        lif_move_to(reader, (lif_span){0}, reader->setup.corner[0], reader->setup.corner[1]);
        reader->cursor.mode = IN_DATA;
    }
    if (lif_read_runs(reader, &lif_rle_dialect))
        reader->cursor.mode = IN_TAIL;
    if (state)
        state->data_end = reader->cursor.at;
}

/* Words in capitals are runs too, so it takes a "$", or only the letters of two states. */
static bool is_line_of_runs(const lif_input *input, size_t at)
{
    size_t plain_end = lif_skip_any_of(input, at, "0123456789bo");
    if (lif_byte(input, plain_end) == '!')
        return plain_end > at && input->bytes[plain_end - 1] == 'o';
    return lif_looks_like_runs(input, at) &&
           memchr(input->bytes + at, '$', lif_line_end(input, at) - at);
}

static bool starts_next_pattern(const lif_reader *reader, size_t at)
{
    const lif_input *input = &reader->input;
    uint8_t mode = reader->cursor.mode;
    if (mode == IN_HEAD)
        return false;
    return (mode != IN_RULE_HEAD && lif_is_rle_header(input, at)) ||
           (mode == IN_TAIL && is_line_of_runs(input, at));
}

static void read_rule_line(lif_reader *reader, lif_span line)
{
    rle_state *state = reader->state;
    if (state && !state->rule_table.end)
        state->rule_table.start = line.start;
    if (state)
        state->rule_table.end = line.end;
    if (reader->cursor.mode == IN_TAIL)
        reader->cursor.mode = IN_RULE_HEAD;
    else if (reader->input.bytes[line.start] == '@')
        reader->cursor.mode = IN_RULE_BODY;
    lif_explain(reader, LIF_ROLE_HEADER, line, "A line of the file's own rule.");
}

/* Text after the "!" is comment, up to any "@RULE" section. */
static void read_tail(lif_reader *reader, size_t at)
{
    const lif_input *input = &reader->input;
    lif_span line = lif_rest_of_line(input, at);
    lif_span word = {at, lif_skip_word(input, at)};
    if (reader->cursor.mode > IN_TAIL ||
        (lif_span_is(input, word, "@RULE") && word.end < line.end)) {
        read_rule_line(reader, line);
    } else {
        lif_meet_loose_text(reader, at);
        lif_take_comment(reader, line,
                         input->bytes[at] == '#' ? lif_scan_tag(input, at).text : line);
    }
    lif_leave_line(reader, line.end);
}

static void step(lif_reader *reader)
{
    size_t text = lif_skip_blanks(&reader->input, reader->cursor.at);
    uint8_t first = lif_byte(&reader->input, text);
    if (lif_ends_line(first)) {
        lif_leave_line(reader, text);
    } else if (starts_next_pattern(reader, text)) {
        lif_end_pattern(reader, lif_rest_of_line(&reader->input, text));
    } else if (reader->cursor.mode >= IN_TAIL) {
        read_tail(reader, text);
    } else if (first == '#') {
        read_tag(reader, text);
    } else if (text < reader->setup.header) {
        lif_skip_stray_line(reader, lif_rest_of_line(&reader->input, text));
    } else if (text == reader->setup.header && reader->setup.flags & HAS_HEADER) {
        lif_rle_header header = lif_read_rle_header(reader);
        if (reader->state)
            ((rle_state *)reader->state)->header = header;
    } else {
        read_data(reader);
    }
}

/* ---- Checks ---------------------------------------------------------------------------------- */

static void check_end(lif_reader *reader, const rle_state *state)
{
    const lif_cursor *cursor = &reader->cursor;
    size_t at = cursor->mode == IN_DATA ? state->data_end : state->header.line.end;
    lif_i128 rows = cursor->y - reader->setup.corner[1] + (cursor->x > cursor->left);
    if (!reader->setup.certain && !(reader->seen & LIF_SEEN_ROW_END))
        reader->outcome = LIF_HANDED_OVER;
    else if (rows < state->header.size[1])
        lif_damage(
            reader, "cut-short", (lif_span){at, at},
            "The file ends with no \"!\" after %s of its %s rows: it was probably cut short.",
            lif_grouped((lif_u128)rows).text, lif_grouped((lif_u128)state->header.size[1]).text);
    else
        lif_warn(reader, "no-end-mark", (lif_span){at, at},
                 "The closing \"!\" is missing, so the file may have been cut short.");
}

static void check_size(lif_reader *reader, const lif_rle_header *header)
{
    lif_box box;
    if (header->size[0] < 0 || header->size[1] < 0 || !lif_finish_with_box(reader, &box))
        return;
    lif_i128 width = box.right - reader->setup.corner[0] + 1;
    lif_i128 height = box.bottom - reader->setup.corner[1] + 1;
    if (width > header->size[0] || height > header->size[1])
        lif_warn(reader, "wrong-size", header->line,
                 "The cells take %s by %s, which is more than the header says. All were kept.",
                 lif_grouped((lif_u128)width).text, lif_grouped((lif_u128)height).text);
}

static void finish(lif_reader *reader)
{
    const rle_state *state = reader->state;
    lif_finish_runs(reader);
    if (reader->outcome == LIF_READING && reader->cursor.mode < IN_TAIL)
        check_end(reader, state);
    if (reader->outcome == LIF_READING && reader->setup.flags & HAS_HEADER)
        check_size(reader, &state->header);
    lif_span table = state->rule_table;
    if (table.end)
        reader->pattern->facts.rule_table =
            lif_keep_text(reader->pattern, reader->input.bytes + table.start,
                          lif_span_length(table), table.start);
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* A malformed rule sends a reader looking for markup, so it must have nothing that passes for that.
 */
static bool holds_rule(const lif_writer *writer)
{
    for (size_t i = 0; writer->rule.malformed && i < writer->rule_text.length; i++) {
        uint8_t byte = (uint8_t)writer->rule_text.bytes[i];
        if (!lif_is_letter(byte) && !lif_is_digit(byte) && !lif_is_one_of(byte, " /-+*,.:;_@()'?"))
            return false;
    }
    return lif_is_one_rle_value(writer->rule_text);
}

static void put_extension(lif_writer *writer, lif_i128 width, lif_i128 height)
{
    const lif_facts *facts = &writer->pattern->facts;
    lif_grid grid = writer->rule.grid;
    bool is_centred = writer->corner.x == -(width / 2) && writer->corner.y == -(height / 2) &&
                      width <= grid.width && height <= grid.height;
    bool needs_position =
        writer->tree.root &&
        (facts->positioned || !lif_fits_from_origin(writer) || (grid.kind && !is_centred));
    bool has_generation = lif_from_count(facts->generation);
    if (!needs_position && !has_generation)
        return;
    lif_put_string(writer->output, needs_position ? "#CXRLE Pos=" : "#CXRLE");
    if (needs_position)
        lif_put_pair(writer, writer->corner.x, ',', writer->corner.y);
    if (has_generation)
        lif_put_format(writer->output, " Gen=%s", lif_decimal(facts->generation).digits);
    lif_put_char(writer->output, '\n');
}

static void write_rle(lif_writer *writer)
{
    lif_i128 width = writer->tree.root ? (lif_i128)writer->box.right - writer->corner.x + 1 : 0;
    lif_i128 height = writer->tree.root ? (lif_i128)writer->box.bottom - writer->corner.y + 1 : 0;
    put_extension(writer, width, height);
    lif_put_text(writer);
    lif_put_format(writer->output, "x = %s, y = %s", lif_signed(width).text,
                   lif_signed(height).text);
    lif_put_line(writer, ", rule = ", writer->rule_text);
    lif_put_runs(writer, lif_is_multi_state(writer) ? (lif_run_style){'.', 'A', 'p', "", '!'}
                                                    : (lif_run_style){'b', 'o', 'p', "", '!'});
    lif_put_lines(writer, writer->rule_table);
}

static const lif_encoder encoder = {
    .holds = LIF_HOLDS_POSITION | LIF_HOLDS_GENERATION | LIF_HOLDS_ANY_STATES | LIF_HOLDS_NO_CELLS |
             LIF_HOLDS_RUNS | LIF_HOLDS_RULE_TABLE,
    .text = {"#N ", "#O ", .comment = "#C "},
    .holds_rule = holds_rule,
    .estimate = lif_estimate_runs,
    .write = write_rle,
};

const lif_codec lif_codec_rle = {
    .format = {"rle", "RLE", ".rle", true},
    .probe = probe,
    .state_size = sizeof(rle_state),
    .step = step,
    .finish = finish,
    .encoder = &encoder,
    .reviser = &lif_rle_reviser,
};
