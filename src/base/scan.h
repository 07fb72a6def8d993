/* Looks at text 64 bytes at a time. These know letters and digits, but no format. */
#ifndef LIF_BASE_SCAN_H
#define LIF_BASE_SCAN_H

#include "base/kernel.h"
#include "base/number.h"

enum {
    LIF_BLOCK = 64,
    LIF_STRETCH_CELLS = 8192, /* a stretch ends soon after this many cells */
    LIF_STRETCH_ROOM = LIF_STRETCH_CELLS + LIF_BLOCK * 40,
    LIF_STRETCH_PLANES = 5 /* enough for the states that one letter can name */
};

/* Items of one letter, each with a count of up to two digits. */
typedef struct {
    uint8_t dead, live;
    uint8_t letters;   /* how many letters from "A" on stand for the states from 1 on */
    bool across_lines; /* line ends may come between items */
} lif_run_letters;

/* Neighbouring cells of one row. Start with it zeroed. */
typedef struct {
    size_t bytes, cells;
    unsigned planes;
    uint64_t words[LIF_STRETCH_PLANES][LIF_STRETCH_ROOM / 64];
    uint8_t marks[LIF_STRETCH_ROOM]; /* scratch, which is left zeroed */
} lif_stretch;

typedef struct {
    /* Counts the leading bytes that are `dead` or `live`, and sets a bit for each live one. */
    size_t (*letters_to_bits)(const uint8_t *bytes, size_t size, uint8_t dead, uint8_t live,
                              uint64_t *words);

    /* Expands the leading items into cells. The two bytes before `bytes` must be readable, and the
     * nearer of them no digit. */
    void (*runs_to_bits)(const uint8_t *bytes, size_t size, lif_run_letters letters,
                         lif_stretch *stretch);

    /* Where three letters are among the first LIF_BLOCK bytes. */
    void (*find_letters)(const uint8_t *bytes, size_t size, const char letters[3],
                         uint64_t masks[3]);

    /* How many lines end in the first `length` bytes: at each LF, and each CR without one. */
    size_t (*count_line_ends)(const uint8_t *bytes, size_t length, size_t size);
} lif_scanner;

LIF_DECLARE_KERNEL(lif_scanner, lif_scan);

#endif
