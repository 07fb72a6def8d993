/* A host that fails on cue, and runs a job under each of its faults in turn. */
#ifndef TEST_FAULTY_H
#define TEST_FAULTY_H

#include "support.h"

/* Does its work with `host`, frees all that it made, and says how it ended. */
typedef lif_result (*hosted_job)(const lif_host *host, const void *input);

/* Fails the first allocation, then the second, and so on until the job needs no more. Each failure
 * must leave nothing allocated, and end in LIF_NO_MEMORY unless the job can do without that memory,
 * so the job must check its own result. Returns how many there were. */
size_t fail_each_allocation(hosted_job job, const void *input);

/* The same with each call of keep_going, which must end in LIF_STOPPED. */
size_t stop_at_each_report(hosted_job job, const void *input);

#endif
