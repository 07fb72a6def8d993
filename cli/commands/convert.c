#include "commands/commands.h"

#include "base/terminal.h"
#include "input/walk.h"
#include "output/pattern.h"

static int convert(struct document *document)
{
    const struct settings *settings = document->settings;
    const char *path = settings->operands[1];
    struct output output;
    if (!document_is_usable(document) || output_open(&output, path, settings->given[OPTION_FORCE]))
        return EXIT_FAILED;
    return save_pattern(document, target_format(settings, path), &output);
}

int command_convert(const struct settings *settings)
{
    struct file_entry entry = find_file(settings->operands[0], settings);
    if (names_collection(&entry)) {
        int status = convert_collection(settings, entry.archive);
        entry_free(&entry);
        return status;
    }
    if (entry.stored && !target_format(settings, settings->operands[1])) {
        entry_free(&entry);
        return EXIT_USAGE;
    }
    return with_entry(entry, settings, convert);
}
