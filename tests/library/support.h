/* What the library's tests share. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "lifscope.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

/* The next number below `limit` from a seeded generator. */
uint64_t random_below(uint64_t *seed, uint64_t limit);

#endif
