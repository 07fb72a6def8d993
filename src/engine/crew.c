#include "engine/crew.h"

enum {
    SMALLEST_SHARE = 40000 /* of work; in a smaller one, the threads mostly wait for each other */
};

/* A run goes on without any thread that there is no room for. */
static bool add_member(lif_crew *crew)
{
    lif_memory *memory = crew->arena.memory;
    lif_memory before = *memory;
    const lif_stepper *twin = lif_stepper_twin(&crew->arena, crew->steppers[0]);
    crew->steppers[crew->threads.count + 1] = twin;
    bool added = twin && lif_add_thread(memory, &crew->threads);
    memory->failed = before.failed;
    memory->over_budget = before.over_budget;
    return added;
}

size_t lif_muster(lif_crew *crew, uint64_t work)
{
    uint64_t most = LIF_MIN(crew->arena.memory->host.max_threads, (uint64_t)LIF_MOST_SHARES);
    size_t wanted = (size_t)LIF_MAX(LIF_MIN(work / SMALLEST_SHARE, most), 1U);
    while (crew->threads.count + 1 < wanted && !crew->is_complete)
        crew->is_complete = !add_member(crew);
    return LIF_MIN(wanted, crew->threads.count + 1);
}

void lif_dismiss(lif_crew *crew)
{
    lif_stop_threads(crew->arena.memory, &crew->threads);
    lif_arena_free(&crew->arena);
    crew->is_complete = false;
}
