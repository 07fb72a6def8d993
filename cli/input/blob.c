#include "input/blob.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Below this, copying a file costs less than mapping it. */
#define SMALLEST_MAPPING (256 * KIB)

/* ---- Mapped files ---------------------------------------------------------------------------- */

/* Touching a mapped page that the file no longer has raises SIGBUS. The handler finds the mapping
 * in this table, which needs no lock, and puts zeros in its place. */
struct mapping {
    uint8_t *_Atomic start;
    atomic_size_t size;
    int descriptor;
    atomic_bool taken, lost;
};

static struct mapping mappings[256];

static void replace_lost_pages(int number, siginfo_t *fault, void *context)
{
    (void)context;
    for (size_t i = 0; i < LENGTH(mappings); i++) {
        uint8_t *start = mappings[i].start;
        size_t offset = (uintptr_t)fault->si_addr - (uintptr_t)start;
        if (!start || offset >= mappings[i].size)
            continue;
        mappings[i].lost = true;
        offset -= offset % (size_t)getpagesize();
        if (mmap(start + offset, mappings[i].size - offset, PROT_READ,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    signal(number, SIG_DFL);
}

static void catch_lost_pages(void)
{
    struct sigaction action = {.sa_sigaction = replace_lost_pages, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
}

static bool map_file(struct blob *blob, int descriptor, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_lost_pages);

    struct mapping *mapping = mappings;
    while (atomic_exchange(&mapping->taken, true))
        if (++mapping == mappings + LENGTH(mappings))
            return false;
    void *start = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED) {
        mapping->taken = false;
        return false;
    }
    mapping->descriptor = descriptor;
    mapping->lost = false;
    mapping->size = size;
    mapping->start = start;
    blob->mapping = mapping;
    blob->bytes = start;
    blob->size = size;
    return true;
}

static void unmap_file(struct blob *blob)
{
    blob->mapping->start = NULL;
    munmap(blob->bytes, blob->size);
    close(blob->mapping->descriptor);
    blob->mapping->taken = false;
}

bool blob_lost_bytes(const struct blob *blob)
{
    if (!blob || !blob->mapping)
        return false;
    /* A cut within the last page raises no signal. */
    struct stat now;
    return blob->mapping->lost || fstat(blob->mapping->descriptor, &now) ||
           (size_t)now.st_size < blob->size;
}

/* ---- Blobs ----------------------------------------------------------------------------------- */

struct blob *blob_new(void)
{
    struct blob *blob = must(malloc(sizeof *blob));
    static uint8_t nothing[1];
    *blob = (struct blob){.bytes = nothing, .owners = 1};
    return blob;
}

struct blob *blob_share(struct blob *blob)
{
    if (blob)
        blob->owners++;
    return blob;
}

void blob_release(struct blob *blob)
{
    if (!blob || --blob->owners)
        return;
    if (blob->mapping)
        unmap_file(blob);
    else if (blob->capacity)
        resize_block(blob->bytes, blob->capacity, 0, HUGE_PAGES);
    index_free(&blob->index);
    free(blob);
}

int blob_reserve(struct blob *blob, size_t more, size_t max_memory)
{
    if (more > LIF_MAX_INPUT - blob->size)
        return EFBIG;
    size_t needed = blob->size + more;
    if (needed <= blob->capacity)
        return 0;
    if (needed > max_memory)
        return ENOMEM;
    size_t most = MIN(max_memory, LIF_MAX_INPUT);
    size_t capacity = MAX(needed, MIN(2 * blob->capacity, most));
    uint8_t *bytes =
        resize_block(blob->capacity ? blob->bytes : NULL, blob->capacity, capacity, HUGE_PAGES);
    if (!bytes)
        return ENOMEM;
    blob->bytes = bytes;
    blob->capacity = capacity;
    return 0;
}

int blob_append(struct blob *blob, const void *bytes, size_t size, size_t max_memory)
{
    int error = blob_reserve(blob, size, max_memory);
    if (error)
        return error;
    memcpy(blob->bytes + blob->size, bytes, size);
    blob->size += size;
    return 0;
}

static int read_to_end(struct blob *blob, int descriptor, size_t max_memory)
{
    for (;;) {
        uint8_t piece[64 * KIB];
        ssize_t size = read(descriptor, piece, sizeof piece);
        if (size <= 0)
            return size ? errno : 0;
        int error = blob_append(blob, piece, (size_t)size, max_memory);
        if (error)
            return error;
    }
}

int blob_load(struct blob *blob, int descriptor, size_t max_memory)
{
    struct stat file;
    bool is_whole_file = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
                         (size_t)file.st_size >= SMALLEST_MAPPING &&
                         lseek(descriptor, 0, SEEK_CUR) == 0;
    if (is_whole_file && map_file(blob, descriptor, (size_t)file.st_size))
        return 0;
    int error = is_whole_file ? blob_reserve(blob, (size_t)file.st_size, max_memory) : 0;
    if (!error)
        error = read_to_end(blob, descriptor, max_memory);
    close(descriptor);
    return error;
}
