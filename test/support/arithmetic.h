/* The oracle for reductions: one element at a time, in the widest and plainest arithmetic. Elements
 * lie as they do in a packed stream. */
#ifndef TEST_ARITHMETIC_H
#define TEST_ARITHMETIC_H

#include "dtpools/layout.h"
#include "dtpools/rng.h"

bool has_operation(const struct dtp_layout *basic, pk_op op);
bool is_integral(const struct dtp_layout *basic);

/* Often a small number, so that ties and zeros come up; otherwise anything, NaNs included. */
void random_value(struct dtp_rng *rng, const struct dtp_layout *basic, uint8_t *value);

void reduce_value(const struct dtp_layout *basic, pk_op op, uint8_t *to, const uint8_t *from);

/* The same bits, except that any NaN equals any other. */
bool same_value(const struct dtp_layout *basic, const uint8_t *a, const uint8_t *b);

#endif
