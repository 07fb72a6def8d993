/* The lines of a text as a person sees them: without prefixes and markup, and sorted by the letters
 * that they use. That is enough to tell where a pattern starts and ends; readers do the rest. */
#ifndef LIF_PARTS_TEXT_LINE_H
#define LIF_PARTS_TEXT_LINE_H

#include "parts/clipping.h"
#include "parts/markup.h"

#define LIF_LIVE_LETTERS "*OoXx#"

/* What stands before each line of a pattern, in this order. */
typedef struct {
    bool has_x;      /* as in a shell archive */
    uint32_t marks;  /* such as the ">" of a quotation, with any blanks among them */
    uint32_t indent; /* blanks */
} lif_prefix;

/* A line may be of several kinds, or of none, which is prose. */
enum {
    LIF_LINE_BLANK = 1 << 0,
    LIF_LINE_HASH = 1 << 1,      /* starts with "#" */
    LIF_LINE_BANG = 1 << 2,      /* starts with "!" */
    LIF_LINE_TAG = 1 << 3,       /* "#" and one letter */
    LIF_LINE_SCRIPT = 1 << 4,    /* a tag that places or includes cells */
    LIF_LINE_SIGNATURE = 1 << 5, /* starts a file of some format, as "#Life" and "!Name" do */
    LIF_LINE_HEADER = 1 << 6,    /* of RLE */
    LIF_LINE_RULE = 1 << 7,      /* "@RULE" */
    LIF_LINE_APGCODE = 1 << 8,

    /* By their letters alone. */
    LIF_LINE_ROW = 1 << 9,
    LIF_LINE_RUNS = 1 << 10,
    LIF_LINE_PLAIN_RUNS = 1 << 11, /* of two states */
    LIF_LINE_NUMBERS = 1 << 12,
    LIF_LINE_LEAF = 1 << 13,        /* of a macrocell */
    LIF_LINE_COUNTED_ROW = 1 << 14, /* of dbLife */
    LIF_LINE_NEAR_ROW = 1 << 15     /* a row with a slip, or with words after it */
};

typedef struct {
    lif_span span; /* with its prefix and its end */
    lif_prefix prefix;
    unsigned kinds;
    lif_markup_kind end; /* LIF_MARKUP_NONE if the text goes on, or the file ends */
    bool is_changed;     /* what it says differs from its bytes */
    bool has_remark;     /* such as "(p5)" after a row */

    /* These last until the next line is scanned. The text has no remark and no blanks at its ends.
     */
    lif_input text;
    lif_span bold; /* the first stretch of the text that is bold */
} lif_text_line;

typedef struct {
    lif_clipping clipping;
    uint16_t alphabets[UINT8_MAX + 1]; /* the kinds of line that can have each byte */
    bool is_special[UINT8_MAX + 1];
} lif_line_scanner;

/* Free its clipping when you have done. */
void lif_start_line_scanner(lif_line_scanner *scanner, lif_memory *memory, lif_input file);

/* Whether the line at `at` is one of several that a shell archive has started with "X". */
bool lif_has_x_prefix(const lif_input *file, size_t at);

/* Whether the "#" at `at` starts the first line of a format. */
bool lif_is_hash_signature(const lif_input *text, size_t at);

/* Where the header of RLE ends that starts a text, if it stands in a sentence. */
size_t lif_end_of_header(const lif_input *text);

/* The line at `at`. It also ends after the "!" of runs, and where a pattern starts amid prose. */
lif_text_line lif_scan_line(lif_line_scanner *scanner, size_t at, bool has_x);

/* Adds what the lines of a span say to the scanner's clipping. */
void lif_clip_lines(lif_line_scanner *scanner, lif_span span, lif_prefix prefix);

#endif
