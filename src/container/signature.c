#include "container/signature.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    ISO_SECTOR = 2048,
    ISO_VOLUME = 16 * ISO_SECTOR,
    ISO_PRIMARY = 1,
    ZIP_END = 22, /* the record that ends a ZIP, before its comment */
    ZIP_TAIL = ZIP_END + 65535
};

bool lif_has_at(lif_slice bytes, size_t offset, const char *mark, size_t length)
{
    return offset <= bytes.size && length <= bytes.size - offset &&
           bytes.data[offset] == (uint8_t)*mark && memcmp(bytes.data + offset, mark, length) == 0;
}

size_t lif_find_text(lif_slice bytes, size_t offset, const char *text)
{
    size_t length = strlen(text);
    for (; offset < bytes.size; offset++) {
        const uint8_t *first = memchr(bytes.data + offset, *text, bytes.size - offset);
        if (!first)
            break;
        offset = (size_t)(first - bytes.data);
        if (lif_has_at(bytes, offset, text, length))
            return offset;
    }
    return bytes.size;
}

uint32_t lif_little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

bool lif_is_padding(lif_slice bytes, size_t offset)
{
    while (offset < bytes.size && (bytes.data[offset] == 0 || bytes.data[offset] == 0x1A))
        offset++;
    return offset >= bytes.size;
}

/* ---- Packed streams -------------------------------------------------------------------------- */

/* pzstd starts with a frame that is to be skipped, which has one of 16 marks. */
static bool is_zstd(lif_slice bytes)
{
    return LIF_HAS_AT(bytes, 0, "\x28\xB5\x2F\xFD") ||
           (LIF_HAS_AT(bytes, 1, "\x2A\x4D\x18") && bytes.data[0] >> 4 == 5);
}

bool lif_is_packed(lif_slice bytes, lif_packing *packing)
{
    if (LIF_HAS_AT(bytes, 0, "\x1F\x8B"))
        *packing = LIF_PACKING_GZIP;
    else if (LIF_HAS_AT(bytes, 0, "\x1F\x9D"))
        *packing = LIF_PACKING_COMPRESS;
    else if (LIF_HAS_AT(bytes, 0, "BZh") &&
             (LIF_HAS_AT(bytes, 4, "1AY&SY") || LIF_HAS_AT(bytes, 4, "\x17rE8P\x90")))
        *packing = LIF_PACKING_BZIP2;
    else if (LIF_HAS_AT(bytes, 0, "\3757zXZ"))
        *packing = LIF_PACKING_XZ;
    else if (is_zstd(bytes))
        *packing = LIF_PACKING_ZSTD;
    else
        return false;
    return true;
}

/* Whether a mode and a name follow, and then a line in the letters of uuencoding. */
static bool follows_begin(lif_slice bytes, size_t at)
{
    const uint8_t *data = bytes.data;
    size_t mode = at;
    while (at < bytes.size && data[at] >= '0' && data[at] <= '7')
        at++;
    if (at - mode < 3 || !LIF_HAS_AT(bytes, at, " "))
        return false;
    size_t line = lif_find_text(bytes, at, "\n") + 1;
    size_t end = line;
    while (end < bytes.size && data[end] >= ' ' && data[end] <= '`')
        end++;
    return end > line && (end == bytes.size || data[end] == '\r' || data[end] == '\n');
}

lif_span lif_find_uuencoded(lif_slice bytes, size_t offset)
{
    /* No pattern has a "g" among its cells, so the search for one is quick. */
    size_t at = offset + strlen("be");
    for (; (at = lif_find_text(bytes, at, "gin ")) < bytes.size; at++) {
        size_t start = at - strlen("be");
        if (!LIF_HAS_AT(bytes, start, "be") || (start && bytes.data[start - 1] != '\n') ||
            !follows_begin(bytes, at + strlen("gin ")))
            continue;
        size_t end = lif_find_text(bytes, at, "\nend");
        return (lif_span){start, LIF_MIN(lif_find_text(bytes, end + 1, "\n") + 1, bytes.size)};
    }
    return (lif_span){0};
}

/* ---- Archives -------------------------------------------------------------------------------- */

/* The oldest tar has no signature, but every header holds the sum of its bytes in octal. */
bool lif_is_tar(lif_slice bytes)
{
    enum {
        SUM_AT = 148,
        SUM_SIZE = 8
    };
    if (bytes.size < LIF_TAR_BLOCK || !memchr(bytes.data, 0, LIF_TAR_BLOCK))
        return false;
    char digits[SUM_SIZE + 1] = {0};
    memcpy(digits, bytes.data + SUM_AT, SUM_SIZE);
    unsigned long sum = 0;
    for (size_t at = 0; at < LIF_TAR_BLOCK; at++)
        sum += at - SUM_AT < SUM_SIZE ? ' ' : bytes.data[at];
    return sum == strtoul(digits, NULL, 8) || LIF_HAS_AT(bytes, 257, "ustar");
}

/* A ZIP that was meant to span disks, and fitted on one, has a further mark before its first. */
static bool starts_as_zip(lif_slice bytes)
{
    return LIF_HAS_AT(bytes, 0, "PK\3\4") || LIF_HAS_AT(bytes, 0, "PK\5\6") ||
           LIF_HAS_AT(bytes, 0, "PK00PK") || LIF_HAS_AT(bytes, 0, "PK\7\10PK");
}

/* Where the last record of a ZIP is, within so many bytes of the end, or SIZE_MAX. Bytes that do
 * not start as a ZIP need a record that makes sense. */
static size_t find_zip_end(lif_slice bytes, size_t tail)
{
    size_t found = SIZE_MAX;
    size_t at = bytes.size - LIF_MIN(bytes.size, tail);
    for (; (at = lif_find_text(bytes, at, "PK\5\6")) + ZIP_END <= bytes.size; at++)
        if (found != SIZE_MAX || starts_as_zip(bytes) ||
            (LIF_HAS_AT(bytes, at + 4, "\0\0\0\0") &&
             lif_little_endian(bytes.data + at + 12, 4) <= at &&
             lif_little_endian(bytes.data + at + 10, 2)))
            found = at;
    return found;
}

/* Anything may stand before a ZIP, but only after a program is it worth looking past a comment. */
static bool is_zip(lif_slice bytes)
{
    bool is_program =
        LIF_HAS_AT(bytes, 0, "MZ") || LIF_HAS_AT(bytes, 0, "#!") || LIF_HAS_AT(bytes, 0, "\177ELF");
    return starts_as_zip(bytes) || find_zip_end(bytes, is_program ? ZIP_TAIL : ZIP_END) != SIZE_MAX;
}

static bool is_lha(lif_slice bytes)
{
    return (LIF_HAS_AT(bytes, 2, "-lh") || LIF_HAS_AT(bytes, 2, "-lz")) &&
           LIF_HAS_AT(bytes, 6, "-") && bytes.size > 20 && bytes.data[20] <= 3;
}

bool lif_is_archive(lif_slice bytes, lif_archive_kind *kind)
{
    if (lif_is_tar(bytes))
        *kind = LIF_ARCHIVE_TAR;
    else if (LIF_HAS_AT(bytes, 0, "7z\xBC\xAF\x27\x1C"))
        *kind = LIF_ARCHIVE_7Z;
    else if (is_lha(bytes))
        *kind = LIF_ARCHIVE_LHA;
    else if (LIF_HAS_AT(bytes, ISO_VOLUME + 1, "CD001\1") && !starts_as_zip(bytes))
        *kind = LIF_ARCHIVE_ISO;
    else if (is_zip(bytes))
        *kind = LIF_ARCHIVE_ZIP;
    else
        return false;
    return true;
}

bool lif_hides_archive(lif_slice bytes)
{
    return lif_is_packed(bytes, &(lif_packing){0}) ||
           lif_is_archive(bytes, &(lif_archive_kind){0}) ||
           find_zip_end(bytes, ZIP_TAIL) != SIZE_MAX;
}

/* The volume descriptor gives a count of blocks, and their size. */
static uint64_t size_of_iso(lif_slice bytes)
{
    if (bytes.size < ISO_VOLUME + ISO_SECTOR)
        return UINT64_MAX;
    const uint8_t *volume = bytes.data + ISO_VOLUME;
    uint64_t blocks = lif_little_endian(volume + 80, 4);
    return volume[0] == ISO_PRIMARY ? blocks * lif_little_endian(volume + 128, 2) : bytes.size;
}

/* The directory ends where the last records start, and those give its size and its offset. No input
 * is large enough to need the upper halves of Zip64's. */
static size_t start_of_zip(lif_slice bytes, size_t at)
{
    enum {
        ZIP64_RECORDS = 56 + 20
    };
    bool is_zip64 = at >= ZIP64_RECORDS && LIF_HAS_AT(bytes, at - ZIP64_RECORDS, "PK\6\6");
    at -= is_zip64 ? ZIP64_RECORDS : 0;
    uint64_t length = (uint64_t)lif_little_endian(bytes.data + at + (is_zip64 ? 40 : 12), 4) +
                      lif_little_endian(bytes.data + at + (is_zip64 ? 48 : 16), 4);
    return length <= at && LIF_HAS_AT(bytes, at - (size_t)length, "PK\3\4") ? at - (size_t)length
                                                                            : 0;
}

static lif_extent extent_of_zip(lif_slice bytes)
{
    size_t at = find_zip_end(bytes, ZIP_TAIL);
    if (at == SIZE_MAX)
        return (lif_extent){{0, bytes.size}, "its directory is missing"};
    size_t end = at + ZIP_END + lif_little_endian(bytes.data + at + ZIP_END - 2, 2);
    return (lif_extent){{start_of_zip(bytes, at), LIF_MIN(end, bytes.size)}, NULL};
}

/* Its first header gives the place and size of its last. */
static uint64_t size_of_7z(lif_slice bytes)
{
    enum {
        FIRST_HEADER = 32
    };
    uint64_t last[2];
    if (bytes.size < FIRST_HEADER)
        return bytes.size;
    memcpy(last, bytes.data + 12, sizeof last);
    return FIRST_HEADER + last[0] + last[1];
}

lif_extent lif_extent_of_archive(lif_slice bytes, lif_archive_kind kind)
{
    if (kind == LIF_ARCHIVE_ZIP)
        return extent_of_zip(bytes);
    uint64_t size = kind == LIF_ARCHIVE_7Z    ? size_of_7z(bytes)
                    : kind == LIF_ARCHIVE_ISO ? size_of_iso(bytes)
                                              : bytes.size;
    bool is_cut_off = kind == LIF_ARCHIVE_ISO && size > bytes.size;
    return (lif_extent){{0, (size_t)LIF_MIN(size, bytes.size)},
                        is_cut_off ? "it is shorter than its volume" : NULL};
}
