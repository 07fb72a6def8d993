#include "input/collection.h"

#include "base/terminal.h"
#include "base/text.h"
#include "input/walk.h"
#include "native.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WINDOW = 256 /* the most jobs that are held at once */
};

#define ATTACHMENT SIZE_MAX /* in place of the number of a part */
#define READ_AHEAD (32 * MIB)

struct job {
    lif_file *file;
    size_t operand, size;
    struct document whole; /* the file's own, kept while more rows are to come of it; or zeroed */
    struct outcome outcome;
    double progress;
    bool done, left_out;
};

/* The calling thread walks, and does jobs too whenever it is far enough ahead. */
struct pool {
    const struct collection *collection;
    size_t path_index;
    pthread_t threads[MAX_THREADS];
    size_t thread_count, thread_limit; /* the limit counts the calling thread */
    size_t job_limit;

    pthread_rwlock_t alone; /* held for writing by a job that needs all the memory */

    atomic_bool stopped; /* these two are set by the thread that is emitting */
    bool failed;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t job_added, job_done;
    struct job jobs[WINDOW];
    size_t added, started, emitted;
    size_t bytes_held;
    bool walk_ended, is_emitting;
};

static bool has_note(const struct document *document, const char *code)
{
    for (size_t i = 0; i < document->facts.note_count; i++)
        if (strcmp(document->notes[i].code, code) == 0)
            return true;
    return false;
}

/* What is said of a file, such as a doubt about its name, goes with its first part. */
static void pass_notes_on(const struct document *whole, struct document *first)
{
    for (size_t i = 0; i < whole->facts.note_count; i++)
        if (!has_note(first, whole->notes[i].code) && strcmp(whole->notes[i].code, "library") != 0)
            document_add_note(first, whole->notes[i]);
}

/* Part 0 is the file itself. */
static void work_on(const struct collection *collection, struct job *job, size_t part,
                    const char *label)
{
    struct document document;
    if (part == ATTACHMENT)
        document_read_attachment(&document, &job->whole);
    else if (part)
        document_read_part(&document, &job->whole, part);
    else
        document_read(&document, job->file, collection->settings, label);
    bool has_parts = !document.contents->is_part && document.contents->part_count > 1;
    if (has_parts && collection->parts_only) {
        job->whole = document;
        document_read_part(&document, &job->whole, 1);
        pass_notes_on(&job->whole, &document);
    }
    document.operand = job->operand;
    bool is_stray = document_is_stray(&document);
    job->left_out = is_stray && collection->settings->given[OPTION_PATTERNS_ONLY];
    void *result = job->left_out ? NULL : collection->work(collection->context, &document);
    job->outcome = (struct outcome){.path = must(strdup(document.contents->path)),
                                    .status = document.facts.status,
                                    .format = document.facts.format,
                                    .foreign = is_stray,
                                    .not_opened = document.contents->not_opened,
                                    .failed = document_failed(&document),
                                    .is_further_part = part && part != ATTACHMENT,
                                    .was_found = document.contents->file->bytes ||
                                                 document.contents->file->listed,
                                    .notes = document.notes,
                                    .note_count = document.facts.note_count,
                                    .result = result};
    document.notes = NULL;
    if (!job->whole.opened && (has_parts || document.contents->has_attachment))
        job->whole = document;
    else
        document_free(&document);
}

static void drop_whole(struct job *job)
{
    document_free(&job->whole);
    job->whole = (struct document){0};
}

static void free_outcome(const struct collection *collection, struct outcome *outcome)
{
    if (outcome->result)
        collection->free_result(outcome->result);
    free(outcome->path);
    free(outcome->notes);
}

/* Jobs share the memory limit. One that others crowded out is done again alone, so that no result
 * depends on what else was running. */
static void do_job(struct pool *pool, struct job *job, size_t part, const char *label)
{
    pthread_rwlock_rdlock(&pool->alone);
    memory_share(pool->collection->settings->max_memory);
    work_on(pool->collection, job, part, label);
    pthread_rwlock_unlock(&pool->alone);
    if (memory_share(0)) {
        free_outcome(pool->collection, &job->outcome);
        if (!part)
            drop_whole(job);
        pthread_rwlock_wrlock(&pool->alone);
        work_on(pool->collection, job, part, label);
        pthread_rwlock_unlock(&pool->alone);
    }
}

static void emit_outcome(struct pool *pool, struct job *job)
{
    const struct collection *collection = pool->collection;
    if (interrupted())
        pool->stopped = true;
    if (!pool->stopped && !job->left_out) {
        pool->failed |= job->outcome.failed;
        pool->stopped = !collection->emit(collection->context, &job->outcome);
    }
    free_outcome(collection, &job->outcome);
}

/* Further parts are worked on only now, one by one, since a file may have any number of them. */
static void emit_job(struct pool *pool, struct job *job, size_t number)
{
    emit_outcome(pool, job);
    size_t part_count = job->whole.opened ? job->whole.contents->part_count : 0;
    for (size_t part = 2; part <= part_count && !pool->stopped; part++) {
        do_job(pool, job, part, NULL);
        emit_outcome(pool, job);
    }
    if (job->whole.opened && job->whole.contents->has_attachment && !pool->stopped) {
        do_job(pool, job, ATTACHMENT, NULL);
        emit_outcome(pool, job);
    }
    drop_whole(job);
    if (!progress_is_due())
        return;
    char label[32];
    snprintf(label, sizeof label, "%zu file%s", number, plural(number));
    progress_show(label, job->progress);
}

/* This and the next are called with the lock held. One thread emits while the others go on. */
static void emit_finished_jobs(struct pool *pool)
{
    while (!pool->is_emitting && pool->emitted < pool->started &&
           pool->jobs[pool->emitted % WINDOW].done) {
        struct job *job = &pool->jobs[pool->emitted % WINDOW];
        size_t number = pool->emitted + 1;
        pool->is_emitting = true;
        pthread_mutex_unlock(&pool->lock);
        emit_job(pool, job, number);
        pthread_mutex_lock(&pool->lock);
        pool->is_emitting = false;
        pool->bytes_held -= job->size;
        pool->emitted++;
    }
}

/* Does the next job, or waits for `event` if none is left to start. */
static void work_or_wait(struct pool *pool, pthread_cond_t *event)
{
    if (pool->started == pool->added) {
        pthread_cond_wait(event, &pool->lock);
        return;
    }
    struct job *job = &pool->jobs[pool->started++ % WINDOW];
    bool is_only_job = pool->walk_ended && pool->added == 1;
    pthread_mutex_unlock(&pool->lock);
    do_job(pool, job, 0, is_only_job ? "Reading" : NULL);
    lif_file_free(job->file);
    pthread_mutex_lock(&pool->lock);
    job->done = true;
    if (!job->whole.opened) {
        pool->bytes_held -= job->size;
        job->size = 0;
    }
    emit_finished_jobs(pool);
    pthread_cond_signal(&pool->job_done);
}

static void *serve(void *context)
{
    struct pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!pool->walk_ended || pool->started < pool->added)
        work_or_wait(pool, &pool->job_added);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool is_far_enough_ahead(const struct pool *pool)
{
    bool all_have_work = pool->added - pool->started >= pool->thread_limit;
    return pool->added - pool->emitted == pool->job_limit ||
           (pool->bytes_held > READ_AHEAD && all_have_work) ||
           pool->bytes_held > pool->collection->settings->max_memory / 4;
}

static bool add_job(void *context, lif_file *file, double progress)
{
    struct pool *pool = context;
    size_t size = lif_file_facts_of(file)->memory;
    progress = ((double)pool->path_index + progress) / (double)pool->collection->path_count;
    pthread_mutex_lock(&pool->lock);
    pool->jobs[pool->added++ % WINDOW] =
        (struct job){.file = file, .operand = pool->path_index, .size = size, .progress = progress};
    pool->bytes_held += size;

    /* One file starts no thread. */
    if (pool->added > 1 && pool->thread_count + 1 < pool->thread_limit &&
        pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) == 0)
        pool->thread_count++;
    /* Waking a thread costs as much as reading a small file, so let a few gather. */
    if (pool->added - pool->started >= WINDOW / 16 || pool->bytes_held > 64 * KIB)
        pthread_cond_signal(&pool->job_added);

    while (is_far_enough_ahead(pool))
        work_or_wait(pool, &pool->job_done);
    bool go_on = !pool->stopped;
    pthread_mutex_unlock(&pool->lock);
    return go_on;
}

static void finish(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->walk_ended = true;
    pthread_cond_broadcast(&pool->job_added);
    pthread_mutex_unlock(&pool->lock);
    serve(pool);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    progress_clear();
}

/* A job may keep its input and its output open. */
static size_t job_limit(void)
{
    return MIN((size_t)WINDOW, (size_t)sysconf(_SC_OPEN_MAX) / 4 + 1);
}

static void walk_paths(struct pool *pool, const struct walk *walk)
{
    const struct collection *collection = pool->collection;
    for (; pool->path_index < collection->path_count && !pool->stopped; pool->path_index++) {
        struct source source;
        source_open(&source, collection->paths[pool->path_index], collection->settings);
        walk_source(walk, &source);
        source_close(&source);
    }
}

int process_collection(const struct collection *collection)
{
    struct pool *pool = must(calloc(1, sizeof *pool));
    pool->collection = collection;
    pool->thread_limit = thread_limit(collection->settings);
    pool->job_limit = job_limit();
    pthread_rwlock_init(&pool->alone, NULL);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_added, NULL);
    pthread_cond_init(&pool->job_done, NULL);

    struct walk walk = {.settings = collection->settings,
                        .visit = add_job,
                        .context = pool,
                        .skipped = collection->skipped};
    if (collection->source)
        walk_source(&walk, collection->source);
    else
        walk_paths(pool, &walk);
    finish(pool);

    bool failed = pool->failed || pool->stopped;
    free(pool);
    return failed ? EXIT_FAILED : EXIT_DONE;
}

static bool foretells_row(const lif_note *note)
{
    return strcmp(note->code, "several-patterns") == 0 ||
           (strcmp(note->code, "not-opened") == 0 && note->severity == LIF_WARNING);
}

void report_outcome(const struct outcome *outcome)
{
    for (size_t i = 0; i < outcome->note_count && !outcome->foreign; i++)
        if (!foretells_row(&outcome->notes[i]))
            report_notes(outcome->path, &outcome->notes[i], 1);
}
