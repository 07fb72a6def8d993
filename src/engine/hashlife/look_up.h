/* Looks up many squares at once. A look-up reads a table, a group and a square, and any may be far
 * from the cache. So each stage is done for every key before the next begins, and only the last has
 * a branch to mispredict. This is a header so that it is built as part of the kernel. */
#ifndef LIF_ENGINE_HASHLIFE_LOOK_UP_H
#define LIF_ENGINE_HASHLIFE_LOOK_UP_H

#include "engine/hashlife/groups.h"
#include "engine/hashlife/solve.h"

/* A look-up of the first keys of the workspace. */
typedef struct {
    lif_nodes *nodes;
    lif_workspace *work;
    lif_square *squares;
} lif_search;

/* False if there is no room for every square to be new. */
LIF_INLINE bool lif_start_search(lif_hashlife *engine, size_t count, lif_search *search)
{
    lif_nodes *nodes = &engine->nodes;
    if (!lif_has_room(nodes, &nodes->squares, count))
        return false;
    *search = (lif_search){nodes, engine->workspace, lif_square_of(nodes, 0)};
    return true;
}

/* Lists, for each key that is not empty, the square that most likely has it. Returns the end of the
 * list. The answers to all the keys are set to LIF_EMPTY. */
LIF_INLINE lif_listed *lif_guess_squares(const lif_search *search, size_t count, lif_node *answers,
                                         lif_listed *restrict guesses)
{
    const lif_group *groups = search->nodes->groups;
    const lif_table *tables = search->nodes->tables;
    lif_workspace *work = search->work;
    lif_listed *end = guesses;
    for (size_t place = 0; place < count; place++) {
        const lif_node *key = work->keys[place];
        lif_node newest = lif_newest_of(key);
        uint32_t hash = lif_hash_of_four(key);
        uint32_t group = lif_first_group(tables + (newest >> LIF_RUN_BITS), hash);
        __builtin_prefetch(groups + group);
        work->hashes[place] = hash;
        answers[place] = LIF_EMPTY;
        *end = (lif_listed){group, (uint32_t)place};
        end += newest != 0;
    }
    for (lif_listed *guess = guesses; guess < end; guess++) {
        guess->node = lif_guess_item(groups + guess->node, work->hashes[guess->place]);
        __builtin_prefetch(&search->squares[guess->node]);
        __builtin_prefetch(&search->squares[guess->node].memo);
    }
    return end;
}

/* Makes a guess right; nearly every wrong one is for a new square. False, with LIF_EMPTY for its
 * square, if there is no room. */
LIF_INLINE bool lif_check_guess(const lif_search *search, lif_listed *guess)
{
    const lif_workspace *work = search->work;
    const lif_node *key = work->keys[guess->place];
    if (__builtin_expect(memcmp(search->squares[guess->node].child, key, LIF_KEY_SIZE) == 0, 1))
        return true;
    lif_nodes *nodes = search->nodes;
    guess->node = lif_intern_item(nodes, &nodes->squares, lif_table_for(nodes, key), key,
                                  work->hashes[guess->place], LIF_KEY_SIZE, sizeof(lif_square));
    return guess->node;
}

#endif
