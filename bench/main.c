/* Runs the jobs that are asked for, and prints a Markdown table for each section. */
#include "measure.h"

#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: lifscope-bench [OPTION...] [WORD...]\n"
    "Times the jobs whose section and title hold every WORD. The word page picks the page's.\n"
    "\n"
    "  --seed=N      other random inputs (1)\n"
    "  --scale=X     inputs X times as large (1)\n"
    "  --density=X   the share of cells that are alive, below 1 (0.37)\n"
    "  --rounds=N    timed rounds of each job, at least (3)\n"
    "  --largest     leave out the tiny and the usual size\n"
    "  --golly=PATH  the folder of Golly's patterns and rules (/usr/share/golly)\n";

typedef struct {
    input_settings inputs;
    unsigned rounds;
    bool largest_only;
    char **words;
} settings;

typedef struct {
    unsigned jobs, wrong, slow, heavy;
} tally;

static bool is_wanted(const settings *asked, const char *section_title, const char *job_title)
{
    string name = formatted("%s %s", section_title, job_title);
    for (char **word = asked->words; *word; word++)
        if (!strcasestr(name.text, *word))
            return false;
    return true;
}

static string figure(double value)
{
    int decimals = (value < 99.95) + (value < 0.995);
    return value > 0 ? formatted("%.*f", decimals, value) : formatted("–");
}

static void print_head(const section *part)
{
    printf("\n### %s\n\n| job | tiny, ms | usual, ms | largest, ms | growth | MB |", part->title);
    if (part->has_floor)
        printf(" × floor |");
    if (part->peer)
        printf(" %s, ms | %s, MB | × tiny | × usual | × largest | target |", part->peer,
               part->peer);
    printf("\n|---|--:|--:|--:|--:|--:|%s%s\n", part->has_floor ? "--:|" : "",
           part->peer ? "--:|--:|--:|--:|--:|--:|" : "");
}

static void print_comparison(const job *work, const measurement sizes[SIZES], tally *total)
{
    const measurement *largest = &sizes[SIZE_TEN_TIMES];
    bool slow = largest->ratio < work->target;
    total->slow += slow;
    printf(" %s | %s | %s | %s | %s | %s%s |", figure(largest->peer_seconds * 1e3).text,
           figure(largest->peer_megabytes).text, figure(sizes[SIZE_TINY].ratio).text,
           figure(sizes[SIZE_USUAL].ratio).text, figure(largest->ratio).text,
           work->target > 0 ? formatted("%.3g", work->target).text : "–",
           slow ? " **missed**" : "");
}

static void run_job(const section *part, const job *work, const settings *asked, tally *total)
{
    measurement sizes[SIZES] = {0};
    total->jobs++;
    bool one_size = asked->largest_only || work->from->area <= 0;
    for (input_size size = one_size ? SIZE_TEN_TIMES : SIZE_TINY; size < SIZES; size++) {
        sizes[size] = measure(work, size, &asked->inputs, asked->rounds,
                              part->has_floor && size == SIZE_TEN_TIMES);
        if (*sizes[size].fault.text) {
            printf("| %s | **wrong**: %s |\n", work->title, sizes[size].fault.text);
            total->wrong++;
            return;
        }
    }
    printf("| %s |", work->title);
    for (input_size size = SIZE_TINY; size < SIZES; size++)
        printf(" %s |", figure(sizes[size].seconds * 1e3).text);
    const measurement *largest = &sizes[SIZE_TEN_TIMES];
    bool heavy = work->peer && strncmp(work->peer, "bgolly", 6) == 0 &&
                 largest->megabytes > largest->peer_megabytes;
    total->heavy += heavy;
    printf(" %s | %s%s |", figure(one_size ? 0 : largest->seconds / sizes[SIZE_USUAL].seconds).text,
           figure(largest->megabytes).text, heavy ? " **more**" : "");
    if (part->has_floor)
        printf(" %s |", figure(largest->seconds / largest->floor_seconds).text);
    if (part->peer)
        print_comparison(work, sizes, total);
    putchar('\n');
}

static void run_section(const section *part, const settings *asked, tally *total)
{
    unsigned before = total->jobs;
    for (const job *work = part->jobs; work < part->jobs + part->count; work++) {
        if (!is_wanted(asked, part->title, work->title))
            continue;
        if (total->jobs == before)
            print_head(part);
        run_job(part, work, asked, total);
    }
}

static unsigned count_misses(const char *tables)
{
    unsigned misses = 0;
    for (const char *at = tables; (at = strstr(at, "**missed**")); at++)
        misses++;
    return misses;
}

/* The page is timed in a browser, by a script that prints its own tables. */
static void run_page(const section *part, const settings *asked, tally *total)
{
    command line = {0};
    add_words(&line, "npm run --silent bench --prefix");
    add_word(&line, SOURCE_FOLDER);
    add_word(&line, "--");
    add_word(&line, BUILD_FOLDER);
    add_word(&line, formatted("%u", asked->rounds).text);
    unsigned before = total->jobs;
    for (const job *work = part->jobs; work < part->jobs + part->count; work++) {
        if (!is_wanted(asked, part->title, work->title))
            continue;
        input file = get_input(work->from, work->format, SIZE_TEN_TIMES, &asked->inputs);
        char path[PATH_MAX];
        require(realpath(file.path.text, path), file.path.text);
        add_word(&line, work->title);
        add_word(&line, work->line);
        add_word(&line, path);
        total->jobs++;
    }
    if (total->jobs > before) {
        bool succeeded = run_process(&line, "page", false).succeeded;
        char *tables = read_file(succeeded ? "page" : "page.err", NULL);
        printf("\n### page\n\n%s", tables);
        total->wrong += !succeeded;
        total->slow += count_misses(tables);
        free(tables);
    }
    free_command(&line);
}

static bool parse_options(int argc, char **argv, settings *asked)
{
    static const struct option options[] = {{"seed", required_argument, NULL, 's'},
                                            {"scale", required_argument, NULL, 'x'},
                                            {"density", required_argument, NULL, 'd'},
                                            {"rounds", required_argument, NULL, 'r'},
                                            {"largest", no_argument, NULL, 'l'},
                                            {"golly", required_argument, NULL, 'g'},
                                            {0}};
    for (int letter; (letter = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        char *end = "";
        if (letter == 's')
            asked->inputs.seed = strtoull(optarg, &end, 10);
        else if (letter == 'x')
            asked->inputs.scale = strtod(optarg, &end);
        else if (letter == 'd')
            asked->inputs.density = strtod(optarg, &end);
        else if (letter == 'r')
            asked->rounds = (unsigned)strtoul(optarg, &end, 10);
        else if (letter == 'g')
            asked->inputs.golly = optarg;
        asked->largest_only |= letter == 'l';
        if (letter == '?' || *end)
            return false;
    }
    asked->words = &argv[optind];
    return asked->inputs.scale > 0 && asked->inputs.density > 0 && asked->inputs.density < 1;
}

int main(int argc, char **argv)
{
    settings asked = {.inputs = {1, 1, 0.37, "/usr/share/golly"}, .rounds = 3};
    if (!parse_options(argc, argv, &asked)) {
        fputs(usage, stderr);
        return 2;
    }
    string folder = formatted("%s/bench/inputs-%" PRIu64 "-%g-%g", BUILD_FOLDER, asked.inputs.seed,
                              asked.inputs.scale, asked.inputs.density);
    make_folder(folder.text);
    require(chdir(folder.text) == 0, folder.text);
    setlinebuf(stdout);
    printf("Seed %" PRIu64 ", scale %g, density %g, %ld cores.\n", asked.inputs.seed,
           asked.inputs.scale, asked.inputs.density, sysconf(_SC_NPROCESSORS_ONLN));

    tally total = {0};
    for (size_t i = 0; section_at(i); i++) {
        if (strcmp(section_at(i)->title, "page") == 0)
            run_page(section_at(i), &asked, &total);
        else
            run_section(section_at(i), &asked, &total);
    }
    printf("\nJobs: %u. Wrong: %u. Targets missed: %u. More memory than bgolly: %u.\n", total.jobs,
           total.wrong, total.slow, total.heavy);
    return total.wrong || !total.jobs;
}
