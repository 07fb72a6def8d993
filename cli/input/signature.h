/* Telling archives by their signatures, so that a plain file never loads libarchive. */
#ifndef CLI_INPUT_SIGNATURE_H
#define CLI_INPUT_SIGNATURE_H

#include "input/blob.h"

/* Also true where may_hold_archive is. */
bool is_archive(const struct blob *blob);

/* A DOS program that ends as a ZIP does, or a stream of xz, bzip2, zstd or compress. */
bool may_hold_archive(const struct blob *blob);

bool is_iso(const struct blob *blob);

/* A phrase for how a ZIP or an ISO image shows that it is cut off, or NULL. */
const char *missing_end(const struct blob *blob);

#endif
