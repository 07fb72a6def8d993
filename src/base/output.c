#include "base/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

lif_result lif_flush(lif_output *output)
{
    if (output->result == LIF_OK && output->used &&
        !output->sink.write(output->sink.context, output->buffer, output->used))
        output->result = LIF_WRITE_FAILED;
    output->used = 0;
    return output->result;
}

void lif_put_bytes(lif_output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t piece = LIF_MIN(size - done, (size_t)LIF_OUTPUT_SIZE);
        memcpy(lif_output_room(output, piece), (const char *)bytes + done, piece);
        output->used += piece;
        done += piece;
    }
}

void lif_put_string(lif_output *output, const char *string)
{
    lif_put_bytes(output, string, strlen(string));
}

void lif_put_repeated(lif_output *output, char c, uint64_t count)
{
    while (count && output->result == LIF_OK) {
        size_t piece = (size_t)LIF_MIN(count, (uint64_t)LIF_OUTPUT_SIZE);
        memset(lif_output_room(output, piece), c, piece);
        output->used += piece;
        count -= piece;
    }
}

void lif_put_format(lif_output *output, const char *format, ...)
{
    char *room = lif_output_room(output, LIF_SENTENCE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(room, LIF_SENTENCE_SIZE, format, arguments);
    va_end(arguments);
    output->used += strlen(room);
}

/* Eight digits at once, by dividing into fours, then pairs, then ones, all within one word. */
static uint64_t eight_digits(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007FU;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000FU;
    return tens | (pairs - 10 * tens) << 8;
}

char *lif_spell_unsigned(char *to, uint64_t value)
{
    const uint32_t ninth_digit = 100000000;
    uint64_t digits = eight_digits((uint32_t)(value < ninth_digit ? value : value % ninth_digit));
    unsigned zeros = lif_first_bit(digits | (uint64_t)1 << 56) / 8;
    if (value >= ninth_digit) {
        to = lif_spell_unsigned(to, value / ninth_digit);
        zeros = 0;
    }
    digits = (digits | 0x3030303030303030U) >> 8 * zeros;
    memcpy(to, &digits, sizeof digits);
    return to + sizeof digits - zeros;
}

char *lif_spell_signed(char *to, int64_t value)
{
    if (value >= 0)
        return lif_spell_unsigned(to, (uint64_t)value);
    *to = '-';
    return lif_spell_unsigned(to + 1, -(uint64_t)value);
}
