/* For what people type into the page: numbers, and the names of rules to offer. */
#include "bridge.h"

void EXPORT(parse_count)(const char *text)
{
    lif_count count;
    if (lif_parse_count(text, &count))
        reply_count(NULL, count);
    else
        reply_null(NULL);
}

void EXPORT(rule_names)(void)
{
    reply_list(NULL);
    for (size_t i = 0; lif_rule_name_at(i); i++)
        reply_string(NULL, lif_rule_name_at(i));
    reply_end();
}
