/* What the two fuzz targets share. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include <libpack.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Sends a type through both stored forms, and uses it in every way. Aborts if two disagree. */
void exercise(pk_type *type);

#endif
