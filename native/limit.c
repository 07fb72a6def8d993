/* How much memory, and how many cores, this process can count on. */
#include "native.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t lower(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The lowest limit of a control group and those above it. Shortens `group` on the way. */
static size_t limit_of_group(const char *mount, char *group, const char *file_name)
{
    size_t lowest = SIZE_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file_name);
        FILE *file = fopen(path, "re");
        if (!file)
            continue;
        char line[32];
        size_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
        if (limit) /* "max" reads as 0 */
            lowest = lower(lowest, limit);
        fclose(file);
    }
    return lowest;
}

static size_t control_group_limit(void)
{
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return SIZE_MAX;
    size_t lowest = SIZE_MAX;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strchr(line, '/');
        size_t limit = SIZE_MAX;
        if (group && strstr(line, "0::/") == line)
            limit = limit_of_group("/sys/fs/cgroup", group, "memory.max");
        else if (group && strstr(line, ":memory:"))
            limit = limit_of_group("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
        lowest = lower(lowest, limit);
    }
    fclose(groups);
    return lowest;
}

size_t native_memory_limit(void)
{
    size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t allowed = control_group_limit();
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        allowed = lower(allowed, limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        allowed = lower(allowed, limit.rlim_cur);
    return lower(machine, allowed) / 2;
}

size_t native_core_count(void)
{
    cpu_set_t cores;
    /* It fails only on a machine with more than a set can hold. */
    return sched_getaffinity(0, sizeof cores, &cores) ? CPU_SETSIZE : (size_t)CPU_COUNT(&cores);
}
