#include "usage/completions.h"

#include "usage/help.h"

#include <stdlib.h>
#include <string.h>

static bool has_choices(const struct option_spec *option)
{
    return option->kind == VALUE_CHOICE || option->kind == VALUE_FORMAT ||
           option->kind == VALUE_WRITABLE_FORMAT;
}

/* With a space between each two. */
static void print_choices(const struct option_spec *option)
{
    char *choices = option->kind == VALUE_CHOICE
                        ? new_string("%s", option->value)
                        : format_names(option->kind == VALUE_WRITABLE_FORMAT);
    for (const char *at = choices; *at; at++)
        if (*at != ',')
            putchar(*at == '|' ? ' ' : *at);
    free(choices);
}

/* For use between single quotes. */
static void print_description(const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else if (*text != '`')
            putchar(*text);
    }
}

static void print_command_names(const char *separator)
{
    for (const struct command *command = commands; command->name; command++)
        printf("%s%s", command == commands ? "" : separator, command->name);
}

static void each_option(uint64_t options, void (*print)(int id, const struct option_spec *option))
{
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options & OPTION_BIT(id))
            print(id, &option_specs[id]);
}

/* ---- bash ------------------------------------------------------------------------------------ */

static void print_bash_name(int id, const struct option_spec *option)
{
    (void)id;
    printf(" --%s", option->name);
}

static void print_bash_value(int id, const struct option_spec *option)
{
    if (!option->value)
        return;
    printf("    --%s", option->name);
    if (option->letter)
        printf(" | -%c", option->letter);
    if (has_choices(option)) {
        fputs(") words='", stdout);
        print_choices(option);
        puts("' ;;");
    } else {
        puts(id == OPTION_OUTPUT ? ") files=yes ;;" : ") ;;");
    }
}

void print_bash_completions(void)
{
    fputs("# shellcheck shell=bash\n"
          "_lifscope() {\n"
          "    local word=$2 before=$3 words='' files='' options='' IFS=$' \\t\\n'\n"
          "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    word=${word#=}\n"
          "    case ${COMP_WORDS[1]} in\n",
          stdout);
    for (const struct command *command = commands + 1; command->name; command++) {
        printf("    %s) options='", command->name);
        each_option(command->options | COMMON_OPTIONS, print_bash_name);
        puts("' ;;");
    }
    fputs("    *) options='", stdout);
    each_option(commands->options | COMMON_OPTIONS, print_bash_name);
    puts("' ;;\n    esac\n    case $before in");
    each_option(UINT64_MAX, print_bash_value);
    fputs("    *)\n"
          "        if [[ $word == -* ]]; then words=$options; else files=yes; fi\n"
          "        ((COMP_CWORD == 1)) && words+=' ",
          stdout);
    print_command_names(" ");
    puts("'\n"
         "        ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -W \"$words\" -- \"$word\"\n"
         "        [[ $files ]] && compgen -f -- \"$word\"\n"
         "    )\n"
         "}\n"
         "complete -o filenames -F _lifscope lifscope");
}

/* ---- zsh ------------------------------------------------------------------------------------- */

static void print_zsh_option(int id, const struct option_spec *option)
{
    const char *joint = option->value ? "=" : "";
    if (option->letter)
        printf(" \\\n    {-%c%s,--%s%s}'[", option->letter, option->value ? "+" : "", option->name,
               joint);
    else
        printf(" \\\n    '--%s%s[", option->name, joint);
    print_description(option->help);
    putchar(']');
    if (option->value)
        printf(":%s:%s", option->name, id == OPTION_OUTPUT ? "_files" : "");
    if (has_choices(option)) {
        putchar('(');
        print_choices(option);
        putchar(')');
    }
    putchar('\'');
}

void print_zsh_completions(void)
{
    puts("#compdef lifscope\n\nlocal command=show\nlocal -a subcommands=(");
    for (const struct command *command = commands; command->name; command++) {
        printf("  '%s:", command->name);
        print_description(command->summary);
        puts("'");
    }
    fputs(")\nif ((CURRENT == 2)); then\n"
          "  _describe command subcommands\n"
          "elif [[ $words[2] == (",
          stdout);
    print_command_names("|");
    puts(") ]]; then\n  command=$words[2]\n  shift words\n  ((CURRENT--))\nfi\n\ncase $command in");
    for (const struct command *command = commands; command->name; command++) {
        printf("%s)\n  _arguments -s -S '*:file:_files'", command->name);
        each_option(command->options | COMMON_OPTIONS, print_zsh_option);
        puts("\n  ;;");
    }
    puts("esac");
}

/* ---- fish ------------------------------------------------------------------------------------ */

static void print_fish_option(int id, const struct option_spec *option)
{
    fputs("complete -c lifscope", stdout);
    if (!(COMMON_OPTIONS & OPTION_BIT(id))) {
        fputs(" -n '__fish_seen_subcommand_from", stdout);
        for (const struct command *command = commands; command->name; command++)
            if (command->options & OPTION_BIT(id))
                printf(" %s", command->name);
        putchar('\'');
    }
    if (option->letter)
        printf(" -s %c", option->letter);
    printf(" -l %s", option->name);
    if (option->value)
        fputs(id == OPTION_OUTPUT ? " -r" : " -x", stdout);
    if (has_choices(option)) {
        fputs(" -a '", stdout);
        print_choices(option);
        putchar('\'');
    }
    fputs(" -d '", stdout);
    print_description(option->help);
    puts("'");
}

void print_fish_completions(void)
{
    for (const struct command *command = commands; command->name; command++) {
        printf("complete -c lifscope -n __fish_use_subcommand -a %s -d '", command->name);
        print_description(command->summary);
        puts("'");
    }
    each_option(UINT64_MAX, print_fish_option);
}
