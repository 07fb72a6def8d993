/* The public face of running. */
#include "engine/run.h"

#include "engine/portions.h"
#include "engine/setup.h"
#include "pattern/notes.h"

struct lif_runner {
    const lif_pattern *pattern;
    lif_memory memory; /* of this struct alone */
    bool has_own_rule;
    lif_run_plan plan;
    lif_universe universe;
};

const char *lif_engine_name(lif_engine engine)
{
    static const char *const names[LIF_ENGINES] = {"auto", "tiles", "hashlife"};
    return names[engine];
}

/* An empty sentence to write to, whether or not the caller wants it. */
static char *blank(char *message, char spare[LIF_SENTENCE_SIZE])
{
    message = message ? message : spare;
    message[0] = '\0';
    return message;
}

lif_result lif_runner_new(const lif_pattern *pattern, const lif_run_options *options,
                          lif_runner **runner, char message[LIF_SENTENCE_SIZE])
{
    char spare[LIF_SENTENCE_SIZE];
    message = blank(message, spare);
    lif_run_options chosen = options ? *options : (lif_run_options){0};
    lif_memory memory = lif_memory_for(&chosen.host);
    lif_runner *made = lif_allocate(&memory, 1, sizeof *made);
    lif_result result =
        made ? lif_set_up(pattern, &chosen, false, &made->plan, message) : LIF_NO_MEMORY;
    if (result == LIF_OK) {
        made->pattern = pattern;
        made->memory = memory;
        made->has_own_rule = chosen.rule || made->plan.rule.origin != pattern->rule.origin;
        lif_host host = lif_host_after(&made->plan);
        if (lif_universe_open(&made->universe, &host, &made->plan.seed)) {
            *runner = made;
            return LIF_OK;
        }
        lif_universe_close(&made->universe);
        result = LIF_NO_MEMORY;
    }
    if (result == LIF_NO_MEMORY && !*message)
        lif_say(message, "There is too little memory to start the run.");
    if (chosen.remedy)
        *chosen.remedy = result == LIF_NO_MEMORY ? LIF_REMEDY_MORE_MEMORY : made->plan.rule.remedy;
    if (made)
        lif_plan_free(&made->plan);
    lif_release(&memory, made);
    *runner = NULL;
    return result;
}

void lif_runner_free(lif_runner *runner)
{
    if (!runner)
        return;
    lif_memory memory = runner->memory;
    lif_universe_close(&runner->universe);
    lif_plan_free(&runner->plan);
    lif_release(&memory, runner);
}

lif_result lif_runner_advance(lif_runner *runner, lif_count generations,
                              char message[LIF_SENTENCE_SIZE])
{
    char spare[LIF_SENTENCE_SIZE];
    message = blank(message, spare);
    lif_result result = lif_universe_advance(&runner->universe, lif_from_count(generations));
    if (result != LIF_OK)
        lif_say_failure(message, &runner->plan, runner->universe.generation, result);
    return result;
}

lif_count lif_runner_generation(const lif_runner *runner)
{
    return lif_to_count(runner->universe.generation);
}

lif_result lif_runner_measure(lif_runner *runner, lif_count *population, lif_count *alive,
                              lif_box *box)
{
    lif_universe *universe = &runner->universe;
    bool had_failed = universe->memory.failed;
    uint64_t work = universe->effort.work;
    universe->memory.failed = false;
    lif_u128 counts[2] = {0};
    lif_result result = lif_universe_survey(universe, &counts[0], box);
    counts[1] = counts[0];
    if (result == LIF_OK && alive && lif_family_of(universe->rule)->odd_states_live)
        result = lif_universe_count_odd(universe, &counts[1]);
    if (population)
        *population = lif_to_count(counts[0]);
    if (alive)
        *alive = lif_to_count(counts[1]);
    if (box && !counts[0])
        *box = (lif_box){0};
    /* Looking must not change the course of the run. */
    universe->memory.failed = had_failed;
    universe->effort.work = work;
    return result;
}

static void add_note(lif_pattern *pattern, const char *code, lif_severity severity,
                     const char *text)
{
    lif_note *added = lif_add_note(pattern, code, severity, (lif_span){0, 0});
    if (added)
        lif_say(added->message, "%s", text);
}

static void note_assumptions(const lif_runner *runner, lif_pattern *later)
{
    const lif_run_plan *plan = &runner->plan;
    if (runner->universe.stepper->alternates)
        add_note(
            later, "b0-background", LIF_INFO,
            "Under this B0 rule the endless background is alive in odd generations. As in Golly, "
            "the cells given are those that differ from it: live cells in an even generation, "
            "and dead ones in an odd generation.");
    else if (runner->universe.stepper->definition.has_live_background)
        add_note(
            later, "b0-background", LIF_INFO,
            "Under this B0 rule the endless background is always alive. As in Golly, the cells "
            "given are the dead ones.");
    if (plan->drops_marks)
        add_note(later, "marks-dropped", LIF_WARNING,
                 "The rule has only two states, so the live cells were run in state 1 and their "
                 "marks and history were left behind.");
    if (plan->centred)
        add_note(later, "centred-on-grid", LIF_INFO,
                 "The file gives no position, so the pattern was centred on the grid.");
    if (plan->seed.engine != LIF_ENGINE_HASHLIFE || lif_allows_hashlife(&runner->universe))
        return;
    if (plan->rule.grid.kind)
        add_note(later, "grid-needs-tiles", LIF_INFO,
                 "HashLife cannot skip generations on a bounded grid, so tiles ran it.");
    else
        add_note(later, "rule-needs-tiles", LIF_INFO,
                 "HashLife cannot run Larger than Life, so tiles ran it.");
}

/* A pattern that lacks only its cells, or NULL. */
static lif_pattern *start_pattern(const lif_runner *runner, lif_u128 generation)
{
    lif_pattern *later = lif_pattern_like(runner->pattern, &runner->memory.host);
    if (!later)
        return NULL;
    if (runner->has_own_rule)
        lif_replace_rule(later, &runner->plan.rule);
    later->facts.generation = lif_to_count(generation);
    later->facts.positioned = true;
    note_assumptions(runner, later);
    return later;
}

/* Measures it, or else frees it and leaves NULL. */
static lif_result finish_pattern(lif_pattern **later, lif_result result)
{
    if (result == LIF_OK)
        result = *later ? lif_pattern_measure(*later) : LIF_NO_MEMORY;
    if (result != LIF_OK) {
        lif_pattern_free(*later);
        *later = NULL;
    }
    return result;
}

lif_result lif_runner_pattern(lif_runner *runner, lif_pattern **pattern)
{
    if ((*pattern = start_pattern(runner, runner->universe.generation)))
        (*pattern)->tree = lif_universe_save(&runner->universe, &(*pattern)->store);
    return finish_pattern(pattern, LIF_OK);
}

static lif_result run_in_portions(lif_runner *runner, uint64_t generations, lif_pattern **later)
{
    lif_universe *universe = &runner->universe;
    lif_u128 end = universe->generation + generations;
    if (end < generations)
        return LIF_OVER_LIMIT;
    lif_result result = LIF_OK;
    if ((*later = start_pattern(runner, end)))
        result = lif_run_in_portions(universe, runner->pattern->facts.box, generations,
                                     &(*later)->store, &(*later)->tree);
    return finish_pattern(later, result);
}

lif_result lif_run_using_up(const lif_pattern *pattern, lif_store *unwanted, lif_count generations,
                            const lif_run_options *options, lif_pattern **later,
                            char message[LIF_SENTENCE_SIZE])
{
    char spare[LIF_SENTENCE_SIZE];
    message = blank(message, spare);
    lif_runner *runner;
    *later = NULL;
    lif_result result = lif_runner_new(pattern, options, &runner, message);
    if (result != LIF_OK)
        return result;
    lif_universe *universe = &runner->universe;
    universe->unwanted = unwanted;
    if (lif_suits_portions(universe, pattern->facts.box, lif_from_count(generations)))
        result = run_in_portions(runner, generations.low, later);
    else
        result = lif_universe_advance(universe, lif_from_count(generations));
    if (!*later) {
        if ((*later = start_pattern(runner, universe->generation)))
            (*later)->tree = lif_universe_drain(universe, &(*later)->store);
        lif_result made = finish_pattern(later, LIF_OK);
        result = result == LIF_OK ? made : result;
    }
    if (result != LIF_OK)
        lif_say_failure(message, &runner->plan, universe->generation, result);
    lif_runner_free(runner);
    return result;
}

lif_result lif_run(const lif_pattern *pattern, lif_count generations,
                   const lif_run_options *options, lif_pattern **later,
                   char message[LIF_SENTENCE_SIZE])
{
    return lif_run_using_up(pattern, NULL, generations, options, later, message);
}
