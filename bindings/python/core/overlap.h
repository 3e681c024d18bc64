/* Tells arrays that share bytes from those that only interleave, such as a[::2] and a[1::2]. */
#ifndef PKP_OVERLAP_H
#define PKP_OVERLAP_H

#include "axes.h"

/* False only if no byte belongs to both. `axes` are those that pkp_axes_of() gave. */
bool pkp_may_overlap(const struct pkp_view *to, const struct pkp_view *from,
                     const struct pkp_axes *axes);

#endif
