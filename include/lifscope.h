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

/* ---- Views ----------------------------------------------------------------------------------- */

#define LIF_MAX_SHIFT 63

/* A window on the plane. Each pixel is a square 2^shift cells wide. The squares lie on a grid that
 * is fixed to the pattern, so a picture does not shimmer as it is panned. */
typedef struct {
    lif_point corner; /* any cell of the top left pixel */
    unsigned shift;   /* up to LIF_MAX_SHIFT */
    uint32_t width, height;
} lif_view;

typedef struct {
    uint8_t state; /* 0 only if the whole square is dead; else a state that is in it */
    uint8_t shade; /* how full the square is, in 255ths, rounded up: a lone cell gives 1 */
} lif_pixel;

/* Fills width × height pixels, row by row. The time follows the pixels and not the cells, and
 * nothing is allocated. Whatever lies past the range of coordinates is dead. */
void lif_draw(const lif_pattern *pattern, lif_view view, lif_pixel *pixels);

/* The closest view of a whole box in at most that many pixels. It is no larger than the box needs.
 * Three pixels each way are enough for any box. */
lif_view lif_fit(const lif_pattern *pattern, lif_box box, uint32_t max_width, uint32_t max_height);

/* How many cells of a view's top left pixel lie to the left of its corner, and how many above. */
lif_point lif_view_inset(const lif_pattern *pattern, lif_view view);

/* ---- Colours --------------------------------------------------------------------------------- */

typedef struct {
    uint8_t red, green, blue;
} lif_colour;

typedef struct {
    lif_colour states[256]; /* the first is the background */
    lif_colour grid;
} lif_palette;

typedef enum {
    LIF_THEME_LIGHT,
    LIF_THEME_DARK
} lif_theme;

/* Colours that suit the pattern's rule and that colour-blind people can tell apart. */
void lif_palette_for(const lif_pattern *pattern, lif_theme theme, lif_palette *palette);

/* The colour of a pixel's state, paler where its square is less full, but always plain to see. */
lif_colour lif_pixel_colour(const lif_palette *palette, lif_pixel pixel);

/* ---- Text ------------------------------------------------------------------------------------ */

/* A line for each row, all of one length, each ended by LF. A dead cell is `.` and a live one `O`.
 * With more than two states, 1 to 26 are `A` to `Z`, 27 to 52 are `a` to `z`, and the rest `#`. */
typedef struct {
    lif_host host;
    const lif_box *box; /* NULL for the pattern's own */
    uint64_t max_size;  /* refuse a text that would be larger; 0 for LIF_MAX_INPUT */
} lif_text_options;

/* The bytes that lif_write_text would write. LIF_OVER_LIMIT if it would refuse. */
lif_result lif_check_text(const lif_pattern *pattern, const lif_text_options *options,
                          uint64_t *size);

/* A refusal comes before the first byte. */
lif_result lif_write_text(const lif_pattern *pattern, const lif_text_options *options,
                          lif_sink sink);

/* ---- Pictures -------------------------------------------------------------------------------- */

/* The most pixels along either side of a picture. */
#define LIF_MAX_PICTURE 32768

typedef enum {
    LIF_GRID_LINES_AUTO, /* where cells are large enough to look good with them */
    LIF_GRID_LINES_ON,   /* wherever they can be drawn: from 3 pixels a cell */
    LIF_GRID_LINES_OFF
} lif_grid_lines;

typedef struct {
    /* NULL for the pattern's own. With a box, every generation of a pattern gets the same size and
     * colours, as the frames of an animation need. */
    const lif_box *box;

    uint32_t cell_size; /* pixels; 0 for as many as fit, up to 32 */
    uint32_t max_size; /* the longer side, at least 8. It overrides cell_size. With neither, 1200 */
    bool no_margin;
    lif_grid_lines grid_lines;
    const lif_palette *palette; /* NULL for the light one */
} lif_picture_options;

/* The layout of a picture. Its pixels are indexes into `colours`, of which the first is the
 * background. */
typedef struct {
    uint32_t width, height; /* pixels */
    lif_colour colours[256];
    unsigned colour_count;

    lif_view view;      /* the box, in squares */
    uint32_t margin;    /* squares on each side of it */
    uint32_t cell_size; /* pixels along a square: 1 whenever the view's shift is not 0 */
    bool grid_lines;    /* the first row and column of each square, and the last of the picture */
    unsigned shades;    /* colours for each state */
} lif_picture;

/* Lays a picture out, at once whatever its size. LIF_OVER_LIMIT if cell_size alone would take it
 * past LIF_MAX_PICTURE; LIF_BAD_ARGUMENT for a refused pattern or an option out of range. */
lif_result lif_plan_picture(const lif_pattern *pattern, const lif_picture_options *options,
                            lif_picture *picture);

/* Fills `row_count` rows of `width` bytes, starting with `first_row`: the whole picture, or a band
 * of it (64 rows or more is quickest). One layout with a box serves every generation. */
void lif_draw_picture(const lif_pattern *pattern, const lif_picture *picture, uint32_t first_row,
                      uint32_t row_count, uint8_t *pixels);

/* Streams the picture as SVG, with the pattern's name as its title. LIF_OVER_LIMIT, before the
 * first byte, if it could pass LIF_MAX_INPUT bytes. `host` may be NULL. */
lif_result lif_write_svg(const lif_pattern *pattern, const lif_picture *picture,
                         const lif_host *host, lif_sink sink);

/* ---- Comparing ------------------------------------------------------------------------------- */

/* A number that two patterns share when they have the same cells in the same states, whatever their
 * position, rotation or reflection. The rule does not count. An empty pattern gives 0.
 *
 * Its time follows the distinct squares of the pattern and not its cells. Different patterns will
 * not share one by chance, but could be made to: it is no cryptographic hash. `host` may be NULL.
 */
lif_result lif_fingerprint(const lif_pattern *pattern, const lif_host *host,
                           lif_count *fingerprint);

/* ---- Running --------------------------------------------------------------------------------- */

typedef enum {
    LIF_ENGINE_AUTO,    /* chooses, and may switch on the way */
    LIF_ENGINE_TILES,   /* steps every generation: for chaos */
    LIF_ENGINE_HASHLIFE /* remembers what squares become: for regular patterns */
} lif_engine;

#define LIF_ENGINES (LIF_ENGINE_HASHLIFE + 1)

/* "auto", "tiles", "hashlife". */
const char *lif_engine_name(lif_engine engine);

typedef struct {
    lif_host host;
    const char *rule; /* terminated; NULL for the pattern's own */
    lif_engine engine;
} lif_run_options;

/* Makes the pattern that is `generations` later. It keeps the name, author and comments, has no
 * byte link, and its notes say what the run assumed.
 *
 * On any result but LIF_OK, `message` names the cause:
 *   LIF_BAD_ARGUMENT  the rule in the options is malformed, or the pattern was refused
 *   LIF_UNSUPPORTED   the rule cannot be run, or the cells do not fit its states or its grid
 *   LIF_STOPPED, LIF_NO_MEMORY, LIF_OVER_LIMIT
 * After the last three, `*later` is the last good generation if there was room to make it.
 * Otherwise it is NULL. `message` may be NULL. */
lif_result lif_run(const lif_pattern *pattern, lif_count generations,
                   const lif_run_options *options, lif_pattern **later,
                   char message[LIF_SENTENCE_SIZE]);

/* A run that can be taken further, for animation. It keeps what it has learnt between calls. */
typedef struct lif_runner lif_runner;

/* Fails as lif_run does. The pattern must outlast the runner; the options need not. */
lif_result lif_runner_new(const lif_pattern *pattern, const lif_run_options *options,
                          lif_runner **runner, char message[LIF_SENTENCE_SIZE]);

/* Accepts NULL. */
void lif_runner_free(lif_runner *runner);

/* Goes `generations` further, or stays at the last good generation and says why. After
 * LIF_STOPPED, the work done so far is kept: ask for the generations that are left to go on.
 * keep_going is called every few milliseconds, so a caller can work in slices of time. */
lif_result lif_runner_advance(lif_runner *runner, lif_count generations,
                              char message[LIF_SENTENCE_SIZE]);

/* The generation reached, counting from the pattern's own. */
lif_count lif_runner_generation(const lif_runner *runner);

/* The generation reached as a pattern, which may outlast the runner. */
lif_result lif_runner_pattern(lif_runner *runner, lif_pattern **pattern);

/* ---- Identifying ----------------------------------------------------------------------------- */

typedef enum {
    LIF_KIND_UNKNOWN,
    LIF_KIND_STILL_LIFE,
    LIF_KIND_OSCILLATOR,
    LIF_KIND_SPACESHIP,
    LIF_KIND_DIES,
    LIF_KIND_SETTLES,
    LIF_KIND_LINEAR_GROWTH
} lif_kind;

/* "unknown", "still-life", "oscillator", "spaceship", "dies", "settles", "linear-growth". */
const char *lif_kind_name(lif_kind kind);

/* Room for any apgcode, with its terminator. */
#define LIF_APGCODE_SIZE 1312

/* One kind of object among those that a pattern settles into, or that it emits. */
typedef struct {
    char apgcode[LIF_APGCODE_SIZE]; /* empty where the rule has none */
    const char *name;               /* "block", or NULL */
    lif_kind kind;                  /* still life, oscillator or spaceship */
    uint64_t period;
    uint64_t count;
} lif_object;

#define LIF_MAX_CENSUS 32

/* Large, at about 45 kB. It points only to constant text, so it needs no freeing. */
typedef struct {
    lif_kind kind;
    char summary[LIF_SENTENCE_SIZE]; /* all of this in a sentence or two of ASCII */

    /* 1 for a still life. For a pattern that settles, the period of what is left; for linear
     * growth, that of the gun or puffer; otherwise 0. */
    uint64_t period;
    int64_t dx, dy; /* the move of a spaceship or puffer in one period */
    char speed[64]; /* "c/4 diagonal", or empty */

    char apgcode[LIF_APGCODE_SIZE]; /* of a still life, oscillator or spaceship; or empty */
    const char *name;               /* "glider", or NULL */

    uint64_t settles_at; /* how many generations it takes to die or settle */

    /* What it settles into, or what it adds in each period: the commonest first. */
    lif_object census[LIF_MAX_CENSUS];
    size_t census_count;
    uint64_t other_objects; /* those of further kinds */

    uint64_t budget;   /* the generations that it might have run */
    uint64_t examined; /* and those that it did */
} lif_identity;

typedef struct {
    lif_host host;
    const char *rule; /* terminated; NULL for the pattern's own */
    uint64_t budget;  /* generations; 0 for as many as take a few seconds at its size */
} lif_identify_options;

/* Runs a pattern until it is shown to be one of the kinds, or the budget is spent. Fails as
 * lif_run does, with the cause in `summary`. */
lif_result lif_identify(const lif_pattern *pattern, const lif_identify_options *options,
                        lif_identity *identity);

/* For a picture with empty lines, identified once with them as rows and once without. Says what
 * the two readings give. Returns the reading that alone gives a recognisable object, and
 * otherwise LIF_EMPTY_LINES_DEFAULT. */
lif_empty_lines lif_compare_readings(const lif_identity *as_rows, const lif_identity *skipped,
                                     char sentence[LIF_SENTENCE_SIZE]);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
