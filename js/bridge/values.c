/* Memory, and the values that every reply is made of. */
#include "bridge.h"

#include <malloc.h>
#include <stdlib.h>

void *EXPORT(allocate)(size_t size)
{
    return malloc(size ? size : 1);
}

void EXPORT(release)(void *memory)
{
    free(memory);
}

void *room_for(size_t count, size_t size)
{
    void *room = calloc(count ? count : 1, size);
    succeeded(room ? LIF_OK : LIF_NO_MEMORY, NULL);
    return room;
}

/* Here a block must be copied to grow, but room that is never touched costs nothing. So a large one
 * that grows gets far more than it asks for, as long as most of the addresses are still free.
 * After that it gets an eighth more, or small steps would copy it again and again. */
static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    enum {
        SMALLEST_ROOMY = 1 << 18,
        MOST_SPARE = 1 << 25,
        MOST_PAGES = 4096 /* 256 MiB */
    };
    (void)context;
    if (!new_size) {
        free(block);
        return NULL;
    }
    bool grows = old_size >= SMALLEST_ROOMY && new_size > old_size;
    if (grows && new_size <= malloc_usable_size(block))
        return block;
    bool is_roomy = grows && new_size < MOST_SPARE && __builtin_wasm_memory_size(0) < MOST_PAGES;
    size_t wanted = is_roomy ? new_size + MOST_SPARE : old_size + old_size / 8;
    void *roomy = grows && wanted > new_size ? realloc(block, wanted) : NULL;
    return roomy ? roomy : realloc(block, new_size);
}

lif_host caller_host(void)
{
    return (lif_host){.max_memory = max_memory(), .resize = resize, .keep_going = keep_going};
}

lif_sink caller_sink(void)
{
    return (lif_sink){.write = take_output};
}

void reply_if_any(const char *key, const char *text)
{
    reply_string(key, *text ? text : NULL);
}

void reply_remedy(lif_remedy remedy)
{
    reply_string("remedy", remedy ? lif_remedy_name(remedy) : NULL);
}

void reply_count(const char *key, lif_count count)
{
    reply_wide(key, count.low, count.high);
}

void reply_point(const char *key, lif_point point)
{
    reply_object(key);
    reply_integer("x", point.x);
    reply_integer("y", point.y);
    reply_end();
}

void reply_box(const char *key, lif_box box)
{
    reply_object(key);
    reply_integer("x", box.left);
    reply_integer("y", box.top);
    reply_count("width", lif_box_width(box));
    reply_count("height", lif_box_height(box));
    reply_end();
}

void reply_span(const char *key, lif_span span)
{
    reply_object(key);
    reply_number("start", span.start);
    reply_number("end", span.end);
    reply_end();
}

void reply_statements(const char *key, const lif_statement *statements, size_t count)
{
    reply_list(key);
    for (const lif_statement *statement = statements; statement < statements + count; statement++) {
        reply_object(NULL);
        reply_string("key", statement->key);
        reply_string("label", statement->label);
        reply_string("value", statement->value);
        reply_string("unit", statement->unit);
        reply_string("remark", statement->remark);
        reply_end();
    }
    reply_end();
}

void reply_remark(const char *code, lif_severity severity, const char *message, lif_remedy remedy,
                  const char *quotation)
{
    reply_string("code", code);
    reply_string("severity", lif_severity_name(severity));
    reply_string("message", message);
    reply_remedy(remedy);
    reply_if_any("quotation", quotation);
}

void reply_notes(const char *key, const lif_note *notes, size_t count)
{
    reply_list(key);
    for (const lif_note *note = notes; note < notes + count; note++) {
        reply_object(NULL);
        reply_remark(note->code, note->severity, note->message, note->remedy, note->quotation);
        if (note->place.line) {
            reply_number("offset", note->span.start);
            reply_number("length", note->span.end - note->span.start);
            reply_number("line", note->place.line);
            reply_number("column", note->place.column);
        }
        reply_number("count", note->count);
        reply_end();
    }
    reply_end();
}
