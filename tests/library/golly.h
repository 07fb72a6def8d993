/* Golly's command, as an independent reader and engine. */
#ifndef TEST_GOLLY_H
#define TEST_GOLLY_H

#include "support.h"

/* Gives bgolly a pattern in a format, and reads what it writes some generations later. The result
 * has no byte link, and from QuickLife no position. */
lif_pattern *through_golly(const lif_pattern *pattern, const char *format, const char *algorithm,
                           unsigned generations);

#endif
