#include "promises.h"

#include "link/replay.h"

#include <stdio.h>
#include <stdlib.h>

/* A fuzzer learns more from many inputs than from all of a large one. */
enum {
#ifdef FUZZING
    MOST_CELLS = 1000,
    LARGEST_OUTPUT = 1 << 17
#else
    MOST_CELLS = 20000,
    LARGEST_OUTPUT = 1 << 22
#endif
};

void broken_promise(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
    abort();
}

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    REQUIRE(block);
    return block;
}

/* ---- Cells ----------------------------------------------------------------------------------- */

typedef struct {
    const lif_store *store;
    listed_cell *cells;
    size_t count, capacity;
} listing;

static void list_square(listing *list, lif_tree tree)
{
    if (!tree.root || list->count == list->capacity)
        return;
    for (unsigned quadrant = 0; tree.level > LIF_LEAF_LEVEL && quadrant < 4; quadrant++)
        list_square(list, lif_quadrant(list->store, tree, quadrant));
    for (unsigned i = 0; tree.level == LIF_LEAF_LEVEL && i < LIF_LEAF_SIDE * LIF_LEAF_SIDE; i++) {
        unsigned x = i % LIF_LEAF_SIDE;
        unsigned y = i / LIF_LEAF_SIDE;
        unsigned state = lif_state_in_leaf(list->store, tree.root, x, y);
        if (state && list->count < list->capacity)
            list->cells[list->count++] =
                (listed_cell){{(int64_t)(tree.left + x), (int64_t)(tree.top + y)}, state};
    }
}

static int in_reading_order(const void *one, const void *other)
{
    lif_point a = ((const listed_cell *)one)->at;
    lif_point b = ((const listed_cell *)other)->at;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

size_t list_cells(const lif_pattern *pattern, listed_cell *cells, size_t capacity)
{
    listing list = {&pattern->store, cells, 0, capacity};
    list_square(&list, pattern->tree);
    qsort(cells, list.count, sizeof *cells, in_reading_order);
    return list.count;
}

/* ---- Facts ----------------------------------------------------------------------------------- */

static bool is_printable(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

static bool is_whole_sentence(const char *text)
{
    return *text && is_printable(text) && text[strlen(text) - 1] == '.';
}

/* A message leaves the options to the front ends. */
static bool is_fit_to_show(const char *message, const char *quotation)
{
    return *message && is_printable(message) && !strstr(message, " --") && is_printable(quotation);
}

void check_facts(const lif_pattern *pattern)
{
    const lif_facts *facts = lif_facts_of(pattern);
    size_t errors = 0;
    for (size_t i = 0; i < facts->note_count; i++) {
        const lif_note *note = &facts->notes[i];
        REQUIRE(is_fit_to_show(note->message, note->quotation));
        REQUIRE(note->span.start <= note->span.end && note->span.end <= facts->size);
        REQUIRE(note->place.line && note->place.column && note->count);
        REQUIRE(!i || note[-1].span.start <= note->span.start);
        errors += note->severity == LIF_ERROR;
    }
    REQUIRE((facts->status == LIF_STATUS_OK) == !errors);
    REQUIRE((facts->status == LIF_STATUS_REFUSED) == !facts->format);
    REQUIRE(facts->format ? is_whole_sentence(facts->reason) : facts->empty);
    REQUIRE(facts->empty == !lif_from_count(facts->population));
    REQUIRE(facts->empty || (facts->density > 0 && facts->density <= 1));

    lif_statement statements[LIF_MAX_STATEMENTS];
    for (size_t count = lif_describe(pattern, statements); count--;)
        REQUIRE(*statements[count].value);
}

/* ---- The link -------------------------------------------------------------------------------- */

typedef struct {
    const lif_pattern *pattern;
    uint8_t *claimed;
    lif_u128 cells;
} audit;

static bool is_xlife(const lif_pattern *pattern)
{
    return pattern->facts.format == lif_format_named("xlife");
}

/* The replay goes token by token, so it also checks the scans of the first reading. */
static void audit_token(void *context, const lif_token *token)
{
    audit *job = context;
    for (size_t at = token->span.start; at < token->span.end; at++)
        REQUIRE(!job->claimed[at]++);
    if (!token->state || job->pattern->source->placements.count || is_xlife(job->pattern))
        return;
    lif_point first = {(int64_t)token->x, (int64_t)token->y};
    lif_point last = {(int64_t)(token->x + token->width - 1), first.y};
    REQUIRE(lif_state_at(job->pattern, first) == token->state);
    REQUIRE(lif_state_at(job->pattern, last) == token->state);
    job->cells += (lif_u128)token->width;
}

static bool leads_to(const lif_byte_link *link, lif_point cell)
{
    for (size_t i = 0; i < link->cell_count; i++)
        if (lif_box_holds(link->cells[i], cell))
            return true;
    return link->more;
}

static void check_byte(const lif_pattern *pattern, size_t offset, lif_role role)
{
    lif_byte_link link;
    REQUIRE(lif_link_byte(pattern, offset, &link) == LIF_OK);
    REQUIRE(link.role == role && is_whole_sentence(link.meaning));
    REQUIRE(link.span.start <= offset && offset < link.span.end);
    REQUIRE(link.span.end <= pattern->facts.size);
    /* A damaged Xlife file stops setting cells down, and a column of an apgcode has dead cells. */
    if (role != LIF_ROLE_LIVE || pattern->facts.status != LIF_STATUS_OK ||
        pattern->facts.format == lif_format_named("apgcode"))
        return;
    for (const lif_box *box = link.cells; box < link.cells + link.cell_count; box++) {
        REQUIRE(lif_state_at(pattern, (lif_point){box->left, box->top}));
        REQUIRE(lif_state_at(pattern, (lif_point){box->right, box->bottom}));
    }
}

static void check_bytes(const lif_pattern *pattern, size_t samples)
{
    lif_span whole = {0, pattern->facts.size};
    uint8_t *roles = allocate(whole.end, 1);
    audit job = {pattern, roles, 0};
    lif_replay_span(pattern->source, whole, (lif_listener){audit_token, &job, false});
    REQUIRE(!job.cells || job.cells >= lif_from_count(pattern->facts.population));
    lif_roles(pattern, whole, roles);
    for (size_t offset = 0; offset < whole.end; offset += 1 + whole.end / samples)
        check_byte(pattern, offset, roles[offset]);
    free(roles);
}

static void check_cell(const lif_pattern *pattern, listed_cell cell)
{
    lif_cell_link link;
    REQUIRE(lif_link_cell(pattern, cell.at, &link) == LIF_OK && link.state == cell.state);
    REQUIRE(link.span_count || link.more || is_xlife(pattern));
    /* Such a cell names the lines that it came of, and they do not lead back to it. */
    if (is_xlife(pattern) && strstr(link.remark, "ran during a delay"))
        return;
    for (size_t i = 0; i < link.span_count; i++) {
        lif_byte_link back;
        REQUIRE(lif_link_byte(pattern, link.spans[i].end - 1, &back) == LIF_OK);
        REQUIRE(leads_to(&back, cell.at));
    }
}

static void check_lines(const lif_pattern *pattern)
{
    lif_line lines[50];
    size_t at = 0;
    size_t number = 1;
    for (size_t count; (count = lif_lines(pattern, number, lines, LIF_LENGTH(lines))) != 0;) {
        for (const lif_line *line = lines; line < lines + count; line++, number++) {
            REQUIRE(line->span.start == at && at <= line->text_end && at < line->span.end);
            REQUIRE(is_whole_sentence(line->meaning));
            REQUIRE(line > lines || lif_locate(pattern, at).line == number);
            at = line->span.end;
        }
    }
    REQUIRE(at == pattern->facts.size && number == lif_line_count(pattern) + 1);
}

void check_link(const lif_pattern *pattern, size_t samples)
{
    check_bytes(pattern, samples);
    check_lines(pattern);
    listed_cell *cells = allocate(MOST_CELLS, sizeof *cells);
    size_t count = list_cells(pattern, cells, MOST_CELLS);
    for (size_t i = 0; i < count; i += 1 + count / samples)
        check_cell(pattern, cells[i]);
    free(cells);
}

/* ---- Writing --------------------------------------------------------------------------------- */

typedef struct {
    char *bytes;
    size_t size;
} growing;

static bool append(void *context, const void *bytes, size_t size)
{
    growing *output = context;
    char *grown = realloc(output->bytes, output->size + size + 1);
    REQUIRE(grown);
    output->bytes = grown;
    memcpy(grown + output->size, bytes, size);
    grown[output->size += size] = 0;
    return true;
}

char *written(const lif_pattern *pattern, const lif_write_options *options, size_t *size,
              lif_losses *losses)
{
    growing output = {NULL, 0};
    lif_result result = lif_write(pattern, options, (lif_sink){append, &output}, losses);
    REQUIRE(result == lif_check_write(pattern, options, &(lif_losses){0}));
    REQUIRE((result == LIF_OK) == (output.size > 0));
    *size = output.size;
    return output.bytes;
}

static bool has_loss(const lif_losses *losses, const char *code)
{
    for (size_t i = 0; i < losses->count; i++)
        if (strcmp(losses->items[i].code, code) == 0)
            return true;
    return false;
}

static bool is_same_text(lif_text one, lif_text other)
{
    return one.length == other.length &&
           (!one.length || memcmp(one.bytes, other.bytes, one.length) == 0);
}

static void check_same_cells(const lif_pattern *pattern, const lif_pattern *copy, bool may_move)
{
    lif_box from = pattern->facts.box;
    lif_box to = copy->facts.box;
    REQUIRE(lif_from_count(pattern->facts.population) == lif_from_count(copy->facts.population));
    REQUIRE(may_move || (from.left == to.left && from.top == to.top));
    listed_cell *cells = allocate(MOST_CELLS, sizeof *cells);
    for (size_t i = list_cells(pattern, cells, MOST_CELLS); i--;) {
        lif_point moved = {(int64_t)((lif_i128)cells[i].at.x - from.left + to.left),
                           (int64_t)((lif_i128)cells[i].at.y - from.top + to.top)};
        REQUIRE(lif_state_at(copy, moved) == cells[i].state);
    }
    free(cells);
}

static void check_same_text(const lif_facts *facts, const lif_facts *copy, const lif_losses *losses)
{
    if (has_loss(losses, "text-wrapped"))
        return;
    REQUIRE(!facts->name.bytes || has_loss(losses, "name-lost") ||
            is_same_text(facts->name, copy->name));
    REQUIRE(!facts->author.bytes || has_loss(losses, "author-lost") ||
            is_same_text(facts->author, copy->author));
    /* A comment that starts with "Name:" or "Author:" may come back as that. */
    if (has_loss(losses, "comments-lost") || !facts->name.bytes != !copy->name.bytes ||
        !facts->author.bytes != !copy->author.bytes)
        return;
    REQUIRE(copy->comment_count <= facts->comment_count);
    size_t found = 0;
    for (size_t i = 0; i < facts->comment_count; i++) {
        bool is_there =
            found < copy->comment_count && is_same_text(facts->comments[i], copy->comments[found]);
        found += is_there;
        REQUIRE(is_there || lif_starts_with(&(lif_input){(const uint8_t *)facts->comments[i].bytes,
                                                         facts->comments[i].length, 0},
                                            facts->comments[i].length - 1, ":"));
    }
}

static bool has_same_lines(lif_text one, lif_text other)
{
    lif_input a = {.bytes = (const uint8_t *)one.bytes, .size = one.length};
    lif_input b = {.bytes = (const uint8_t *)other.bytes, .size = other.length};
    size_t i = 0, j = 0;
    for (; i < a.size && j < b.size; i = lif_next_line(&a, i), j = lif_next_line(&b, j))
        if (!is_same_text((lif_text){one.bytes + i, lif_line_end(&a, i) - i, 0},
                          (lif_text){other.bytes + j, lif_line_end(&b, j) - j, 0}))
            return false;
    return i == a.size && j == b.size;
}

/* By the byte link's account, which owes nothing to what the reader told the writer. */
static bool has_unread_text(const lif_pattern *pattern)
{
    if (!pattern->source || pattern->facts.status != LIF_STATUS_OK)
        return false;
    uint8_t *roles = allocate(pattern->facts.size, 1);
    lif_roles(pattern, (lif_span){0, pattern->facts.size}, roles);
    bool found = memchr(roles, LIF_ROLE_UNREAD, pattern->facts.size);
    free(roles);
    return found;
}

static void check_kept_lines(const lif_pattern *pattern, const lif_pattern *copy,
                             const lif_losses *losses)
{
    REQUIRE(has_loss(losses, "rule-table-lost") ||
            has_same_lines(pattern->facts.rule_table, copy->facts.rule_table));
    REQUIRE(has_loss(losses, "settings-lost") ||
            (is_same_text(pattern->rule_lines, copy->rule_lines) &&
             is_same_text(pattern->format_lines, copy->format_lines)));
    REQUIRE(has_loss(losses, "blocks-lost") || !pattern->facts.block_count);
    REQUIRE(has_loss(losses, "text-lost") || has_loss(losses, "parts-lost") ||
            !has_unread_text(pattern));
}

static lif_text rule_of(const lif_pattern *pattern)
{
    return pattern->facts.rule.bytes ? pattern->facts.rule : lif_rule_text(&pattern->rule);
}

static void check_copy(const lif_pattern *pattern, const lif_pattern *copy,
                       const lif_losses *losses)
{
    const lif_facts *facts = &pattern->facts;
    REQUIRE(copy->facts.status == LIF_STATUS_OK);
    for (size_t i = 0; i < copy->facts.note_count; i++) {
        const char *code = copy->facts.notes[i].code;
        /* States 2 and 15 alone, under a rule that has neither, spell a two-state file in capitals.
         */
        if (facts->states > 2 && strcmp(code, "capital-letters") == 0)
            return;
        /* A rule section is kept whole, with any pattern that stands in it. */
        if (pattern->other_parts && copy->facts.rule_table.bytes &&
            strcmp(code, "several-patterns") == 0)
            continue;
        REQUIRE(strstr("not-utf8 script-not-run diversity two-rules bad-board bad-rule "
                       "outside-grid state-beyond-rule no-cells",
                       code));
    }
    if (has_loss(losses, "states-lost"))
        REQUIRE(lif_from_count(facts->alive) == lif_from_count(copy->facts.population));
    else
        check_same_cells(pattern, copy,
                         has_loss(losses, "position-lost") ||
                             (!facts->positioned && (has_loss(losses, "rule-lost") ||
                                                     has_loss(losses, "settings-lost"))));
    if (!has_loss(losses, "rule-lost"))
        REQUIRE(is_same_text(rule_of(pattern), rule_of(copy)));
    REQUIRE(has_loss(losses, "generation-lost") ||
            lif_from_count(facts->generation) == lif_from_count(copy->facts.generation));
    check_same_text(facts, &copy->facts, losses);
    check_kept_lines(pattern, copy, losses);
}

bool check_round_trip(const lif_pattern *pattern, const lif_format *format, bool lossy)
{
    lif_write_options options = {.format = format, .lossy = lossy, .max_size = LARGEST_OUTPUT};
    lif_losses losses;
    size_t size;
    char *bytes = written(pattern, &options, &size, &losses);
    for (size_t i = 0; i < losses.count; i++)
        REQUIRE(is_fit_to_show(losses.items[i].message, losses.items[i].quotation));
    if (!bytes)
        return false;
    REQUIRE(lossy || !(has_loss(&losses, "states-lost") || has_loss(&losses, "rule-lost") ||
                       has_loss(&losses, "parts-lost")));
    lif_pattern *copy;
    REQUIRE(lif_read(bytes, size, NULL, &copy) == LIF_OK);
    REQUIRE(copy->facts.format == format);
    check_copy(pattern, copy, &losses);
    lif_pattern_free(copy);
    free(bytes);
    return true;
}
