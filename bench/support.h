/* What the parts of the benchmark share. It is a tool, so any failure simply ends it. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stdbool.h>
#include <stdio.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

/* Ends the program, with errno's reason, unless `holds`. */
void require(bool holds, const char *what);

void *allocate(size_t count, size_t item_size);
FILE *open_file(const char *path, const char *mode);
void close_file(FILE *file);
void make_folder(const char *path);

/* The whole of a file, terminated. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

const void *map_file(const char *path, size_t *size);

typedef struct {
    char text[1024];
} string;

__attribute__((format(printf, 1, 2))) string formatted(const char *format, ...);

double seconds_now(void);

#endif
