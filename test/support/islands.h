/* Checks a window against the oracle, by a random one of the calls that can move it. Every page
 * that holds none of its bytes is unmapped, and a source is read-only, so a stray access is a
 * crash. */
#ifndef TEST_ISLANDS_H
#define TEST_ISLANDS_H

#include "sample.h"

void check_pack(struct dtp_rng *rng, struct sample *s, struct dtp_run window);

/* The layout may overlap itself, and the oracle writes in stream order. */
void check_unpack(struct dtp_rng *rng, struct sample *s, struct dtp_run window);

/* A type's first use makes its plan, so each direction gets a new type, built from `one`. */
void check_first_uses(struct dtp_rng *rng, struct sample *s, const struct dtp_layout *one);

/* On first use, with the best kernels, and in some windows. */
void check_whole(struct dtp_rng *rng, const struct dtp_layout *layout, const char *text);

#endif
