#include "input/wrapper.h"

#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    PIECE_SIZE = 64 * KIB
};

static bool starts_gzip(const uint8_t *bytes, size_t size)
{
    return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

bool is_gzip(const struct blob *blob)
{
    return starts_gzip(blob->bytes, blob->size);
}

/* Tapes and XMODEM fill the last block with zeros or Ctrl-Z. */
static bool is_padding(const uint8_t *bytes, const uint8_t *end)
{
    while (bytes < end && (*bytes == 0 || *bytes == 0x1A))
        bytes++;
    return bytes == end;
}

static const char *inflate_members(z_stream *stream, const uint8_t *end, lif_sink sink)
{
    /* A caller that wants only the start should not pay for a whole piece. */
    for (uInt room = 512;; room = PIECE_SIZE) {
        uint8_t piece[PIECE_SIZE];
        stream->avail_in = (uInt)MIN((size_t)(end - stream->next_in), UINT_MAX);
        stream->next_out = piece;
        stream->avail_out = room;
        int result = inflate(stream, Z_NO_FLUSH);
        if (!sink.write(sink.context, piece, room - stream->avail_out))
            return NULL;
        if (result == Z_OK)
            continue;
        if (result == Z_BUF_ERROR)
            return "it is cut off";
        if (result != Z_STREAM_END)
            return stream->msg ? stream->msg : zError(result);
        if (!starts_gzip(stream->next_in, (size_t)(end - stream->next_in)))
            return is_padding(stream->next_in, end) ? NULL : "other bytes follow its end";
        inflateReset(stream);
    }
}

const char *gunzip(const struct blob *blob, lif_sink sink)
{
    z_stream stream = {.next_in = blob->bytes};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK)
        must(NULL);
    const char *fault = inflate_members(&stream, blob->bytes + blob->size, sink);
    inflateEnd(&stream);
    return fault;
}

/* A sink that fills a blob. */
struct filling {
    struct blob *blob;
    size_t max_memory;
    int error;
};

static bool fill(void *context, const void *bytes, size_t size)
{
    struct filling *filling = context;
    filling->error = blob_append(filling->blob, bytes, size, filling->max_memory);
    return !filling->error;
}

/* The mark of UTF-32 starts with that of UTF-16. */
static bool is_utf16(const struct blob *blob)
{
    return blob->size >= 2 && (blob->size < 4 || memcmp(blob->bytes, "\xFF\xFE\0\0", 4) != 0) &&
           (memcmp(blob->bytes, "\xFF\xFE", 2) == 0 || memcmp(blob->bytes, "\xFE\xFF", 2) == 0);
}

/* Works as gunzip does. */
static const char *decode_utf16(const struct blob *blob, lif_sink sink)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return "this system's iconv cannot read it";
    char *next = (char *)blob->bytes;
    size_t left = blob->size;
    const char *fault = NULL;
    while (left && !fault) {
        char piece[PIECE_SIZE];
        char *end = piece;
        size_t room = sizeof piece;
        if (iconv(converter, &next, &left, &end, &room) == (size_t)-1 && errno != E2BIG)
            fault = errno == EINVAL ? "it is cut off" : "it has half a surrogate pair";
        if (!sink.write(sink.context, piece, sizeof piece - room))
            break;
    }
    iconv_close(converter);
    return fault;
}

static void undo(struct unwrapped *file, const char *(*decode)(const struct blob *, lif_sink),
                 const char *code, const char *name, size_t max_memory)
{
    struct filling filling = {.blob = blob_new(), .max_memory = max_memory};
    const char *fault = decode(file->content, (lif_sink){fill, &filling});
    blob_release(file->content);
    file->content = filling.blob;
    if (filling.error) {
        file->fault = note_for_error(filling.error);
        blob_release(file->content);
        file->content = NULL;
    } else if (fault && !file->fault.code) {
        file->fault = make_note(code, LIF_ERROR, "The %s stream is broken: %s.", name, fault);
    }
}

struct unwrapped unwrap(struct blob *stored, size_t max_memory)
{
    struct unwrapped file = {.content = blob_share(stored)};
    if (is_gzip(file.content)) {
        file.wrapper = "gzip";
        undo(&file, gunzip, "broken-gzip", "gzip", max_memory);
    }
    if (file.content && is_utf16(file.content)) {
        file.wrapper = file.wrapper ? "gzip, UTF-16" : "UTF-16";
        file.was_utf16 = true;
        undo(&file, decode_utf16, "broken-utf16", "UTF-16", max_memory);
    }
    return file;
}
