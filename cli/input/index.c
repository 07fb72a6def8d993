#include "input/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct indexed *)a)->name, ((const struct indexed *)b)->name);
}

const struct indexed *index_find(const struct index *index, const char *name)
{
    struct indexed **found = tfind(&(struct indexed){.name = (char *)name}, &index->tree, by_name);
    return found ? *found : NULL;
}

struct indexed *index_add(struct index *index, const char *name)
{
    if (index_find(index, name))
        return NULL;
    struct indexed *member = must(malloc(sizeof *member));
    *member = (struct indexed){.name = must(strdup(name))};
    must(tsearch(member, &index->tree, by_name));
    return member;
}

static void free_member(void *item)
{
    struct indexed *member = item;
    free(member->name);
    free(member->link);
    free(member->bytes);
    free(member);
}

void index_free(struct index *index)
{
    tdestroy(index->tree, free_member);
}
