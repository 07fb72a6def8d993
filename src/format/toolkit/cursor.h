/* All that a format's step needs, besides the bytes, to go on from a place in a file. */
#ifndef LIF_FORMAT_TOOLKIT_CURSOR_H
#define LIF_FORMAT_TOOLKIT_CURSOR_H

#include "base/number.h"
#include "lifscope/read.h"

enum {
    LIF_LETTERS_SIZE = 128
};

/* The letters of a grid that is read field by field, as terminated UTF-8. If one list is empty, it
 * stands for all letters that the other lacks. */
typedef struct {
    char live[LIF_LETTERS_SIZE], dead[LIF_LETTERS_SIZE];
    uint8_t separator;    /* between cells: ' ' for any blanks, and 0 for nothing */
    bool has_row_numbers; /* the first field of each row is no cell */
    bool is_wide;         /* a cell is a letter and then a space or the same letter again */
    bool is_nested;       /* a list of lists: a bracket ends a row, and a line end does not */
} lif_alphabet;

/* The lines at the ends of a list of pairs that are no sure cells. Each is empty if there is none.
 */
typedef struct {
    lif_span doubtful_first, doubtful_last, end_mark;
} lif_list_ends;

/* What holds for the whole of a file. The probe fills most of it. */
typedef struct {
    bool certain;     /* there is a signature, or the caller named the format */
    bool needs_cells; /* its signature is one that other kinds of text have too */
    size_t header;    /* where the signature is; any text above it is a title */
    size_t margin;    /* the indentation of the whole file */
    size_t body;      /* empty lines before this are above the diagram, and not part of it */
    uint8_t dead, live;
    bool strict;           /* nothing but the fit of every byte speaks for the format */
    bool no_comments;      /* not even on "#" lines */
    bool may_have_caption; /* a last line of words */
    bool others_dead;      /* every letter but the live one is dead */
    unsigned first_colour; /* states from this on are only colours of state 1; 0 if none is */
    lif_empty_lines empty_lines;
    lif_alphabet alphabet;
    lif_list_ends list_ends;
    unsigned flags;     /* the format's own */
    lif_i128 corner[2]; /* where the first row starts, for formats that settle it beforehand */
} lif_setup;

/* All that changes as a file is read. */
typedef struct {
    lif_i128 x, y;
    lif_i128 left, top; /* where each row starts, and where the first did */
    struct {
        lif_i128 x, y, left, top;
        uint8_t mode;
    } outside; /* a named block: where to go on from at its end */
    size_t at;
    uint64_t count;  /* of an item that a line end has split */
    uint32_t unit;   /* the block or node that is being read; 0 for the main pattern */
    uint32_t blocks; /* how many have begun */
    uint8_t mode;    /* the format's own */
    uint8_t prefix;  /* of an item that a line end has split */
    bool has_count;
    bool in_row;
} lif_cursor;

#endif
