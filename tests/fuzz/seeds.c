/* Writes the tests' samples into the current folder, each with a last byte that picks no option. */
#include "samples.h"

#include <stdio.h>

int main(void)
{
    const sample *file;
    for (size_t i = 0; (file = sample_at(i)); i++) {
        char name[32];
        snprintf(name, sizeof name, "sample-%zu", i);
        FILE *seed = fopen(name, "wb");
        if (!seed)
            return 1;
        fwrite(file->bytes, 1, sample_size(file), seed);
        fputc(0, seed);
        if (fclose(seed) != 0)
            return 1;
    }
    return 0;
}
