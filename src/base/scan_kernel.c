#include "base/scan.h"

#include "base/byte_vector.h"

/* A whole block to read: the bytes themselves, or near their end a copy padded with zeros. */
static inline const uint8_t *whole_block(const uint8_t *bytes, size_t size, size_t block_size,
                                         uint8_t *spare)
{
    if (__builtin_expect(size >= block_size, 1))
        return bytes;
    memset(spare, 0, block_size);
    return memcpy(spare, bytes, size);
}

static inline uint64_t find_byte(const uint8_t *block, uint8_t byte)
{
    uint64_t mask = 0;
    for (unsigned at = 0; at < LIF_BLOCK; at += LIF_VECTOR_SIZE)
        mask |= lif_mask_of(lif_equal(lif_load_bytes(block + at), byte)) << at;
    return mask;
}

static size_t letters_to_bits(const uint8_t *bytes, size_t size, uint8_t dead, uint8_t live,
                              uint64_t *words)
{
    uint8_t spare[LIF_BLOCK];
    for (size_t at = 0; at < size; at += LIF_BLOCK) {
        const uint8_t *block = whole_block(bytes + at, size - at, sizeof spare, spare);
        uint64_t alive = find_byte(block, live);
        uint64_t other = ~(alive | find_byte(block, dead));
        *words++ = alive & ~other & (other - 1);
        if (other)
            return at + lif_first_bit(other);
    }
    return size;
}

static void find_letters(const uint8_t *bytes, size_t size, const char letters[3],
                         uint64_t masks[3])
{
    uint8_t spare[LIF_BLOCK];
    const uint8_t *block = whole_block(bytes, size, sizeof spare, spare);
    for (unsigned i = 0; i < 3; i++)
        masks[i] = find_byte(block, (uint8_t)letters[i]);
}

static size_t count_line_ends(const uint8_t *bytes, size_t length, size_t size)
{
    uint8_t spare[LIF_BLOCK + 1];
    size_t count = 0;
    for (size_t at = 0; at < length; at += LIF_BLOCK) {
        const uint8_t *block = whole_block(bytes + at, size - at, sizeof spare, spare);
        uint64_t feeds = find_byte(block, '\n');
        uint64_t fed = feeds >> 1 | (uint64_t)(block[LIF_BLOCK] == '\n') << (LIF_BLOCK - 1);
        uint64_t ends = feeds | (find_byte(block, '\r') & ~fed);
        if (length - at < LIF_BLOCK)
            ends &= lif_low_bits((unsigned)(length - at));
        count += lif_bit_count(ends);
    }
    return count;
}

/* ---- Runs ------------------------------------------------------------------------------------ */

/* Expanding has no branch that depends on an item. Each byte gets a length, which is 0 unless it
 * is an item's letter, and drops a mark with its state where the lengths so far have led. A digit's
 * mark is overwritten by its letter's. Marks are then spread rightward, a word at a time. */

enum {
    MARK = 0x80
};

typedef struct {
    uint8_t lengths[LIF_BLOCK], marks[LIF_BLOCK];
    uint64_t letters;  /* the bytes that end an item */
    uint64_t unusual;  /* the bytes that are the caller's to read */
    uint64_t coloured; /* the letters of states above 1 */
} item_block;

static inline void classify_items(const uint8_t *block, lif_run_letters letters, item_block *items)
{
    items->letters = items->unusual = items->coloured = 0;
    for (unsigned at = 0; at < LIF_BLOCK; at += LIF_VECTOR_SIZE) {
        lif_bytes byte = lif_load_bytes(block + at);
        lif_bytes units = lif_load_bytes(block + at - 1) - '0';
        lif_bytes tens = lif_load_bytes(block + at - 2) - '0';
        lif_bytes is_digit = lif_below(byte - '0', 10);
        lif_bytes has_units = lif_below(units, 10);
        lif_bytes has_tens = lif_below(tens, 10) & has_units;

        lif_bytes is_live = lif_equal(byte, letters.live);
        lif_bytes is_capital = lif_below(byte - 'A', letters.letters);
        lif_bytes is_letter = lif_equal(byte, letters.dead) | is_live | is_capital;
        lif_bytes state = (is_live & 1) | (is_capital & (byte - ('A' - 1)));
        lif_bytes count = (has_units & units) + (has_tens & tens) * 10 + (~has_units & 1);
        lif_store_bytes(items->lengths + at, count & is_letter);
        lif_store_bytes(items->marks + at, state | MARK);

        lif_bytes usual = is_letter | (is_digit & ~has_tens & (has_units | ~lif_equal(byte, '0')));
        if (letters.across_lines)
            usual |= (lif_equal(byte, '\n') | lif_equal(byte, '\r')) & ~has_units;
        items->letters |= lif_mask_of(is_letter) << at;
        items->unusual |= lif_mask_of(~usual) << at;
        if (letters.letters > 1)
            items->coloured |= lif_mask_of(~lif_below(state, 2)) << at;
    }
}

static inline uint8_t *drop_marks(uint8_t *restrict cell, const item_block *restrict items,
                                  unsigned count)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < count; i++) {
        *cell = items->marks[i];
        cell += items->lengths[i];
    }
    return cell;
}

static inline uint64_t find_bit(const uint8_t *block, uint8_t bit)
{
    uint64_t mask = 0;
    for (unsigned at = 0; at < LIF_BLOCK; at += LIF_VECTOR_SIZE)
        mask |= lif_mask_of(lif_equal(lif_load_bytes(block + at) & bit, bit)) << at;
    return mask;
}

/* An addition's carry runs from each marked bit through the unmarked cells that follow it. */
static void spread_marks(lif_stretch *stretch)
{
    stretch->marks[stretch->cells] = MARK;
    for (size_t word = 0; word <= stretch->cells / 64; word++) {
        uint8_t *marks = stretch->marks + word * 64;
        uint64_t unmarked = find_byte(marks, 0);
        for (unsigned plane = 0; plane < stretch->planes; plane++) {
            uint64_t *words = stretch->words[plane];
            uint64_t starts = find_bit(marks, (uint8_t)(1U << plane));
            uint64_t seeds = starts << 1 | (word ? words[word - 1] >> 63 : 0);
            words[word] = starts | (unmarked & ~(unmarked + seeds));
        }
        memset(marks, 0, 64);
    }
}

static void runs_to_bits(const uint8_t *bytes, size_t size, lif_run_letters letters,
                         lif_stretch *stretch)
{
    uint8_t spare[2 + LIF_BLOCK];
    uint8_t *cell = stretch->marks;
    uint64_t coloured = 0;
    size_t used = 0;
    for (size_t at = 0; at < size && cell < stretch->marks + LIF_STRETCH_CELLS; at += LIF_BLOCK) {
        item_block items;
        classify_items(whole_block(bytes + at - 2, size - at + 2, sizeof spare, spare) + 2, letters,
                       &items);
        coloured |= items.coloured;
        uint64_t taken = items.letters & ~items.unusual & (items.unusual - 1);
        used = taken ? at + lif_bit_length(taken) : used;
        if (items.unusual) {
            cell = drop_marks(cell, &items, lif_bit_length(taken));
            break;
        }
        cell = drop_marks(cell, &items, LIF_BLOCK);
    }
    stretch->bytes = used;
    stretch->cells = (size_t)(cell - stretch->marks);
    stretch->planes = coloured ? lif_bit_length(letters.letters) : 1;
    spread_marks(stretch);
}

const lif_scanner LIF_KERNEL(lif_scan) = {letters_to_bits, runs_to_bits, find_letters,
                                          count_line_ends};
