#include "commands/commands.h"

#include "base/terminal.h"
#include "output/file.h"
#include "output/report.h"

static int show_text(const struct document *document)
{
    lif_text_options options = {.host = document_host(document, NULL)};
    uint64_t size;
    if (lif_check_text(document->pattern, &options, &size) == LIF_OVER_LIMIT)
        return fail(document->entry->path,
                    "As text it would pass the limit of 2 GiB. Try `lifscope render`, or "
                    "`lifscope convert` to RLE or macrocell.");
    struct output output;
    output_open(&output, "-", false);
    return output_finish(&output,
                         lif_write_text(document->pattern, &options, output_sink(&output)));
}

static int show(struct document *document)
{
    if (document->facts.status == LIF_STATUS_REFUSED)
        return EXIT_FAILED;
    if (document->settings->given[OPTION_TEXT])
        return show_text(document);
    print_report(document);
    return EXIT_DONE;
}

int command_show(const struct settings *settings)
{
    return with_document(settings, show);
}
