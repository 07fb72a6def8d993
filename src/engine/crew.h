/* The threads of a run, each with a stepper of its own. They start only when a pass is large enough
 * to repay them. */
#ifndef LIF_ENGINE_CREW_H
#define LIF_ENGINE_CREW_H

#include "base/threads.h"
#include "engine/step/step.h"

/* Set the arena's memory and the first stepper, and zero the rest, to start one. */
typedef struct {
    lif_arena arena;
    const lif_stepper *steppers[LIF_MOST_SHARES];
    lif_threads threads;
    bool is_complete; /* no more threads can be had */
} lif_crew;

/* How many shares to cut so much work into, from 1 up. Each has a thread and a stepper. */
size_t lif_muster(lif_crew *crew, uint64_t work);

/* Leaves it as it was started. */
void lif_dismiss(lif_crew *crew);

#endif
