/* Writing a document as a pattern file. */
#ifndef CLI_OUTPUT_PATTERN_H
#define CLI_OUTPUT_PATTERN_H

#include "input/document.h"
#include "output/file.h"

/* What --to says, or else the path's extension. Reports wrong usage and returns NULL if neither. */
const lif_format *target_format(const struct settings *settings, const char *path);

/* Adds a note to the document for each thing that the output lacks, or that stopped it. */
lif_result write_pattern(struct document *document, const lif_format *format, struct output *output,
                         const char *label);

/* Writes it to an output from output_open, and finishes that. Returns the exit status. */
int save_pattern(struct document *document, const lif_format *format, struct output *output);

/* Whether the notes already say why it was not written. */
bool is_refusal(lif_result result);

#endif
