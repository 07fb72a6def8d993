/* The subcommands. Each returns the exit status. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "input/blob.h"
#include "settings.h"

int command_show(const struct settings *settings);
int command_info(const struct settings *settings);
int command_bytes(const struct settings *settings);
int command_convert(const struct settings *settings);
int command_render(const struct settings *settings);
int command_run(const struct settings *settings);
int command_identify(const struct settings *settings);
int command_duplicates(const struct settings *settings);
int command_catalog(const struct settings *settings);
int command_explore(const struct settings *settings);

/* These two take the `archive` of an entry that names_collection, or NULL. */
int convert_collection(const struct settings *settings, struct blob *archive);
int save_catalog(const struct settings *settings, struct blob *archive, const char *path);

#endif
