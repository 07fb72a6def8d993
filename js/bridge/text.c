/* Text from a file that is safe to show. */
#include "bridge.h"

void EXPORT(escape)(const void *bytes, size_t size)
{
    lif_escape(bytes, size, LIF_ESCAPE_LINES, caller_sink());
}
