/* PNG and GIF, from the library's indexed pixels. */
#ifndef CLI_OUTPUT_IMAGE_H
#define CLI_OUTPUT_IMAGE_H

#include "base/memory.h"
#include "lifscope.h"

#include <cgif.h>

lif_result write_png(const lif_pattern *pattern, const lif_picture *picture, lif_sink sink);

/* It must stay where it is until it is finished. */
struct gif {
    const lif_picture *picture;
    lif_sink sink;
    uint16_t delay;
    CGIF *encoder;
    uint8_t *pixels;
};

/* The memory that a GIF of that picture takes while it is being made. */
size_t gif_memory(const lif_picture *picture);

/* Call gif_finish whatever it returns. */
lif_result gif_start(struct gif *gif, const lif_picture *picture, unsigned delay_ms, lif_sink sink);
lif_result gif_add_frame(struct gif *gif, const lif_pattern *pattern);
lif_result gif_finish(struct gif *gif);

#endif
