/* The loops of a copy between two arrays. A copy has no stream, so it may take them in any order
 * and direction, and the engine is much faster in some than in others. */
#ifndef PKP_AXES_H
#define PKP_AXES_H

#include "view.h"

enum pkp_side { PKP_TO, PKP_FROM, PKP_SIDES };

struct pkp_axis {
    int64_t count, strides[PKP_SIDES];
};

struct pkp_axes {
    int ndim;
    int64_t starts[PKP_SIDES];           /* of the loops, in bytes from each array's first item */
    struct pkp_axis axis[PKP_MOST_AXES]; /* from the outermost; none has a count of 1 */
};

/* The axes of `to` in C's order, with `from` broadcast to them as NumPy would. */
bool pkp_axes_of(const struct pkp_view *to, const struct pkp_view *from, struct pkp_axes *axes);

/* Whose stride ranks an axis: the target's, the source's, or the shorter of the two. */
enum pkp_sorting { PKP_BY_TARGET, PKP_BY_SOURCE, PKP_BY_SHORTER, PKP_SORTINGS };

/* Flips each axis so that this stride is not negative, puts the shortest innermost, and merges the
 * axes that then line up on both sides. */
void pkp_axes_sort(struct pkp_axes *axes, enum pkp_sorting sorting);

/* Copies no more than is in use. */
static inline void pkp_axes_copy(struct pkp_axes *to, const struct pkp_axes *from)
{
    memcpy(to, from, offsetof(struct pkp_axes, axis) + (size_t)from->ndim * sizeof *from->axis);
}

/* Whether each item of the side lies past the one before. */
bool pkp_axes_ascend(const struct pkp_axes *axes, enum pkp_side side, int64_t itemsize);

/* Whether both sides have the same strides. */
bool pkp_axes_are_parallel(const struct pkp_axes *axes);

/* Whether each item of the side starts where the one before ends. */
bool pkp_axes_are_dense(const struct pkp_axes *axes, enum pkp_side side, int64_t itemsize);

/* The type that goes through one side by these axes, from their start. */
bool pkp_axes_type(const struct pkp_axes *axes, enum pkp_side side, pk_type *element,
                   pk_type **out);

#endif
