/* Items are spelled into one long text, which is then cut into lines. Spelling has no branch that
 * depends on the cells: eight of two states, or one of any, are a look-up and a copy. */
#include "format/toolkit/run_writer.h"

enum {
    LONGEST_LINE = 70,
    LETTERS = 24,
    SMALL_COUNTS = 100,
    TEXT_SIZE = 8192,
    LEAF_ROOM = 256,      /* for the items of one row of a leaf, and those before them */
    ROW_END = LIF_STATES, /* these two are spelled as states are */
    PATTERN_END
};

/* Up to two characters, which can be copied without looking at how many there are. */
typedef struct {
    char text[2];
    uint8_t length, unused;
} spelling;

/* What eight cells do to the run that reaches them. */
typedef struct {
    char text[8];    /* the runs that start and end among them */
    uint16_t length; /* of that text */
    uint16_t head;   /* the cells that belong to the run before */
    uint16_t tail;   /* the cells of the run that goes on; 0 if that is the same one */
    int16_t ends;    /* -1 if the run before ends here, or else 0 */
} octet;

/* A small count of state 0 or 1, with its letter. */
typedef struct {
    char text[3];
    uint8_t length;
} short_item;

/* For each row of a band, a bit for each of 64 leaves that has cells in it. To test them one at a
 * time would be a branch that no one could guess. */
typedef struct {
    uint64_t rows[LIF_LEAF_SIDE];
} busy_leaves;

typedef struct {
    lif_writer *writer;
    lif_run_style style;
    spelling letters[PATTERN_END + 1], counts[SMALL_COUNTS];
    short_item short_items[2][SMALL_COUNTS];
    octet octets[2][256];        /* by the state before them, and their bits */
    lif_i128 row;                /* the row that the items so far have reached */
    LIF_ARRAY(busy_leaves) busy; /* of the present band */
    size_t used;
    char text[TEXT_SIZE + 65 * LEAF_ROOM];
} run_writer;

/* The run that has not ended yet, and where its item will go. */
typedef struct {
    char *to;
    uint64_t length;
    unsigned state;
} open_run;

/* ---- Spelling -------------------------------------------------------------------------------- */

/* Returns the end of the item. A count of 0 gives none. */
static inline char *spell_item(const run_writer *job, char *to, uint64_t count, unsigned state)
{
    if (__builtin_expect(count < SMALL_COUNTS, 1)) {
        memcpy(to, &job->counts[count], sizeof(spelling));
        to += job->counts[count].length;
    } else {
        to = lif_spell_unsigned(to, count);
    }
    memcpy(to, &job->letters[state], sizeof(spelling));
    return to + (job->letters[state].length & -(unsigned)(count != 0));
}

static inline void add_cell(const run_writer *job, open_run *run, unsigned state)
{
    uint64_t ended = run->length & -(uint64_t)(state != run->state);
    *run = (open_run){spell_item(job, run->to, ended, run->state), run->length - ended + 1, state};
}

static inline void add_octet(const run_writer *job, open_run *run, unsigned bits)
{
    const octet *cells = &job->octets[run->state][bits];
    uint64_t length = run->length + cells->head;
    uint64_t ended = length & (uint64_t)(int64_t)cells->ends;
    char *to = run->to;
    if (__builtin_expect(ended < SMALL_COUNTS, 1)) {
        const short_item *item = &job->short_items[run->state][ended];
        memcpy(to, item, sizeof *item);
        to += item->length;
    } else {
        to = spell_item(job, to, ended, run->state);
    }
    memcpy(to, cells->text, sizeof cells->text);
    *run = (open_run){to + cells->length, length - ended + cells->tail, bits >> 7};
}

static octet spell_octet(const run_writer *job, unsigned before, unsigned bits)
{
    unsigned head = lif_first_bit((before ? ~bits : bits) | 1U << 8);
    char text[2 * LIF_NUMBER_SIZE] = "";
    open_run run = {text, 0, !before};
    for (unsigned x = head; x < 8; x++)
        add_cell(job, &run, bits >> x & 1);
    octet cells = {"", (uint16_t)(run.to - text), (uint16_t)head, (uint16_t)run.length,
                   run.length ? -1 : 0};
    memcpy(cells.text, text, sizeof cells.text);
    return cells;
}

static void set_spellings(run_writer *job)
{
    lif_run_style style = job->style;
    for (unsigned state = 1; state < job->writer->states; state++) {
        char letter = (char)('A' + (state - 1) % LETTERS);
        char prefix = (char)(style.first_prefix + (int)(state - 1) / LETTERS - 1);
        job->letters[state] =
            state <= LETTERS ? (spelling){{letter}, 1, 0} : (spelling){{prefix, letter}, 2, 0};
    }
    job->letters[0] = (spelling){{style.dead}, 1, 0};
    job->letters[1] = (spelling){{style.live}, 1, 0};
    job->letters[ROW_END] = (spelling){"$", 1, 0};
    job->letters[PATTERN_END] = (spelling){{style.end}, style.end != 0, 0};
    for (unsigned count = 2; count < SMALL_COUNTS; count++) {
        char digits[LIF_NUMBER_SIZE];
        uint8_t length = (uint8_t)(lif_spell_unsigned(digits, count) - digits);
        job->counts[count] = (spelling){{digits[0], digits[1]}, length, 0};
    }
    for (unsigned i = 0; i < 2 * SMALL_COUNTS; i++) {
        char text[LIF_NUMBER_SIZE] = "";
        uint8_t length = (uint8_t)(spell_item(job, text, i / 2, i % 2) - text);
        job->short_items[i % 2][i / 2] = (short_item){{text[0], text[1], text[2]}, length};
    }
    for (unsigned i = 0; i < 2 * 256; i++)
        job->octets[i / 256][i % 256] = spell_octet(job, i / 256, i % 256);
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static bool is_prefix(const run_writer *job, char c)
{
    return (unsigned)(c - job->style.first_prefix) < LIF_STATES / LETTERS;
}

/* Writes all but the last line of the text up to `end`, and returns where that one now ends. An
 * item is never split between lines. */
static char *put_full_lines(run_writer *job, const char *end)
{
    lif_output *output = job->writer->output;
    size_t indent = strlen(job->style.line_start);
    const char *line = job->text;
    while ((size_t)(end - line) > LONGEST_LINE - indent) {
        size_t length = LONGEST_LINE - indent;
        length -= is_prefix(job, line[length - 1]);
        length -= lif_is_digit((uint8_t)line[length - 1]);
        while (lif_is_digit((uint8_t)line[length - 1]))
            length--;
        char *to = lif_output_room(output, 2 * LONGEST_LINE);
        memcpy(to, job->style.line_start, sizeof job->style.line_start);
        memcpy(to + indent, line, LONGEST_LINE);
        to[indent + length] = '\n';
        output->used += indent + length + 1;
        line += length;
    }
    return (char *)memmove(job->text, line, (size_t)(end - line)) + (end - line);
}

/* ---- Rows ------------------------------------------------------------------------------------ */

/* The rare cases are kept out of the loop, which needs all the registers. */
static __attribute__((noinline)) open_run with_states(const run_writer *job, open_run run,
                                                      lif_node leaf, unsigned y)
{
    uint8_t states[LIF_LEAF_SIDE];
    lif_states_in_row(job->writer->store, leaf, y, states);
    for (unsigned x = 0; x < LIF_LEAF_SIDE; x++)
        add_cell(job, &run, states[x]);
    return run;
}

/* Adds a row of the leaves that are `busy`. `reached` is how far the run has come. */
static inline void add_leaves(run_writer *job, open_run *run, uint64_t *reached,
                              const lif_band_item *leaves, uint64_t busy, unsigned y)
{
    const lif_leaf *all = job->writer->store->leaves.items;
    for (; busy; busy &= busy - 1) {
        const lif_band_item *leaf = leaves + __builtin_ctzll(busy);
        lif_node node = leaf->node;
        uint64_t gap = leaf->offset - *reached;
        if (__builtin_expect(gap && run->state, 0))
            *run = (open_run){spell_item(job, run->to, run->length, run->state), 0, 0};
        run->length += gap;
        if (__builtin_expect(node & LIF_LAYERED_FLAG || run->state > 1, 0)) {
            *run = with_states(job, *run, node, y);
        } else {
            unsigned bits = all[node & LIF_INDEX_MASK].rows[y];
            add_octet(job, run, bits % 256);
            add_octet(job, run, bits / 256);
        }
        uint64_t width = (uint64_t)LIF_LEAF_SIDE << leaf->doublings;
        run->length += width - LIF_LEAF_SIDE;
        *reached = leaf->offset + width;
    }
}

static void put_row(run_writer *job, const lif_band *band, unsigned y)
{
    uint64_t rows_down = (uint64_t)(band->top + y - job->row);
    open_run run = {spell_item(job, job->text + job->used, rows_down, ROW_END), 0, 0};
    job->row = band->top + y;
    /* The corner may lie within the first leaf. The first run's length then wraps, and wraps back.
     */
    uint64_t reached = (uint64_t)(job->writer->corner.x - band->left);
    for (size_t word = 0; word < job->busy.count; word++) {
        add_leaves(job, &run, &reached, band->leaves + 64 * word, job->busy.items[word].rows[y], y);
        if (run.to > job->text + TEXT_SIZE)
            run.to = put_full_lines(job, run.to);
    }
    add_cell(job, &run, 0);
    job->used = (size_t)(run.to - job->text);
}

/* Sixteen leaves at a time fit the lanes of a leaf's own rows. */
static busy_leaves find_busy(const lif_store *store, const lif_band_item *leaves, size_t count)
{
    busy_leaves found = {{0}};
    for (size_t first = 0; first < count; first += 16) {
        uint16_t rows[LIF_LEAF_SIDE] = {0};
        for (size_t i = LIF_MIN(count, first + 16); i-- > first;) {
            lif_node leaf = leaves[i].node;
            lif_leaf cells =
                leaf & LIF_LAYERED_FLAG ? lif_occupied(store, leaf) : *lif_bits_of(store, leaf);
            for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
                rows[y] = (uint16_t)(2 * rows[y] + (cells.rows[y] != 0));
        }
        for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
            found.rows[y] |= (uint64_t)rows[y] << first;
    }
    return found;
}

static void put_band(void *context, const lif_band *band)
{
    run_writer *job = context;
    job->busy.count = (band->count + 63) / 64;
    if (!LIF_RESERVE(&job->writer->memory, job->busy, job->busy.count))
        return;
    for (size_t word = 0; word < job->busy.count; word++)
        job->busy.items[word] = find_busy(job->writer->store, band->leaves + 64 * word,
                                          LIF_MIN(band->count - 64 * word, 64U));
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++) {
        size_t word = 0;
        while (word < job->busy.count && !job->busy.items[word].rows[y])
            word++;
        if (word < job->busy.count)
            put_row(job, band, y);
    }
}

void lif_put_runs(lif_writer *writer, lif_run_style style)
{
    run_writer *job = lif_allocate(&writer->memory, 1, sizeof *job);
    if (!job)
        return;
    job->writer = writer;
    job->style = style;
    job->row = writer->corner.y;
    set_spellings(job);
    lif_put_bands(writer, put_band, job);
    const char *end = put_full_lines(job, spell_item(job, job->text + job->used, 1, PATTERN_END));
    lif_put_string(writer->output, style.line_start);
    lif_put_bytes(writer->output, job->text, (size_t)(end - job->text));
    lif_put_char(writer->output, '\n');
    lif_release(&writer->memory, job->busy.items);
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
