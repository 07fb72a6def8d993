/* Runs that use up the cells of a document, against runs that leave them alone. */
#include "document/document.h"
#include "faulty.h"
#include "pattern/pattern.h"
#include "world.h"

enum {
    GENERATIONS = 9
};

typedef struct {
    lif_bytes *text;
    lif_pattern *start, *end;
    lif_engine engine;
} trip;

static trip trip_of(const char *rule, unsigned side, const char *format, lif_engine engine)
{
    trip made = {.text = lif_bytes_new(NULL, SIZE_MAX), .engine = engine};
    lif_pattern *soup = random_soup(rule, side, side);
    lif_write_options options = {.format = lif_format_named(format)};
    assert_int_equal(lif_write(soup, &options, lif_bytes_sink(made.text), NULL), LIF_OK);
    lif_pattern_free(soup);
    assert_int_equal(lif_read(made.text->data, made.text->size, NULL, &made.start), LIF_OK);
    made.end = run_for(made.start, GENERATIONS, engine);
    assert_true(made.end->facts.population.low > 0);
    return made;
}

static void free_trip(trip job)
{
    lif_pattern_free(job.start);
    lif_pattern_free(job.end);
    lif_bytes_release(job.text);
}

static lif_document *open_trip(const trip *job)
{
    lif_stored stored = {.loan = {.bytes = job->text->data, .size = job->text->size}};
    lif_document *document;
    assert_int_equal(lif_open(&stored, NULL, &document), LIF_OK);
    return document;
}

/* A run that fails may still give its first generation, which must then be whole. */
static lif_result run_and_check(const lif_host *host, const void *input)
{
    const trip *job = input;
    lif_document *document = open_trip(job);
    lif_run_options options = {.host = *host, .engine = job->engine};
    lif_pattern *later;
    lif_result result =
        lif_run_document(document, (lif_count){GENERATIONS, 0}, &options, &later, NULL);
    if (result == LIF_OK) {
        assert_null(document->pattern->store.leaves.items);
        expect_same_cells(later, job->end);
    } else if (later && !later->facts.generation.low) {
        expect_same_cells(later, job->start);
    }
    lif_pattern_free(later);
    lif_document_free(document);
    return result;
}

TEST(the_cells_are_those_of_a_plain_run)
{
    static const char *const rules[] = {"B3/S23", "B3/S23:T700,700", "345/2/4", "WireWorld",
                                        "R2,C0,M1,S6..9,B7..8,NM"};
    static const unsigned sides[] = {9, 300, 700};
    for (size_t i = 0; i < 4 * LIF_LENGTH(rules) * LIF_LENGTH(sides); i++) {
        trip job =
            trip_of(rules[i / 4 % LIF_LENGTH(rules)], sides[i / 4 / LIF_LENGTH(rules)],
                    i & 1 ? "macrocell" : "rle", i & 2 ? LIF_ENGINE_HASHLIFE : LIF_ENGINE_TILES);
        assert_int_equal(run_and_check(&(lif_host){0}, &job), LIF_OK);
        free_trip(job);
    }
}

TEST(a_lack_of_memory_never_leaves_half_a_pattern)
{
    trip job = trip_of("B3/S23", 300, "rle", LIF_ENGINE_AUTO);
    assert_true(fail_each_allocation(run_and_check, &job) > 10);
    free_trip(job);
}

TEST(the_document_is_then_refused_but_can_be_opened_again)
{
    trip job = trip_of("B3/S23", 300, "rle", LIF_ENGINE_AUTO);
    lif_document *document = open_trip(&job), *again;
    lif_pattern *later;
    assert_int_equal(lif_run_document(document, (lif_count){1, 0}, NULL, &later, NULL), LIF_OK);
    lif_pattern_free(later);
    const lif_contents *contents = lif_contents_of(document);
    assert_null(contents->pattern);
    assert_int_equal(contents->facts.status, LIF_STATUS_REFUSED);
    assert_string_equal(contents->facts.notes[0].code, "used-up");
    assert_int_equal(lif_run_document(document, (lif_count){1, 0}, NULL, &later, NULL),
                     LIF_BAD_ARGUMENT);
    assert_null(later);
    assert_int_equal(lif_reopen(document, NULL, &again), LIF_OK);
    expect_same_cells(lif_contents_of(again)->pattern, job.start);
    lif_document_free(again);
    lif_document_free(document);
    free_trip(job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_are_those_of_a_plain_run),
        cmocka_unit_test(a_lack_of_memory_never_leaves_half_a_pattern),
        cmocka_unit_test(the_document_is_then_refused_but_can_be_opened_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
