#include "input/walk.h"

#include "input/archive.h"
#include "input/signature.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COLLECTION_CODE "collection"

enum {
    MAX_ARCHIVE_DEPTH = 3
};

struct walker {
    struct walk walk;
    const char *wanted; /* the path that was asked for */
    bool one_file;      /* do not enter the folder or archive that it names */
    bool ended;
    size_t entries;
    struct allowance allowance; /* of the outermost archive that it is in */
};

/* The part of the whole walk that a folder or archive stands for. */
struct share {
    double start, size;
};

static struct share part_of(struct share share, double start, double size)
{
    return (struct share){share.start + share.size * start, share.size * size};
}

static void deliver(struct walker *walker, struct file_entry entry, struct share share)
{
    size_t wanted_length = strlen(walker->wanted);
    entry.listed = is_within(entry.path, walker->wanted) && entry.path[wanted_length];
    if (entry.listed)
        entry.name_start = wanted_length + (walker->wanted[wanted_length - 1] != '/');
    entry.progress = share.start;
    walker->entries++;
    walker->ended = !walker->walk.visit(walker->walk.context, entry);
}

static void refuse(struct walker *walker, const char *path, lif_note note, bool foreign,
                   struct share share)
{
    struct file_entry entry = {.path = must(strdup(path)), .note = note, .foreign = foreign};
    deliver(walker, entry, share);
}

static void refuse_collection(struct walker *walker, struct blob *archive)
{
    lif_note note = make_note(COLLECTION_CODE, LIF_ERROR,
                              "It is %s. List it with `lifscope info`, then name one file in it "
                              "by adding /NAME to the path.",
                              archive ? "an archive" : "a folder");
    struct file_entry entry = {
        .path = must(strdup(walker->wanted)), .archive = blob_share(archive), .note = note};
    deliver(walker, entry, (struct share){0});
}

/* ---- Archives -------------------------------------------------------------------------------- */

static void take_file(struct walker *walker, struct file_entry entry, unsigned depth,
                      struct share share);

static void take_member(struct walker *walker, const struct file_entry *archive,
                        struct members *members, unsigned depth, struct share share)
{
    char *path = new_string("%s/%s", archive->path, members->name);
    bool is_wanted = is_within(path, walker->wanted);
    if (is_wanted && walker->one_file && strcmp(path, walker->wanted) != 0) {
        refuse_collection(walker, NULL);
    } else if (is_wanted || is_within(walker->wanted, path)) {
        struct file_entry entry = {.path = path,
                                   .archive = blob_share(archive->stored),
                                   .member_start = strlen(archive->path) + 1};
        members_read(members, &entry);
        take_file(walker, entry, depth, part_of(share, members->progress, 0));
        return;
    }
    free(path);
}

static void walk_archive(struct walker *walker, const struct file_entry *archive, unsigned depth,
                         struct share share)
{
    if (depth > MAX_ARCHIVE_DEPTH) {
        lif_note note = make_note("archive-depth", LIF_ERROR,
                                  "It is an archive nested deeper than the limit of %d levels.",
                                  MAX_ARCHIVE_DEPTH);
        refuse(walker, archive->path, note, false, share);
        return;
    }
    if (depth == 1)
        walker->allowance = allowance_for(archive->stored, walker->walk.settings);
    size_t entries_before = walker->entries;
    struct members members =
        members_open(archive->stored, walker->walk.settings, &walker->allowance);
    while (!walker->ended && members_next(&members))
        take_member(walker, archive, &members, depth, share);

    /* Damage elsewhere is no concern of someone who asked for one member and got it. */
    bool concerns =
        is_within(archive->path, walker->wanted) || walker->entries != entries_before + 1;
    if (!walker->ended && members.fault.code && concerns)
        refuse(walker, archive->path, members.fault, members.foreign, part_of(share, 1, 0));
    members_close(&members);
}

/* `depth` is the number of archives around it. */
static void take_file(struct walker *walker, struct file_entry entry, unsigned depth,
                      struct share share)
{
    bool is_wanted = is_within(entry.path, walker->wanted);
    if (entry.stored && is_archive(entry.stored)) {
        if (is_wanted && walker->one_file)
            refuse_collection(walker, entry.stored);
        else
            walk_archive(walker, &entry, depth + 1, share);
    } else if (is_wanted || !entry.stored) {
        deliver(walker, entry, share);
        return;
    }
    entry_free(&entry);
}

/* ---- The disk -------------------------------------------------------------------------------- */

/* Takes the descriptor over. If that is negative, errno says why. */
static void load_file(struct walker *walker, const char *path, int descriptor, struct share share)
{
    int error = descriptor < 0 ? errno : 0;
    struct file_entry entry = {
        .path = must(strdup(path)), .stored = blob_new(), .on_disk = strcmp(path, "-") != 0};
    if (!error)
        error = blob_load(entry.stored, descriptor, walker->walk.settings->max_memory);
    if (error) {
        blob_release(entry.stored);
        entry.stored = NULL;
        entry.note = note_for_error(error);
    }
    take_file(walker, entry, 0, share);
}

/* A link to a folder is never followed: a few of them can multiply a walk without end. */
static void refuse_folder_link(struct walker *walker, const char *folder, const char *path,
                               struct share share)
{
    char *here = realpath(folder, NULL);
    char *target = realpath(path, NULL);
    bool loops = here && target && is_within(here, target);
    lif_note note = make_note("folder-link", LIF_ERROR,
                              "It is a symbolic link to a folder, which is read only if you name "
                              "it.");
    refuse(walker, path, loops ? note_for_error(ELOOP) : note, !loops, share);
    free(here);
    free(target);
}

static void walk_folder(struct walker *walker, const char *folder, struct share share);

static bool is_skipped(const struct walker *walker, const struct stat *file)
{
    const struct stat *skipped = walker->walk.skipped;
    return skipped && skipped->st_dev == file->st_dev && skipped->st_ino == file->st_ino;
}

static void take_child(struct walker *walker, const char *folder, const char *path,
                       struct share share)
{
    struct stat file;
    bool is_link = false;
    if (lstat(path, &file) || ((is_link = S_ISLNK(file.st_mode)) && stat(path, &file)))
        refuse(walker, path, note_for_error(errno), false, share);
    else if (S_ISREG(file.st_mode))
        load_file(walker, path, open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), share);
    else if (!S_ISDIR(file.st_mode))
        refuse(walker, path, make_note("not-a-file", LIF_ERROR, "It is a pipe, socket or device."),
               true, share);
    else if (is_link)
        refuse_folder_link(walker, folder, path, share);
    else if (!is_skipped(walker, &file))
        walk_folder(walker, path, share);
}

static int is_child(const struct dirent *child)
{
    return strcmp(child->d_name, ".") != 0 && strcmp(child->d_name, "..") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void walk_folder(struct walker *walker, const char *folder, struct share share)
{
    struct dirent **children;
    int count = scandir(folder, &children, is_child, by_name);
    if (count < 0) {
        refuse(walker, folder, note_for_error(errno), false, share);
        return;
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *path = new_string("%s%s%s", folder, slash, children[i]->d_name);
        if (!walker->ended)
            take_child(walker, folder, path, part_of(share, (double)i / count, 1.0 / count));
        free(path);
        free(children[i]);
    }
    free(children);
}

/* ---- What was asked for ---------------------------------------------------------------------- */

/* The path runs through a file, which may be an archive. */
static void enter_archive(struct walker *walker, struct share share)
{
    char *path = must(strdup(walker->wanted));
    struct stat file;
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
            load_file(walker, path, open(path, O_RDONLY | O_CLOEXEC), share);
            break;
        }
    }
    free(path);
}

static void try_as_apgcode(struct walker *walker)
{
    const char *code = walker->wanted;
    lif_pattern *pattern;
    if (lif_read(code, strlen(code), NULL, &pattern) != LIF_OK)
        return;
    const lif_format *format = lif_facts_of(pattern)->format;
    lif_pattern_free(pattern);
    if (!format || format != lif_format_named("apgcode"))
        return;
    struct file_entry entry = {.path = must(strdup(code)), .stored = blob_new()};
    if (blob_append(entry.stored, code, strlen(code), SIZE_MAX))
        must(NULL);
    deliver(walker, entry, (struct share){0});
}

static void start(struct walker *walker)
{
    const char *path = walker->wanted;
    const struct share all = {0, 1};
    struct stat file;
    if (walker->walk.archive) {
        struct file_entry entry = {.path = must(strdup(path)),
                                   .stored = blob_share(walker->walk.archive)};
        take_file(walker, entry, 0, all);
    } else if (strcmp(path, "-") == 0) {
        load_file(walker, path, dup(STDIN_FILENO), all);
    } else if (stat(path, &file)) {
        int error = errno;
        if (error == ENOTDIR)
            enter_archive(walker, all);
        else if (error == ENOENT || error == ENAMETOOLONG)
            try_as_apgcode(walker);
        if (!walker->entries)
            refuse(walker, path, note_for_error(error == ENOTDIR ? ENOENT : error), false, all);
    } else if (!S_ISDIR(file.st_mode)) {
        load_file(walker, path, open(path, O_RDONLY | O_CLOEXEC), all);
    } else if (walker->one_file) {
        refuse_collection(walker, NULL);
    } else {
        walk_folder(walker, path, all);
    }
}

bool walk_path(const struct walk *walk, const char *path)
{
    struct walker walker = {.walk = *walk, .wanted = path};
    start(&walker);
    return !walker.ended;
}

/* It goes on through an archive, which may hold a later file of the same name. */
static bool keep_first(void *context, struct file_entry entry)
{
    struct file_entry *found = context;
    if (!found->path) {
        *found = entry;
        return entry.stored && entry.archive;
    }
    if (strcmp(entry.path, found->path) == 0)
        found->note = make_note("repeated-name", LIF_WARNING,
                                "The archive has more than one member of this name, and this is "
                                "the first. `lifscope convert` on the archive writes them all.");
    entry_free(&entry);
    return false;
}

struct file_entry find_file(const char *path, const struct settings *settings)
{
    struct file_entry found = {0};
    struct walker walker = {.walk = {.settings = settings, .visit = keep_first, .context = &found},
                            .wanted = path,
                            .one_file = true};
    start(&walker);
    return found;
}

bool names_collection(const struct file_entry *entry)
{
    return entry->note.code && strcmp(entry->note.code, COLLECTION_CODE) == 0;
}
