#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* Reads one character and returns its length. A byte that starts none gives -1 and length 1. */
static size_t next_character(const char *bytes, size_t length, int32_t *character)
{
    *character = (uint8_t)*bytes;
    if (*character < 0x80)
        return 1;
    ssize_t used = utf8proc_iterate((const uint8_t *)bytes, (ssize_t)length, character);
    return used > 0 ? (size_t)used : 1;
}

bool is_utf8(const char *bytes, size_t length)
{
    int32_t character = 0;
    for (size_t at = 0; at < length && character >= 0;)
        at += next_character(bytes + at, length - at, &character);
    return character >= 0;
}

static bool is_open(iconv_t converter)
{
    return (intptr_t)converter != -1;
}

bool is_encoding(const char *name)
{
    iconv_t converter = iconv_open("UTF-8", name);
    return is_open(converter) && iconv_close(converter) == 0;
}

/* Returns whether every byte was valid. */
static bool convert(FILE *stream, lif_text text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (!is_open(converter))
        must(NULL); /* the name was checked, so only memory can be lacking */
    char *next = (char *)text.bytes;
    bool valid = true;
    for (bool ended = false; !ended;) {
        char piece[1024];
        char *end = piece;
        size_t room = sizeof piece;
        ended = !text.length; /* a last call, with no input, gives what the converter held back */
        size_t result = iconv(converter, ended ? NULL : &next, &text.length, &end, &room);
        bool bad_byte = result == (size_t)-1 && errno != E2BIG && text.length;
        fwrite(piece, 1, sizeof piece - room, stream);
        if (bad_byte) {
            fputs(REPLACEMENT_CHARACTER, stream);
            next++;
            text.length--;
            valid = false;
        }
    }
    iconv_close(converter);
    return valid;
}

struct string decode_text(lif_text text, const char *encoding, bool *valid)
{
    struct string decoded = {.length = text.length};
    if (!encoding && is_utf8(text.bytes, text.length)) {
        decoded.bytes = must(calloc(text.length + 1, 1));
        if (text.length)
            memcpy(decoded.bytes, text.bytes, text.length);
        return decoded;
    }
    FILE *stream = string_open(&decoded);
    if (!convert(stream, text, encoding ? encoding : "UTF-8") && valid)
        *valid = false;
    string_close(stream);
    return decoded;
}

/* Controls, and the characters that break a line or reorder the text around them. */
static bool acts(int32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static bool is_markup(int32_t character)
{
    return character == '&' || character == '<' || character == '>' || character == '\'';
}

static bool needs_escape(int32_t character, enum escape_style style)
{
    if (style == ESCAPE_BAD_BYTES)
        return character < 0;
    if (style == ESCAPE_LINES && (character == '\n' || character == '\t'))
        return false;
    return acts(character) || (style == ESCAPE_HTML && is_markup(character));
}

static void write_escape(FILE *stream, int32_t character, uint8_t first, enum escape_style style)
{
    if (is_markup(character))
        fprintf(stream, "&#%d;", character);
    else if (character < 0 && style == ESCAPE_JSON)
        fputs(REPLACEMENT_CHARACTER, stream);
    else if (character >= 0x80 || style == ESCAPE_JSON)
        fprintf(stream, "\\u%04x", (unsigned)character);
    else
        fprintf(stream, "\\x%02X", first);
}

void write_escaped(FILE *stream, const char *bytes, size_t length, enum escape_style style)
{
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        int32_t character;
        size_t size = next_character(bytes + at, length - at, &character);
        if (needs_escape(character, style)) {
            fwrite(bytes + written, 1, at - written, stream);
            write_escape(stream, character, (uint8_t)bytes[at], style);
            written = at + size;
        }
        at += size;
    }
    fwrite(bytes + written, 1, length - written, stream);
}

static char *escape_bytes(const char *bytes, size_t length, enum escape_style style)
{
    size_t plain = 0;
    while (plain < length && (uint8_t)bytes[plain] < 0x80 && !needs_escape(bytes[plain], style))
        plain++;
    if (plain == length && !memchr(bytes, 0, length))
        return must(strndup(bytes, length));
    struct string result;
    FILE *stream = string_open(&result);
    write_escaped(stream, bytes, length, style);
    string_close(stream);
    return result.bytes;
}

char *escaped(const char *string, enum escape_style style)
{
    return escape_bytes(string, strlen(string), style);
}

char *readable_text(lif_text text, const char *encoding)
{
    struct string decoded = decode_text(text, encoding, NULL);
    for (size_t at = 0; at < decoded.length; at++)
        if (decoded.bytes[at] == '\t')
            decoded.bytes[at] = ' ';
    char *readable = escape_bytes(decoded.bytes, decoded.length, ESCAPE_FOR_PEOPLE);
    free(decoded.bytes);
    return readable;
}

size_t fit_text(const char *utf8, size_t *columns)
{
    size_t length = strlen(utf8);
    size_t at = 0;
    size_t taken = 0;
    while (at < length) {
        int32_t character;
        size_t size = next_character(utf8 + at, length - at, &character);
        size_t width = character < 0x80 ? 1 : (size_t)utf8proc_charwidth(character);
        if (width > *columns - taken)
            break;
        taken += width;
        at += size;
    }
    *columns = taken;
    return at;
}

size_t text_width(const char *utf8)
{
    size_t columns = SIZE_MAX;
    fit_text(utf8, &columns);
    return columns;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
