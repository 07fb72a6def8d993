/* MAP rules: the next state for every neighbourhood, in base64. */
#include "rule/scan.h"

#include <string.h>

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static const struct {
    size_t length;
    lif_neighbourhood neighbourhood;
} map_sizes[] = {{86, LIF_MOORE}, {22, LIF_HEXAGONAL}, {6, LIF_VON_NEUMANN}};

/* The number that the chosen bits of a mask make when they are pushed together. */
static unsigned gather_bits(unsigned mask, unsigned chosen)
{
    unsigned gathered = 0;
    for (unsigned bit = 9; bit--;)
        if (chosen >> bit & 1)
            gathered = gathered << 1 | (mask >> bit & 1);
    return gathered;
}

static void decode(lif_rule *rule, const char *digits)
{
    for (unsigned mask = 0; mask < LIF_MASKS; mask++) {
        unsigned bit = gather_bits(mask, rule->neighbourhood | LIF_CELL_CENTRE);
        size_t value = (size_t)(strchr(base64, digits[bit / 6]) - base64);
        lif_set_lives(&rule->transitions, mask, value >> (5 - bit % 6) & 1);
    }
}

bool lif_is_map_length(size_t length)
{
    for (size_t i = 0; i < LIF_LENGTH(map_sizes); i++)
        if (map_sizes[i].length == length)
            return true;
    return false;
}

bool lif_scan_map(lif_rule_scan *scan, char canonical[LIF_SENTENCE_SIZE])
{
    size_t start = scan->at;
    while (lif_rule_peek(scan) > 0 && strchr(base64, scan->text[scan->at]))
        scan->at++;
    size_t found = scan->at - start;

    /* The slash before a number of states is also a base64 digit, so only the length can tell. */
    for (size_t i = 0; i < LIF_LENGTH(map_sizes); i++) {
        size_t length = map_sizes[i].length;
        bool states_follow =
            found > length && found <= length + strlen("/256") && scan->text[start + length] == '/';
        if (found != length && !states_follow)
            continue;
        scan->rule->neighbourhood = map_sizes[i].neighbourhood;
        decode(scan->rule, scan->text + start);
        lif_say(canonical, "MAP%.*s", (int)length, scan->text + start);
        scan->at = start + length;
        return !lif_rule_accept(scan, '=') || lif_rule_accept(scan, '=') ||
               lif_rule_fault(scan, "the padding is \"==\"");
    }
    scan->at = LIF_MIN(scan->at, start + map_sizes[0].length);
    return lif_rule_fault(scan, "MAP takes 86, 22 or 6 base64 characters");
}
