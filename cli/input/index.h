/* The members of an archive by name. libarchive reads only from the start, so without this each
 * include and each hard link would cost a pass over the whole archive. */
#ifndef CLI_INPUT_INDEX_H
#define CLI_INPUT_INDEX_H

#include "base/memory.h"

struct indexed {
    char *name;
    char *link;     /* the target of a hard link, or NULL */
    uint8_t *bytes; /* NULL if they were not kept */
    size_t size;
};

struct index {
    void *tree;
    bool is_filled;
};

/* A record to fill in, whose parts the index frees. NULL if the name has one already. */
struct indexed *index_add(struct index *index, const char *name);

const struct indexed *index_find(const struct index *index, const char *name);

void index_free(struct index *index);

#endif
