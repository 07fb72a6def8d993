#include "base/sentence.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lif_say(char sentence[LIF_SENTENCE_SIZE], const char *format, ...)
{
    size_t length = strlen(sentence);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence + length, LIF_SENTENCE_SIZE - length, format, arguments);
    va_end(arguments);
}

lif_word lif_grouped(lif_u128 number)
{
    lif_digits plain = lif_decimal(lif_to_count(number));
    size_t count = strlen(plain.digits);
    lif_word word = {{0}};
    char *out = word.text;
    for (size_t i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = plain.digits[i];
    }
    return word;
}

lif_word lif_signed(lif_i128 number)
{
    lif_u128 size = number < 0 ? -(lif_u128)number : (lif_u128)number;
    lif_word word = {"-"};
    memcpy(word.text + (number < 0), lif_decimal(lif_to_count(size)).digits, sizeof(lif_digits));
    return word;
}

static bool is_printable(uint8_t byte)
{
    return byte >= ' ' && byte <= '~';
}

lif_word lif_quoted(const void *bytes, size_t length)
{
    const uint8_t *source = bytes;
    lif_word word = {"\""};
    size_t used = 1;
    size_t i = 0;
    for (; i < length && used < sizeof word.text - sizeof "\\xFF...\""; i++) {
        if (is_printable(source[i]))
            word.text[used++] = (char)source[i];
        else
            used += (size_t)snprintf(word.text + used, sizeof "\\xFF", "\\x%02X", source[i]);
    }
    (void)snprintf(word.text + used, sizeof word.text - used, "%s\"", i < length ? "..." : "");
    return word;
}

lif_word lif_byte_name(uint8_t byte)
{
    if (byte == ' ')
        return (lif_word){"a space"};
    if (byte == '\t')
        return (lif_word){"a tab"};
    if (byte == '\n' || byte == '\r')
        return (lif_word){"a line end"};
    if (is_printable(byte))
        return lif_quoted(&byte, 1);
    lif_word word;
    (void)snprintf(word.text, sizeof word.text, "the byte 0x%02X", byte);
    return word;
}
