#include "usage/tables.h"

#include <string.h>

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
    {"BROWSER", "the commands that `explore` tries in place of xdg-open, parted by colons"},
    {"TMPDIR", "where `explore` writes its page, in place of the downloads folder"},
    {0}};

const struct command *command_named(const char *name)
{
    for (const struct command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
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
                       .kind = VALUE_PATH,
                       .value = "OUT",
                       .help = "the file to write"},
    [OPTION_GENERATIONS] = {.name = "generations",
                            .letter = 'g',
                            .kind = VALUE_COUNT,
                            .value = "N",
                            .help = "how many to run, such as 1000 or 2^30"},
    [OPTION_EVERY] = NUMBER("every", 1, UINT64_MAX, "give a row for every Nth generation"),
    [OPTION_ROTATE] = VALUED("rotate", VALUE_CHOICE, "90|180|270", "turn clockwise about 0, 0"),
    [OPTION_FLIP] = VALUED("flip", VALUE_CHOICE, "x|y", "negate that coordinate"),
    [OPTION_MOVE] = VALUED("move", VALUE_TEXT, "DX,DY", "move right and down"),
    [OPTION_CROP] = VALUED("crop", VALUE_TEXT, "X,Y,W,H", "keep only the cells in this box"),
    [OPTION_SET] = VALUED("set", VALUE_TEXT, "X,Y[,STATE]", "set a cell; state 0 clears it"),
    [OPTION_ADD] = VALUED("add", VALUE_PATH, "FILE", "add the cells of another file"),
    [OPTION_ALIGN] = FLAG("align", "first find the best move, turn and flip"),
    [OPTION_PHASES] = FLAG("phases", "look for its other phases too"),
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
    [OPTION_WHOLE_FILES] = FLAG("whole-files", "embed all of each file, not only its patterns"),
    [OPTION_DATES] = FLAG("dates", "add each archive member's date to CSV"),
    [OPTION_SHA256] = FLAG("sha256", "add each file's SHA-256"),
    [OPTION_FINGERPRINT] = FLAG("fingerprint", "add a number that only duplicates share"),
    [OPTION_IDENTIFY] = FLAG("identify", "add what `lifscope identify` finds"),
    [OPTION_KNOWN] =
        VALUED("known", VALUE_PATH, "PATH", "say which files here hold the same object"),
    [OPTION_BUDGET] = NUMBER("budget", 1, UINT64_MAX, "most generations to spend on identifying"),
    [OPTION_JOBS] = {.name = "jobs",
                     .letter = 'j',
                     .kind = VALUE_NUMBER,
                     .value = "N",
                     .least = 1,
                     .most = 64,
                     .help = "threads to work with (one for each core)"},
    [OPTION_FORMAT] =
        VALUED("format", VALUE_FORMAT, "NAME", "read as this, whatever it looks like"),
    [OPTION_EMPTY_LINES] =
        VALUED("empty-lines", VALUE_CHOICE, "row|skip", "what an empty line in a picture is"),
    [OPTION_LIVE_LETTERS] = VALUED("live-letters", VALUE_TEXT, "CHARS", "the live cells of a grid"),
    [OPTION_DEAD_LETTERS] = VALUED("dead-letters", VALUE_TEXT, "CHARS", "the dead cells of a grid"),
    [OPTION_SKIP_LINES] = NUMBER("skip-lines", 0, SIZE_MAX, "pass over the first lines of a file"),
    [OPTION_ENCODING] =
        VALUED("encoding", VALUE_ENCODING, "NAME", "that of comments and names, such as CP437"),
    [OPTION_BLOCK] = VALUED("block", VALUE_TEXT, "NAME", "open this block of an Xlife file"),
    [OPTION_RULES] = VALUED("rules", VALUE_PATH, "FOLDER", "look for rule tables here too"),
    [OPTION_MAX_MEMORY] =
        VALUED("max-memory", VALUE_SIZE, "SIZE", "such as 512M or 4G (half of what there is)"),
    [OPTION_GENERATE] = VALUED("generate", VALUE_CHOICE, "man|bash|zsh|fish",
                               "write the manual page, or completions"),
    [OPTION_HELP] = {.name = "help", .letter = 'h', .help = "show this help"},
    [OPTION_VERSION] = {.name = "version", .letter = 'V', .help = "show the version"}};
