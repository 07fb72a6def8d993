/* The command line. */
#ifndef CLI_USAGE_PARSE_H
#define CLI_USAGE_PARSE_H

#include "settings.h"

/* Returns EXIT_USAGE after reporting a mistake. With --help, --version or --generate, nothing else
 * is checked. With --help, the command is NULL unless one was named. */
int parse_arguments(int count, char **arguments, struct settings *settings);

#endif
