/* A row is first reduced to the columns at which its state changes. Spelling out the runs between
 * them is then one tight loop, whatever the leaves were like. */
#include "format/run_writer.h"

enum {
    LONGEST_LINE = 70,
    LETTERS = 24,
    SMALL_COUNTS = 100,
    ITEM_ROOM = 8 + LIF_NUMBER_SIZE + 4, /* a line's end and start, a count, and a letter */
    ITEMS_AT_ONCE = 1024,
    ROW_END = LIF_STATES, /* these two are spelled as states are */
    PATTERN_END
};

/* Up to two characters, which can be copied without looking at how many there are. */
typedef struct {
    char text[2];
    uint8_t length, unused;
} spelling;

typedef struct {
    lif_writer *writer;
    spelling letters[PATTERN_END + 1], counts[SMALL_COUNTS];
    char line_break[4];
    size_t break_length, column;
    lif_i128 row; /* the row that the items so far have reached */

    /* The changes that wait to be spelled. Before each, the cells have that state. */
    uint64_t changes[ITEMS_AT_ONCE + 2 * LIF_LEAF_SIDE];
    uint16_t states[ITEMS_AT_ONCE + 2 * LIF_LEAF_SIDE];
    uint64_t spelled_to;
} run_writer;

static void set_spellings(run_writer *job, lif_run_style style)
{
    for (unsigned state = 1; state < job->writer->states; state++) {
        char letter = (char)('A' + (state - 1) % LETTERS);
        job->letters[state] =
            state <= LETTERS
                ? (spelling){{letter}, 1, 0}
                : (spelling){
                      {(char)(style.first_prefix + (int)(state - 1) / LETTERS - 1), letter}, 2, 0};
    }
    job->letters[0] = (spelling){{style.dead}, 1, 0};
    job->letters[1] = (spelling){{style.live}, 1, 0};
    job->letters[ROW_END] = (spelling){"$", 1, 0};
    job->letters[PATTERN_END] = (spelling){{style.end}, style.end != 0, 0};
    for (unsigned count = 2; count < SMALL_COUNTS; count++)
        job->counts[count].length =
            (uint8_t)(lif_spell_unsigned(job->counts[count].text, count) - job->counts[count].text);
    job->line_break[0] = '\n';
    job->break_length = 1 + strlen(style.line_start);
    memcpy(job->line_break + 1, style.line_start, job->break_length - 1);
}

/* Spells the runs that end at the first `count` changes. An item is never split between lines. */
static void spell_changes(run_writer *job, size_t count)
{
    lif_output *output = job->writer->output;
    char *to = lif_output_room(output, (count + 1) * ITEM_ROOM);
    const char *line_end = to + (LONGEST_LINE - job->column);
    uint64_t from = job->spelled_to;
    for (size_t i = 0; i < count; i++) {
        uint64_t length = job->changes[i] - from;
        from = job->changes[i];
        char *item = to;
        if (__builtin_expect(length < SMALL_COUNTS, 1)) {
            spelling digits = job->counts[length];
            memcpy(to, &digits, sizeof digits);
            to += digits.length;
        } else {
            to = lif_spell_unsigned(to, length);
        }
        spelling letter = job->letters[job->states[i]];
        memcpy(to, &letter, sizeof letter);
        to += letter.length;
        if (__builtin_expect(to > line_end, 0)) {
            char moved[LIF_NUMBER_SIZE + 4];
            memcpy(moved, item, sizeof moved);
            memcpy(item, job->line_break, sizeof job->line_break);
            memcpy(item + job->break_length, moved, sizeof moved);
            to += job->break_length;
            line_end = item + 1 + LONGEST_LINE;
        }
    }
    job->spelled_to = from;
    job->column = LONGEST_LINE - (size_t)(line_end - to);
    output->used = (size_t)(to - output->buffer);
}

static void put_mark(run_writer *job, uint64_t count, uint16_t mark)
{
    job->changes[0] = job->spelled_to + count;
    job->states[0] = mark;
    spell_changes(job, 1);
}

/* Adds the changes within one row of a leaf. `state` is that of the cell to its left. */
static inline size_t add_changes(run_writer *job, size_t count, const lif_band_item *leaf,
                                 unsigned y, unsigned *state)
{
    const lif_store *store = job->writer->store;
    if (!(leaf->node & LIF_LAYERED_FLAG) && *state < 2) {
        unsigned bits = lif_bits_of(store, leaf->node)->rows[y];
        for (unsigned edges = (uint16_t)(bits ^ (bits << 1 | *state)); edges; edges &= edges - 1) {
            job->changes[count] = leaf->offset + (unsigned)__builtin_ctz(edges);
            job->states[count++] = (uint16_t)*state;
            *state ^= 1;
        }
        return count;
    }
    uint8_t states[LIF_LEAF_SIDE];
    lif_states_in_row(store, leaf->node, y, states);
    for (unsigned x = 0; x < LIF_LEAF_SIDE; x++) {
        job->changes[count] = leaf->offset + x;
        job->states[count] = (uint16_t)*state;
        count += states[x] != *state;
        *state = states[x];
    }
    return count;
}

/* Ends the rows above, and drops the first change if no dead cells come before it. */
static size_t start_row(run_writer *job, const lif_band *band, unsigned y, size_t count)
{
    uint64_t first_change = job->changes[0];
    if (band->top + y > job->row)
        put_mark(job, (uint64_t)(band->top + y - job->row), ROW_END);
    job->row = band->top + y;
    job->spelled_to = (uint64_t)(job->writer->corner.x - band->left);
    job->changes[0] = first_change;
    job->states[0] = 0;
    if (first_change != job->spelled_to)
        return count;
    memmove(job->changes, job->changes + 1, --count * sizeof *job->changes);
    memmove(job->states, job->states + 1, count * sizeof *job->states);
    return count;
}

static void put_row(run_writer *job, const lif_band *band, unsigned y)
{
    size_t count = 0;
    unsigned state = 0;
    bool has_started = false;
    const lif_band_item *end = band->leaves + band->count;
    for (const lif_band_item *leaf = band->leaves; leaf < end; leaf++) {
        count = add_changes(job, count, leaf, y, &state);
        uint64_t past_leaf = leaf->offset + ((uint64_t)LIF_LEAF_SIDE << leaf->doublings);
        if ((leaf + 1 == end || leaf[1].offset != past_leaf) && state) {
            job->changes[count] = past_leaf;
            job->states[count++] = (uint16_t)state;
            state = 0;
        }
        if (!has_started && count) {
            count = start_row(job, band, y, count);
            has_started = true;
        }
        if (count >= ITEMS_AT_ONCE) {
            spell_changes(job, count);
            count = 0;
        }
    }
    spell_changes(job, count);
}

static void put_band(void *context, const lif_band *band)
{
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
        put_row(context, band, y);
}

void lif_put_runs(lif_writer *writer, lif_run_style style)
{
    run_writer *job = lif_allocate(&writer->memory, 1, sizeof *job);
    if (!job)
        return;
    job->writer = writer;
    job->row = writer->corner.y;
    job->column = strlen(style.line_start);
    set_spellings(job, style);
    lif_put_string(writer->output, style.line_start);
    lif_put_bands(writer, put_band, job);
    put_mark(job, 1, PATTERN_END);
    lif_put_char(writer->output, '\n');
    lif_release(&writer->memory, job);
}

/* Each leaf is walked row by row, so even a full one is counted as costing something. */
static double weigh_leaf(const lif_store *store, lif_node leaf)
{
    unsigned cells = lif_population_of(store, leaf);
    unsigned rarer =
        leaf & LIF_LAYERED_FLAG ? cells : LIF_MIN(cells, LIF_LEAF_SIDE * LIF_LEAF_SIDE - cells);
    return LIF_LEAF_SIDE + 2.0 * rarer;
}

double lif_estimate_runs(lif_writer *writer)
{
    return lif_sum_leaves(writer, weigh_leaf);
}
