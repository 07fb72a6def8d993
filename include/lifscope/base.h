/* The values that every call shares. */
#ifndef LIFSCOPE_BASE_H
#define LIFSCOPE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What stands between these two is exported, and has C linkage in C++. */
#ifdef __cplusplus
#define LIF_BEGIN_PUBLIC                                                                           \
    extern "C" {                                                                                   \
    _Pragma("GCC visibility push(default)")
#define LIF_END_PUBLIC                                                                             \
    _Pragma("GCC visibility pop")                                                                  \
    }
#else
#define LIF_BEGIN_PUBLIC _Pragma("GCC visibility push(default)")
#define LIF_END_PUBLIC _Pragma("GCC visibility pop")
#endif

LIF_BEGIN_PUBLIC

#define LIF_VERSION "0.4.0"

/* The version of the library that is running, which may be later than LIF_VERSION. */
const char *lif_version(void);

/* The largest input that is read. A longer one is refused. */
#define LIF_MAX_INPUT ((uint64_t)1 << 31)

/* Room for any sentence that the library writes, with its terminator. */
#define LIF_SENTENCE_SIZE 256

typedef enum {
    LIF_OK,
    LIF_NO_MEMORY,    /* the allocator failed, or max_memory was reached */
    LIF_OVER_LIMIT,   /* a coordinate, a count or an output would pass its limit */
    LIF_STOPPED,      /* keep_going said no */
    LIF_BAD_ARGUMENT, /* the call makes no sense, such as writing a refused pattern */
    LIF_UNSUPPORTED,  /* a rule that cannot be run, or a format that cannot be written */
    LIF_WOULD_LOSE,   /* the target format would change the cells or the rule */
    LIF_WRITE_FAILED  /* the sink said no */
} lif_result;

/* A short phrase for a result, such as "out of memory". */
const char *lif_result_text(lif_result result);

/* Ends each struct that callers allocate. A later release takes its new fields out of this room, so
 * that the struct keeps its size. Leave it zeroed. */
typedef struct {
    uint64_t reserved[8];
} lif_room;

/* An unsigned number of 128 bits. */
typedef struct {
    uint64_t low, high;
} lif_count;

typedef struct {
    char digits[40];
} lif_digits;

/* A count in decimal, with all its digits. */
lif_digits lif_decimal(lif_count count);

typedef struct {
    int64_t x, y;
} lif_point;

/* A rectangle of cells. All four edges are inside it, so it can span the whole coordinate range. */
typedef struct {
    int64_t left, top, right, bottom;
} lif_box;

lif_count lif_box_width(lif_box box);
lif_count lif_box_height(lif_box box);

/* Bytes of the input. `end` is one past the last. */
typedef struct {
    size_t start, end;
} lif_span;

/* Where a byte is, as an editor counts. A column is a byte; a byte order mark takes none. */
typedef struct {
    size_t line, column;
} lif_place;

/* Text from a file, exactly as it stood: any encoding, any control characters, so escape it before
 * you show it. `bytes` is NULL when the file has no such text, and is otherwise terminated. */
typedef struct {
    const char *bytes;
    size_t length;
    size_t offset; /* where it starts in the input */
} lif_text;

/* What the caller lends to any job that takes memory or time. */
typedef struct {
    size_t max_memory; /* bytes; 0 for no limit */

    /* Works as realloc does, and frees `block` when `new_size` is 0. NULL for the C library's.
     * It is called, with `context`, until whatever the job made is freed. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);

    /* Called now and then during the job, with `done` from 0 to 1. Return false to stop it. */
    bool (*keep_going)(void *context, double done);

    void *context;

    /* How many threads a run may use, the caller's included; 0 is 1. They end before the call
     * returns, and never call the host. The cells do not depend on it. */
    uint64_t max_threads;

    uint64_t room[7]; /* what is left of a lif_room */
} lif_host;

/* Takes output piece by piece. `write` returns false on failure. */
typedef struct {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} lif_sink;

LIF_END_PUBLIC

#endif
