/* The values of options. */
#ifndef CLI_USAGE_VALUES_H
#define CLI_USAGE_VALUES_H

#include "settings.h"

/* Reads the text of an option that was given into the settings. Returns NULL, or a phrase that says
 * what the option takes, for the caller to free. */
char *parse_value(struct settings *settings, enum option_id id);

#endif
