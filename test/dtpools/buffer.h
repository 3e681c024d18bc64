/* Fills and checks memory by a layout's own type map. */
#ifndef DTP_BUFFER_H
#define DTP_BUFFER_H

#include "layout.h"

/* Noise is a function of the seed and the position, so it can be checked without a copy. */
void dtp_fill(uint8_t *bytes, int64_t count, uint64_t seed);

/* The first position that no longer holds its noise, or -1. */
int64_t dtp_first_change(const uint8_t *bytes, int64_t count, uint64_t seed);

/* The first position at which two buffers differ, or -1. */
int64_t dtp_first_difference(const uint8_t *a, const uint8_t *b, int64_t count);

/* These copy a layout's whole stream, or the bytes of `window` in it, one element at a time. The
 * base is an integer because it may lie far outside the memory that holds the data. */
void dtp_gather(const struct dtp_layout *layout, uintptr_t base, uint8_t *stream);
void dtp_scatter(const struct dtp_layout *layout, uintptr_t base, const uint8_t *stream,
                 struct dtp_run window);

#endif
