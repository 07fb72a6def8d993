/* `convert` for a folder or an archive.
 *
 * Each pattern is written to a nameless file on any thread. The names are given out afterwards, in
 * the order of the inputs, so that they are the same on every run. */
#include "commands/commands.h"

#include "base/terminal.h"
#include "base/text.h"
#include "input/collection.h"
#include "output/pattern.h"
#include "usage/help.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct batch {
    const struct settings *settings;
    const char *folder_path;
    int folder;
    void *names; /* a search tree of the names that have been given out */
    size_t converted, failed, foreign;
};

/* ---- Writing --------------------------------------------------------------------------------- */

static void free_output(void *output)
{
    output_drop(output);
    free(output);
}

static void note_failure(struct document *document, const char *cause)
{
    document_add_note(document,
                      make_note("not-converted", LIF_ERROR, "It was not converted: %s.", cause));
}

/* Returns the output, or NULL after a note. */
static void *convert_one(void *context, struct document *document)
{
    const struct batch *batch = context;
    const struct file_entry *entry = document->entry;
    if (!document_is_usable(document))
        return NULL;
    if (leaves_its_folder(entry->path + entry->name_start) ||
        (entry->archive && leaves_its_folder(entry->path + entry->member_start))) {
        note_failure(document, "its name is not safe to write");
        return NULL;
    }
    struct output *output = must(malloc(sizeof *output));
    lif_result result = output_start(output, batch->folder)
                            ? LIF_WRITE_FAILED
                            : write_pattern(document, batch->settings->target, output, NULL);
    if (result == LIF_OK)
        return output;
    if (!is_refusal(result))
        note_failure(document, output->error ? strerror(output->error) : lif_result_text(result));
    free_output(output);
    return NULL;
}

/* ---- Naming ---------------------------------------------------------------------------------- */

/* Names that differ only in case are one name on some disks. */
static int compare_names(const void *a, const void *b)
{
    return strcasecmp(a, b);
}

static bool is_given_out(const struct batch *batch, const char *name)
{
    return tfind(name, &batch->names, compare_names) != NULL;
}

static void give_out(struct batch *batch, const char *name)
{
    if (!is_given_out(batch, name))
        must(tsearch(must(strdup(name)), &batch->names, compare_names));
}

/* The input's name below its root, with no empty or "." part, and no character that acts. */
static char *tidy_name(const char *name)
{
    char *tidy = escaped(name, ESCAPE_FOR_PEOPLE);
    char *end = tidy;
    for (const char *part = tidy; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        bool has_slash = part[length];
        if (length > (*part == '.')) {
            memmove(end, part, length + has_slash);
            end += length + has_slash;
        }
        part += length;
    }
    *end = '\0';
    for (char *backslash = tidy; (backslash = strchr(backslash, '\\'));)
        *backslash = '_';
    return tidy;
}

static int stem_length(const char *name)
{
    char *extension = extension_of(name);
    const char *last = basename(name);
    const char *dot = NULL;
    for (const char *at = last + 1; *last && *extension && (at = strstr(at, extension)); at++)
        dot = at;
    free(extension);
    return (int)(dot ? (size_t)(dot - name) : strlen(name));
}

/* glider.lif becomes glider.rle. If that is taken: glider.lif.rle, glider.lif.2.rle and so on. */
static char *choose_name(struct batch *batch, const char *input)
{
    const char *extension = batch->settings->target->extension;
    char *tidy = tidy_name(input);
    char *name = new_string("%.*s%s", stem_length(tidy), tidy, extension);
    for (size_t attempt = 1; is_given_out(batch, name); attempt++) {
        free(name);
        name = attempt == 1 ? new_string("%s%s", tidy, extension)
                            : new_string("%s.%zu%s", tidy, batch->converted + attempt, extension);
    }
    free(tidy);
    give_out(batch, name);
    return name;
}

/* Makes the folders on the way, and follows no link, so nothing lands outside the output folder. */
static int publish(struct batch *batch, struct output *output, char *name)
{
    int folder = dup(batch->folder);
    int error = folder < 0 ? errno : 0;
    char *part = name;
    for (char *slash; !error && (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        give_out(batch, name);
        bool is_there = mkdirat(folder, part, 0777) == 0 || errno == EEXIST;
        int inner = is_there ? openat(folder, part, O_PATH | O_DIRECTORY | O_NOFOLLOW) : -1;
        error = inner < 0 ? errno : 0;
        close(folder);
        folder = inner;
        *slash = '/';
    }
    if (error)
        return error;
    error = output_publish(output, folder, part, batch->settings->given[OPTION_FORCE]);
    close(folder);
    return error;
}

static bool name_output(struct batch *batch, const struct outcome *outcome)
{
    char *name = choose_name(batch, outcome->path + outcome->name_start);
    int error = publish(batch, outcome->result, name);
    if (error) {
        char *path = new_string("%s/%s", batch->folder_path, name);
        char *cause = write_error_text(error);
        fail(path, "%s", cause);
        free(cause);
        free(path);
    }
    free(name);
    return !error;
}

static bool emit(void *context, const struct outcome *outcome)
{
    struct batch *batch = context;
    report_outcome(outcome);
    if (outcome->foreign)
        batch->foreign++;
    else if (outcome->result && name_output(batch, outcome))
        batch->converted++;
    else
        batch->failed++;
    return true;
}

/* ---- The whole job --------------------------------------------------------------------------- */

static int open_folder(const char *path)
{
    char *copy = must(strdup(path));
    for (char *slash = copy; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(copy, 0777);
    }
    free(copy);
    if (mkdir(path, 0777) && errno != EEXIST)
        return -1;
    return open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

static int check_usage(const struct settings *settings)
{
    struct stat in;
    struct stat out;
    if (!settings->target || strcmp(settings->operands[1], "-") == 0)
        return usage_error(settings->command,
                           "\"%s\" holds many files, so name a folder for them and add --to, as in "
                           "--to rle. For one of them, add /NAME to the path.",
                           settings->operands[0]);
    if (stat(settings->operands[0], &in) == 0 && stat(settings->operands[1], &out) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        return usage_error(settings->command,
                           "name another folder to write to, so that the originals stay untouched");
    return EXIT_DONE;
}

int convert_collection(const struct settings *settings, struct blob *archive)
{
    if (check_usage(settings))
        return EXIT_USAGE;
    struct batch batch = {.settings = settings, .folder_path = settings->operands[1]};
    struct stat folder;
    batch.folder = open_folder(batch.folder_path);
    if (batch.folder < 0 || fstat(batch.folder, &folder))
        return fail(batch.folder_path, "It cannot be used as a folder: %s.", strerror(errno));

    struct collection collection = {.settings = settings,
                                    .paths = settings->operands,
                                    .path_count = 1,
                                    .skipped = &folder,
                                    .archive = archive,
                                    .context = &batch,
                                    .work = convert_one,
                                    .emit = emit,
                                    .free_result = free_output};
    catch_interrupts();
    int status = process_collection(&collection);
    printf("%zu converted to %s, %zu failed, %zu passed over as no pattern%s\n", batch.converted,
           settings->target->name, batch.failed, batch.foreign,
           interrupted() ? ", and then it was interrupted" : "");
    tdestroy(batch.names, free);
    close(batch.folder);
    return batch.failed ? EXIT_FAILED : status;
}
