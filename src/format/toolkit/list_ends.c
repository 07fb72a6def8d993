#include "format/toolkit/list_ends.h"

#include "format/toolkit/points.h"

enum {
    FEWEST_OTHERS = 3, /* fewer are in order, or fill their box, by chance */
    NEAR = 2,          /* cells further apart have no neighbour in common */
    SAMPLE_PAIRS = 256,
    TAIL_SIZE = 256,
    ANY_ORDER = 15
};

#define FAR ((int64_t)1 << 61) /* numbers are clamped to this, so that they can be subtracted */

/* As the list's reader does, it takes every "#" line for a comment. */
static size_t skip_marks(const lif_input *input, size_t at)
{
    while (lif_byte(input, at = lif_skip_any_of(input, at, LIF_LIST_MARKS "\r\n")) == '#')
        at = lif_line_end(input, at);
    return at;
}

/* Reads the pair at `at`, and moves on to the next. */
static bool take_pair(const lif_input *input, size_t *at, lif_point *point)
{
    lif_i128 pair[2];
    if (!lif_scan_listed_pair(input, at, pair))
        return false;
    for (int i = 0; i < 2; i++)
        pair[i] = pair[i] > FAR ? FAR : LIF_MAX(pair[i], -FAR);
    *point = (lif_point){(int64_t)pair[0], (int64_t)pair[1]};
    *at = skip_marks(input, *at);
    return true;
}

/* In moves of a king. */
static int64_t distance(lif_point one, lif_point other)
{
    int64_t across = one.x - other.x, down = one.y - other.y;
    return LIF_MAX(LIF_MAX(across, -across), LIF_MAX(down, -down));
}

/* A bit for each order that has `one` first: by rows and by columns, and both of those reversed. */
static unsigned orders_of(lif_point one, lif_point other)
{
    bool by_rows = one.y != other.y ? one.y < other.y : one.x < other.x;
    bool by_columns = one.x != other.x ? one.x < other.x : one.y < other.y;
    return (by_rows ? 1U : 2U) | (by_columns ? 4U : 8U);
}

/* ---- The first pair -------------------------------------------------------------------------- */

/* The first pair, and how the others stand to it. */
typedef struct {
    lif_point first, most;
    int64_t least, nearest, count;
    unsigned orders, orders_with_first;
    bool may_be_names; /* pandas calls unnamed columns "0,1" */
} tally;

static bool exceeds_all(const tally *list, int64_t x, int64_t y)
{
    return x > list->most.x && y > list->most.y && x > 0 && y > 0;
}

/* A size with coordinates that count from 1, or one that gives the rows first. */
static bool holds_all(const tally *list)
{
    lif_point size = list->first;
    return (list->least > 0 && exceeds_all(list, size.x + 1, size.y + 1)) ||
           (list->least >= 0 && exceeds_all(list, size.y, size.x));
}

static bool breaks_order(const tally *list)
{
    return list->orders && !list->orders_with_first;
}

/* It is where a sorted list would have it, and is near another cell. */
static bool is_in_place(const tally *list)
{
    return list->orders_with_first && list->nearest <= NEAR;
}

/* An array's shape is such as "100 2". */
static bool may_be_count(const tally *list)
{
    return list->first.x >= list->count &&
           (breaks_order(list) || (!is_in_place(list) && list->first.y == 2));
}

/* A long list of nothing but cells is seldom looked at past the sample. */
static bool is_worth_going_on(const tally *list)
{
    return list->count < SAMPLE_PAIRS || exceeds_all(list, list->first.x, list->first.y) ||
           (!is_in_place(list) && holds_all(list)) || may_be_count(list) ||
           (list->may_be_names && list->nearest > NEAR);
}

static void tally_others(const lif_input *input, size_t at, tally *list)
{
    for (lif_point before = list->first, next;
         is_worth_going_on(list) && take_pair(input, &at, &next); before = next) {
        list->most = (lif_point){LIF_MAX(list->most.x, next.x), LIF_MAX(list->most.y, next.y)};
        list->least = LIF_MIN(list->least, LIF_MIN(next.x, next.y));
        list->nearest = LIF_MIN(list->nearest, distance(list->first, next));
        list->orders_with_first &= orders_of(before, next);
        if (list->count++)
            list->orders &= orders_of(before, next);
    }
    if (!is_worth_going_on(list) && lif_byte(input, at) != LIF_END)
        list->count = FAR; /* not known */
}

static lif_pair_verdict no_cell_if(bool is_evident)
{
    return is_evident ? LIF_IS_NO_CELL : LIF_MAY_BE_CELL;
}

static lif_pair_verdict judge_tally(const tally *list)
{
    bool is_alone = list->nearest > 1;
    bool is_repeated = !list->nearest;
    bool has_enough = list->count >= FEWEST_OTHERS;
    bool stands_out = breaks_order(list) && (is_alone || list->count > FEWEST_OTHERS + 1);
    if (list->may_be_names)
        return no_cell_if(is_repeated || list->nearest > NEAR);
    if (exceeds_all(list, list->first.x, list->first.y) && (is_alone || list->least >= 0))
        return no_cell_if(is_alone || stands_out ||
                          (has_enough && !list->least && !list->orders_with_first));
    if (is_in_place(list) || !has_enough)
        return LIF_IS_CELL;
    bool is_evident = stands_out || list->nearest > NEAR;
    if (holds_all(list))
        return no_cell_if(is_repeated || is_evident);
    if (list->first.x == list->count && (may_be_count(list) || is_alone || is_repeated))
        return no_cell_if(is_repeated || (is_evident && list->first.y == 2));
    return LIF_IS_CELL;
}

lif_pair_verdict lif_judge_first_pair(const lif_input *input, size_t body, lif_span *line)
{
    tally list = {.most = {-FAR, -FAR},
                  .least = FAR,
                  .nearest = 2 * FAR,
                  .orders = ANY_ORDER,
                  .orders_with_first = ANY_ORDER};
    size_t at = skip_marks(input, body);
    size_t start = at;
    if (!take_pair(input, &at, &list.first) || at <= lif_line_end(input, start))
        return LIF_IS_CELL;
    *line = lif_rest_of_line(input, lif_line_start(input, start));
    list.may_be_names = !list.first.x && list.first.y == 1 &&
                        lif_skip_any_of(input, line->start, "01\",;\t") >= line->end &&
                        lif_skip_any_of(input, line->start, "01\t") < line->end;
    tally_others(input, at, &list);
    return list.count && list.first.x < FAR ? judge_tally(&list) : LIF_IS_CELL;
}

/* ---- The last pair --------------------------------------------------------------------------- */

/* Where the last pair starts, if it has its line to itself and another above it. Otherwise 0. */
static size_t find_last_pair(const lif_input *input, size_t body, lif_point *before,
                             lif_point *last)
{
    size_t end = input->size, found = 0, count = 0;
    while (end > body && input->bytes[end - 1] <= ' ') /* padding, with any Ctrl-Z */
        end--;
    size_t at = end - body > TAIL_SIZE ? lif_next_line(input, end - TAIL_SIZE) : body;
    for (lif_point next; lif_byte(input, at = skip_marks(input, at)) != LIF_END; count++) {
        size_t start = at;
        if (!take_pair(input, &at, &next))
            break;
        *before = *last;
        *last = next;
        found = start;
    }
    bool starts_line =
        count > 1 && lif_skip_any_of(input, lif_line_start(input, found), LIF_LIST_MARKS) == found;
    return starts_line ? found : 0;
}

/* Such as 99 and -9999. */
static bool is_all_nines(int64_t number)
{
    int64_t nines = 99;
    while (nines < FAR / 10 && nines < LIF_MAX(number, -number))
        nines = 10 * nines + 9;
    return number == nines || number == -nines;
}

/* Whether every pair up to `end` lies on one side of a mark, with both its numbers. */
static bool lies_beyond_all(const lif_input *input, size_t body, size_t end, int64_t mark)
{
    size_t at = skip_marks(input, body);
    for (lif_point next; at < end && take_pair(input, &at, &next);)
        if (mark > 0 ? LIF_MAX(next.x, next.y) >= mark - 1 : LIF_MIN(next.x, next.y) <= mark)
            return false;
    return at == end;
}

lif_pair_verdict lif_judge_last_pair(const lif_input *input, size_t body, lif_span *line)
{
    lif_point before = {0, 0}, last = {0, 0};
    size_t at = find_last_pair(input, body, &before, &last);
    int64_t mark = last.x;
    if (!at || last.y != mark || !(mark == -1 || mark == 0 || is_all_nines(mark)))
        return LIF_IS_CELL;
    *line = lif_rest_of_line(input, lif_line_start(input, at));
    if (lies_beyond_all(input, body, at, mark))
        return no_cell_if(mark != 0); /* any list may have a cell at the origin */
    bool is_leap = LIF_MIN(before.x, before.y) > mark && mark <= 0 && distance(before, last) > 1;
    return is_leap ? LIF_MAY_BE_CELL : LIF_IS_CELL;
}

/* ---- Notes ----------------------------------------------------------------------------------- */

void lif_note_doubtful_ends(lif_reader *reader)
{
    const lif_list_ends *ends = &reader->setup.list_ends;
    if (reader->options->format || reader->outcome != LIF_READING)
        return;
    if (ends->doubtful_first.end) {
        lif_warn(reader, "maybe-size", ends->doubtful_first,
                 "The first pair was read as a cell, but it may be a size, a count or the names "
                 "of the columns.");
        lif_advise(reader, LIF_REMEDY_NAME_LETTERS);
    }
    if (ends->doubtful_last.end)
        lif_warn(reader, "maybe-end", ends->doubtful_last,
                 "The last pair was read as a cell, but it may only mark the end of the list.");
}
