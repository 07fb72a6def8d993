/* From bytes to their roles, their meaning and their cells. */
#include "link/places.h"
#include "link/replay.h"

/* ---- Roles ----------------------------------------------------------------------------------- */

/* The role of a byte that no token covers. */
static lif_role plain_role(const lif_source *source, size_t at)
{
    if (!source->codec)
        return LIF_ROLE_UNREAD;
    if (at >= source->stop)
        return lif_byte(&source->input, source->stop) == LIF_END ? LIF_ROLE_SPACE : LIF_ROLE_UNREAD;
    uint8_t byte = source->input.bytes[at];
    if (lif_is_line_end(byte))
        return LIF_ROLE_LINE_END;
    return lif_is_blank(byte) || at < source->input.start ? LIF_ROLE_SPACE : LIF_ROLE_UNREAD;
}

static lif_role role_in_token(const lif_token *token, size_t at)
{
    return at < token->span.start + token->count_length ? LIF_ROLE_COUNT : token->role;
}

typedef struct {
    lif_span span;
    uint8_t *roles;
} painting;

static void paint_token(void *context, const lif_token *token)
{
    const painting *job = context;
    size_t end = LIF_MIN(token->span.end, job->span.end);
    for (size_t at = LIF_MAX(token->span.start, job->span.start); at < end; at++)
        job->roles[at - job->span.start] = (uint8_t)role_in_token(token, at);
}

void lif_roles(const lif_pattern *pattern, lif_span span, uint8_t *roles)
{
    const lif_source *source = pattern->source;
    for (size_t at = span.start; at < span.end; at++)
        roles[at - span.start] = (uint8_t)(source ? plain_role(source, at) : LIF_ROLE_UNREAD);
    if (source)
        lif_replay_span(source, span,
                        (lif_listener){.hear = paint_token, .context = &(painting){span, roles}});
}

/* ---- Cells ----------------------------------------------------------------------------------- */

static void add_box(lif_byte_link *link, lif_box box)
{
    if (link->cell_count < LIF_MAX_LINKS)
        link->cells[link->cell_count++] = box;
    else
        link->more = true;
}

static int64_t clamp(lif_i128 value)
{
    return (int64_t)LIF_MIN(LIF_MAX(value, INT64_MIN), INT64_MAX);
}

static void add_cells(lif_byte_link *link, const lif_token *token, const lif_transform *transform)
{
    enum {
        MOST_ROWS = 8
    };
    lif_i128 first[2];
    lif_i128 last[2];
    lif_transform_cell(transform, (lif_i128[2]){token->x, token->y}, first);
    lif_transform_cell(
        transform, (lif_i128[2]){token->x + token->width - 1, token->y + token->height - 1}, last);
    for (int axis = 0; axis < 2; axis++)
        if (LIF_MAX(first[axis], last[axis]) < INT64_MIN ||
            LIF_MIN(first[axis], last[axis]) > INT64_MAX)
            return;
    lif_box box = LIF_NO_BOX;
    lif_widen(&box, clamp(first[0]), clamp(first[1]));
    lif_widen(&box, clamp(last[0]), clamp(last[1]));
    lif_i128 rows = (lif_i128)box.bottom - box.top + 1;
    if (rows > MOST_ROWS) {
        add_box(link, box);
        return;
    }
    for (int row = 0; row < rows; row++)
        add_box(link, (lif_box){box.left, box.top + row, box.right, box.top + row});
}

static void add_included_cells(const lif_source *source, lif_byte_link *link)
{
    for (size_t i = 0; i < source->placements.count && !source->evolved; i++)
        if (source->placements.items[i].include.end == link->span.end)
            add_box(link, source->placements.items[i].box);
}

/* ---- Meanings -------------------------------------------------------------------------------- */

static void explain_plain_byte(const lif_source *source, size_t at, lif_byte_link *link)
{
    const lif_input *input = &source->input;
    const char *meaning = link->role == LIF_ROLE_SPACE ? "White space." : "Passed over.";
    if (!source->codec) {
        meaning = "Not read: the file was refused.";
    } else if (at >= source->stop) {
        link->span = (lif_span){source->stop, input->size};
        meaning = link->role == LIF_ROLE_SPACE ? "Ctrl-Z, which ends a DOS text file, and padding."
                                               : "Not read: the file is damaged from here on.";
    } else if (at < input->start) {
        link->span = (lif_span){0, input->start};
        meaning = "A UTF-8 byte order mark.";
    } else if (link->role == LIF_ROLE_LINE_END) {
        link->span.start -= at && input->bytes[at] == '\n' && input->bytes[at - 1] == '\r';
        link->span.end = lif_skip_line_end(input, link->span.start);
        meaning = lif_span_length(link->span) == 2 ? "Line end (CR LF)."
                  : input->bytes[at] == '\n'       ? "Line end (LF)."
                                                   : "Line end (CR).";
    }
    lif_say(link->meaning, "%s", meaning);
}

static void explain_cells(const lif_token *token, size_t copies, lif_byte_link *link)
{
    const char *kind = !token->state ? "dead " : token->state == 1 ? "live " : "";
    if (token->kind != LIF_TOKEN_SQUARE && token->width == 1)
        lif_say(link->meaning, "A %scell", kind);
    else if (token->kind != LIF_TOKEN_SQUARE)
        lif_say(link->meaning, "A run of %s %scells", lif_grouped((lif_u128)token->width).text,
                kind);
    if (token->state > 1)
        lif_say(link->meaning, " in state %u", token->state);
    if (link->cell_count)
        lif_say(link->meaning, "%s %s, %s",
                token->width == 1 && token->height == 1 ? " at" : ", from",
                lif_signed(link->cells[0].left).text, lif_signed(link->cells[0].top).text);
    if (!copies)
        lif_say(link->meaning, ", in a part that the pattern does not show as it is written.");
    else if (copies == 1)
        lif_say(link->meaning, ".");
    else
        lif_say(link->meaning, ", and in %s%zu other place%s.",
                copies > LIF_MAX_LINKS ? "at least " : "", copies - 1, lif_plural(copies - 1));
}

typedef struct {
    size_t offset;
    lif_byte_link *link;
    lif_token token;
} search;

static void hear_token(void *context, const lif_token *token)
{
    search *job = context;
    if (job->offset < token->span.start || job->offset >= token->span.end)
        return;
    job->token = *token;
    job->link->role = role_in_token(token, job->offset);
    job->link->span = token->span;
    if (token->meaning)
        lif_say(job->link->meaning, "%s", *token->meaning ? token->meaning : "Part of the layout.");
    else if (token->role == LIF_ROLE_ROW_END && token->height > 1)
        lif_say(job->link->meaning, "Ends a row, and leaves %s empty.",
                lif_grouped((lif_u128)token->height - 1).text);
    else if (token->role == LIF_ROLE_ROW_END)
        lif_say(job->link->meaning, "Ends a row.");
}

lif_result lif_link_byte(const lif_pattern *pattern, size_t offset, lif_byte_link *link)
{
    const lif_source *source = pattern->source;
    if (!source || offset >= source->input.size)
        return LIF_BAD_ARGUMENT;
    *link = (lif_byte_link){plain_role(source, offset), lif_byte_span(offset), .cell_count = 0};
    search job = {offset, link, {0}};
    lif_replay_span(source, link->span, (lif_listener){.hear = hear_token, .context = &job});
    const lif_token *token = &job.token;
    if (!token->span.end)
        explain_plain_byte(source, offset, link);
    else if (token->role == LIF_ROLE_NODE && !token->target)
        add_included_cells(source, link);
    if (!token->width)
        return LIF_OK;

    lif_places places;
    lif_result result = lif_find_places(pattern, token->part, offset, &places);
    for (size_t i = 0; i < places.count; i++)
        add_cells(link, token, &places.items[i]);
    explain_cells(token, places.count, link);
    return result;
}
