#include "commands/commands.h"

#include "base/terminal.h"
#include "input/analysis.h"
#include "output/curve.h"
#include "output/json.h"
#include "output/pattern.h"
#include "output/report.h"
#include "usage/help.h"

#include <inttypes.h>
#include <string.h>

static bool writes_to_standard_output(const struct settings *settings)
{
    return settings->given[OPTION_OUTPUT] && strcmp(settings->given[OPTION_OUTPUT], "-") == 0;
}

/* ---- A row for every so many generations ----------------------------------------------------- */

struct series {
    const struct settings *settings;
    lif_runner *runner;
    uint64_t stride;
    uint128 last_row;

    /* Each point has the highest population of a few rows. */
    lif_curve_point curve[LIF_CURVE_POINTS];
    size_t curve_count;
};

static uint128 value_of(lif_count count)
{
    return (uint128)count.high << 64 | count.low;
}

static lif_count count_of(uint128 value)
{
    return (lif_count){.low = (uint64_t)value, .high = (uint64_t)(value >> 64)};
}

static void print_heading(const struct settings *settings)
{
    if (settings->given[OPTION_CSV])
        fputs("generation,population,alive,x,y,width,height\r\n", stdout);
    else if (!settings->given[OPTION_JSON])
        printf("%12s %12s %12s %12s %12s %12s\n", "Generation", "Live cells", "x", "y", "Width",
               "Height");
}

static void print_box(const struct settings *settings, lif_box box)
{
    lif_digits width = lif_decimal(lif_box_width(box));
    lif_digits height = lif_decimal(lif_box_height(box));
    printf(settings->given[OPTION_JSON] ? "{\"x\":%" PRId64 ",\"y\":%" PRId64
                                          ",\"width\":%s,\"height\":%s}"
           : settings->given[OPTION_CSV] ? "%" PRId64 ",%" PRId64 ",%s,%s"
                                         : " %12" PRId64 " %12" PRId64 " %12s %12s",
           box.left, box.top, width.digits, height.digits);
}

static void print_row(const struct series *series, lif_count population, lif_count alive,
                      lif_box box)
{
    const struct settings *settings = series->settings;
    bool is_json = settings->given[OPTION_JSON];
    bool is_csv = settings->given[OPTION_CSV];
    lif_digits generation = lif_decimal(lif_runner_generation(series->runner));
    if (is_json || is_csv)
        printf(is_csv ? "%s,%s,%s," : "{\"generation\":%s,\"population\":%s,\"alive\":%s,\"box\":",
               generation.digits, lif_decimal(population).digits, lif_decimal(alive).digits);
    else
        printf("%12s %12s", generation.digits, lif_decimal(alive).digits);
    if (value_of(population))
        print_box(settings, box);
    else if (is_json || is_csv)
        fputs(is_csv ? ",,," : "null", stdout);
    fputs(is_json ? "}\n" : is_csv ? "\r\n" : "\n", stdout);
}

static lif_result take_row(struct series *series, uint128 row)
{
    lif_count population;
    lif_count alive;
    lif_box box;
    lif_result result = lif_runner_measure(series->runner, &population, &alive, &box);
    if (result != LIF_OK)
        return result;
    if (!is_terminal(stdout))
        progress_show("Running", (double)row / ((double)series->last_row + 1));
    print_row(series, population, alive, box);
    series->curve_count = (size_t)(row / (series->last_row / LIF_CURVE_POINTS + 1)) + 1;
    lif_curve_point *point = &series->curve[series->curve_count - 1];
    *point = (lif_curve_point){series->curve_count > 1 ? (uint64_t)(row * series->stride) : 0,
                               MAX(point->population, (double)value_of(alive))};
    return interrupted() || ferror(stdout) ? LIF_STOPPED : LIF_OK;
}

/* The run goes on past the last row only for the sake of -o. */
static lif_result take_rows(struct series *series, char message[LIF_SENTENCE_SIZE])
{
    const struct settings *settings = series->settings;
    print_heading(settings);
    lif_result result = take_row(series, 0);
    for (uint128 row = 0; result == LIF_OK && row < series->last_row; row++) {
        result = lif_runner_advance(series->runner, count_of(series->stride), message);
        if (result == LIF_OK)
            result = take_row(series, row + 1);
    }
    if (result == LIF_OK && settings->given[OPTION_OUTPUT])
        result = lif_runner_advance(
            series->runner, count_of(value_of(settings->generations) % series->stride), message);
    if (result != LIF_OK && !*message)
        snprintf(message, LIF_SENTENCE_SIZE, "The run stopped at generation %s.",
                 lif_decimal(lif_runner_generation(series->runner)).digits);
    return result;
}

/* As lif_run, with a row on the way for each --every generations. */
static lif_result run_with_rows(const struct document *document, const lif_run_options *options,
                                lif_pattern **later, char message[LIF_SENTENCE_SIZE])
{
    const struct settings *settings = document->settings;
    struct series series = {.settings = settings, .stride = settings->number[OPTION_EVERY]};
    series.last_row = value_of(settings->generations) / series.stride;
    *later = NULL;
    lif_result result = lif_runner_new(document->pattern, options, &series.runner, message);
    if (result != LIF_OK)
        return result;
    result = take_rows(&series, message);
    if (is_terminal(stdout) && !settings->given[OPTION_JSON] && !settings->given[OPTION_CSV] &&
        !settings->generations.high)
        print_curve(series.curve, series.curve_count, document->facts.generation);
    lif_result made = lif_runner_pattern(series.runner, later);
    lif_runner_free(series.runner);
    if (result == LIF_OK && made != LIF_OK)
        snprintf(message, LIF_SENTENCE_SIZE, "The last generation could not be kept: %s.",
                 lif_result_text(made));
    return result == LIF_OK ? made : result;
}

/* ---- The run --------------------------------------------------------------------------------- */

/* Leaves the document at the generation that was reached, or refused. Returns the exit status. */
static int advance(struct document *document)
{
    const struct settings *settings = document->settings;
    bool has_rows = settings->given[OPTION_EVERY];
    lif_remedy remedy = LIF_REMEDY_NONE;
    lif_run_options options = {
        .host = host_for_running(document_host(document, has_rows ? NULL : "Running")),
        .rule = settings->given[OPTION_RULE],
        .engine = (lif_engine)choice_of(settings, OPTION_ENGINE),
        .rules = lif_rule_finder_of(document->opened),
        .remedy = &remedy};
    options.host.max_threads = thread_limit(settings);
    lif_pattern *later;
    char message[LIF_SENTENCE_SIZE];
    catch_interrupts();
    lif_result result =
        has_rows ? run_with_rows(document, &options, &later, message)
                 : document_run(document, settings->generations, &options, &later, message);
    progress_clear();
    if (!later)
        return refuse_with_remedy(document, result, message, remedy);
    document_advance(document, later);
    if (result == LIF_OK)
        return EXIT_DONE;
    document_add_note(document, note_for_failed_run(result, message, remedy));
    return EXIT_FAILED;
}

/* The output is opened first, so that a long run is not wasted on a name that is taken. */
static int advance_and_save(struct document *document, bool *has_run)
{
    const struct settings *settings = document->settings;
    const char *path = settings->given[OPTION_OUTPUT];
    struct output output = {0};
    if (path && output_open(&output, path, settings->given[OPTION_FORCE]))
        return EXIT_FAILED;
    int status = advance(document);
    *has_run = true;
    if (path && status == EXIT_DONE)
        return save_pattern(document, target_format(settings, path), &output);
    output_drop(&output);
    return status;
}

static int run(struct document *document)
{
    const struct settings *settings = document->settings;
    bool has_run = false;
    int status = EXIT_FAILED;
    if (document_is_usable(document))
        status = advance_and_save(document, &has_run);

    if (settings->given[OPTION_EVERY] && document->later) {
        /* Each line of the output is a row, so even with JSON the notes go elsewhere. */
        if (settings->given[OPTION_JSON])
            report_notes(document->contents->path, document->notes, document->facts.note_count);
    } else if (settings->given[OPTION_JSON] && has_run) {
        print_json(json_of_document(document));
    } else if (settings->given[OPTION_JSON]) {
        print_json_notes(document);
    } else if (has_run && document->facts.status != LIF_STATUS_REFUSED &&
               !writes_to_standard_output(settings)) {
        print_report(document);
    }
    return status;
}

static int start(const struct settings *settings)
{
    const char *path = settings->given[OPTION_OUTPUT];
    if (settings->given[OPTION_JSON] && writes_to_standard_output(settings))
        return usage_error(settings->command,
                           "--json and -o - would both write to standard output. Give one.");
    if (settings->given[OPTION_EVERY] && writes_to_standard_output(settings))
        return usage_error(settings->command,
                           "--every and -o - would both write to standard output. Give one.");
    if (settings->given[OPTION_CSV] && !settings->given[OPTION_EVERY])
        return usage_error(settings->command,
                           "--csv needs --every K, for a row each K generations");
    if (!path && settings->target)
        return usage_error(settings->command, "--to needs -o OUT, or -o - for standard output");
    if (path && !target_format(settings, path))
        return EXIT_USAGE;
    return with_document(settings, run);
}

const struct command command_run = {
    .name = "run",
    .synopsis = "FILE -g N [--every K] [-o OUT] [--json | --csv]",
    .summary = "Run a pattern for N generations",
    .details = "It shows the result, and with -o also writes it as `convert` would. Ctrl-C\n"
               "reports the generation reached and writes nothing. With --every K it gives the\n"
               "population and box at generations 0, K, 2K and so on instead.\n",
    .examples = "  lifscope run LONGLIFE.LIF -g 200\n"
                "  lifscope run xq4_153 -g 2^30 --json\n"
                "  lifscope run LONGLIFE.LIF -g 200 --every 10 --csv\n"
                "  lifscope run LONGLIFE.LIF -g 50 --rule B36/S23 -o later.rle\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = TAKES(GENERATIONS) | TAKES(EVERY) | TAKES(OUTPUT) | TAKES(JSON) | TAKES(CSV) |
               TAKES(RULE) | TAKES(ENGINE) | TAKES(JOBS) | WRITING_OPTIONS,
    .required = TAKES(GENERATIONS),
    .start = start};
