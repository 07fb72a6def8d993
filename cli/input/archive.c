#include "input/archive.h"

#include "base/lazy.h"
#include "base/text.h"
#include "input/signature.h"
#include "input/wrapper.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define CALL(name) LAZY(LIBARCHIVE, archive_##name)

/* ---- The allowance --------------------------------------------------------------------------- */

enum {
    MOST_EXPANSION = 200,
    HEADER_COST = 2048,  /* so that even empty members come to an end */
    GZIP_EXPANSION = 100 /* what is put down for a gzip member, which is inflated later */
};

/* There is always room for one member that is given up at the limit, and for the rest. */
struct allowance allowance_for(const struct blob *archive, const struct settings *settings)
{
    uint64_t largest_member = MIN(MAX(settings->max_memory, 512 * MIB), LIF_MAX_INPUT);
    uint64_t whole = 2 * largest_member + MOST_EXPANSION * (uint64_t)archive->size;
    return (struct allowance){whole, whole};
}

static void spend(struct allowance *allowance, uint64_t size)
{
    allowance->left -= MIN(allowance->left, size);
}

static uint64_t cost_of(const struct blob *member, bool is_paid_for)
{
    return (is_paid_for ? 0 : member->size) +
           (is_gzip(member) ? GZIP_EXPANSION * (uint64_t)member->size : 0);
}

/* Whether a member has to be unpacked even to be passed over. */
static bool is_solid(const struct members *members)
{
    return CALL(filter_count)(members->reader) > 1 ||
           CALL(format)(members->reader) == ARCHIVE_FORMAT_7ZIP;
}

static void end_at_limit(struct members *members)
{
    members->ended = true;
    members->fault = make_note("unpack-limit", LIF_ERROR,
                               "It unpacks to more than the limit of %" PRIu64
                               " MiB for an archive of this size, so the rest was not read.",
                               members->allowance->whole / MIB);
}

/* ---- Moving through an archive --------------------------------------------------------------- */

/* libarchive gives names in the encoding of the locale, and drops those that do not fit it. */
static locale_t utf8_locale;

static void make_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static const char *error_text(const struct members *members)
{
    const char *text = CALL(error_string)(members->reader);
    return text ? text : "its structure cannot be followed";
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
    /* With no format, libarchive 3.6 would follow a stray pointer to look for encryption. */
    bool has_format = CALL(format)(members->reader);
    members->foreign =
        may_hold_archive(members->blob) && !has_format && CALL(errno)(members->reader) == EILSEQ;
    if (members->foreign)
        members->fault = make_note("not-an-archive", LIF_ERROR,
                                   "It is packed, but holds no archive. Unpack it first.");
    else if (has_format && CALL(read_has_encrypted_entries)(members->reader) > 0)
        members->fault = make_note("encrypted", LIF_ERROR,
                                   "The archive is encrypted. Unpack it with its password first.");
    else
        members->fault = broken("The archive is cut off or damaged", error_text(members));
}

struct members members_open(struct blob *blob, const struct settings *settings,
                            struct allowance *allowance)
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

    struct members members = {
        .settings = settings, .allowance = allowance, .blob = blob, .reader = reader};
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

/* Whether nothing at all follows the last member of a format that ends with a mark. */
static bool lacks_end_mark(const struct members *members)
{
    int format = CALL(format)(members->reader) & ARCHIVE_FORMAT_BASE_MASK;
    int64_t end = CALL(read_header_position)(members->reader);
    if (format == ARCHIVE_FORMAT_TAR)
        return end == CALL(filter_bytes)(members->reader, 0);
    return format == ARCHIVE_FORMAT_LHA && end == (int64_t)members->blob->size;
}

/* libarchive takes a cut between two members for the end, takes the zeros that start a damaged ISO
 * image for an empty tar, and checks no gzip checksum. Returns a phrase, or NULL. */
static const char *fault_at_end(const struct members *members)
{
    if (missing_end(members->blob))
        return missing_end(members->blob);
    if (lacks_end_mark(members))
        return "its end mark is missing";
    if (is_iso(members->blob) && !CALL(file_count)(members->reader))
        return "its volume descriptor is not valid";
    return is_gzip(members->blob) ? gunzip(members->blob, (lif_sink){discard, NULL}) : NULL;
}

static void check_end(struct members *members)
{
    const char *fault = fault_at_end(members);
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

/* Returns whether it is a member, and not a folder. */
static bool take_header(struct members *members)
{
    if (is_solid(members))
        spend(members->allowance, (uint64_t)CALL(entry_size)(members->header));
    if (CALL(entry_filetype)(members->header) == AE_IFDIR)
        return false;
    free(members->name);
    members->name = decode_name(CALL(entry_pathname)(members->header), members->settings);
    members->progress =
        (double)CALL(filter_bytes)(members->reader, -1) / (double)members->blob->size;
    return true;
}

bool members_next(struct members *members)
{
    while (!members->ended) {
        spend(members->allowance, HEADER_COST);
        if (!members->allowance->left) {
            end_at_limit(members);
            break;
        }
        int result = CALL(read_next_header)(members->reader, &members->header);
        if (result == ARCHIVE_EOF)
            check_end(members);
        else if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            end_with_error(members);
        else if (take_header(members))
            return true;
    }
    if (blob_lost_bytes(members->blob)) /* the zeros that stand in look like the end of a tar */
        members->fault = note_for_lost_bytes();
    return false;
}

/* ---- Unpacking a member ---------------------------------------------------------------------- */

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
    max_memory -= members->blob->capacity < MIB ? 0 : MIN(max_memory, members->blob->size);
    struct blob *blob = blob_new();
    int error = blob_reserve(blob, (size_t)CALL(entry_size)(members->header), max_memory);
    la_ssize_t size = 1;
    while (!error && size > 0) {
        uint8_t piece[64 * KIB];
        size = CALL(read_data)(members->reader, piece, sizeof piece);
        if (size > 0)
            error = blob_append(blob, piece, (size_t)size, max_memory);
    }
    spend(members->allowance, cost_of(blob, is_solid(members)));
    if (!error && !size && !blob_lost_bytes(members->blob))
        return blob;

    if (blob_lost_bytes(members->blob))
        *note = note_for_lost_bytes();
    else
        *note = error ? note_for_error(error) : note_for_member(members);
    blob_release(blob);
    return NULL;
}

/* ---- Members by name ------------------------------------------------------------------------- */

#define LARGEST_KEPT (256 * KIB)
#define MOST_KEPT (64 * MIB)

/* Keeps the bytes of a small member, if they are sound and there is room. */
static void keep_bytes(struct members *members, struct indexed *member, size_t *room)
{
    uint64_t size = (uint64_t)CALL(entry_size)(members->header);
    if (CALL(entry_filetype)(members->header) != AE_IFREG || size > MIN(*room, LARGEST_KEPT))
        return;
    *room -= size;
    uint8_t *bytes = must(malloc(size + 1));
    if (CALL(read_data)(members->reader, bytes, size + 1) == (la_ssize_t)size &&
        CALL(read_data)(members->reader, bytes + size, 1) == 0) {
        member->bytes = bytes;
        member->size = size;
    } else {
        free(bytes);
    }
}

static void fill_index(struct blob *archive, const struct settings *settings)
{
    struct allowance allowance = allowance_for(archive, settings);
    struct members members = members_open(archive, settings, &allowance);
    size_t room = MIN(settings->max_memory / 8, MOST_KEPT);
    while (members_next(&members)) {
        struct indexed *member = index_add(&archive->index, members.name);
        const char *link = CALL(entry_hardlink)(members.header);
        if (member && link)
            member->link = decode_name(link, settings);
        else if (member)
            keep_bytes(&members, member, &room);
    }
    members_close(&members);
    archive->index.is_filled = true;
}

static const struct indexed *look_up(struct blob *archive, const char *name,
                                     const struct settings *settings)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!archive->index.is_filled)
        fill_index(archive, settings);
    pthread_mutex_unlock(&lock);
    const struct indexed *member = index_find(&archive->index, name);
    return member && member->link ? index_find(&archive->index, member->link) : member;
}

static struct blob *unpack_named(struct blob *archive, const char *name,
                                 const struct settings *settings, struct allowance *allowance)
{
    struct members members = members_open(archive, settings, allowance);
    bool is_there = false;
    while (!is_there && members_next(&members))
        is_there = strcmp(members.name, name) == 0;
    lif_note ignored;
    struct blob *found = is_there && CALL(entry_filetype)(members.header) == AE_IFREG
                             ? unpack(&members, &ignored)
                             : NULL;
    members_close(&members);
    return found;
}

static struct blob *fetch_member(struct blob *archive, const char *name,
                                 const struct settings *settings, struct allowance *allowance)
{
    const struct indexed *member = look_up(archive, name, settings);
    if (!member || member->link)
        return NULL;
    if (!member->bytes)
        return unpack_named(archive, member->name, settings, allowance);
    struct blob *copy = blob_new();
    if (blob_append(copy, member->bytes, member->size, SIZE_MAX)) {
        blob_release(copy);
        return NULL;
    }
    spend(allowance, cost_of(copy, false));
    return copy;
}

struct blob *find_member(struct blob *archive, const char *name, const struct settings *settings)
{
    struct allowance allowance = allowance_for(archive, settings);
    return fetch_member(archive, name, settings, &allowance);
}

/* ---- A member as an entry -------------------------------------------------------------------- */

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
        entry->stored = fetch_member(members->blob, target, members->settings, members->allowance);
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
