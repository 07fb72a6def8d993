#include "input/archive.h"

#include "base/lazy.h"
#include "base/text.h"
#include "input/wrapper.h"

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* ---- Signatures ------------------------------------------------------------------------------ */

enum {
    TAR_BLOCK = 512,
    ZIP_TAIL = 65535 + 22 /* the record that ends a ZIP, with the longest comment */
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
    return memmem(blob->bytes + blob->size - tail, tail, "PK\5\6", 4) != NULL;
}

static bool is_lha(const struct blob *blob)
{
    return (HAS_AT(blob, 2, "-lh") || HAS_AT(blob, 2, "-lz")) && HAS_AT(blob, 6, "-") &&
           blob->size > 20 && blob->bytes[20] <= 3;
}

/* These may hold an archive, or may not: a DOS program, xz, bzip2, zstd and compress. */
static bool may_hold_archive(const struct blob *blob)
{
    return (HAS_AT(blob, 0, "MZ") && ends_as_zip(blob)) || HAS_AT(blob, 0, "\3757zXZ") ||
           (HAS_AT(blob, 0, "BZh") && HAS_AT(blob, 4, "1AY&SY")) ||
           HAS_AT(blob, 0, "\x28\xB5\x2F\xFD") || HAS_AT(blob, 0, "\x1F\x9D");
}

bool is_archive(const struct blob *blob)
{
    return starts_as_zip(blob) || HAS_AT(blob, 0, "7z\xBC\xAF\x27\x1C") || is_lha(blob) ||
           HAS_AT(blob, 32769, "CD001\1") || is_tar(blob) || may_hold_archive(blob);
}

/* ---- Members --------------------------------------------------------------------------------- */

#define CALL(name) LAZY(LIBARCHIVE, archive_##name)

/* libarchive gives names in the encoding of the locale, and drops those that do not fit it. */
static locale_t utf8_locale;

static void make_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static const char *error_text(const struct members *members)
{
    const char *text = CALL(error_string)(members->reader);
    return text ? text : "it is damaged";
}

static lif_note broken(const char *what, const char *cause)
{
    int length = (int)strcspn(cause, "\n");
    if (length && cause[length - 1] == '.')
        length--;
    return make_note("broken-archive", LIF_ERROR, "%s: %.*s.", what, length, cause);
}

static void end_with_error(struct members *members)
{
    members->ended = true;
    members->foreign = may_hold_archive(members->blob) && !CALL(format)(members->reader) &&
                       CALL(errno)(members->reader) == EILSEQ;
    if (members->foreign)
        members->fault = make_note("not-an-archive", LIF_ERROR,
                                   "It is packed, but holds no archive. Unpack it first.");
    else if (CALL(read_has_encrypted_entries)(members->reader) > 0)
        members->fault = make_note("encrypted", LIF_ERROR,
                                   "The archive is encrypted. Unpack it with its password first.");
    else
        members->fault = broken("The archive is cut off or damaged", error_text(members));
}

struct members members_open(struct blob *blob, const struct settings *settings)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_utf8_locale);
    uselocale(utf8_locale);

    struct archive *reader = must(CALL(read_new)());
    /* Named one by one, because some of the others run outside programs or take any text. */
    CALL(read_support_format_zip)(reader);
    CALL(read_support_format_tar)(reader);
    CALL(read_support_format_7zip)(reader);
    CALL(read_support_format_lha)(reader);
    CALL(read_support_format_iso9660)(reader);
    CALL(read_support_filter_gzip)(reader);
    CALL(read_support_filter_bzip2)(reader);
    CALL(read_support_filter_xz)(reader);
    CALL(read_support_filter_zstd)(reader);
    CALL(read_support_filter_compress)(reader);

    struct members members = {.settings = settings, .blob = blob, .reader = reader};
    if (CALL(read_open_memory)(reader, blob->bytes, blob->size) != ARCHIVE_OK)
        end_with_error(&members);
    return members;
}

void members_close(struct members *members)
{
    CALL(read_free)(members->reader);
    free(members->name);
}

static bool discard(void *context, const void *bytes, size_t size)
{
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

/* libarchive takes a cut between two members for the end, and checks no gzip checksum. */
static void check_end(struct members *members)
{
    struct archive *reader = members->reader;
    bool is_tar_format = (CALL(format)(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    const char *fault = NULL;
    if (starts_as_zip(members->blob) && !ends_as_zip(members->blob))
        fault = "its directory is missing";
    else if (is_tar_format && CALL(read_header_position)(reader) == CALL(filter_bytes)(reader, 0))
        fault = "its end mark is missing";
    else if (is_gzip(members->blob))
        fault = gunzip(members->blob, (lif_sink){discard, NULL});
    if (fault)
        members->fault = broken("The archive is cut off or damaged", fault);
    members->ended = true;
}

static char *decode_name(const char *name, const struct settings *settings)
{
    if (!name || !*name)
        name = "(unnamed)";
    while (name[0] == '.' && name[1] == '/')
        name += 2;
    lif_text text = {.bytes = name, .length = strlen(name)};
    const char *encoding = settings->given[OPTION_ENCODING];
    if (encoding && !is_utf8(text.bytes, text.length))
        return decode_text(text, encoding, NULL).bytes;
    return must(strdup(name));
}

bool members_next(struct members *members)
{
    while (!members->ended) {
        int result = CALL(read_next_header)(members->reader, &members->header);
        if (result == ARCHIVE_EOF) {
            check_end(members);
        } else if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            end_with_error(members);
        } else if (CALL(entry_filetype)(members->header) != AE_IFDIR) {
            free(members->name);
            members->name = decode_name(CALL(entry_pathname)(members->header), members->settings);
            members->progress =
                (double)CALL(filter_bytes)(members->reader, -1) / (double)members->blob->size;
            return true;
        }
    }
    return false;
}

static lif_note note_for_member(const struct members *members)
{
    static const struct {
        const char *word, *method, *program;
    } early_methods[] = {{"shrinking", "Shrink", "Info-ZIP's unzip"},
                         {"reduced-", "Reduce", "PKUNZIP or Deark"},
                         {"imploded", "Implode", "Info-ZIP's unzip"}};

    if (CALL(entry_is_encrypted)(members->header))
        return make_note("encrypted", LIF_ERROR,
                         "It is encrypted. Unpack it with its password first.");
    for (size_t i = 0; i < LENGTH(early_methods); i++)
        if (strstr(error_text(members), early_methods[i].word))
            return make_note("early-zip-method", LIF_ERROR,
                             "It is packed with the early ZIP method %s, which lifscope cannot "
                             "read. Unpack it with %s.",
                             early_methods[i].method, early_methods[i].program);
    if (strcasestr(error_text(members), "CRC"))
        return broken("Its checksum is wrong", error_text(members));
    return broken("It cannot be unpacked", error_text(members));
}

/* Returns NULL, with a note, on failure. */
static struct blob *unpack(struct members *members, lif_note *note)
{
    size_t max_memory = members->settings->max_memory;
    struct blob *blob = blob_new();
    int error = blob_reserve(blob, (size_t)CALL(entry_size)(members->header), max_memory);
    la_ssize_t size = 1;
    while (!error && size > 0) {
        uint8_t piece[64 * KIB];
        size = CALL(read_data)(members->reader, piece, sizeof piece);
        if (size > 0)
            error = blob_append(blob, piece, (size_t)size, max_memory);
    }
    if (!error && !size && !blob_lost_bytes(members->blob))
        return blob;

    if (blob_lost_bytes(members->blob))
        *note = note_for_lost_bytes();
    else
        *note = error ? note_for_error(error) : note_for_member(members);
    blob_release(blob);
    return NULL;
}

static struct blob *find_stored_member(struct blob *archive, const char *name,
                                       const struct settings *settings, char **link)
{
    struct members members = members_open(archive, settings);
    struct blob *found = NULL;
    while (members_next(&members)) {
        if (strcmp(members.name, name) != 0)
            continue;
        const char *target = CALL(entry_hardlink)(members.header);
        lif_note ignored;
        if (target && link)
            *link = decode_name(target, settings);
        else if (!target && CALL(entry_filetype)(members.header) == AE_IFREG)
            found = unpack(&members, &ignored);
        break;
    }
    members_close(&members);
    return found;
}

struct blob *find_member(struct blob *archive, const char *name, const struct settings *settings)
{
    char *link = NULL;
    struct blob *found = find_stored_member(archive, name, settings, &link);
    if (link)
        found = find_stored_member(archive, link, settings, NULL);
    free(link);
    return found;
}

static void check_name(const char *name, struct file_entry *entry)
{
    if (leaves_its_folder(name))
        entry->note =
            make_note("unsafe-name", LIF_WARNING,
                      "Its name is absolute or has \"..\" in it, so unpacking the archive "
                      "could write outside the folder.");
    else if (!is_utf8(name, strlen(name)))
        entry->note = make_note("name-encoding", LIF_WARNING,
                                "Its name is not UTF-8. If the archive is from DOS, try "
                                "--encoding CP437.");
}

void members_read(struct members *members, struct file_entry *entry)
{
    const char *link = CALL(entry_hardlink)(members->header);
    if (link) {
        char *target = decode_name(link, members->settings);
        entry->stored = find_stored_member(members->blob, target, members->settings, NULL);
        free(target);
        if (!entry->stored)
            entry->note = broken("It cannot be unpacked", "it is a link to a missing member");
    } else if (CALL(entry_filetype)(members->header) == AE_IFREG) {
        entry->stored = unpack(members, &entry->note);
    } else {
        entry->note = make_note("not-a-file", LIF_ERROR, "It is a link, pipe or device.");
        entry->foreign = true;
    }
    if (entry->stored)
        check_name(members->name, entry);
}
