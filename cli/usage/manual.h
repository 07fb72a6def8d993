/* The manual page, made from the same tables as the help. */
#ifndef CLI_USAGE_MANUAL_H
#define CLI_USAGE_MANUAL_H

/* In roff, to standard output. */
void print_manual(void);

#endif
