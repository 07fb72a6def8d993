/* The byte link. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

static void reply_origin(const lif_pattern *pattern, const lif_origin *origin)
{
    lif_place place = lif_locate(origin->file ? origin->file->text : pattern, origin->span.start);
    reply_object(NULL);
    reply_string("file", origin->file ? origin->file->name : NULL);
    reply_span("span", origin->span);
    reply_number("line", place.line);
    reply_number("column", place.column);
    reply_wide("generations", origin->generations, 0);
    reply_end();
}

void EXPORT(included)(const lif_pattern *pattern, const char *name)
{
    const lif_included_file *file;
    for (size_t i = 0; (file = lif_included_file_at(pattern, i)); i++) {
        if (strcmp(file->name, name) == 0) {
            reply_bytes(NULL, file->bytes, file->size);
            return;
        }
    }
    succeeded(LIF_BAD_ARGUMENT, "It includes no file of that name.");
}

void EXPORT(link_cell)(const lif_pattern *pattern, int64_t x, int64_t y)
{
    lif_cell_link link;
    if (!succeeded(lif_link_cell(pattern, (lif_point){x, y}, &link), NULL))
        return;
    reply_number("state", link.state);
    reply_list("spans");
    for (size_t i = 0; i < link.span_count; i++)
        reply_span(NULL, link.spans[i]);
    reply_end();
    reply_flag("more", link.more);
    reply_string("remark", link.remark);
    reply_list("origins");
    for (size_t i = 0; i < link.origin_count; i++)
        reply_origin(pattern, &link.origins[i]);
    reply_end();
}

void EXPORT(link_byte)(const lif_pattern *pattern, size_t offset)
{
    lif_byte_link link;
    if (!succeeded(lif_link_byte(pattern, offset, &link), NULL))
        return;
    lif_place place = lif_locate(pattern, offset);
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

void EXPORT(roles)(const lif_pattern *pattern, size_t start, size_t end)
{
    uint8_t *roles = room_for(end - start, 1);
    if (!roles)
        return;
    lif_roles(pattern, (lif_span){start, end}, roles);
    reply_bytes("roles", roles, end - start);
    free(roles);

    reply_list("names");
    for (unsigned role = 0; role < LIF_ROLES; role++)
        reply_string(NULL, lif_role_name((lif_role)role));
    reply_end();
}
