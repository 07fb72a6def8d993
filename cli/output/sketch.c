#include "output/sketch.h"

#include "lifscope.h"

#include <stdlib.h>

#define INDENT "  "

struct sketch {
    lif_view view;
    lif_pixel *pixels;
    uint8_t fullest; /* the highest shade */
    bool in_colour;
    bool odd_states_live;
    lif_palette palette;
};

static lif_pixel pixel_at(const struct sketch *sketch, uint32_t x, uint32_t y)
{
    if (x >= sketch->view.width || y >= sketch->view.height)
        return (lif_pixel){0};
    return sketch->pixels[(size_t)y * sketch->view.width + x];
}

/* Two states keep the terminal's own colour, which suits any background. */
static void print_glyph(const struct sketch *sketch, unsigned state, const char *glyph)
{
    if (!sketch->in_colour || !state) {
        fputs(glyph, stdout);
        return;
    }
    lif_colour colour = sketch->palette.states[state];
    char style[24];
    snprintf(style, sizeof style, "38;5;%d", /* the nearest in the 6 × 6 × 6 cube */
             16 + 36 * (colour.red / 48) + 6 * (colour.green / 48) + colour.blue / 48);
    write_styled(stdout, style, glyph);
}

static bool is_live(const struct sketch *sketch, unsigned state)
{
    return sketch->odd_states_live ? state % 2 : state == 1;
}

static void print_square(const struct sketch *sketch, uint32_t x, uint32_t y)
{
    unsigned state = pixel_at(sketch, x, y).state;
    if (state)
        print_glyph(sketch, state, sketch->in_colour || is_live(sketch, state) ? "██" : "░░");
    else
        write_styled(stdout, STYLE_FAINT, "· ");
}

static void print_halves(const struct sketch *sketch, uint32_t x, uint32_t y)
{
    static const char *const glyphs[2][2] = {{" ", "▄"}, {"▀", "█"}};
    unsigned upper = pixel_at(sketch, x, y).state;
    unsigned lower = pixel_at(sketch, x, y + 1).state;
    print_glyph(sketch, upper ? upper : lower, glyphs[upper != 0][lower != 0]);
}

/* A braille character has 2 × 4 dots. Where a dot is many cells, tones are dithered, so that a
 * dense field is not one solid block. The fullest dot is always shown, so no lone cell vanishes. */
static void print_dots(const struct sketch *sketch, uint32_t x, uint32_t y)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    static const uint8_t sixteenths[4][2] = {{0, 4}, {6, 2}, {1, 5}, {7, 3}};
    unsigned dots = 0;
    unsigned fullest_dot = 0;
    lif_pixel fullest = {0};
    for (uint32_t i = 0; i < 8; i++) {
        lif_pixel pixel = pixel_at(sketch, x + i % 2, y + i / 2);
        if (16 * pixel.shade > sixteenths[i / 2][i % 2] * sketch->fullest)
            dots |= bits[i / 2][i % 2];
        if (pixel.shade > fullest.shade) {
            fullest = pixel;
            fullest_dot = bits[i / 2][i % 2];
        }
    }
    dots |= fullest_dot;
    const char glyph[] = {'\xE2', (char)(0xA0 | dots >> 6), (char)(0x80 | (dots & 0x3F)), '\0'};
    print_glyph(sketch, fullest.state, dots ? glyph : " ");
}

/* From the largest cells to the smallest. Only the last may scale a pattern down. */
static const struct manner {
    uint32_t across, down; /* the pixels that one glyph covers */
    unsigned columns;      /* and the columns that it takes */
    void (*print)(const struct sketch *sketch, uint32_t x, uint32_t y);
} manners[] = {{1, 1, 2, print_square}, {1, 2, 1, print_halves}, {2, 4, 1, print_dots}};

static void draw(struct sketch *sketch, const lif_pattern *pattern)
{
    size_t count = (size_t)sketch->view.width * sketch->view.height;
    sketch->pixels = must(calloc(count, sizeof *sketch->pixels));
    lif_draw(pattern, sketch->view, sketch->pixels);
    for (size_t i = 0; i < count; i++)
        sketch->fullest = MAX(sketch->fullest, sketch->pixels[i].shade);
    sketch->odd_states_live = lif_facts_of(pattern)->odd_states_live;
    sketch->in_colour = has_colour(stdout) && lif_facts_of(pattern)->states > 2;
    if (sketch->in_colour)
        lif_palette_for(pattern, LIF_THEME_DARK, &sketch->palette);
}

void print_sketch(const lif_pattern *pattern, struct screen_size room)
{
    struct sketch sketch = {0};
    const struct manner *manner = manners;
    for (;; manner++) {
        uint32_t glyphs = (room.columns - (unsigned)sizeof INDENT) / manner->columns;
        sketch.view = lif_fit(pattern, lif_facts_of(pattern)->box, glyphs * manner->across,
                              room.rows * manner->down);
        if (!sketch.view.shift || manner == &manners[LENGTH(manners) - 1])
            break;
    }
    draw(&sketch, pattern);
    for (uint32_t y = 0; y < sketch.view.height; y += manner->down) {
        fputs(INDENT, stdout);
        for (uint32_t x = 0; x < sketch.view.width; x += manner->across)
            manner->print(&sketch, x, y);
        putchar('\n');
    }
    if (sketch.view.shift) {
        lif_digits side = lif_decimal((lif_count){.low = (uint64_t)1 << sketch.view.shift});
        set_style(stdout, STYLE_FAINT);
        printf(INDENT "Scaled down: a dot is %s × %s cells.", side.digits, side.digits);
        write_styled(stdout, STYLE_PLAIN, "\n");
    }
    free(sketch.pixels);
}
