/* The bytes of a file, mapped or on the heap, which several owners may share. */
#ifndef CLI_INPUT_BLOB_H
#define CLI_INPUT_BLOB_H

#include "input/index.h"

#include <stdatomic.h>

struct blob {
    uint8_t *bytes;
    size_t size;
    size_t capacity;         /* of the heap block; 0 if there is none */
    struct mapping *mapping; /* NULL on the heap */
    struct index index;      /* of an archive, once a member has been sought by name */
    atomic_size_t owners;
};

/* An empty blob on the heap. */
struct blob *blob_new(void);

/* Both accept NULL. */
struct blob *blob_share(struct blob *blob);
void blob_release(struct blob *blob);

/* The functions that fill a blob return 0 or an errno: EFBIG past LIF_MAX_INPUT, and ENOMEM past
 * `max_memory`. */

/* Makes room for `more` bytes after those that it holds. */
int blob_reserve(struct blob *blob, size_t more, size_t max_memory);

int blob_append(struct blob *blob, const void *bytes, size_t size, size_t max_memory);

/* Fills a new blob from a descriptor, and closes that. A large file is mapped, whatever its size.
 */
int blob_load(struct blob *blob, int descriptor, size_t max_memory);

/* Whether a mapped file was cut short or failed while it was in use. Such bytes read as zeros. */
bool blob_lost_bytes(const struct blob *blob);

#endif
