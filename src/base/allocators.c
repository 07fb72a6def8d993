#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for mremap

#include "lifscope/allocators.h"

#include "base/number.h"

#include <stdlib.h>

enum paging {
    HUGE_PAGES,
    PAGES_AHEAD
};

#ifdef __linux__

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE                                                                        \
    23 /* since Linux 5.14; an older kernel refuses it, which does no harm */
#endif

/* A large block is mapped, so that it grows without being copied. */
#define MIB ((size_t)1 << 20)
#define HUGE_PAGE (2 * MIB)
#define SMALLEST_MAPPED MIB

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* A block starts one small page before a huge one, since so many are a power of two and a header.
 */
static size_t mapped_size(size_t size)
{
    size_t page = (size_t)getpagesize();
    return page + round_up(size - page, HUGE_PAGE);
}

static void *map_aligned(size_t size, enum paging paging)
{
    char *room =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return NULL;
    size_t before = -((uintptr_t)room + (size_t)getpagesize()) % HUGE_PAGE;
    if (before)
        munmap(room, before);
    munmap(room + before + size, HUGE_PAGE - before);
    if (paging == HUGE_PAGES)
        madvise(room + before, size, MADV_HUGEPAGE);
    return room + before;
}

static void *grow_mapping(void *block, size_t old_size, size_t new_size, enum paging paging)
{
    if (new_size == old_size)
        return block;
    void *moved = map_aligned(new_size, paging);
    if (!moved ||
        mremap(block, old_size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, moved) != MAP_FAILED)
        return moved;
    munmap(moved, new_size);
    return NULL;
}

/* Even the rest of its last huge page is given back. */
static void *shrink_block(char *block, size_t old_size, size_t new_size)
{
    if (mremap(block, mapped_size(old_size), mapped_size(new_size), 0) == MAP_FAILED)
        return NULL;
    size_t kept = round_up(new_size, (size_t)getpagesize());
    madvise(block + kept, mapped_size(new_size) - kept, MADV_DONTNEED);
    return block;
}

struct pages {
    char *start;
    size_t size;
};

/* A little at a time, since the process can map nothing meanwhile. */
static void *populate(void *argument)
{
    struct pages *pages = argument;
    size_t done = 0;
    while (done < pages->size &&
           !madvise(pages->start + done, LIF_MIN(pages->size - done, MIB / 4), MADV_POPULATE_WRITE))
        done += MIB / 4;
    free(pages);
    return NULL;
}

/* A block that has grown by less than half is taken to need all its new room soon, so another
 * thread takes the page faults. That changes no byte, and the block need not outlast it. */
static void populate_ahead(char *block, size_t old_size, size_t new_size)
{
    bool grew_a_little = new_size > old_size && new_size - old_size < old_size / 2;
    struct pages *pages = grew_a_little ? malloc(sizeof *pages) : NULL;
    if (!pages)
        return;
    size_t start = old_size - old_size % (size_t)getpagesize();
    pages->start = block + start;
    pages->size = new_size - start;
    pthread_t thread;
    if (pthread_create(&thread, NULL, populate, pages))
        free(pages);
    else
        pthread_detach(thread);
}

static void free_block(void *block, size_t size)
{
    if (size >= SMALLEST_MAPPED)
        munmap(block, mapped_size(size));
    else
        free(block);
}

static void *resize_anywhere(void *block, size_t old_size, size_t new_size, enum paging paging)
{
    if (!new_size) {
        free_block(block, old_size);
        return NULL;
    }
    bool was_mapped = old_size >= SMALLEST_MAPPED;
    bool is_mapped = new_size >= SMALLEST_MAPPED;
    if (is_mapped && new_size < old_size)
        return shrink_block(block, old_size, new_size);
    if (was_mapped && is_mapped) {
        block = grow_mapping(block, mapped_size(old_size), mapped_size(new_size), paging);
        if (block && paging == PAGES_AHEAD)
            populate_ahead(block, old_size, new_size);
        return block;
    }
    if (!was_mapped && !is_mapped)
        return realloc(block, new_size);

    void *moved = is_mapped ? map_aligned(mapped_size(new_size), paging) : malloc(new_size);
    if (moved && block) {
        memcpy(moved, block, LIF_MIN(old_size, new_size));
        free_block(block, old_size);
    }
    return moved;
}

#else

static void *resize_anywhere(void *block, size_t old_size, size_t new_size, enum paging paging)
{
    (void)old_size;
    (void)paging;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

#endif

void *lif_resize_for_reading(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    return resize_anywhere(block, old_size, new_size, HUGE_PAGES);
}

void *lif_resize_for_running(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    return resize_anywhere(block, old_size, new_size, PAGES_AHEAD);
}
