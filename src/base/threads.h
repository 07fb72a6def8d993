/* Threads that each take a share of a short task, again and again. Only Linux has any here. */
#ifndef LIF_BASE_THREADS_H
#define LIF_BASE_THREADS_H

#include "base/memory.h"

#ifdef __linux__
#define LIF_MOST_SHARES 16
#else
#define LIF_MOST_SHARES 1
#endif

typedef struct lif_thread lif_thread;

/* Zeroed, it has none. Share 0 is the caller's, so the first item is not used. */
typedef struct {
    lif_thread *items[LIF_MOST_SHARES];
    size_t count;
} lif_threads;

typedef void lif_share_task(void *context, size_t share);

/* Starts one more. False if it could not. */
bool lif_add_thread(lif_memory *memory, lif_threads *threads);

/* Does each of so many shares, at most one more than there are threads, and returns when all are
 * done. The caller takes any share whose thread is slow to start on it. */
void lif_share_out(const lif_threads *threads, size_t shares, lif_share_task *task, void *context);

void lif_stop_threads(lif_memory *memory, lif_threads *threads);

#endif
