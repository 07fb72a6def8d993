#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

void require(bool holds, const char *what)
{
    if (!holds) {
        perror(what);
        exit(2);
    }
}

void *allocate(size_t count, size_t item_size)
{
    void *block = calloc(count ? count : 1, item_size);
    require(block, "calloc");
    return block;
}

FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    require(file, path);
    return file;
}

void close_file(FILE *file)
{
    require(!ferror(file) && fclose(file) == 0, "fclose");
}

void make_folder(const char *path)
{
    require(mkdir(path, 0755) == 0 || errno == EEXIST, path);
}

char *read_file(const char *path, size_t *size)
{
    struct stat status;
    require(stat(path, &status) == 0, path);
    char *bytes = allocate((size_t)status.st_size + 1, 1);
    FILE *file = open_file(path, "rb");
    size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    close_file(file);
    if (size)
        *size = length;
    return bytes;
}

string formatted(const char *format, ...)
{
    string result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    require(length >= 0 && (size_t)length < sizeof result.text, "a name is too long");
    return result;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const void *map_file(const char *path, size_t *size)
{
    FILE *file = open_file(path, "rb");
    struct stat status;
    require(fstat(fileno(file), &status) == 0, path);
    *size = (size_t)status.st_size;
    const void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fileno(file), 0);
    require(bytes != MAP_FAILED, path);
    close_file(file);
    return bytes;
}
