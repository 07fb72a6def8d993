#include "link/replay.h"

#include "format/codec.h"

const lif_checkpoint *lif_checkpoint_before(const lif_source *source, size_t offset)
{
    const lif_checkpoint *first = source->checkpoints.items;
    for (size_t count = source->checkpoints.count; count > 1; count -= count / 2)
        if (first[count / 2].cursor.at <= offset)
            first += count / 2;
    return first;
}

typedef struct {
    lif_listener listener;
    size_t end;
} fence;

/* A step may run past its segment, or announce tokens of the line at which the file broke. */
static void hear_within(void *context, const lif_token *token)
{
    const fence *within = context;
    if (token->span.start < within->end)
        within->listener.hear(within->listener.context, token);
}

static bool can_replay(const lif_source *source, const lif_checkpoint *segment)
{
    return source->codec && segment->cursor.at < source->stop;
}

/* A segment that can be replayed is never the last checkpoint. */
static void replay(const lif_source *source, const lif_checkpoint *segment, size_t end,
                   lif_listener listener)
{
    if (segment->cursor.at < source->input.start)
        return; /* the byte order mark */
    fence within = {listener, LIF_MIN(segment[1].cursor.at, source->stop)};
    lif_reader reader = {.input = source->input,
                         .setup = source->setup,
                         .cursor = segment->cursor,
                         .pause = LIF_MIN(within.end, end),
                         .scanner = LIF_PICK_KERNEL(lif_scan),
                         .listener = listener};
    reader.listener.hear = hear_within;
    reader.listener.context = &within;
    while (lif_may_go_on(&reader))
        source->codec->step(&reader);
}

void lif_replay_span(const lif_source *source, lif_span span, lif_listener listener)
{
    for (const lif_checkpoint *segment = lif_checkpoint_before(source, span.start);
         can_replay(source, segment) && segment->cursor.at < span.end; segment++)
        replay(source, segment, span.end, listener);
}

void lif_replay_cell(const lif_source *source, lif_listener listener)
{
    const lif_i128 *cell = listener.cell;
    uint32_t part = listener.part;
    for (const lif_checkpoint *segment = source->checkpoints.items; can_replay(source, segment);
         segment++) {
        lif_reach reach = segment->reach;
        bool holds_cell = cell[0] >= reach.cells.left && cell[0] <= reach.cells.right &&
                          cell[1] >= reach.cells.top && cell[1] <= reach.cells.bottom;
        /* A nested part is one line, so its number alone finds it. */
        if (part >= reach.first_part && part <= reach.last_part && (holds_cell || source->nested))
            replay(source, segment, SIZE_MAX, listener);
    }
}
