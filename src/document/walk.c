/* From a stored file to the files in it, through every level of its archives. */
#include "container/faults.h"
#include "document/file.h"
#include "document/member_index.h"
#include "document/text.h"

#include <string.h>

enum {
    MOST_LEVELS = 3,
    GZIP_EXPANSION = 100 /* what is put down for a gzip member, which is unpacked later */
};

typedef struct {
    lif_file *file;
    lif_archive archive;
    size_t given_before;
} level;

struct lif_walk {
    lif_memory memory;
    lif_open_options options;
    char *wanted;      /* the path that was asked for */
    size_t name_start; /* of the stored file, if that was itself found in a folder */
    bool wants_inner;  /* the path leads into the stored file */
    bool wants_one;    /* do not enter the folder or archive that the path names */

    level levels[MOST_LEVELS];
    size_t depth;
    lif_allowance allowance;

    lif_file *pending; /* found, but not yet given or entered */
    lif_file *joined;  /* an archive that stood before the last one, in the same file */
    lif_file *holder;  /* the rest of the path may name a part of it, if it names no member */
    size_t given;
};

/* ---- Paths ----------------------------------------------------------------------------------- */

typedef struct {
    const char *below; /* the rest of a path that is the wanted one or lies below it; or NULL */
    const char *inner; /* the rest of the wanted path, if that leads through this one; or NULL */
} relation;

static relation relate(const lif_walk *walk, const char *path)
{
    const char *wanted = walk->wanted;
    lif_skip_same(&path, &wanted);
    if (!*wanted && (!*path || wanted[-1] == '/'))
        return (relation){.below = path};
    if (!*wanted && *path == '/')
        return (relation){.below = path + 1};
    return (relation){.inner = !*path && *wanted == '/' ? wanted + 1 : NULL};
}

static lif_file *new_file(lif_walk *walk, const char *path, const char *name)
{
    lif_file *file = lif_file_new(&walk->options.read.host, path, name);
    walk->memory.failed |= !file;
    if (file && walk->depth) {
        const level *outermost = walk->levels;
        file->facts.progress =
            outermost->archive.has_ended ? 1 : outermost->archive.member.progress;
    }
    return file;
}

static lif_file *refusal(lif_walk *walk, const char *path, lif_note note)
{
    lif_file *file = new_file(walk, path, NULL);
    if (file)
        file->note = note;
    return file;
}

static lif_file *refuse_collection(lif_walk *walk, const char *what)
{
    lif_file *file = refusal(walk, walk->wanted,
                             lif_fault("collection", LIF_REMEDY_PICK_A_PART,
                                       "It is %s, and not one pattern file.", what));
    if (file)
        file->facts.is_collection = true;
    return file;
}

/* ---- Members --------------------------------------------------------------------------------- */

static lif_bytes *follow_link(lif_archive *archive, lif_note *note)
{
    lif_slice link = {(const uint8_t *)archive->member.link, strlen(archive->member.link)};
    const char *target = lif_decode_name(archive, link, archive->name_room);
    lif_archive again = {.bytes = archive->bytes,
                         .kind = archive->kind,
                         .options = archive->options,
                         .allowance = archive->allowance};
    lif_bytes *bytes = target ? lif_fetch_member(again, target, note) : NULL;
    if (!bytes && !note->code)
        *note = lif_fault("broken-archive", LIF_REMEDY_NONE,
                          "It cannot be unpacked: it is a link to a missing member.");
    return bytes;
}

static void check_name(lif_file *file)
{
    const char *name = file->path + file->member_start;
    if (lif_leaves_its_folder(name))
        file->note = lif_fault("unsafe-name", LIF_REMEDY_NONE,
                               "Its name is absolute or has \"..\" in it, so unpacking the archive "
                               "could write outside the folder.");
    else if (!lif_is_utf8(name, strlen(name)))
        file->note = lif_fault("name-encoding", LIF_REMEDY_NAME_ENCODING,
                               "Its name is not UTF-8. An archive from DOS often has CP437.");
    file->note.severity = LIF_WARNING;
}

static void read_member(level *in, lif_file *file)
{
    lif_archive *archive = &in->archive;
    file->archive = lif_bytes_share(archive->bytes);
    file->archive_kind = archive->kind;
    file->member_start = strlen(in->file->path) + 1;
    file->facts.has_unsafe_name =
        in->file->facts.has_unsafe_name || lif_leaves_its_folder(archive->name);
    file->facts.is_member = true;
    memcpy(file->facts.modified, archive->member.modified, sizeof file->facts.modified - 1);
    file->foreign = archive->member.kind != LIF_MEMBER_FILE;
    if (file->foreign)
        file->note = lif_fault("not-a-file", LIF_REMEDY_NONE, "It is a link, pipe or device.");
    else
        lif_file_set_bytes(file, archive->member.link ? follow_link(archive, &file->note)
                                                      : lif_archive_read(archive, &file->note));
    if (file->stored)
        check_name(file);
}

/* NULL if the member is not on the way that was asked for. */
static lif_file *take_member(lif_walk *walk, level *in)
{
    lif_file *file = new_file(walk, in->file->path, in->archive.name);
    relation place = file ? relate(walk, file->path) : (relation){0};
    bool is_in_wanted_folder = place.below && *place.below;
    if ((place.below || place.inner) && !(is_in_wanted_folder && walk->wants_one)) {
        read_member(in, file);
        return file;
    }
    lif_file_free(file);
    return is_in_wanted_folder ? refuse_collection(walk, "a folder") : NULL;
}

static void leave_level(lif_walk *walk)
{
    level *in = &walk->levels[--walk->depth];
    lif_archive_close(&in->archive);
    lif_file_free(in->file);
}

/* A ZIP is read from its end, so one that is joined on before it would pass for a mere stub. */
static lif_file *archive_before(lif_walk *walk, const level *in)
{
    lif_slice before = lif_slice_of(in->archive.bytes);
    before.size = in->archive.extent.span.start;
    if (!lif_hides_archive(before) || before.size <= strlen("PK00"))
        return NULL;
    lif_file *file = new_file(walk, in->file->path, NULL);
    if (!file)
        return NULL;
    file->facts.has_unsafe_name = in->file->facts.has_unsafe_name;
    lif_file_set_bytes(file, lif_bytes_start(in->archive.bytes, before.size));
    walk->memory.failed |= !file->stored;
    return file;
}

/* The next file of the innermost archive, or a fault of that archive, or NULL. */
static lif_file *step(lif_walk *walk)
{
    level *in = &walk->levels[walk->depth - 1];
    lif_archive_step at = lif_archive_next(&in->archive);
    if (at == LIF_AT_MEMBER)
        return take_member(walk, in);
    const lif_unwrapped *wrapping = in->file->unwrapped;
    if (at == LIF_AT_END && wrapping && wrapping->fault.code)
        in->archive.fault = wrapping->fault;

    /* Damage elsewhere is no concern of someone who asked for one member and got it. */
    bool got_one = walk->given == in->given_before + 1 || walk->holder;
    bool concerns = relate(walk, in->file->path).below || (at == LIF_AT_END && !got_one);
    lif_file *fault = in->archive.fault.code && concerns
                          ? refusal(walk, in->file->path, in->archive.fault)
                          : NULL;
    if (at == LIF_AT_END) {
        walk->joined = walk->allowance.left ? archive_before(walk, in) : NULL;
        leave_level(walk);
    }
    return fault;
}

/* ---- Telling what a file is ------------------------------------------------------------------ */

static void unwrap(lif_walk *walk, lif_file *file)
{
    file->unwrapped = lif_allocate(&file->memory, 1, sizeof *file->unwrapped);
    walk->memory.failed |= !file->unwrapped;
    if (!file->unwrapped)
        return;
    size_t room = lif_memory_left(&walk->options.read.host, lif_bytes_held(file->stored));
    *file->unwrapped = lif_unwrap(file->stored, &walk->options, room);
    file->facts.memory += (size_t)LIF_MIN(file->unwrapped->unpacked, LIF_MAX_INPUT);
    if (walk->depth)
        lif_spend(&walk->allowance, file->unwrapped->unpacked);
}

/* What stands before a ZIP is passed over, which a pattern must not be. */
static bool starts_as_pattern(const lif_walk *walk, lif_slice zip)
{
    size_t stub = lif_find_text(zip, 0, "PK\3\4");
    return stub && !memchr(zip.data, 0, stub) && lif_holds_pattern(zip.data, stub, &walk->options);
}

/* The bytes of the archive that a file is, or NULL. */
static lif_bytes *archive_in(lif_walk *walk, lif_file *file, lif_archive_kind *kind)
{
    lif_bytes *bytes = file->unwrapped ? file->unwrapped->content : file->stored;
    if (!bytes)
        return NULL;
    lif_slice start = lif_slice_of(bytes);
    if (!lif_is_packed(start, &(lif_packing){0}) && lif_is_archive(start, kind))
        return *kind == LIF_ARCHIVE_ZIP && starts_as_pattern(walk, start) ? NULL : bytes;
    lif_holding holding = lif_peek(start, &walk->options);
    *kind = LIF_ARCHIVE_PACKED_TAR;
    if (holding == LIF_HOLDS_TAR)
        return bytes;
    if (holding == LIF_HOLDS_TEXT && walk->depth)
        lif_spend(&walk->allowance, GZIP_EXPANSION * (uint64_t)bytes->size);
    if (holding != LIF_HOLDS_ANYTHING || file->unwrapped)
        return NULL;
    unwrap(walk, file);
    return file->unwrapped ? archive_in(walk, file, kind) : NULL;
}

/* False if the tools are not ready. */
static bool enter(lif_walk *walk, lif_file *file, lif_bytes *bytes, lif_archive_kind kind)
{
    if (!walk->allowance.whole)
        walk->allowance = lif_allowance_for(file->stored, &walk->options.read.host);
    level *in = &walk->levels[walk->depth];
    *in = (level){.file = file, .given_before = walk->given};
    in->archive = (lif_archive){
        .bytes = bytes, .kind = kind, .options = &walk->options, .allowance = &walk->allowance};
    if (!lif_archive_open(&in->archive))
        return false;
    walk->depth++;
    return true;
}

static lif_note repeated_name(void)
{
    lif_note note = lif_fault("repeated-name", LIF_REMEDY_NONE,
                              "The archive has more than one member of this name, and this is the "
                              "first. Converting the whole archive writes them all.");
    note.severity = LIF_WARNING;
    return note;
}

static void hold_for_part(lif_walk *walk, lif_file *file, const char *part)
{
    if (walk->holder) {
        if (strcmp(walk->holder->path, file->path) == 0)
            walk->holder->note = repeated_name();
        lif_file_free(file);
        return;
    }
    file->part = lif_join(&file->memory, part, "", "");
    walk->memory.failed |= !file->part;
    walk->holder = file;
}

/* Enters the pending file, or holds it, or makes it `*given`. False if the tools are not ready. */
static bool settle(lif_walk *walk, lif_file **given)
{
    lif_file *file = walk->pending;
    relation place = relate(walk, file->path);
    lif_archive_kind kind;
    lif_bytes *archive = archive_in(walk, file, &kind);
    if (archive && walk->depth == MOST_LEVELS) {
        lif_file_refuse(file, lif_fault("archive-depth", LIF_REMEDY_UNPACK,
                                        "It is an archive nested deeper than the limit of %d "
                                        "levels.",
                                        MOST_LEVELS));
        *given = file;
    } else if (archive) {
        if (!enter(walk, file, archive, kind))
            return false;
        if (place.below && walk->wants_one && walk->levels[walk->depth - 1].archive.is_open) {
            leave_level(walk);
            *given = refuse_collection(walk, "an archive");
        }
    } else if (place.inner && file->stored) {
        hold_for_part(walk, file, place.inner);
    } else {
        *given = file;
    }
    walk->pending = NULL;
    return true;
}

/* ---- The walk -------------------------------------------------------------------------------- */

static lif_file *last_file(lif_walk *walk)
{
    lif_file *holder = walk->holder;
    if (walk->given)
        return NULL;
    walk->holder = NULL;
    return holder ? holder
                  : refusal(walk, walk->wanted,
                            lif_fault("unreadable", LIF_REMEDY_NONE,
                                      "It cannot be read: No such file in the archive."));
}

static void mark_as_given(lif_walk *walk, lif_file *file)
{
    const char *below = relate(walk, file->path).below;
    file->facts.listed = walk->name_start || (below && *below);
    if (file->facts.listed)
        file->facts.name_start = walk->name_start ? walk->name_start : (size_t)(below - file->path);
    walk->given++;
}

lif_result lif_walk_next(lif_walk *walk, lif_file **file)
{
    *file = NULL;
    while (!*file && !walk->memory.failed && (walk->pending || walk->joined || walk->depth)) {
        if (walk->pending) {
            if (!settle(walk, file))
                return LIF_STOPPED;
        } else if (walk->joined) {
            walk->pending = walk->joined;
            walk->joined = NULL;
        } else {
            walk->pending = step(walk);
        }
    }
    if (!*file && !walk->memory.failed && walk->wants_inner)
        *file = last_file(walk);
    if (walk->memory.failed) {
        lif_file_free(*file);
        *file = NULL;
        return LIF_NO_MEMORY;
    }
    if (*file)
        mark_as_given(walk, *file);
    return LIF_OK;
}

static lif_file *first_file(lif_walk *walk, const lif_stored *stored, const char *path,
                            lif_bytes *bytes)
{
    lif_file *file = new_file(walk, path, NULL);
    if (!file)
        return NULL;
    file->has_neighbours = stored->has_neighbours;
    file->foreign = stored->failure && stored->foreign;
    if (stored->failure)
        file->note = *stored->failure;
    else
        lif_file_set_bytes(file, lif_bytes_share(bytes));
    return file;
}

lif_result lif_walk_start(const lif_stored *stored, const lif_open_options *options,
                          lif_walk **started)
{
    const lif_host *host = options ? &options->read.host : NULL;
    const char *path = stored->path && *stored->path ? stored->path : "-";
    lif_bytes *bytes = lif_bytes_borrow(host, &stored->loan);
    lif_walk *walk = bytes ? LIF_NEW_RECORD(host, lif_walk, 0) : NULL;
    if (walk) {
        if (options)
            walk->options = *options;
        walk->wants_inner = stored->inner && *stored->inner;
        walk->wanted = walk->wants_inner ? lif_join(&walk->memory, path, "/", stored->inner)
                                         : lif_join(&walk->memory, path, "", "");
        walk->name_start = stored->name_start;
        walk->pending = first_file(walk, stored, path, bytes);
    }
    lif_bytes_release(bytes);
    if (walk && walk->memory.failed) {
        lif_walk_free(walk);
        walk = NULL;
    }
    *started = walk;
    return walk ? LIF_OK : LIF_NO_MEMORY;
}

void lif_walk_free(lif_walk *walk)
{
    if (!walk)
        return;
    while (walk->depth)
        leave_level(walk);
    lif_file_free(walk->pending);
    lif_file_free(walk->joined);
    lif_file_free(walk->holder);
    lif_release(&walk->memory, walk->wanted);
    lif_record_free(walk, &walk->memory);
}

/* It goes on through an archive, which may hold a later file of the same name. */
lif_result lif_find_file(const lif_stored *stored, const lif_open_options *options, lif_file **file)
{
    *file = NULL;
    lif_walk *walk;
    lif_result result = lif_walk_start(stored, options, &walk);
    if (result != LIF_OK)
        return result;
    walk->wants_one = true;
    result = lif_walk_next(walk, file);
    lif_file *later = NULL;
    if (*file && (*file)->stored && (*file)->archive && lif_walk_next(walk, &later) == LIF_OK &&
        later && strcmp(later->path, (*file)->path) == 0)
        (*file)->note = repeated_name();
    lif_file_free(later);
    lif_walk_free(walk);
    return result;
}
