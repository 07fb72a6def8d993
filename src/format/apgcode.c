/* An apgcode, such as xq4_153: a kind, a number, and the cells in strips five rows high. */
#include "format/codec.h"

enum {
    STRIP_HEIGHT = 5,
    NO_DIGIT = 36
};

/* The cursor's mode. */
enum {
    AT_PREFIX,
    IN_BODY,
    AFTER_BODY
};

/* Where the body starts if a prefix such as "xp15_" stands at `at`, or else 0. */
static size_t body_after_prefix(const lif_input *input, size_t at)
{
    size_t end = lif_skip_any_of(input, at + 2, "0123456789");
    return lif_starts_with(input, at, "x") && lif_is_one_of(lif_byte(input, at + 1), "spqSPQ") &&
                   end > at + 2 && lif_byte(input, end) == '_'
               ? end + 1
               : 0;
}

static bool is_code_without_cells(const lif_input *input, size_t at)
{
    static const char *const prefixes[] = {"yl",        "zz_",        "ov_",         "methuselah_",
                                           "messless_", "megasized_", "PATHOLOGICAL"};
    size_t end = lif_skip_word(input, at);
    for (size_t i = 0; i < LIF_LENGTH(prefixes); i++)
        if (lif_starts_with(input, at, prefixes[i]) &&
            (i > 0 || lif_is_digit(lif_byte(input, at + 2))))
            return lif_byte(input, lif_first_text(input, end)) == LIF_END;
    return false;
}

static bool probe(lif_reader *reader)
{
    const lif_input *input = &reader->input;
    size_t at = lif_first_text(input, input->start);
    reader->setup.header = at;
    reader->setup.certain = is_code_without_cells(input, at);
    if (body_after_prefix(input, at))
        reader->setup.certain =
            lif_byte(input, lif_first_text(input, lif_skip_word(input, at))) == LIF_END;
    lif_say(reader->reason, "It is one word that starts as an apgcode does.");
    return reader->setup.certain;
}

static void read_prefix(lif_reader *reader)
{
    const lif_input *input = &reader->input;
    lif_span prefix = {reader->setup.header, body_after_prefix(input, reader->setup.header)};
    if (is_code_without_cells(input, prefix.start)) {
        lif_refuse(reader, "code-without-cells", (lif_span){prefix.start, prefix.start + 2},
                   "This apgcode names a kind of object, but holds no cells. Only codes that start "
                   "with xs, xp or xq do.");
        return;
    }
    if (!prefix.end) {
        lif_unexpected(reader, prefix.start, "a prefix such as \"xp2_\"");
        return;
    }
    uint8_t kind = lif_upper(input->bytes[prefix.start + 1]);
    lif_explain(reader, LIF_ROLE_HEADER, prefix, "%s %.*s.",
                kind == 'S'   ? "A still life of population"
                : kind == 'P' ? "An oscillator of period"
                              : "A spaceship of period",
                (int)LIF_MIN(lif_span_length(prefix) - 3, sizeof(lif_digits)),
                (const char *)input->bytes + prefix.start + 2);
    reader->cursor.at = prefix.end;
    reader->cursor.mode = IN_BODY;
}

static unsigned digit_value(uint8_t byte)
{
    if (lif_is_digit(byte))
        return byte - (unsigned)'0';
    return lif_is_letter(byte) ? lif_upper(byte) - 'A' + 10U : NO_DIGIT;
}

/* `width` columns, all empty but perhaps the first, whose bit 0 is its top cell. */
static void take_columns(lif_reader *reader, lif_span span, unsigned width, unsigned bits)
{
    lif_cursor *cursor = &reader->cursor;
    lif_point top = {(int64_t)cursor->x, (int64_t)cursor->y};
    if (lif_is_replay(reader))
        lif_announce(reader,
                     (lif_token){LIF_TOKEN_SQUARE, bits ? LIF_ROLE_LIVE : LIF_ROLE_DEAD, span,
                                 .meaning = bits        ? "A column of five cells"
                                            : width > 1 ? "Empty columns"
                                                        : "An empty column",
                                 .x = top.x, .y = top.y, .width = width, .height = STRIP_HEIGHT});
    for (; bits && !lif_is_replay(reader); bits &= bits - 1)
        lif_build_point(reader->builder, top.x, top.y + lif_first_bit(bits));
    lif_touch(reader, (lif_box){top.x, top.y, top.x + width - 1, top.y + STRIP_HEIGHT - 1});
    reader->seen |= LIF_SEEN_ITEM;
    cursor->x += width;
    cursor->at = span.end;
}

static void read_body(lif_reader *reader)
{
    lif_cursor *cursor = &reader->cursor;
    uint8_t byte = lif_upper(lif_peek(reader));
    lif_span span = lif_byte_span(cursor->at);
    unsigned next = digit_value(lif_byte(&reader->input, span.end));
    if (digit_value(byte) < 1U << STRIP_HEIGHT) {
        take_columns(reader, span, 1, digit_value(byte));
    } else if (byte == 'W' || byte == 'X') {
        take_columns(reader, span, byte == 'W' ? 2 : 3, 0);
    } else if (byte == 'Y' && next != NO_DIGIT) {
        take_columns(reader, (lif_span){span.start, span.end + 1}, 4 + next, 0);
    } else if (byte == 'Z') {
        lif_explain(reader, LIF_ROLE_ROW_END, span, "Starts the next strip of five rows.");
        cursor->x = 0;
        cursor->y += STRIP_HEIGHT;
        cursor->at++;
    } else if (byte == '_') {
        lif_refuse(reader, "multi-state-code", span,
                   "This apgcode has more than two states. How its layers give the states is not "
                   "known, so it was not read.");
    } else if (lif_is_blank(byte) || lif_is_line_end(byte)) {
        cursor->mode = AFTER_BODY;
        cursor->at = lif_first_text(&reader->input, cursor->at);
    } else {
        lif_unexpected(reader, cursor->at + (byte == 'Y'), "a digit or a letter");
    }
}

static void step(lif_reader *reader)
{
    if (reader->cursor.mode == AT_PREFIX)
        read_prefix(reader);
    else if (reader->cursor.mode == IN_BODY)
        read_body(reader);
    else
        lif_unexpected(reader, reader->cursor.at, "nothing more");
}

/* A still life's prefix gives its population, which shows up a mistyped code. */
static void finish(lif_reader *reader)
{
    if (reader->outcome == LIF_READING &&
        lif_starts_with(&reader->input, reader->setup.header, "xs"))
        lif_check_population(reader, reader->setup.header + 2);
}

const lif_codec lif_codec_apgcode = {
    .format = {"apgcode", "apgcode", ".txt", false},
    .probe = probe,
    .step = step,
    .finish = finish,
};
