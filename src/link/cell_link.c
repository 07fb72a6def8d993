/* From a cell to its bytes. */
#include "link/places.h"
#include "link/replay.h"

/* Copies of one block can be piled on a cell without end, and each costs a replay. */
enum {
    MOST_REPLAYS = 4 * LIF_MAX_LINKS
};

typedef struct {
    lif_cell_link *link;
    uint32_t part;
    lif_i128 cell[2]; /* within the part */
    lif_token inner;  /* the token that leads on into a nested part, if its target is set */
    lif_i128 run_length;
    bool under_dead_cell, from_other_file;
} search;

static void add_span(lif_cell_link *link, lif_span span)
{
    size_t at = 0;
    while (at < link->span_count && link->spans[at].start < span.start)
        at++;
    if (at < link->span_count && link->spans[at].start == span.start)
        return;
    if (link->span_count == LIF_MAX_LINKS) {
        link->more = true;
        return;
    }
    memmove(link->spans + at + 1, link->spans + at, (link->span_count++ - at) * sizeof span);
    link->spans[at] = span;
}

static void hear(void *context, const lif_token *token)
{
    search *job = context;
    lif_i128 x = job->cell[0] - token->x;
    lif_i128 y = job->cell[1] - token->y;
    if (x < 0 || x >= token->width || y < 0 || y >= token->height || token->part != job->part)
        return;
    if (token->target) {
        job->inner = *token;
    } else if (job->link->state && token->role == LIF_ROLE_DEAD) {
        job->under_dead_cell = true;
    } else {
        add_span(job->link, token->span);
        job->run_length = token->kind == LIF_TOKEN_RUN ? token->width : 0;
    }
}

/* A transform only turns and flips, so its inverse is its transpose. */
static void search_placement(const lif_source *source, const lif_placement *placement,
                             lif_point cell, search *job)
{
    const lif_transform *transform = &placement->transform;
    lif_i128 x = cell.x - transform->origin[0];
    lif_i128 y = cell.y - transform->origin[1];
    job->cell[0] = transform->xx * x + transform->yx * y;
    job->cell[1] = transform->xy * x + transform->yy * y;
    job->part = placement->part;
    do {
        job->inner.target = 0;
        lif_replay_cell(source, (lif_listener){hear, job, .cell = job->cell, .part = job->part});
        job->part = job->inner.target;
        job->cell[0] -= job->inner.x;
        job->cell[1] -= job->inner.y;
    } while (job->part);
}

static void search_placements(const lif_source *source, lif_point cell, search *job)
{
    lif_placements all = lif_placements_of(source);
    size_t replays = 0;
    for (const lif_placement *next = all.items; next < all.items + all.count; next++) {
        bool is_included = next->include.end || next->part == LIF_OTHER_FILE;
        if (is_included && !lif_box_holds(next->box, cell))
            continue;
        if (next->part == LIF_OTHER_FILE) {
            add_span(job->link, next->include);
            job->from_other_file = true;
        } else if (++replays <= MOST_REPLAYS) {
            search_placement(source, next, cell, job);
        } else {
            job->link->more = true;
        }
    }
}

static void remark_on(const lif_source *source, const search *job)
{
    lif_cell_link *link = job->link;
    if (!link->span_count)
        lif_say(link->remark,
                "No byte stands for this cell: the file leaves it out, so it is dead.");
    else if (job->from_other_file)
        lif_say(link->remark, "It lies in a part that is included from another file.");
    else if (source->nested)
        lif_say(link->remark, "Nodes are shared, so these bytes may stand for other cells too.");
    else if (link->span_count > 1)
        lif_say(link->remark, "The file gives this cell more than once.");
    else if (job->under_dead_cell)
        lif_say(link->remark, "Another block has a dead cell here, which erases nothing.");
    else if (job->run_length > 1)
        lif_say(link->remark, "It is one of a run of %s cells.",
                lif_grouped((lif_u128)job->run_length).text);
}

lif_result lif_link_cell(const lif_pattern *pattern, lif_point cell, lif_cell_link *link)
{
    const lif_source *source = pattern->source;
    *link = (lif_cell_link){.state = lif_state_at(pattern, cell)};
    if (!source) {
        lif_say(link->remark, "Bytes stand only for the cells of the file's own generation.");
    } else if (!source->codec) {
        lif_say(link->remark, "The file was refused, so no byte stands for a cell.");
    } else if (source->evolved) {
        lif_say(link->remark, "Parts of this pattern ran for a while as it was put together, so no "
                              "byte stands for a cell.");
    } else {
        search job = {.link = link};
        search_placements(source, cell, &job);
        remark_on(source, &job);
    }
    return LIF_OK;
}
