/* Telling whether two patterns are the same. */
#ifndef LIFSCOPE_FINGERPRINT_H
#define LIFSCOPE_FINGERPRINT_H

#include "lifscope.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A number that two patterns share when they have the same cells in the same states, whatever their
 * position, rotation or reflection. The rule does not count. An empty pattern gives 0.
 *
 * Its time follows the distinct squares of the pattern and not its cells. Different patterns will
 * not share one by chance, but could be made to: it is no cryptographic hash. `host` may be NULL.
 */
lif_result lif_fingerprint(const lif_pattern *pattern, const lif_host *host,
                           lif_count *fingerprint);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
