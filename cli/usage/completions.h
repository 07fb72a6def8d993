/* Scripts that make a shell complete commands, options and values. Each goes to standard output. */
#ifndef CLI_USAGE_COMPLETIONS_H
#define CLI_USAGE_COMPLETIONS_H

void print_bash_completions(void);
void print_zsh_completions(void);
void print_fish_completions(void);

#endif
