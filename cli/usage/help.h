/* Help, and what to say when the command line is wrong. */
#ifndef CLI_USAGE_HELP_H
#define CLI_USAGE_HELP_H

#include "usage/tables.h"

/* For one command, or with NULL for all of them. */
void print_help(FILE *stream, const struct command *command);

/* Reports the mistake and where to find help. Returns EXIT_USAGE. `command` may be NULL. */
int usage_error(const struct command *command, const char *format, ...) PRINTF_LIKE(2);

/* "xgrid, life105, ...", for the caller to free. */
char *format_names(bool writable_only);

/* The command or option that a mistyped word is closest to, or NULL. */
const char *likely_command(const char *word);
const char *likely_option(const char *word, const struct command *command);

#endif
