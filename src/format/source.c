#include "format/source.h"

#include "base/scan.h"

static void free_source(lif_pattern *pattern)
{
    lif_release(&pattern->memory, pattern->source->checkpoints.items);
    lif_release(&pattern->memory, pattern->source->placements.items);
}

bool lif_attach_source(lif_pattern *pattern, lif_input input)
{
    lif_source *source = lif_keep(pattern, sizeof *source);
    if (!source)
        return false;
    source->input = input;
    pattern->source = source;
    pattern->free_source = free_source;
    return LIF_PUSH(&pattern->memory, source->checkpoints, (lif_checkpoint){.line = 1});
}

lif_checkpoint lif_checkpoint_at(const lif_source *source, const lif_checkpoint *earlier, size_t at)
{
    const lif_input *input = &source->input;
    size_t from = earlier->cursor.at;
    lif_checkpoint later = {{.at = at}, .line = earlier->line, .line_start = earlier->line_start};
    if (at > from)
        later.line += LIF_PICK_KERNEL(lif_scan)->count_line_ends(input->bytes + from, at - from,
                                                                 input->size - from);
    if (later.line > earlier->line)
        for (later.line_start = at; !lif_is_last_of_line(input, later.line_start - 1);)
            later.line_start--;
    return later;
}

bool lif_add_checkpoint(lif_pattern *pattern, lif_cursor cursor)
{
    lif_source *source = pattern->source;
    lif_checkpoint next = lif_checkpoint_at(
        source, &source->checkpoints.items[source->checkpoints.count - 1], cursor.at);
    next.cursor = cursor;
    return LIF_PUSH(&pattern->memory, source->checkpoints, next);
}
