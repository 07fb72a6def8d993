#include "input/includes.h"

#include "input/archive.h"
#include "input/wrapper.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* With its last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static size_t memory_left(const struct includes *includes)
{
    size_t limit = includes->settings->max_memory;
    return limit - MIN(limit, includes->heap_size);
}

static struct blob *load(struct includes *includes, const char *path)
{
    struct blob *blob = blob_new();
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    int error = descriptor < 0 ? errno : blob_load(blob, descriptor, memory_left(includes));
    if (!error)
        return blob;
    includes->fault = note_for_error(error);
    blob_release(blob);
    return NULL;
}

static struct blob *load_from_folder(struct includes *includes, const char *path)
{
    const char *pattern = includes->entry->path;
    char *folder = new_string("%.*s.", folder_length(pattern), pattern);
    char *real_folder = realpath(folder, NULL);
    char *real_path = realpath(path, NULL);
    struct blob *blob = NULL;
    struct stat file;
    if (real_folder && real_path && stat(real_path, &file) == 0 && S_ISREG(file.st_mode)) {
        if (is_within(real_path, real_folder))
            blob = load(includes, real_path);
        else
            includes->fault = make_note("include-outside", LIF_ERROR,
                                        "A symbolic link leads out of the pattern's folder.");
    }
    free(folder);
    free(real_folder);
    free(real_path);
    return blob;
}

static void fetch(struct includes *includes, struct included *file)
{
    const struct file_entry *entry = includes->entry;
    if (entry->archive)
        file->stored =
            find_member(entry->archive, file->path + entry->member_start, includes->settings);
    else if (entry->on_disk)
        file->stored = load_from_folder(includes, file->path);
    if (!file->stored)
        return;

    struct unwrapped unwrapped = unwrap(file->stored, memory_left(includes));
    file->content = unwrapped.content;
    if (unwrapped.fault.code)
        includes->fault = unwrapped.fault;
    if (file->content && !file->content->mapping)
        includes->heap_size += file->content->size;
    if (includes->heap_size > includes->settings->max_memory)
        includes->fault = note_for_error(ENOMEM);
}

bool fetch_include(void *context, const char *name, const void **bytes, size_t *size)
{
    struct includes *includes = context;
    const char *pattern = includes->entry->path;
    while (name[0] == '.' && name[1] == '/')
        name += 2;
    char *path = new_string("%.*s%s", folder_length(pattern), pattern, name);

    struct included *file = includes->files;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    if (file || includes->fault.code) {
        free(path);
    } else {
        file = must(malloc(sizeof *file));
        *file = (struct included){.next = includes->files, .path = path};
        includes->files = file;
        fetch(includes, file);
    }
    if (!file || !file->content || includes->fault.code)
        return false;
    *bytes = file->content->bytes;
    *size = file->content->size;
    return true;
}

void includes_free(struct includes *includes)
{
    while (includes->files) {
        struct included *file = includes->files;
        includes->files = file->next;
        free(file->path);
        blob_release(file->stored);
        blob_release(file->content);
        free(file);
    }
}
