#include "input/collection.h"

#include "base/terminal.h"
#include "base/text.h"
#include "input/walk.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WINDOW = 256, /* the most jobs that are held at once */
    MAX_THREADS = 64
};

#define READ_AHEAD (32 * MIB)

struct job {
    struct file_entry entry;
    struct outcome outcome;
    double progress;
    bool done, failed, left_out;
};

/* The calling thread walks, and does jobs too whenever it is far enough ahead. */
struct pool {
    const struct collection *collection;
    size_t path_index;
    pthread_t threads[MAX_THREADS];
    size_t thread_count, thread_limit; /* the limit counts the calling thread */
    size_t job_limit;

    pthread_rwlock_t alone; /* held for writing by a job that needs all the memory */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t job_added, job_done;
    struct job jobs[WINDOW];
    size_t added, started, emitted;
    size_t bytes_held;
    bool walk_ended, stopped, failed;
};

static void work_on(const struct collection *collection, struct job *job, const char *label)
{
    struct document document;
    document_read(&document, &job->entry, collection->settings, label);
    bool foreign = document.facts.foreign && job->entry.listed;
    job->left_out = foreign && collection->settings->given[OPTION_PATTERNS_ONLY];
    void *result = job->left_out ? NULL : collection->work(collection->context, &document);
    job->failed = document_failed(&document);
    job->outcome = (struct outcome){.path = must(strdup(job->entry.path)),
                                    .name_start = job->entry.name_start,
                                    .status = document.facts.status,
                                    .format = document.facts.format,
                                    .foreign = foreign,
                                    .notes = document.notes,
                                    .note_count = document.facts.note_count,
                                    .result = result};
    document.notes = NULL;
    document_free(&document);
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
static void do_job(struct pool *pool, struct job *job, const char *label)
{
    pthread_rwlock_rdlock(&pool->alone);
    memory_share(pool->collection->settings->max_memory);
    work_on(pool->collection, job, label);
    pthread_rwlock_unlock(&pool->alone);
    if (memory_share(0)) {
        free_outcome(pool->collection, &job->outcome);
        pthread_rwlock_wrlock(&pool->alone);
        work_on(pool->collection, job, label);
        pthread_rwlock_unlock(&pool->alone);
    }
    entry_free(&job->entry);
}

static size_t size_of(const struct file_entry *entry)
{
    return entry->stored ? entry->stored->size : 0;
}

/* This and the next are called with the lock held. */
static void emit_finished_jobs(struct pool *pool)
{
    const struct collection *collection = pool->collection;
    for (; pool->emitted < pool->started && pool->jobs[pool->emitted % WINDOW].done;
         pool->emitted++) {
        struct job *job = &pool->jobs[pool->emitted % WINDOW];
        pool->stopped |= interrupted();
        if (!pool->stopped && !job->left_out) {
            pool->failed |= job->failed;
            pool->stopped = !collection->emit(collection->context, &job->outcome);
        }
        free_outcome(collection, &job->outcome);

        char label[32];
        snprintf(label, sizeof label, "%zu file%s", pool->emitted + 1, plural(pool->emitted + 1));
        progress_show(label, job->progress);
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
    size_t size = size_of(&job->entry);
    bool is_only_job = pool->walk_ended && pool->added == 1;
    pthread_mutex_unlock(&pool->lock);
    do_job(pool, job, is_only_job ? "Reading" : NULL);
    pthread_mutex_lock(&pool->lock);
    job->done = true;
    pool->bytes_held -= size;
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

static bool add_job(void *context, struct file_entry entry)
{
    struct pool *pool = context;
    double progress =
        ((double)pool->path_index + entry.progress) / (double)pool->collection->path_count;
    pthread_mutex_lock(&pool->lock);
    pool->jobs[pool->added++ % WINDOW] = (struct job){.entry = entry, .progress = progress};
    pool->bytes_held += size_of(&entry);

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

static size_t thread_limit(const struct settings *settings)
{
    size_t limit = settings->number[OPTION_JOBS];
    cpu_set_t cores;
    if (!limit)
        limit =
            sched_getaffinity(0, sizeof cores, &cores) ? MAX_THREADS : (size_t)CPU_COUNT(&cores);
    return MIN(limit, (size_t)MAX_THREADS);
}

/* A job may keep its input and its output open. */
static size_t job_limit(void)
{
    return MIN((size_t)WINDOW, (size_t)sysconf(_SC_OPEN_MAX) / 4 + 1);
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
                        .skipped = collection->skipped,
                        .archive = collection->archive};
    while (pool->path_index < collection->path_count &&
           walk_path(&walk, collection->paths[pool->path_index]))
        pool->path_index++;
    finish(pool);

    bool failed = pool->failed || pool->stopped;
    free(pool);
    return failed ? EXIT_FAILED : EXIT_DONE;
}

void report_outcome(const struct outcome *outcome)
{
    if (!outcome->foreign && outcome->notes)
        report_notes(outcome->path, outcome->notes, outcome->note_count);
}
