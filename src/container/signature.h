/* Tells packed streams and archives by their bytes, so that a plain file needs no tool. */
#ifndef LIF_CONTAINER_SIGNATURE_H
#define LIF_CONTAINER_SIGNATURE_H

#include "lifscope/tools.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} lif_slice;

enum {
    LIF_TAR_BLOCK = 512
};

bool lif_has_at(lif_slice bytes, size_t offset, const char *mark, size_t length);

#define LIF_HAS_AT(bytes, offset, literal) lif_has_at(bytes, offset, literal, sizeof(literal) - 1)

/* Where `text` next stands from `offset` on, or the size. */
size_t lif_find_text(lif_slice bytes, size_t offset, const char *text);

/* An unsigned number of `size` bytes, the lowest first. */
uint32_t lif_little_endian(const uint8_t *bytes, size_t size);

/* Any but uuencoding, which is found as text. */
bool lif_is_packed(lif_slice bytes, lif_packing *packing);

/* The next uuencoded file, from its "begin" line to the end of its "end" line. The span is empty if
 * there is none, and runs to the end of the bytes if it has no end. */
lif_span lif_find_uuencoded(lif_slice bytes, size_t offset);

bool lif_is_tar(lif_slice bytes);
bool lif_is_archive(lif_slice bytes, lif_archive_kind *kind);

/* Looks harder, for bytes that have turned out to be no pattern. */
bool lif_hides_archive(lif_slice bytes);

typedef struct {
    lif_span span; /* only a ZIP that was joined on to something starts after 0 */
    const char
        *missing; /* a phrase for how a ZIP or an ISO image shows that it is cut off, or NULL */
} lif_extent;

/* Where a ZIP, 7z or ISO image says that it lies. Any other kind takes all the bytes. */
lif_extent lif_extent_of_archive(lif_slice bytes, lif_archive_kind kind);

/* Tapes and XMODEM fill the last block with zeros or Ctrl-Z. */
bool lif_is_padding(lif_slice bytes, size_t offset);

#endif
