/* Two allocators for lif_host's `resize`, which make large patterns and long runs faster than the C
 * library's does. On Linux they map blocks of 1 MiB or more, so that those grow without being
 * copied. Elsewhere both are realloc. They ignore `context`. */
#ifndef LIFSCOPE_ALLOCATORS_H
#define LIFSCOPE_ALLOCATORS_H

#include "base.h"

LIF_BEGIN_PUBLIC

/* Asks for huge pages, where one fault and one TLB entry do for 512. Best for reading and writing,
 * which fill a block at once. */
void *lif_resize_for_reading(void *context, void *block, size_t old_size, size_t new_size);

/* Takes small pages, and starts a short-lived thread to fetch them ahead of time. Best for a run,
 * which fills much memory slowly: a virtual machine may have given its idle huge pages back to its
 * host, which makes them dear. */
void *lif_resize_for_running(void *context, void *block, size_t old_size, size_t new_size);

LIF_END_PUBLIC

#endif
