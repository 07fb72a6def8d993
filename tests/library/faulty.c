#include "faulty.h"

#include <stdlib.h>

typedef struct {
    size_t allocations_left, reports_left; /* before the one that fails */
    size_t bytes_held;
    bool has_failed;
} faults;

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    faults *host = context;
    if (new_size && !host->allocations_left--) {
        host->has_failed = true;
        return NULL;
    }
    host->bytes_held += new_size - old_size;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool keep_going(void *context, double done)
{
    faults *host = context;
    assert_true(done >= 0 && done <= 1);
    if (host->reports_left) {
        host->reports_left--;
        return true;
    }
    host->has_failed = true;
    return false;
}

static bool meets_fault(hosted_job job, const void *input, faults plan, lif_result expected)
{
    lif_result result = job(&(lif_host){0, resize, keep_going, &plan}, input);
    if (result != LIF_OK || expected == LIF_STOPPED)
        assert_int_equal(result, plan.has_failed ? expected : LIF_OK);
    assert_int_equal(plan.bytes_held, 0);
    return plan.has_failed;
}

size_t fail_each_allocation(hosted_job job, const void *input)
{
    size_t count = 0;
    while (meets_fault(job, input, (faults){count, SIZE_MAX, 0, false}, LIF_NO_MEMORY))
        count++;
    return count;
}

size_t stop_at_each_report(hosted_job job, const void *input)
{
    size_t count = 0;
    while (meets_fault(job, input, (faults){SIZE_MAX, count, 0, false}, LIF_STOPPED))
        count++;
    return count;
}
