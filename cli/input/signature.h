/* Telling archives by their signatures, so that a plain file never loads libarchive. */
#ifndef CLI_INPUT_SIGNATURE_H
#define CLI_INPUT_SIGNATURE_H

#include "input/blob.h"

/* Also true where may_hold_archive is. */
bool is_archive(const struct blob *blob);

/* A DOS program that ends as a ZIP does, or a stream of xz, bzip2, zstd or compress. */
bool may_hold_archive(const struct blob *blob);

/* A ZIP that has lost the directory at its end. */
bool is_cut_off_zip(const struct blob *blob);

#endif
