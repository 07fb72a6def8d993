/* Buffered output to a sink. The first failure is kept in `result`, and later output is dropped. */
#ifndef LIF_BASE_OUTPUT_H
#define LIF_BASE_OUTPUT_H

#include "base/sentence.h"

enum {
    LIF_OUTPUT_SIZE = 1 << 16
};

/* Too large for a small stack, so allocate it. Set `sink` and zero the rest to start one. */
typedef struct {
    lif_sink sink;
    lif_result result;
    size_t used;
    char buffer[LIF_OUTPUT_SIZE];
} lif_output;

/* Hands over what is buffered, and returns the result so far. */
lif_result lif_flush(lif_output *output);

/* Room for up to `size` bytes, at most LIF_OUTPUT_SIZE. Add what you wrote to `used`. */
static inline char *lif_output_room(lif_output *output, size_t size)
{
    if (size > LIF_OUTPUT_SIZE - output->used)
        lif_flush(output);
    return output->buffer + output->used;
}

static inline void lif_put_char(lif_output *output, char c)
{
    *lif_output_room(output, 1) = c;
    output->used++;
}

void lif_put_bytes(lif_output *output, const void *bytes, size_t size);
void lif_put_string(lif_output *output, const char *string);
void lif_put_repeated(lif_output *output, char c, uint64_t count);

/* For short pieces: at most LIF_SENTENCE_SIZE - 1 bytes. */
LIF_PRINTF(2) void lif_put_format(lif_output *output, const char *format, ...);

enum {
    LIF_NUMBER_SIZE = 20 /* the longest 64-bit number, signed or not */
};

/* Write a number in decimal, with no terminator, and return its end. Even a short one needs room
 * for 8 bytes. */
char *lif_spell_unsigned(char *to, uint64_t value);
char *lif_spell_signed(char *to, int64_t value);

#endif
