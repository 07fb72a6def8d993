/* Reads a pattern of any format from standard input, counts its cells and prints it as text.
 *
 *     cc count.c $(pkg-config --cflags --libs lifscope) -o count
 *     ./count < LONGLIFE.LIF
 */
#include <lifscope.h>

#include <stdio.h>

static bool write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

int main(void)
{
    static char bytes[1 << 24];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    lif_pattern *pattern;
    if (!feof(stdin) || lif_read(bytes, size, NULL, &pattern) != LIF_OK) {
        fputs("The input is too large, or cannot be read.\n", stderr);
        return 1;
    }

    const lif_facts *facts = lif_facts_of(pattern);
    for (size_t i = 0; i < facts->note_count; i++) {
        const lif_note *note = &facts->notes[i];
        fprintf(stderr, "%zu:%zu: %s: %s\n", note->place.line, note->place.column,
                lif_severity_name(note->severity), note->message);
    }

    bool ok = facts->status == LIF_STATUS_OK;
    if (ok) {
        printf("%s, %s live cells\n", facts->format->title, lif_decimal(facts->alive).digits);
        /* A pattern that needs more room than this is left out. */
        lif_text_options small = {.max_size = 4096};
        lif_write_text(pattern, &small, (lif_sink){write_to_file, stdout});
    }
    lif_pattern_free(pattern);
    return ok ? 0 : 1;
}
