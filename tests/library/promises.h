/* What must hold of any pattern, whatever its bytes were. The tests and the fuzzers share these,
 * so a broken promise aborts and does not go through cmocka. */
#ifndef TEST_PROMISES_H
#define TEST_PROMISES_H

#include "lifscope.h"

#define REQUIRE(condition) ((condition) ? (void)0 : broken_promise(#condition, __FILE__, __LINE__))
_Noreturn void broken_promise(const char *condition, const char *file, int line);

/* The status agrees with the notes, and every sentence is fit to show. */
void check_facts(const lif_pattern *pattern);

/* Each byte has exactly one role, and the lines tile the file. Each live cell's spans lead back to
 * it. Of a large file, `samples` bytes and as many cells are tried. */
void check_link(const lif_pattern *pattern, size_t samples);

/* If the format takes the pattern, its output reads back as that format with no warning, and with
 * all that was not listed as lost. Returns whether it took it. */
bool check_round_trip(const lif_pattern *pattern, const lif_format *format, bool lossy);

typedef struct {
    lif_point at;
    unsigned state;
} listed_cell;

/* The first cells in reading order, at most `capacity`. Returns how many. */
size_t list_cells(const lif_pattern *pattern, listed_cell *cells, size_t capacity);

/* The output, terminated and from malloc; NULL if it was refused. */
char *written(const lif_pattern *pattern, const lif_write_options *options, size_t *size,
              lif_losses *losses);

#endif
