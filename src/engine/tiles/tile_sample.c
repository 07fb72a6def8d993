/* A sample of what is changing, for the choice of engine. */
#include "engine/tiles/tiles.h"

enum {
    PATCHES_ACROSS = 4,
    PATCH_WIDTH = LIF_CORE_WIDTH / PATCHES_ACROSS
};

static void sample_slat(const lif_tiles *field, uint32_t tile, size_t slat, lif_variety *variety)
{
    for (unsigned across = 0; across < PATCHES_ACROSS; across++) {
        uint64_t patch[LIF_PLANES] = {0}, cells = 0;
        for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
            const uint64_t *rows = lif_tile_rows(field, tile, plane) + slat * LIF_TILE_MARGIN;
            for (size_t y = 0; y < LIF_TILE_MARGIN; y++)
                patch[plane] = patch[plane] << PATCH_WIDTH |
                               (rows[y] >> (LIF_TILE_MARGIN + across * PATCH_WIDTH) &
                                lif_low_bits(PATCH_WIDTH));
            cells |= patch[plane];
        }
        if (cells)
            lif_add_to_variety(variety, lif_hash_key(patch, sizeof patch));
    }
}

/* Each tile that is looked at gives all its changed slats, so that a crowded one counts for more.
 */
void lif_tiles_sample(const lif_tiles *field, lif_variety *variety)
{
    enum {
        MOST_TILES = LIF_USUAL_SAMPLE / (LIF_SLATS * PATCHES_ACROSS) * 2
    };
    size_t count = LIF_MIN(field->busy.count, (size_t)MOST_TILES);
    for (size_t i = 0; i < count; i++) {
        const lif_busy_tile *busy = &field->busy.items[(uint64_t)i * field->busy.count / count];
        for (unsigned slats = (lif_slats)(busy->changes >> LIF_SLATS); slats; slats &= slats - 1)
            sample_slat(field, busy->tile, lif_first_bit(slats), variety);
    }
}
