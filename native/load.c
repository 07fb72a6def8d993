/* The bytes of a file, copied or mapped, and whether they are all of one version of it. */
#include "tools.h"

#include "lifscope/allocators.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    SMALLEST_MAPPING = 160 * 1024, /* below this, copying a file costs less */
    MOST_MAPPINGS = 256,
    SETTLING_NS = 20 * 1000 * 1000, /* two ticks of the slowest clock that dates a file */
    WRITING_NS_PER_BYTE = 4         /* as slow as writing to memory gets on a busy machine */
};

static bool may_map;
static void (*on_loading)(const struct stat *file);

/* ---- Changes --------------------------------------------------------------------------------- */

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static bool differs_now(int descriptor, const struct stat *before)
{
    struct stat now;
    return fstat(descriptor, &now) || now.st_size != before->st_size ||
           nanoseconds(now.st_mtim) != nanoseconds(before->st_mtim);
}

/* A file's date is set as a write begins, and only to the last tick. So a write that is under way,
 * or follows another at once, need not change it. */
static bool is_fresh(const struct stat *file)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t age = (uint64_t)nanoseconds(now) - (uint64_t)nanoseconds(file->st_mtim);
    return age < SETTLING_NS + WRITING_NS_PER_BYTE * (uint64_t)file->st_size;
}

static bool reads_the_same(int descriptor, const lif_loan *loan)
{
    for (size_t at = 0; at < loan->size;) {
        uint8_t piece[NATIVE_PIECE];
        ssize_t size = pread(descriptor, piece, sizeof piece, (off_t)at);
        if (size <= 0 || (size_t)size > loan->size - at ||
            memcmp(piece, (const uint8_t *)loan->bytes + at, (size_t)size) != 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

/* ---- Mapping --------------------------------------------------------------------------------- */

/* Touching a mapped page that the file no longer has raises SIGBUS. The handler finds the mapping
 * in this table, which needs no lock, and puts zeros in its place. */
typedef struct {
    uint8_t *_Atomic start;
    atomic_size_t size;
    atomic_bool is_taken, has_lost_pages;
    int descriptor;
    struct stat file;
} mapping;

static mapping mappings[MOST_MAPPINGS];

static void replace_lost_pages(int number, siginfo_t *fault, void *context)
{
    (void)context;
    for (mapping *map = mappings; map < mappings + MOST_MAPPINGS; map++) {
        uint8_t *start = map->start;
        size_t offset = (uintptr_t)fault->si_addr - (uintptr_t)start;
        if (!start || offset >= map->size)
            continue;
        map->has_lost_pages = true;
        offset -= offset % (size_t)getpagesize();
        if (mmap(start + offset, map->size - offset, PROT_READ,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    signal(number, SIG_DFL);
}

void native_serve_program(void (*loading)(const struct stat *file))
{
    struct sigaction action = {.sa_sigaction = replace_lost_pages, .sa_flags = SA_SIGINFO};
    may_map = sigaction(SIGBUS, &action, NULL) == 0;
    on_loading = loading;
}

static void unmap(void *owner)
{
    mapping *map = owner;
    munmap(atomic_exchange(&map->start, NULL), map->size);
    close(map->descriptor);
    map->is_taken = false;
}

static bool has_changed(void *owner)
{
    const mapping *map = owner;
    return map->has_lost_pages || differs_now(map->descriptor, &map->file);
}

static bool map_file(int descriptor, const struct stat *file, lif_loan *loan)
{
    mapping *map = mappings;
    while (atomic_exchange(&map->is_taken, true))
        if (++map == mappings + MOST_MAPPINGS)
            return false;
    size_t size = (size_t)file->st_size;
    void *start = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED) {
        map->is_taken = false;
        return false;
    }
    map->descriptor = descriptor;
    map->file = *file;
    map->has_lost_pages = false;
    map->size = size;
    map->start = start;
    *loan = (lif_loan){start, size, map, unmap, .has_changed = has_changed};
    return true;
}

/* ---- Copying --------------------------------------------------------------------------------- */

/* The room starts with its own size. A whole cache line keeps the alignment of the bytes. */
enum {
    ROOM_HEADER = 64
};

static void free_room(void *room)
{
    lif_resize_for_reading(NULL, room, room ? *(size_t *)room : 0, 0);
}

static int grow(lif_loan *loan, size_t capacity)
{
    size_t *room = loan->owner;
    room = lif_resize_for_reading(NULL, room, room ? *room : 0, ROOM_HEADER + capacity);
    if (!room)
        return ENOMEM;
    *room = ROOM_HEADER + capacity;
    loan->owner = room;
    loan->bytes = (char *)room + ROOM_HEADER;
    loan->release = free_room;
    return 0;
}

/* There is always room for one byte more than the limit, to see whether that byte comes. */
static int read_to_end(int descriptor, size_t expected, size_t max_memory, lif_loan *loan)
{
    size_t most = max_memory < LIF_MAX_INPUT ? max_memory : LIF_MAX_INPUT;
    for (size_t capacity = 0;;) {
        size_t known = loan->size > expected ? loan->size : expected;
        if (known > most)
            return known > LIF_MAX_INPUT ? EFBIG : ENOMEM;
        if (loan->size == capacity) {
            capacity = capacity || !expected ? 2 * capacity + NATIVE_PIECE : expected;
            capacity = (capacity < most ? capacity : most) + 1;
            if (grow(loan, capacity))
                return ENOMEM;
        }
        ssize_t size = read(descriptor, (char *)loan->bytes + loan->size, capacity - loan->size);
        if (size <= 0)
            return size ? errno : 0;
        loan->size += (size_t)size;
        if (loan->size == expected) /* and if it has grown, the caller sees that */
            return 0;
    }
}

int native_load(int descriptor, size_t max_memory, lif_loan *loan)
{
    struct stat file = {0};
    if (fstat(descriptor, &file) == 0 && on_loading)
        on_loading(&file);
    bool is_whole_file =
        S_ISREG(file.st_mode) && file.st_size && lseek(descriptor, 0, SEEK_CUR) == 0;
    size_t size = is_whole_file ? (size_t)file.st_size : 0;
    bool must_compare = size > NATIVE_PIECE && size <= max_memory / 4 && is_fresh(&file);
    if (may_map && size >= SMALLEST_MAPPING && !must_compare && map_file(descriptor, &file, loan))
        return 0;
    int error = read_to_end(descriptor, size, max_memory, loan);
    if (!error && is_whole_file &&
        ((must_compare && !reads_the_same(descriptor, loan)) || differs_now(descriptor, &file)))
        error = ESTALE;
    close(descriptor);
    if (error) {
        free_room(loan->owner);
        *loan = (lif_loan){0};
    }
    return error;
}
