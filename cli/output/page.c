#include "output/page.h"

#include "base/lazy.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    PACKING_LEVEL = 4 /* higher levels are slow on text of so few letters */
};

__asm__(".pushsection .rodata\n"
        "page_start: .incbin \"" PAGE_FILE "\"\n"
        "page_end:\n"
        ".popsection");

__attribute__((visibility("hidden"))) extern const char page_start[], page_end[];

bool write_page(lif_sink sink)
{
    return sink.write(sink.context, page_start, (uintptr_t)page_end - (uintptr_t)page_start);
}

static bool write_markup(lif_sink sink, const char *markup)
{
    return sink.write(sink.context, markup, strlen(markup));
}

static bool write_text(lif_sink sink, const char *text)
{
    char *safe = escaped(text, ESCAPE_HTML);
    bool written = write_markup(sink, safe);
    free(safe);
    return written;
}

static bool write_attribute(lif_sink sink, const char *name, const char *value)
{
    return !value ||
           (write_markup(sink, " data-") && write_markup(sink, name) && write_markup(sink, "='") &&
            write_text(sink, value) && write_markup(sink, "'"));
}

bool write_list_start(lif_sink sink, const struct settings *settings, const char *view,
                      const char *title)
{
    static const char *const readings[] = {
        [LIF_EMPTY_LINES_ROW] = "row", [LIF_EMPTY_LINES_SKIP] = "skip"};
    return write_markup(sink, "<ul id=\"files\" hidden") && write_attribute(sink, "view", view) &&
           write_attribute(sink, "title", title) &&
           write_attribute(sink, "format", settings->format ? settings->format->name : NULL) &&
           write_attribute(sink, "empty-lines", readings[settings->number[OPTION_EMPTY_LINES]]) &&
           write_attribute(sink, "encoding", settings->given[OPTION_ENCODING]) &&
           write_attribute(sink, "block", settings->given[OPTION_BLOCK]) &&
           write_markup(sink, ">\n");
}

bool write_list_end(lif_sink sink)
{
    return write_markup(sink, "</ul>\n");
}

/* Setting zlib up costs more than packing a small file, unless its tables are small too. */
static void start_packing(z_stream *stream, size_t size)
{
    int window_bits = 9;
    while (window_bits < MAX_WBITS && size >> window_bits)
        window_bits++;
    if (deflateInit2(stream, size < MIB ? PACKING_LEVEL : Z_BEST_SPEED, Z_DEFLATED, window_bits,
                     window_bits - 7, Z_DEFAULT_STRATEGY) != Z_OK)
        must(NULL);
}

/* As a zlib stream in base64. */
static bool write_packed(lif_sink sink, const struct blob *blob)
{
    enum {
        PIECE = 3 * 4096 /* a multiple of 3, so that only the last is padded */
    };
    z_stream stream = {.next_in = blob->bytes, .avail_in = (uInt)blob->size};
    start_packing(&stream, blob->size);
    bool written = true;
    for (int result = Z_OK; written && result == Z_OK;) {
        uint8_t packed[PIECE];
        char text[BASE64_ENCODE_RAW_LENGTH(PIECE)];
        stream.next_out = packed;
        stream.avail_out = PIECE;
        result = deflate(&stream, Z_FINISH);
        size_t size = PIECE - stream.avail_out;
        LAZY(LIBNETTLE, nettle_base64_encode_raw)(text, size, packed);
        written = sink.write(sink.context, text, BASE64_ENCODE_RAW_LENGTH(size));
    }
    deflateEnd(&stream);
    return written;
}

static bool write_item_end(lif_sink sink, const char *path, const struct blob *stored)
{
    if (stored && !(write_markup(sink, " data-bytes=\"") && write_packed(sink, stored) &&
                    write_markup(sink, "\"")))
        return false;
    return write_markup(sink, ">") && write_text(sink, path) && write_markup(sink, "</li>\n");
}

bool write_item(lif_sink sink, const char *path, const struct blob *stored, const char *facts)
{
    return write_markup(sink, "<li") && write_attribute(sink, "facts", facts) &&
           write_item_end(sink, path, stored);
}

bool write_included_items(lif_sink sink, const struct document *document)
{
    for (const struct included *file = document->includes.files; file; file = file->next)
        if (file->content && !(write_markup(sink, "<li data-include") &&
                               write_item_end(sink, file->path, file->stored)))
            return false;
    return true;
}
