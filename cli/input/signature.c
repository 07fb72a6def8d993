#include "input/signature.h"

#include "input/wrapper.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAR_BLOCK = 512,
    ISO_SECTOR = 2048,
    ISO_VOLUME = 16 * ISO_SECTOR,
    ISO_PRIMARY = 1,
    ZIP_END = 22, /* the record that ends a ZIP, before its comment */
    ZIP_TAIL = ZIP_END + 65535
};

#define HAS_AT(blob, offset, literal)                                                              \
    ((blob)->size >= (offset) + sizeof(literal) - 1 &&                                             \
     memcmp((blob)->bytes + (offset), literal, sizeof(literal) - 1) == 0)

/* The oldest tar has no signature, but every header holds the sum of its bytes in octal. */
static bool is_tar_header(const uint8_t *block)
{
    enum {
        SUM_AT = 148,
        SUM_SIZE = 8
    };
    char digits[SUM_SIZE + 1] = {0};
    memcpy(digits, block + SUM_AT, SUM_SIZE);
    unsigned long sum = 0;
    for (size_t at = 0; at < TAR_BLOCK; at++)
        sum += at - SUM_AT < SUM_SIZE ? ' ' : block[at];
    return sum == strtoul(digits, NULL, 8) && memchr(block, 0, TAR_BLOCK);
}

static bool look_for_tar(void *found, const void *bytes, size_t size)
{
    *(bool *)found = size >= TAR_BLOCK && is_tar_header(bytes);
    return false;
}

static bool is_tar(const struct blob *blob)
{
    bool found = false;
    if (is_gzip(blob))
        gunzip(blob, (lif_sink){look_for_tar, &found});
    else
        look_for_tar(&found, blob->bytes, blob->size);
    return found;
}

static bool starts_as_zip(const struct blob *blob)
{
    return HAS_AT(blob, 0, "PK\3\4") || HAS_AT(blob, 0, "PK\5\6") || HAS_AT(blob, 0, "PK00PK");
}

static bool ends_as_zip(const struct blob *blob)
{
    size_t tail = MIN(blob->size, (size_t)ZIP_TAIL);
    return tail >= ZIP_END &&
           memmem(blob->bytes + blob->size - tail, tail - ZIP_END + 4, "PK\5\6", 4);
}

static bool is_lha(const struct blob *blob)
{
    return (HAS_AT(blob, 2, "-lh") || HAS_AT(blob, 2, "-lz")) && HAS_AT(blob, 6, "-") &&
           blob->size > 20 && blob->bytes[20] <= 3;
}

bool is_iso(const struct blob *blob)
{
    return HAS_AT(blob, ISO_VOLUME + 1, "CD001\1");
}

/* The volume descriptor gives a count of blocks, and their size. */
static bool is_cut_off_iso(const struct blob *blob)
{
    if (blob->size < ISO_VOLUME + ISO_SECTOR)
        return true;
    const uint8_t *volume = blob->bytes + ISO_VOLUME;
    uint32_t blocks;
    uint16_t block_size;
    memcpy(&blocks, volume + 80, sizeof blocks);
    memcpy(&block_size, volume + 128, sizeof block_size);
    return volume[0] == ISO_PRIMARY && (uint64_t)le32toh(blocks) * le16toh(block_size) > blob->size;
}

const char *missing_end(const struct blob *blob)
{
    if (starts_as_zip(blob))
        return ends_as_zip(blob) ? NULL : "its directory is missing";
    return is_iso(blob) && is_cut_off_iso(blob) ? "it is shorter than its volume" : NULL;
}

bool may_hold_archive(const struct blob *blob)
{
    return (HAS_AT(blob, 0, "MZ") && ends_as_zip(blob)) || HAS_AT(blob, 0, "\3757zXZ") ||
           (HAS_AT(blob, 0, "BZh") && HAS_AT(blob, 4, "1AY&SY")) ||
           HAS_AT(blob, 0, "\x28\xB5\x2F\xFD") || HAS_AT(blob, 0, "\x1F\x9D");
}

bool is_archive(const struct blob *blob)
{
    return starts_as_zip(blob) || HAS_AT(blob, 0, "7z\xBC\xAF\x27\x1C") || is_lha(blob) ||
           is_iso(blob) || is_tar(blob) || may_hold_archive(blob);
}
