/* A document as people read it in a terminal: a picture, then its facts. */
#ifndef CLI_OUTPUT_REPORT_H
#define CLI_OUTPUT_REPORT_H

#include "input/document.h"

/* The document must not be refused. */
void print_report(const struct document *document);

/* One labelled line, wrapped on a terminal. The value must hold nothing that acts. */
void print_fact(const char *label, const char *value);

/* Says that offsets count the unwrapped bytes, if they do. */
void print_wrapper(const struct document *document);

#endif
