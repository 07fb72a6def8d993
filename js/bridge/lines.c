/* What each line of a file means. */
#include "bridge.h"

#include <stdlib.h>

void EXPORT(line_count)(const lif_pattern *pattern)
{
    reply_number(NULL, lif_line_count(pattern));
}

void EXPORT(lines)(const lif_pattern *pattern, size_t first, size_t count)
{
    lif_line *lines = room_for(count, sizeof *lines);
    if (!lines)
        return;
    count = lif_lines(pattern, first, lines, count);
    reply_list(NULL);
    for (size_t i = 0; i < count; i++) {
        reply_object(NULL);
        reply_span("span", lines[i].span);
        reply_number("textEnd", lines[i].text_end);
        reply_string("meaning", lines[i].meaning);
        reply_end();
    }
    reply_end();
    free(lines);
}
