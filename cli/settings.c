#include "settings.h"

#include "native.h"

size_t thread_limit(const struct settings *settings)
{
    uint64_t limit = settings->number[OPTION_JOBS];
    limit = limit ? limit : native_core_count();
    return limit < MAX_THREADS ? (size_t)limit : MAX_THREADS;
}
