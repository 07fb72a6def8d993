#include "output/tally.h"

#include "base/text.h"

void tally_add(struct tally *tally, const struct outcome *outcome)
{
    tally->files++;
    tally->foreign += outcome->foreign;
    tally->by_status[outcome->status]++;
    for (size_t i = 0; i < MAX_FORMATS && lif_format_at(i); i++)
        tally->by_format[i] += lif_format_at(i) == outcome->format;
}

void tally_print(FILE *stream, const struct tally *tally)
{
    fprintf(stream, "%zu file%s", tally->files, plural(tally->files));
    const char *separator = ": ";
    for (size_t status = 0; status < LENGTH(tally->by_status); status++) {
        if (!tally->by_status[status])
            continue;
        fprintf(stream, "%s%zu %s", separator, tally->by_status[status],
                lif_status_name((lif_status)status));
        separator = ", ";
    }
    if (tally->foreign)
        fprintf(stream, " (%zu as no pattern)", tally->foreign);
    separator = "\nBy format: ";
    for (size_t i = 0; i < MAX_FORMATS; i++) {
        if (!tally->by_format[i])
            continue;
        fprintf(stream, "%s%zu %s", separator, tally->by_format[i], lif_format_at(i)->name);
        separator = ", ";
    }
    fputc('\n', stream);
}
