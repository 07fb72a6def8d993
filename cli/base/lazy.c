#include "base/lazy.h"

#include "base/terminal.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <unistd.h>

static lazy_function look_up(enum lazy_library library, const char *name)
{
    static const char *const files[] = {
        [LIBARCHIVE] = LIBARCHIVE_SONAME, [LIBNETTLE] = LIBNETTLE_SONAME};
    static void *_Atomic handles[LENGTH(files)];
    if (!handles[library]) /* threads that race here get the same handle */
        handles[library] = dlopen(files[library], RTLD_LAZY);

    union {
        void *address;
        lazy_function function;
    } found = {.address = handles[library] ? dlsym(handles[library], name) : NULL};
    if (!found.address)
        _exit(fail("lifscope", "this job needs the library %s: %s", files[library], dlerror()));
    return found.function;
}

lazy_function lazy_find(enum lazy_library library, const char *name, lazy_function _Atomic *known)
{
    if (!*known)
        *known = look_up(library, name);
    return *known;
}
