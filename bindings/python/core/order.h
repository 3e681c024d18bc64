/* Chooses the order of a copy's axes. The best and the worst can be ten times apart in speed. */
#ifndef PKP_ORDER_H
#define PKP_ORDER_H

#include "axes.h"

struct pkp_item {
    int64_t size;
    bool is_solid; /* its bytes are its packed stream */
};

void pkp_choose_order(struct pkp_axes *axes, const struct pkp_item items[PKP_SIDES]);

/* Whether a side's memory is its packed stream, when it is read by these axes. */
static inline bool pkp_is_packed(const struct pkp_axes *axes, enum pkp_side side,
                                 struct pkp_item item)
{
    return item.is_solid && pkp_axes_are_dense(axes, side, item.size);
}

#endif
