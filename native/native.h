/* The tools of a POSIX machine, for the document layer: zlib, iconv, libarchive and the disk.
 * It needs only the library's public headers, so the command and the Python package both compile
 * it in. libarchive is loaded when an archive is first met. */
#ifndef NATIVE_NATIVE_H
#define NATIVE_NATIVE_H

#include "lifscope/document.h"

#include <sys/stat.h>

const lif_tools *native_tools(void);

/* Whether the tools can decode text of this encoding. */
bool native_knows_encoding(const char *name);

/* From now on, large files are mapped and not copied, and `loading` is told of every file that is
 * read. That takes over SIGBUS, so it is for a program to ask, and not for a package. */
void native_serve_program(void (*loading)(const struct stat *file));

/* Fills a zeroed loan with all that a descriptor has left to read, and closes that. Returns 0 or an
 * errno: EFBIG past LIF_MAX_INPUT, ENOMEM past `max_memory`, and ESTALE if the file was
 * being written to. */
int native_load(int descriptor, size_t max_memory, lif_loan *loan);

/* The same for a path, which may run through a file, as a.zip/b.rle/2 does. It fills in `stored`,
 * whose strings point into `path`: a slash in that is overwritten. EISDIR for a folder. */
int native_open(char *path, const lif_host *host, lif_stored *stored);

/* Half of what the machine, its control group and the process's own limits allow. */
size_t native_memory_limit(void);

/* How many cores this process may run on; at least 1. */
size_t native_core_count(void);

/* The note for such an errno. */
lif_note native_note_for(int error);

/* Whether a path is `folder` or lies below it. It compares the text alone. */
bool native_is_within(const char *path, const char *folder);

#endif
