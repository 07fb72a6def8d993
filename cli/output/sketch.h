/* A pattern drawn in characters. */
#ifndef CLI_OUTPUT_SKETCH_H
#define CLI_OUTPUT_SKETCH_H

#include "base/terminal.h"

/* Draws a pattern that is not empty as large as fits, and says so if it had to scale it down. */
void print_sketch(const lif_pattern *pattern, struct screen_size room);

#endif
