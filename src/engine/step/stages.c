#include "engine/step/stages.h"

enum {
    MOST_ENTRIES = 1 << 16 /* in a table of several levels; also what an index can reach */,
    SHUFFLE_SIZE = 16
};

/* The states that one level treats alike. */
typedef struct {
    unsigned count;
    uint8_t of_state[256], examples[256];
} classes;

typedef struct {
    const lif_decisions *decisions;
    classes levels[LIF_MOST_LEVELS];
} job;

static bool are_alike(const lif_decisions *decisions, unsigned level, unsigned one, unsigned other)
{
    for (uint32_t node = 1; node < decisions->counts[level]; node++)
        if (lif_branches(decisions, level, node)[one] !=
            lif_branches(decisions, level, node)[other])
            return false;
    return true;
}

static void find_classes(const lif_decisions *decisions, unsigned level, classes *found)
{
    uint64_t hashes[256] = {0};
    for (uint32_t node = 1; node < decisions->counts[level]; node++)
        for (unsigned state = 0; state < decisions->states; state++)
            hashes[state] = lif_mix(hashes[state], lif_branches(decisions, level, node)[state]);
    for (unsigned state = 0; state < decisions->states; state++) {
        unsigned kind = 0;
        while (kind < found->count && !(hashes[state] == hashes[found->examples[kind]] &&
                                        are_alike(decisions, level, state, found->examples[kind])))
            kind++;
        if (kind == found->count)
            found->examples[found->count++] = (uint8_t)state;
        found->of_state[state] = (uint8_t)kind;
    }
}

/* The levels from `first` up to `end`, which give each node of the first `span` entries. */
typedef struct {
    unsigned first, end;
    uint32_t first_node, nodes, span;
} stretch;

static stretch stretch_from(const job *task, unsigned first)
{
    const lif_decisions *decisions = task->decisions;
    if (first == decisions->levels)
        return (stretch){first, first, .span = 1};
    stretch levels = {first, first + 1, first ? 1 : decisions->root,
                      first ? decisions->counts[first] - 1 : 1, task->levels[first].count};
    while (levels.end < decisions->levels &&
           (uint64_t)levels.nodes * levels.span * task->levels[levels.end].count <= MOST_ENTRIES)
        levels.span *= task->levels[levels.end++].count;
    return levels;
}

/* Fills the entries under a node, with the last level as the lowest digit. Returns their end. */
static uint32_t *fill(const job *task, uint32_t *entry, unsigned level, uint32_t node,
                      const stretch *next)
{
    const classes *kinds = &task->levels[level];
    const uint32_t *branches = lif_branches(task->decisions, level, node);
    for (unsigned kind = 0; kind < kinds->count; kind++) {
        uint32_t branch = branches[kinds->examples[kind]];
        if (level + 1 == next->first)
            *entry++ = (branch - next->first_node) * next->span;
        else
            entry = fill(task, entry, level + 1, branch, next);
    }
    return entry;
}

static lif_digit digit_of(const job *task, unsigned level, unsigned place)
{
    int cell = (int)lif_first_bit(task->decisions->cells[level]);
    lif_digit digit = {.x = 1 - cell % 3, .y = 1 - cell / 3};
    for (size_t state = 0; state < task->decisions->states; state++)
        for (size_t at = state % SHUFFLE_SIZE; at < LIF_WIDEST_VECTOR; at += SHUFFLE_SIZE)
            digit.values[state / SHUFFLE_SIZE][at] =
                (uint8_t)(task->levels[level].of_state[state] * place);
    return digit;
}

static size_t list_digits(const job *task, stretch levels, lif_digit *digits)
{
    size_t count = 0;
    unsigned scale = 1;
    unsigned place = 1;
    for (unsigned level = levels.end; level-- > levels.first;) {
        const classes *kinds = &task->levels[level];
        if (kinds->count == 1)
            continue;
        if (place * kinds->count > 256) {
            scale *= place;
            place = 1;
        } else if (count) {
            digits[count - 1].scale = 0;
        }
        digits[count] = digit_of(task, level, place);
        digits[count++].scale = (uint16_t)scale;
        place *= kinds->count;
    }
    return count;
}

static bool add_stages(lif_arena *arena, const job *task, lif_digit *digits, lif_stages *made)
{
    for (stretch levels = stretch_from(task, 0); levels.first < levels.end;) {
        stretch next = stretch_from(task, levels.end);
        uint32_t *table = lif_arena_take(arena, (size_t)levels.nodes * levels.span * sizeof *table);
        if (!table)
            return false;
        lif_stage *stage = &made->stages[made->count++];
        *stage = (lif_stage){digits, list_digits(task, levels, digits), table};
        digits += stage->digit_count;
        made->cost += 300 + 16 * made->shuffles * (unsigned)stage->digit_count;
        for (uint32_t node = 0; node < levels.nodes; node++)
            table = fill(task, table, levels.first, levels.first_node + node, &next);
        levels = next;
    }
    return true;
}

/* ---- Narrow diagrams ------------------------------------------------------------------------- */

static uint32_t branches_at(const job *task, unsigned level)
{
    return (level ? task->decisions->counts[level] - 1 : 1) * task->levels[level].count;
}

static bool is_narrow(const job *task)
{
    for (unsigned level = 0; level < task->decisions->levels; level++)
        if (branches_at(task, level) > SHUFFLE_SIZE)
            return false;
    return true;
}

static lif_digit narrow_digit_of(const job *task, unsigned level)
{
    const lif_decisions *decisions = task->decisions;
    const classes *kinds = &task->levels[level];
    lif_digit digit = digit_of(task, level, 1);
    uint32_t first = level ? 1 : decisions->root,
             end = level ? decisions->counts[level] : first + 1;
    uint8_t *branch = digit.branches;
    for (uint32_t node = first; node < end; node++)
        for (unsigned kind = 0; kind < kinds->count; kind++) {
            uint32_t next = lif_branches(decisions, level, node)[kinds->examples[kind]];
            *branch++ =
                (uint8_t)(level + 1 < decisions->levels ? (next - 1) * kinds[1].count : next);
        }
    for (size_t at = SHUFFLE_SIZE; at < LIF_WIDEST_VECTOR; at++)
        digit.branches[at] = digit.branches[at - SHUFFLE_SIZE];
    return digit;
}

const lif_stages *lif_stages_new(lif_arena *arena, const lif_decisions *decisions)
{
    lif_stages *made = lif_arena_take(arena, sizeof *made);
    lif_digit *digits = lif_arena_take(arena, decisions->levels * sizeof *digits);
    if (!made || !digits)
        return NULL;
    job task = {.decisions = decisions};
    for (unsigned level = 0; level < decisions->levels; level++)
        find_classes(decisions, level, &task.levels[level]);
    made->shuffles = (decisions->states + SHUFFLE_SIZE - 1) / SHUFFLE_SIZE;
    if (!is_narrow(&task))
        return add_stages(arena, &task, digits, made) ? made : NULL;
    for (unsigned level = 0; level < decisions->levels; level++)
        digits[level] = narrow_digit_of(&task, level);
    made->stages[made->count++] = (lif_stage){digits, decisions->levels, NULL};
    made->cost = 100 + 16 * made->shuffles * decisions->levels;
    return made;
}
