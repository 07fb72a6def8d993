#include "usage/tables.h"

#include "commands/commands.h"

#include <string.h>

#define TAKES(name) OPTION_BIT(OPTION_##name)
#define COLLECTION_OPTIONS (TAKES(PATTERNS_ONLY) | TAKES(JOBS))
#define WRITING_OPTIONS (TAKES(TO) | TAKES(LOSSY) | TAKES(SALVAGE) | TAKES(FORCE))
#define PICTURE_OPTIONS (OPTION_BIT(OPTION_DELAY + 1) - TAKES(CELL_SIZE))

const struct command commands[] = {
    {.name = "show",
     .synopsis = "FILE",
     .summary = "Draw a pattern, with its facts and notes",
     .details = "The picture fits the terminal, and is scaled down when the pattern is large.\n"
                "The word `show` may be left out.\n",
     .examples = "  lifscope LONGLIFE.LIF\n"
                 "  lifscope PATTERNS.ZIP/LONGLIFE.LIF\n"
                 "  lifscope show --text xq4_153\n",
     .least_operands = 1,
     .most_operands = 1,
     .options = TAKES(TEXT),
     .run = command_show},
    {.name = "info",
     .synopsis = "[--json | --csv] PATH...",
     .summary = "List the facts of files, folders and archives",
     .details = "There is a row for each file, in the order given. Folders are walked, and ZIP,\n"
                "tar, 7z, LHA and ISO archives are read without being unpacked to disk.\n",
     .examples = "  lifscope info PATTERNS.ZIP\n"
                 "  lifscope info --json LONGLIFE.LIF\n"
                 "  lifscope info --csv --sha256 --patterns-only collection > inventory.csv\n",
     .least_operands = 1,
     .most_operands = SIZE_MAX,
     .options = TAKES(JSON) | TAKES(CSV) | TAKES(SHA256) | TAKES(FINGERPRINT) | TAKES(IDENTIFY) |
                TAKES(BUDGET) | COLLECTION_OPTIONS,
     .run = command_info},
    {.name = "bytes",
     .synopsis = "FILE [--cell=X,Y | --offset=N] [--json]",
     .summary = "Explain the bytes of a file, or find those of a cell",
     .details = "With no question, it gives a hex dump that shows each byte's role, and a table\n"
                "that explains each line. Offsets count from 0; lines and columns from 1.\n",
     .examples = "  lifscope bytes LONGLIFE.LIF\n"
                 "  lifscope bytes LONGLIFE.LIF --cell=2,0\n"
                 "  lifscope bytes LONGLIFE.LIF --offset=0x0A --json\n",
     .least_operands = 1,
     .most_operands = 1,
     .options = TAKES(JSON) | TAKES(CELL) | TAKES(OFFSET) | TAKES(START) | TAKES(LENGTH),
     .run = command_bytes},
    {.name = "convert",
     .synopsis = "IN OUT [--to FORMAT] [--lossy] [--force]",
     .summary = "Write a pattern, or a whole collection, in another format",
     .details = "The format follows OUT's extension unless --to says. An OUT of - is standard\n"
                "output, in RLE by default, and one that ends in .gz is compressed. If IN is a\n"
                "folder or an archive, OUT is a folder that gets the same tree.\n",
     .examples = "  lifscope convert LONGLIFE.LIF longlife.rle\n"
                 "  lifscope convert LONGLIFE.LIF - --to life106\n"
                 "  lifscope convert PATTERNS.ZIP converted --to rle\n",
     .least_operands = 2,
     .most_operands = 2,
     .options = WRITING_OPTIONS | TAKES(JOBS),
     .run = command_convert},
    {.name = "render",
     .synopsis = "FILE -o OUT.png|.svg|.gif",
     .summary = "Make a picture or an animation",
     .details = "A pattern too large for the picture is scaled down, and no lone cell vanishes.\n"
                "A GIF loops over one period where there is one. An OUT of - is standard output,\n"
                "as PNG; write -.svg or -.gif for the others.\n",
     .examples = "  lifscope render LONGLIFE.LIF -o longlife.png\n"
                 "  lifscope render LONGLIFE.LIF -o longlife.svg --cell-size 10 --theme dark\n"
                 "  lifscope render xq4_153 -o glider.gif\n",
     .least_operands = 1,
     .most_operands = 1,
     .options = TAKES(OUTPUT) | TAKES(FORCE) | TAKES(RULE) | PICTURE_OPTIONS,
     .required = TAKES(OUTPUT),
     .run = command_render},
    {.name = "run",
     .synopsis = "FILE -g N [--rule RULE] [-o OUT] [--json]",
     .summary = "Run a pattern for N generations",
     .details = "It shows the result, and with -o also writes it as `convert` would. Ctrl-C\n"
                "reports the generation reached and writes nothing.\n",
     .examples = "  lifscope run LONGLIFE.LIF -g 200\n"
                 "  lifscope run xq4_153 -g 2^30 --json\n"
                 "  lifscope run LONGLIFE.LIF -g 50 --rule B36/S23 -o later.rle\n",
     .least_operands = 1,
     .most_operands = 1,
     .options = TAKES(GENERATIONS) | TAKES(OUTPUT) | TAKES(JSON) | TAKES(RULE) | TAKES(ENGINE) |
                WRITING_OPTIONS,
     .required = TAKES(GENERATIONS),
     .run = command_run},
    {.name = "identify",
     .synopsis = "FILE [--json]",
     .summary = "Say if it is a still life, oscillator, spaceship or gun",
     .details = "It runs the pattern until it repeats, dies, settles or grows steadily, or until\n"
                "the budget is spent. A picture with empty lines is tried under both readings.\n",
     .examples = "  lifscope identify LONGLIFE.LIF\n"
                 "  lifscope identify xq4_153 --json\n",
     .least_operands = 1,
     .most_operands = 1,
     .options = TAKES(JSON) | TAKES(RULE) | TAKES(BUDGET) | TAKES(SALVAGE),
     .run = command_identify},
    {.name = "duplicates",
     .synopsis = "[--json] PATH...",
     .summary = "Find files that hold the same pattern",
     .details = "Two files are duplicates if they have the same cells in the same states,\n"
                "whatever their format, position, rotation, reflection or rule.\n",
     .examples = "  lifscope duplicates collection PATTERNS.ZIP\n",
     .least_operands = 1,
     .most_operands = SIZE_MAX,
     .options = TAKES(JSON) | TAKES(JOBS),
     .run = command_duplicates},
    {.name = "catalog",
     .synopsis = "PATH... -o OUT.html",
     .summary = "Make one offline page with a gallery of many patterns",
     .details = "The page holds a copy of each pattern file, and opens it on a click. Of any\n"
                "other file it holds the name and size, but none of the content.\n",
     .examples = "  lifscope catalog PATTERNS.ZIP -o patterns.html\n",
     .least_operands = 1,
     .most_operands = SIZE_MAX,
     .options = TAKES(OUTPUT) | TAKES(FORCE) | COLLECTION_OPTIONS,
     .required = TAKES(OUTPUT),
     .run = command_catalog},
    {.name = "explore",
     .synopsis = "[FILE] [-o OUT.html]",
     .summary = "Open a file in the browser, with each cell linked to its byte",
     .details = "It writes the page to a private temporary file and starts $BROWSER, or else\n"
                "xdg-open. With -o it only writes the page. Nothing is uploaded. A folder or an\n"
                "archive opens as the gallery that `lifscope catalog` makes.\n",
     .examples = "  lifscope explore LONGLIFE.LIF -o longlife.html\n",
     .most_operands = 1,
     .options = TAKES(OUTPUT) | TAKES(FORCE),
     .run = command_explore},
    {0}};

const char about_files[] =
    "A FILE may also be - for standard input, ARCHIVE/MEMBER, or an apgcode such as\n"
    "xq4_153. gzip and UTF-16 are undone.\n";

const struct term exit_statuses[] = {
    {"0", "done"},
    {"1", "an input was damaged or refused, or an output was declined or failed"},
    {"2", "wrong usage"},
    {0}};

const struct term variables[] = {
    {"NO_COLOR", "if it is set, there is no colour and no progress bar"},
    {"COLUMNS, LINES", "the room for a picture when the output is no terminal"},
    {"BROWSER", "the program that `explore` starts, in place of xdg-open"},
    {"TMPDIR", "where `explore` writes its page"},
    {0}};

const struct command *command_named(const char *name)
{
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

#define FLAG(option, text)                                                                         \
    {                                                                                              \
        .name = (option), .help = (text)                                                           \
    }
#define VALUED(option, value_kind, value_name, text)                                               \
    {                                                                                              \
        .name = (option), .kind = (value_kind), .value = (value_name), .help = (text)              \
    }
#define NUMBER(option, from, to, text)                                                             \
    {                                                                                              \
        .name = (option), .kind = VALUE_NUMBER, .value = "N", .least = (from), .most = (to),       \
        .help = (text)                                                                             \
    }

const struct option_spec option_specs[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {.name = "output",
                       .letter = 'o',
                       .kind = VALUE_TEXT,
                       .value = "OUT",
                       .help = "the file to write"},
    [OPTION_GENERATIONS] = {.name = "generations",
                            .letter = 'g',
                            .kind = VALUE_COUNT,
                            .value = "N",
                            .help = "how many to run, such as 1000 or 2^30"},
    [OPTION_TEXT] = FLAG("text", "write only the cells, as text, at full size"),
    [OPTION_JSON] = FLAG("json", "write JSON, one object a line"),
    [OPTION_CSV] = FLAG("csv", "write CSV for a spreadsheet"),
    [OPTION_CELL] = VALUED("cell", VALUE_POINT, "X,Y", "which bytes stand for this cell?"),
    [OPTION_OFFSET] = NUMBER("offset", 0, SIZE_MAX, "what does this byte mean?"),
    [OPTION_START] = NUMBER("start", 0, SIZE_MAX, "begin the dump and the table at this offset"),
    [OPTION_LENGTH] = NUMBER("length", 1, SIZE_MAX, "explain no more than this many bytes"),
    [OPTION_TO] = VALUED("to", VALUE_WRITABLE_FORMAT, "FORMAT", "the format to write"),
    [OPTION_LOSSY] = FLAG("lossy", "drop the states or rule that it cannot hold"),
    [OPTION_SALVAGE] = FLAG("salvage", "use what could be read of a damaged file"),
    [OPTION_FORCE] = {.name = "force", .letter = 'f', .help = "replace a file that is there"},
    [OPTION_RULE] = VALUED("rule", VALUE_TEXT, "RULE", "run under this rule, such as B36/S23"),
    [OPTION_ENGINE] = VALUED("engine", VALUE_CHOICE, "auto|tiles|hashlife", "how to run it"),
    [OPTION_CELL_SIZE] = NUMBER("cell-size", 1, LIF_MAX_PICTURE, "pixels along a cell"),
    [OPTION_MAX_SIZE] = NUMBER("max-size", 8, LIF_MAX_PICTURE, "most pixels along the longer side"),
    [OPTION_GRID] = VALUED("grid", VALUE_CHOICE, "auto|on|off", "lines between the cells"),
    [OPTION_NO_MARGIN] = FLAG("no-margin", "leave no dead cells around the pattern"),
    [OPTION_THEME] = VALUED("theme", VALUE_CHOICE, "light|dark", "the colours to start from"),
    [OPTION_LIVE_COLOUR] = VALUED("live", VALUE_COLOUR, "RRGGBB", "the colour of state 1"),
    [OPTION_DEAD_COLOUR] = VALUED("dead", VALUE_COLOUR, "RRGGBB", "the colour of the background"),
    [OPTION_GRID_COLOUR] = VALUED("lines", VALUE_COLOUR, "RRGGBB", "the colour of the grid"),
    [OPTION_FRAMES] = NUMBER("frames", 1, 100000, "frames of a GIF (one period, or else 100)"),
    [OPTION_STEP] = NUMBER("step", 1, UINT64_MAX, "generations from one frame to the next"),
    [OPTION_DELAY] = NUMBER("delay", 20, 600000, "milliseconds for each frame (100)"),
    [OPTION_PATTERNS_ONLY] = FLAG("patterns-only", "leave out the files that are no patterns"),
    [OPTION_SHA256] = FLAG("sha256", "add each file's SHA-256"),
    [OPTION_FINGERPRINT] = FLAG("fingerprint", "add a number that only duplicates share"),
    [OPTION_IDENTIFY] = FLAG("identify", "add what `lifscope identify` finds"),
    [OPTION_BUDGET] = NUMBER("budget", 1, UINT64_MAX, "most generations to spend on identifying"),
    [OPTION_JOBS] = {.name = "jobs",
                     .letter = 'j',
                     .kind = VALUE_NUMBER,
                     .value = "N",
                     .least = 1,
                     .most = 64,
                     .help = "files to work on at once (one for each core)"},
    [OPTION_FORMAT] =
        VALUED("format", VALUE_FORMAT, "NAME", "read as this, whatever it looks like"),
    [OPTION_EMPTY_LINES] =
        VALUED("empty-lines", VALUE_CHOICE, "row|skip", "what an empty line in a picture is"),
    [OPTION_ENCODING] =
        VALUED("encoding", VALUE_ENCODING, "NAME", "that of comments and names, such as CP437"),
    [OPTION_BLOCK] = VALUED("block", VALUE_TEXT, "NAME", "open this block of an Xlife file"),
    [OPTION_MAX_MEMORY] =
        VALUED("max-memory", VALUE_SIZE, "SIZE", "such as 512M or 4G (half of what there is)"),
    [OPTION_GENERATE] = VALUED("generate", VALUE_CHOICE, "man|bash|zsh|fish",
                               "write the manual page, or completions"),
    [OPTION_HELP] = {.name = "help", .letter = 'h', .help = "show this help"},
    [OPTION_VERSION] = {.name = "version", .letter = 'V', .help = "show the version"}};
