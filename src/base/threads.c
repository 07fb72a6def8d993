// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _POSIX_C_SOURCE 200809L

#include "base/threads.h"

#ifdef __linux__

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>

struct lif_thread {
    pthread_t id;
    sem_t offered, finished;
    lif_share_task *task; /* NULL tells it to end */
    void *context;
    size_t share;
};

/* Waking a thread takes as long as a share does, so it first stays awake for a little. */
static void await(sem_t *event)
{
    enum {
        TRIES = 1000
    };
    for (unsigned tries = 0; tries < TRIES; tries++) {
        if (!sem_trywait(event))
            return;
        sched_yield();
    }
    while (sem_wait(event))
        continue; /* a signal came */
}

static void *serve(void *argument)
{
    lif_thread *thread = argument;
    for (await(&thread->offered); thread->task; await(&thread->offered)) {
        thread->task(thread->context, thread->share);
        sem_post(&thread->finished);
    }
    return NULL;
}

/* Signals are for the program's own threads, so this one starts with them all blocked. */
static bool start(lif_thread *thread)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = !pthread_create(&thread->id, NULL, serve, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void discard(lif_memory *memory, lif_thread *thread)
{
    sem_destroy(&thread->offered);
    sem_destroy(&thread->finished);
    lif_release(memory, thread);
}

bool lif_add_thread(lif_memory *memory, lif_threads *threads)
{
    lif_thread *thread = lif_allocate(memory, 1, sizeof *thread);
    if (!thread)
        return false;
    thread->share = threads->count + 1;
    sem_init(&thread->offered, 0, 0);
    sem_init(&thread->finished, 0, 0);
    if (!start(thread)) {
        discard(memory, thread);
        return false;
    }
    threads->items[++threads->count] = thread;
    return true;
}

static void offer(lif_thread *thread, lif_share_task *task, void *context)
{
    thread->task = task;
    thread->context = context;
    sem_post(&thread->offered);
}

void lif_share_out(const lif_threads *threads, size_t shares, lif_share_task *task, void *context)
{
    for (size_t share = 1; share < shares; share++)
        offer(threads->items[share], task, context);
    task(context, 0);
    bool is_taken_back[LIF_MOST_SHARES];
    for (size_t share = 1; share < shares; share++)
        if ((is_taken_back[share] = !sem_trywait(&threads->items[share]->offered)))
            task(context, share);
    for (size_t share = 1; share < shares; share++)
        if (!is_taken_back[share])
            await(&threads->items[share]->finished);
}

void lif_stop_threads(lif_memory *memory, lif_threads *threads)
{
    for (size_t share = 1; share <= threads->count; share++)
        offer(threads->items[share], NULL, NULL);
    for (; threads->count; threads->count--) {
        pthread_join(threads->items[threads->count]->id, NULL);
        discard(memory, threads->items[threads->count]);
    }
}

#else

bool lif_add_thread(lif_memory *memory, lif_threads *threads)
{
    (void)memory;
    (void)threads;
    return false;
}

void lif_share_out(const lif_threads *threads, size_t shares, lif_share_task *task, void *context)
{
    (void)threads;
    (void)shares;
    task(context, 0);
}

void lif_stop_threads(lif_memory *memory, lif_threads *threads)
{
    (void)memory;
    (void)threads;
}

#endif
