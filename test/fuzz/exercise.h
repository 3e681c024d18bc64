/* What the two fuzz targets share. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include <libpack.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Checks packing against the iov entries, and round trips through text and blob. Aborts on a
 * mismatch. */
void exercise(pk_type *type);

#endif
