/* The small value types of the public header. */
#include "base/number.h"

#include <string.h>

const char *lif_result_text(lif_result result)
{
    static const char *const texts[] = {
        [LIF_OK] = "done",
        [LIF_NO_MEMORY] = "out of memory",
        [LIF_OVER_LIMIT] = "over a limit",
        [LIF_STOPPED] = "stopped",
        [LIF_BAD_ARGUMENT] = "bad argument",
        [LIF_UNSUPPORTED] = "not supported",
        [LIF_WOULD_LOSE] = "the pattern would change",
        [LIF_WRITE_FAILED] = "the output could not be written",
    };
    return texts[result];
}

const char *lif_status_name(lif_status status)
{
    static const char *const names[] = {"ok", "damaged", "refused"};
    return names[status];
}

const char *lif_severity_name(lif_severity severity)
{
    static const char *const names[] = {"info", "warning", "error"};
    return names[severity];
}

const char *lif_role_name(lif_role role)
{
    static const char *const names[LIF_ROLES] = {"unread",  "live",     "dead",   "count",
                                                 "row-end", "line-end", "header", "comment",
                                                 "space",   "node"};
    return names[role];
}

lif_digits lif_decimal(lif_count count)
{
    lif_digits result = {{0}};
    size_t first = sizeof result.digits - 1;
    lif_u128 value = lif_from_count(count);
    do {
        result.digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    memmove(result.digits, result.digits + first, sizeof result.digits - first);
    return result;
}

lif_count lif_box_width(lif_box box)
{
    return lif_to_count((lif_u128)((lif_i128)box.right - box.left + 1));
}

lif_count lif_box_height(lif_box box)
{
    return lif_to_count((lif_u128)((lif_i128)box.bottom - box.top + 1));
}
