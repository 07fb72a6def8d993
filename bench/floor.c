/* The least that a job on a file can cost: lifscope-floor IN OUT SIZE
 *
 * It starts, looks at every byte of IN, and writes SIZE bytes to OUT. */
#include "support.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: lifscope-floor IN OUT SIZE\n", stderr);
        return 2;
    }
    size_t size;
    const unsigned char *bytes = map_file(argv[1], &size);
    static unsigned char piece[1 << 16];
    unsigned char any = 0;
    for (size_t i = 0; i < size; i++)
        any |= bytes[i];
    piece[0] = any;

    FILE *out = open_file(argv[2], "wb");
    for (size_t left = strtoull(argv[3], NULL, 10), length; left; left -= length) {
        length = left < sizeof piece ? left : sizeof piece;
        require(fwrite(piece, 1, length, out) == length, argv[2]);
    }
    close_file(out);
    return 0;
}
