#include "document/archive.h"

#include "container/faults.h"
#include "container/unopened.h"
#include "document/text.h"

#include <string.h>

/* ---- The allowance --------------------------------------------------------------------------- */

enum {
    MOST_EXPANSION = 200,
    HEADER_COST = 2048 /* so that even empty members come to an end */
};

/* There is always room for one member that is given up at the limit, and for the rest. */
lif_allowance lif_allowance_for(const lif_bytes *stored, const lif_host *host)
{
    uint64_t largest = LIF_MIN(LIF_MAX(lif_memory_left(host, 0), 512 * LIF_MIB), LIF_MAX_INPUT);
    uint64_t whole = 2 * largest + MOST_EXPANSION * (uint64_t)stored->size;
    return (lif_allowance){whole, whole};
}

void lif_spend(lif_allowance *allowance, uint64_t size)
{
    allowance->left -= LIF_MIN(allowance->left, size);
}

/* ---- Faults ---------------------------------------------------------------------------------- */

static lif_note broken(const char *what, const char *phrase)
{
    return lif_fault("broken-archive", LIF_REMEDY_NONE, "%s: %s.", what, phrase);
}

static lif_note encrypted(void)
{
    return lif_fault("encrypted", LIF_REMEDY_UNPACK, "It is encrypted, and needs its password.");
}

static lif_note unopened(lif_archive_kind kind)
{
    static const char *const names[] = {
        [LIF_ARCHIVE_ZIP] = "a ZIP archive", [LIF_ARCHIVE_TAR] = "a tar archive",
        [LIF_ARCHIVE_7Z] = "a 7z archive",   [LIF_ARCHIVE_LHA] = "an LHA archive",
        [LIF_ARCHIVE_ISO] = "a CD image",    [LIF_ARCHIVE_PACKED_TAR] = "a packed tar archive"};
    return lif_unopened_fault(names[kind], "7-Zip");
}

/* A tool may take a cut between two members for the end, and check no gzip checksum. */
static lif_note fault_at_end(const lif_archive *archive, lif_tool_result result,
                             char cause[LIF_SENTENCE_SIZE])
{
    lif_slice bytes = lif_slice_of(archive->bytes);
    if (lif_bytes_changed(archive->bytes))
        return lif_change_fault();
    if (result == LIF_TOOL_UNABLE)
        return unopened(archive->kind);
    if (result == LIF_TOOL_ENCRYPTED)
        return encrypted();
    const char *phrase = archive->extent.missing;
    if (phrase || result != LIF_TOOL_NONE)
        return broken("The archive is cut off or damaged",
                      phrase ? phrase : lif_phrase_of(result, cause));
    size_t end = archive->extent.span.end;
    lif_slice rest = {bytes.data + end, bytes.size - end};
    if (!lif_is_padding(rest, 0) &&
        (lif_hides_archive(rest) || lif_is_unopened(rest, &(lif_note){0}) ||
         lif_holds_pattern(rest.data, rest.size, archive->options)))
        return lif_fault("not-opened", LIF_REMEDY_UNPACK,
                         "Another file follows the archive, from byte %zu on, and was not opened. "
                         "tail -c can cut it out.",
                         end);
    lif_packing packing;
    if (!lif_is_packed(bytes, &packing) || packing != LIF_PACKING_GZIP)
        return (lif_note){0};
    lif_note fault = lif_unpack(bytes, packing, archive->options->tools, lif_nowhere());
    fault.code = fault.code ? "broken-archive" : NULL;
    return fault;
}

static lif_archive_step end_with(lif_archive *archive, lif_note fault)
{
    archive->fault = fault;
    archive->has_ended = true;
    return LIF_AT_END;
}

/* ---- Moving through it ----------------------------------------------------------------------- */

bool lif_archive_open(lif_archive *archive)
{
    const lif_tools *tools = archive->options->tools;
    char cause[LIF_SENTENCE_SIZE] = "";
    lif_tool_result result = LIF_TOOL_UNABLE;
    if (tools && tools->open_archive)
        result = tools->open_archive(tools->context, archive->kind, archive->bytes->data,
                                     archive->bytes->size, &archive->handle, cause);
    if (result == LIF_TOOL_LATER)
        return false;
    archive->extent = lif_extent_of_archive(lif_slice_of(archive->bytes), archive->kind);
    archive->is_open = result == LIF_TOOL_DONE;
    archive->name_room = lif_bytes_new(&archive->options->read.host, SIZE_MAX);
    if (!archive->is_open)
        end_with(archive, fault_at_end(archive, result, cause));
    else if (!archive->name_room)
        end_with(archive, lif_limit_fault(LIF_NO_MEMORY));
    return true;
}

void lif_archive_close(lif_archive *archive)
{
    if (archive->is_open)
        archive->options->tools->close_archive(archive->handle);
    lif_bytes_release(archive->name_room);
}

const char *lif_decode_name(const lif_archive *archive, lif_slice name, lif_bytes *room)
{
    const lif_open_options *options = archive->options;
    lif_sink sink = lif_bytes_sink(room);
    room->size = 0;
    if (options->encoding && !lif_is_utf8(name.data, name.size))
        (void)lif_decode(options->tools, options->encoding, name.data, name.size, sink);
    else
        (void)sink.write(sink.context, name.data, name.size);
    if (!sink.write(sink.context, "", 0))
        return NULL;
    /* Only now, since in Shift JIS that byte can also be half of a letter. */
    char *text = (char *)room->room;
    bool is_from_dos = archive->kind == LIF_ARCHIVE_ZIP || archive->kind == LIF_ARCHIVE_LHA;
    for (char *at = text; is_from_dos && (at = strchr(at, '\\'));)
        *at = '/';
    while (text[0] == '.' && text[1] == '/')
        text += 2;
    return text;
}

/* Sets the name, which is NULL on failure, and the date. */
static void take_header(lif_archive *archive)
{
    lif_member *member = &archive->member;
    lif_slice name = {(const uint8_t *)member->name, member->name ? strlen(member->name) : 0};
    archive->zip = (lif_zip_member){0};
    if (archive->kind == LIF_ARCHIVE_ZIP &&
        lif_read_zip_header(lif_slice_of(archive->bytes), member, &archive->zip)) {
        name = archive->zip.name;
        lif_spell_dos_time(archive->zip.dos_time, member->modified);
    }
    char stand_in[LIF_SENTENCE_SIZE];
    if (!name.size || !*name.data) {
        *stand_in = '\0';
        lif_say(stand_in, "(unnamed %zu)", archive->count + 1);
        name = (lif_slice){(const uint8_t *)stand_in, strlen(stand_in)};
    }
    archive->name = lif_decode_name(archive, name, archive->name_room);
    lif_spend(archive->allowance, name.size);
    lif_spend(archive->allowance, member->is_solid ? member->size : 0);
}

/* DOS programs mark a folder with a backslash at its end, which a tool may not know. */
static bool is_folder(const lif_archive *archive)
{
    size_t length = strlen(archive->name);
    return archive->member.kind == LIF_MEMBER_FOLDER ||
           (!archive->member.size && (!length || archive->name[length - 1] == '/'));
}

lif_archive_step lif_archive_next(lif_archive *archive)
{
    while (!archive->has_ended) {
        lif_spend(archive->allowance, HEADER_COST);
        if (!archive->allowance->left)
            return end_with(archive,
                            lif_fault("unpack-limit", LIF_REMEDY_UNPACK,
                                      "It unpacks to more than the limit of %s MiB for an archive "
                                      "of this size, so the rest was not read.",
                                      lif_grouped(archive->allowance->whole / LIF_MIB).text));
        char cause[LIF_SENTENCE_SIZE];
        *cause = '\0';
        archive->member = (lif_member){0};
        lif_tool_result result =
            archive->options->tools->next_member(archive->handle, &archive->member, cause);
        bool is_same_damage = archive->was_damaged;
        archive->was_damaged = result == LIF_TOOL_DAMAGED;
        if (archive->was_damaged && is_same_damage)
            continue;
        if (archive->was_damaged) {
            archive->fault =
                broken("A stretch of the archive was passed over", lif_phrase_of(result, cause));
            return LIF_AT_DAMAGE;
        }
        if (result != LIF_TOOL_DONE)
            return end_with(archive, fault_at_end(archive, result, cause));
        take_header(archive);
        if (!archive->name)
            return end_with(archive, lif_limit_fault(LIF_NO_MEMORY));
        if (!is_folder(archive)) {
            archive->count++;
            return LIF_AT_MEMBER;
        }
    }
    return LIF_AT_END;
}

/* ---- Unpacking a member ---------------------------------------------------------------------- */

static lif_tool_result fill(lif_archive *archive, lif_bytes *bytes, char cause[LIF_SENTENCE_SIZE])
{
    const lif_tools *tools = archive->options->tools;
    const lif_zip_member *zip = archive->zip.name.data ? &archive->zip : NULL;
    if (zip && lif_is_encrypted(zip))
        return LIF_TOOL_ENCRYPTED;
    if (!lif_bytes_reserve(bytes, archive->member.size))
        return LIF_TOOL_FAILED;
    if (zip && lif_has_zip_method(zip))
        return lif_unpack_zip_member(zip, tools, bytes, cause);
    if (tools->read_member)
        return tools->read_member(archive->handle, lif_bytes_sink(bytes), cause);
    return zip ? LIF_TOOL_UNABLE : LIF_TOOL_FAILED;
}

static lif_note fault_of_member(const lif_archive *archive, lif_tool_result result,
                                char cause[LIF_SENTENCE_SIZE])
{
    if (result == LIF_TOOL_ENCRYPTED)
        return encrypted();
    if (result != LIF_TOOL_UNABLE)
        return broken("It cannot be unpacked", lif_phrase_of(result, cause));
    return archive->zip.name.data ? lif_zip_method_fault(&archive->zip)
                                  : lif_unopened_fault("packed by an unknown method", "unar");
}

lif_bytes *lif_archive_read(lif_archive *archive, lif_note *note)
{
    const lif_host *host = &archive->options->read.host;
    lif_bytes *bytes = lif_bytes_new(host, lif_memory_left(host, lif_bytes_held(archive->bytes)));
    if (!bytes) {
        *note = lif_limit_fault(LIF_NO_MEMORY);
        return NULL;
    }
    char cause[LIF_SENTENCE_SIZE];
    *cause = '\0';
    lif_tool_result result = fill(archive, bytes, cause);
    lif_spend(archive->allowance, archive->member.is_solid ? 0 : bytes->size);

    bool is_sound = result == LIF_TOOL_DONE && bytes->result == LIF_OK;
    bool has_checksum = archive->kind == LIF_ARCHIVE_ZIP;
    if (!(is_sound && has_checksum) && lif_bytes_changed(archive->bytes))
        *note = lif_change_fault();
    else if (is_sound)
        return bytes;
    else if (bytes->result != LIF_OK)
        *note = lif_limit_fault(bytes->result);
    else
        *note = fault_of_member(archive, result, cause);
    lif_bytes_release(bytes);
    return NULL;
}
