/* The byte link. It always speaks of the file's own generation. */
#include "bridge.h"

#include <stdlib.h>

static void reply_span(const char *key, lif_span span)
{
    reply_object(key);
    reply_number("start", span.start);
    reply_number("end", span.end);
    reply_end();
}

void page_state_at(int64_t x, int64_t y)
{
    reply_number("state", lif_state_at(page_shown(), (lif_point){x, y}));
}

void page_link_cell(int64_t x, int64_t y)
{
    lif_cell_link link;
    if (!reply_result(lif_link_cell(page.pattern, (lif_point){x, y}, &link), NULL))
        return;
    reply_number("state", link.state);
    reply_list("spans");
    for (size_t i = 0; i < link.span_count; i++)
        reply_span(NULL, link.spans[i]);
    reply_end();
    reply_flag("more", link.more);
    reply_string("remark", link.remark);
}

void page_link_byte(size_t offset)
{
    lif_byte_link link;
    if (!reply_result(lif_link_byte(page.pattern, offset, &link), NULL))
        return;
    lif_place place = lif_locate(page.pattern, offset);
    reply_number("offset", offset);
    reply_number("line", place.line);
    reply_number("column", place.column);
    reply_string("role", lif_role_name(link.role));
    reply_span("span", link.span);
    reply_string("meaning", link.meaning);
    reply_list("cells");
    for (size_t i = 0; i < link.cell_count; i++)
        reply_box(NULL, link.cells[i]);
    reply_end();
    reply_flag("more", link.more);
}

void page_roles(size_t start, size_t end)
{
    uint8_t *roles = page_allocate(end - start);
    if (!reply_result(roles ? LIF_OK : LIF_NO_MEMORY, NULL))
        return;
    lif_roles(page.pattern, (lif_span){start, end}, roles);
    reply_bytes("roles", roles, end - start);
    free(roles);

    reply_list("names");
    for (unsigned role = 0; role < LIF_ROLES; role++)
        reply_string(NULL, lif_role_name((lif_role)role));
    reply_end();
}

void page_line_count(void)
{
    reply_number("count", lif_line_count(page.pattern));
}

void page_lines(size_t first, size_t count)
{
    lif_line *lines = calloc(count, sizeof *lines);
    if (!reply_result(lines ? LIF_OK : LIF_NO_MEMORY, NULL))
        return;
    count = lif_lines(page.pattern, first, lines, count);
    reply_list("lines");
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
