/* liblifscope: reads Game of Life pattern files and links each cell to its byte.
 *
 *     lif_pattern *pattern;
 *     if (lif_read(bytes, size, NULL, &pattern) == LIF_OK) {
 *         const lif_facts *facts = lif_facts_of(pattern);
 *         printf("%s live cells\n", lif_decimal(facts->alive).digits);
 *         lif_pattern_free(pattern);
 *     }
 *
 * The library opens no file, prints nothing and has no mutable globals. A pattern never changes
 * once it is made, so threads may share one. Every pointer that a pattern gives out is valid until
 * the pattern is freed. A zeroed options struct, or NULL, asks for the defaults.
 *
 * x grows to the right and y downward. Offsets count from 0; lines and columns from 1.
 */
#ifndef LIFSCOPE_H
#define LIFSCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define LIF_VERSION "0.1.0"

/* The largest input that is read. A longer one is refused. */
#define LIF_MAX_INPUT ((uint64_t)1 << 31)

/* Room for any sentence that the library writes, with its terminator. */
#define LIF_SENTENCE_SIZE 256

/* ---- Values ---------------------------------------------------------------------------------- */

typedef enum {
    LIF_OK,
    LIF_NO_MEMORY,    /* the allocator failed, or max_memory was reached */
    LIF_OVER_LIMIT,   /* a coordinate, a count or an output would pass its limit */
    LIF_STOPPED,      /* keep_going said no */
    LIF_BAD_ARGUMENT, /* the call makes no sense, such as writing a refused pattern */
    LIF_UNSUPPORTED,  /* a rule that cannot be run, or a format that cannot be written */
    LIF_WOULD_LOSE,   /* the target format would change the cells or the rule */
    LIF_WRITE_FAILED  /* the sink said no */
} lif_result;

/* A short phrase for a result, such as "out of memory". */
const char *lif_result_text(lif_result result);

/* An unsigned number of 128 bits. */
typedef struct {
    uint64_t low, high;
} lif_count;

typedef struct {
    char digits[40];
} lif_digits;

/* A count in decimal, with all its digits. */
lif_digits lif_decimal(lif_count count);

typedef struct {
    int64_t x, y;
} lif_point;

/* A rectangle of cells. All four edges are inside it, so it can span the whole coordinate range. */
typedef struct {
    int64_t left, top, right, bottom;
} lif_box;

lif_count lif_box_width(lif_box box);
lif_count lif_box_height(lif_box box);

/* Bytes of the input. `end` is one past the last. */
typedef struct {
    size_t start, end;
} lif_span;

/* Where a byte is, as an editor counts. A column is a byte; a byte order mark takes none. */
typedef struct {
    size_t line, column;
} lif_place;

/* Text from a file, exactly as it stood: any encoding, any control characters, so escape it before
 * you show it. `bytes` is NULL when the file has no such text, and is otherwise terminated. */
typedef struct {
    const char *bytes;
    size_t length;
    size_t offset; /* where it starts in the input */
} lif_text;

/* What the caller lends to any job that takes memory or time. */
typedef struct {
    size_t max_memory; /* bytes; 0 for no limit */

    /* Works as realloc does, and frees `block` when `new_size` is 0. NULL for the C library's.
     * It is called, with `context`, until whatever the job made is freed. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);

    /* Called now and then during the job, with `done` from 0 to 1. Return false to stop it. */
    bool (*keep_going)(void *context, double done);

    void *context;
} lif_host;

/* Takes output piece by piece. `write` returns false on failure. */
typedef struct {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} lif_sink;

/* ---- Formats --------------------------------------------------------------------------------- */

typedef struct {
    const char *name;      /* "xgrid": stable, for options and JSON */
    const char *title;     /* "x grid": for people */
    const char *extension; /* ".lif": the usual one */
    bool writable;
} lif_format;

/* Every format in turn, and NULL after the last. */
const lif_format *lif_format_at(size_t index);

/* The format of that name, or NULL. */
const lif_format *lif_format_named(const char *name);

/* The format to write for an extension such as ".rle", in either case, or NULL. */
const lif_format *lif_format_for_extension(const char *extension);

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct lif_pattern lif_pattern;

typedef enum {
    LIF_EMPTY_LINES_DEFAULT, /* as the format has it */
    LIF_EMPTY_LINES_ROW,     /* an empty line in a picture is a row of dead cells */
    LIF_EMPTY_LINES_SKIP     /* it is passed over */
} lif_empty_lines;

/* Fetches a file that an Xlife pattern includes. `name` is relative to the pattern's folder; it is
 * never absolute and has no "..". The bytes must last until lif_read returns. Returns false when
 * there is no such file. */
typedef bool (*lif_include_fn)(void *context, const char *name, const void **bytes, size_t *size);

typedef struct {
    lif_host host;
    const lif_format *format; /* NULL to tell from the content */
    lif_empty_lines empty_lines;
    bool other_encoding; /* the caller knows that the text is not UTF-8, so make no note of it */
    const char *block;   /* the named block of an Xlife file to open; NULL for its main pattern */
    lif_include_fn include;
    void *include_context;
} lif_options;

/* Reads a file. Bad input is no failure: it gives a pattern that is damaged or refused, with notes
 * that say why, and so does input past a limit. Only LIF_STOPPED and LIF_NO_MEMORY (with too
 * little left even for a note) give no pattern.
 *
 * The byte link reads `bytes` again, so they must last as long as it is used. */
lif_result lif_read(const void *bytes, size_t size, const lif_options *options,
                    lif_pattern **pattern);

/* Accepts NULL. */
void lif_pattern_free(lif_pattern *pattern);

/* ---- Facts ----------------------------------------------------------------------------------- */

typedef enum {
    LIF_STATUS_OK,
    LIF_STATUS_DAMAGED, /* a known format with an error; it holds the cells read so far */
    LIF_STATUS_REFUSED  /* no pattern, or one past a limit; it holds no cells */
} lif_status;

typedef enum {
    LIF_INFO,
    LIF_WARNING,
    LIF_ERROR
} lif_severity;

/* "ok", "damaged", "refused"; "info", "warning", "error". */
const char *lif_status_name(lif_status status);
const char *lif_severity_name(lif_severity severity);

/* A doubt or a fault. A clean file has none. */
typedef struct {
    const char *code; /* stable, such as "tab-in-row" */
    lif_severity severity;
    char message[LIF_SENTENCE_SIZE]; /* printable ASCII, whatever the file holds */
    lif_span span;                   /* the first occurrence */
    lif_place place;
    size_t count; /* how often it occurred */
} lif_note;

typedef struct {
    lif_status status;
    bool foreign;             /* refused because it is no pattern file, not for a fault or limit */
    const lif_format *format; /* NULL when refused */
    const char *reason;       /* a sentence on why that format was chosen; NULL when refused */
    size_t size;              /* bytes of input */

    lif_count population; /* cells whose state is not 0 */
    lif_count alive;      /* the same, but only the odd states under History and Super rules */
    bool odd_states_live; /* the rule is one of those */
    unsigned states;      /* the highest state present plus 1, and at least 2 */
    const lif_count *state_counts; /* by state, `states` of them; the first is always 0 */
    bool empty;                    /* there is no cell, so no box and no density */
    lif_box box;
    double density;  /* population over the area of the box */
    bool positioned; /* the file says where the pattern goes */

    size_t empty_lines;        /* empty lines in a picture */
    bool empty_lines_are_rows; /* how they were read */

    lif_text rule; /* canonical, or as written if not understood; with none it runs as B3/S23 */
    lif_count generation;
    lif_text name, author;
    const lif_text *comments;
    size_t comment_count;
    const lif_text *blocks; /* the names of an Xlife file's blocks */
    size_t block_count;

    const lif_note *notes; /* in the order of their bytes */
    size_t note_count;
} lif_facts;

const lif_facts *lif_facts_of(const lif_pattern *pattern);

/* The state of one cell, from 0 to 255. */
unsigned lif_state_at(const lif_pattern *pattern, lif_point cell);

/* One fact put into words, so that every front end says the same. */
typedef struct {
    const char *key;               /* stable: "format", "reason", "size", "cells", "box", ... */
    const char *label;             /* "Bounding box" */
    char value[LIF_SENTENCE_SIZE]; /* "3 × 3": UTF-8 that holds no text from the file */
} lif_statement;

#define LIF_MAX_STATEMENTS 16

/* Words the facts other than notes and the file's own text (rule, name, author, comments).
 * Returns how many statements it wrote. */
size_t lif_describe(const lif_pattern *pattern, lif_statement statements[LIF_MAX_STATEMENTS]);

/* ---- The byte link --------------------------------------------------------------------------- */

/* Every byte of the input has exactly one role. */
typedef enum {
    LIF_ROLE_UNREAD,   /* passed over, or after the place where reading stopped */
    LIF_ROLE_LIVE,     /* stands for cells whose state is not 0 */
    LIF_ROLE_DEAD,     /* stands for dead cells */
    LIF_ROLE_COUNT,    /* repeats the item that it starts */
    LIF_ROLE_ROW_END,  /* ends a row or the pattern, as `$` and `!` do */
    LIF_ROLE_LINE_END, /* CR or LF */
    LIF_ROLE_HEADER,   /* signature, size, rule, position and other directives */
    LIF_ROLE_COMMENT,  /* name, author and description */
    LIF_ROLE_SPACE,    /* white space, a byte order mark, Ctrl-Z padding */
    LIF_ROLE_NODE      /* refers to cells that are written elsewhere */
} lif_role;

#define LIF_ROLES (LIF_ROLE_NODE + 1)

/* "unread", "live", "dead", "count", "row-end", "line-end", "header", "comment", "space", "node" */
const char *lif_role_name(lif_role role);

/* A link can have more ends than anyone could list. This many are given. */
#define LIF_MAX_LINKS 64

typedef struct {
    unsigned state;
    lif_span spans[LIF_MAX_LINKS]; /* in file order; none if no byte stands for the cell */
    size_t span_count;
    bool more;                      /* there are further spans */
    char remark[LIF_SENTENCE_SIZE]; /* why the link is not one to one; empty when it is */
} lif_cell_link;

/* Finds the bytes that stand for a cell, live or dead. */
lif_result lif_link_cell(const lif_pattern *pattern, lif_point cell, lif_cell_link *link);

typedef struct {
    lif_role role;
    lif_span span; /* the whole item that the byte is part of, such as `12o` */
    char meaning[LIF_SENTENCE_SIZE];
    lif_box cells[LIF_MAX_LINKS]; /* each is one row, unless that would take more than 8 */
    size_t cell_count;
    bool more; /* it stands for further cells */
} lif_byte_link;

/* Says what a byte means and which cells it stands for. LIF_BAD_ARGUMENT past the end. */
lif_result lif_link_byte(const lif_pattern *pattern, size_t offset, lif_byte_link *link);

/* Writes the lif_role of each byte of a span, which must lie within the input. */
void lif_roles(const lif_pattern *pattern, lif_span span, uint8_t *roles);

lif_place lif_locate(const lif_pattern *pattern, size_t offset);

typedef struct {
    lif_span span;   /* with its line end */
    size_t text_end; /* where the line end starts */
    char meaning[LIF_SENTENCE_SIZE];
} lif_line;

size_t lif_line_count(const lif_pattern *pattern);

/* Explains up to `capacity` lines, starting with line number `first`. Returns how many. */
size_t lif_lines(const lif_pattern *pattern, size_t first, lif_line *lines, size_t capacity);

/* ---- Writing --------------------------------------------------------------------------------- */

typedef struct {
    lif_host host;
    const lif_format *format;
    bool lossy;        /* drop the states or the rule that the format cannot hold */
    uint64_t max_size; /* refuse an output that would be larger; 0 for LIF_MAX_INPUT */
} lif_write_options;

/* Something that the output will lack. LIF_ERROR stops the writing; LIF_WARNING is a change that
 * `lossy` allowed; LIF_INFO is a position, name, comment or generation left out. */
typedef struct {
    const char *code;
    lif_severity severity;
    char message[LIF_SENTENCE_SIZE];
} lif_loss;

#define LIF_MAX_LOSSES 12

typedef struct {
    lif_loss items[LIF_MAX_LOSSES];
    size_t count;
} lif_losses;

/* Says what lif_write would lose, and whether it would refuse (LIF_WOULD_LOSE, LIF_OVER_LIMIT). */
lif_result lif_check_write(const lif_pattern *pattern, const lif_write_options *options,
                           lif_losses *losses);

/* Streams the pattern in a format. A refusal comes before the first byte. `losses` may be NULL. */
lif_result lif_write(const lif_pattern *pattern, const lif_write_options *options, lif_sink sink,
                     lif_losses *losses);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
