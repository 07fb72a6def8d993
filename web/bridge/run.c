/* Running the open pattern, and identifying it. */
#include "bridge.h"

/* The last identity of each reading of empty lines: skipped, then as rows. */
static lif_identity identities[2];

void page_rewind(void)
{
    lif_pattern_free(page.later);
    lif_runner_free(page.runner);
    page.later = NULL;
    page.runner = NULL;
}

/* One slice of a run. What is shown stays as it is until page_catch_up. */
void page_advance(uint64_t low, uint64_t high)
{
    char message[LIF_SENTENCE_SIZE];
    lif_run_options options = {.host = page_host()};
    if (!page.runner &&
        !reply_result(lif_runner_new(page.pattern, &options, &page.runner, message), message))
        return;
    lif_result result = lif_runner_advance(page.runner, (lif_count){low, high}, message);
    reply_string("obstacle", result == LIF_OK || result == LIF_STOPPED ? NULL : message);
    reply_count("elapsed", lif_runner_generation(page.runner));
}

void page_catch_up(void)
{
    lif_pattern *later;
    if (!reply_result(lif_runner_pattern(page.runner, &later), NULL))
        return;
    lif_pattern_free(page.later);
    page.later = later;
}

static void reply_census(const lif_identity *identity)
{
    reply_list("census");
    for (size_t i = 0; i < identity->census_count; i++) {
        const lif_object *object = &identity->census[i];
        reply_object(NULL);
        reply_string("name", object->name);
        reply_string("apgcode", object->apgcode);
        reply_string("kind", lif_kind_name(object->kind));
        reply_wide("count", object->count, 0);
        reply_end();
    }
    reply_end();
    reply_wide("otherObjects", identity->other_objects, 0);
}

void page_identify(void)
{
    lif_identity *identity = &identities[lif_facts_of(page.pattern)->empty_lines_are_rows];
    lif_identify_options options = {.host = page_host()};
    if (!reply_result(lif_identify(page.pattern, &options, identity), identity->summary))
        return;
    reply_string("kind", lif_kind_name(identity->kind));
    reply_string("summary", identity->summary);
    reply_string("apgcode", identity->apgcode);
    reply_census(identity);
}

void page_compare_readings(void)
{
    char sentence[LIF_SENTENCE_SIZE];
    lif_compare_readings(&identities[true], &identities[false], sentence);
    reply_string("sentence", sentence);
}
