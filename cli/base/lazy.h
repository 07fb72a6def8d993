/* Libraries that are loaded when first used. Linking libarchive and all that it needs would double
 * the time it takes to open one small file. A library that is missing ends the program. */
#ifndef CLI_BASE_LAZY_H
#define CLI_BASE_LAZY_H

#include <archive.h>
#include <archive_entry.h>
#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/sha2.h>

enum lazy_library {
    LIBARCHIVE,
    LIBNETTLE
};

typedef void (*lazy_function)(void);

lazy_function lazy_find(enum lazy_library library, const char *name, lazy_function _Atomic *known);

/* The function of that name, with the type that its header gives it. It is looked up once. */
#define LAZY(library, name)                                                                        \
    __extension__({                                                                                \
        static lazy_function _Atomic known;                                                        \
        (__typeof__(&(name)))lazy_find(library, #name, &known);                                    \
    })

#endif
