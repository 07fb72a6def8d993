/* Guesses how a file with no signature sets out its cells: as a diagram, a table or a list of
 * pairs, perhaps below comments and a line or two of sizes. The caller's options overrule the
 * guess. */
#ifndef LIF_FORMAT_TOOLKIT_LAYOUT_H
#define LIF_FORMAT_TOOLKIT_LAYOUT_H

#include "format/toolkit/reader.h"

typedef enum {
    LIF_NO_LAYOUT,
    LIF_DIAGRAM,
    LIF_TABLE,
    LIF_LIST
} lif_layout_kind;

typedef struct {
    lif_layout_kind kind;
    size_t body;           /* the line after the comments, sizes and skipped lines */
    bool has_sizes;        /* some of those lines were guessed to be no cells */
    bool has_size_pair;    /* one of them only by how it stands to the cells of a list */
    size_t labels;         /* how many columns the last of them counts off, if it does */
    lif_alphabet alphabet; /* of a diagram or a table */
    lif_list_ends list_ends;
} lif_layout;

lif_layout lif_guess_layout(const lif_reader *reader);

static inline bool lif_has_hash_letter(const lif_layout *layout)
{
    return *layout->alphabet.live == '#' || *layout->alphabet.dead == '#';
}

static inline bool lif_names_letters(const lif_options *options)
{
    return (options->live_letters && *options->live_letters) ||
           (options->dead_letters && *options->dead_letters);
}

/* Whether the caller has said how to read a file with no signature. */
static inline bool lif_names_layout(const lif_options *options)
{
    return lif_names_letters(options) || options->skip_lines;
}

/* Makes the setup read a layout. */
void lif_use_layout(lif_reader *reader, const lif_layout *layout);

/* Reads the line at the cursor if it is above the cells, or is a caption or end mark below them. */
bool lif_read_line_of_text(lif_reader *reader);

#endif
