/* lifscope, the command.
 *
 *   usage/     the command line, its help, the manual page and completions
 *   commands/  one file for each subcommand
 *   input/     from a path to a document: files, folders, archives, wrappers, threads
 *   output/    from a document to text, JSON, tables, images and pages; safe writing
 *   base/      memory, text, the terminal, libraries that are loaded late
 */
#include "base/terminal.h"
#include "usage/completions.h"
#include "usage/help.h"
#include "usage/manual.h"
#include "usage/parse.h"

static int act(const struct settings *settings)
{
    static void (*const generators[])(void) = {print_manual, print_bash_completions,
                                               print_zsh_completions, print_fish_completions};
    if (settings->given[OPTION_HELP])
        print_help(stdout, settings->command);
    else if (settings->given[OPTION_VERSION])
        puts("lifscope " LIF_VERSION);
    else if (settings->given[OPTION_GENERATE])
        generators[choice_of(settings, OPTION_GENERATE)]();
    else
        return settings->command->run(settings);
    return EXIT_DONE;
}

int main(int count, char **arguments)
{
    terminal_start();
    struct settings settings;
    int status = parse_arguments(count, arguments, &settings);
    return terminal_finish(status == EXIT_DONE ? act(&settings) : status);
}
