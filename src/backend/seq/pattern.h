/* A pattern is a few runs that repeat at a fixed stride, seen in the direction that they move. */
#ifndef PKI_PATTERN_H
#define PKI_PATTERN_H

#include "frontend/base/arithmetic.h"
#include "frontend/plan/plan.h"

enum { PKI_PATTERN_FIELDS = 32, PKI_PATTERN_BYTES = 256, PKI_MOST_PLANES = 4 };

struct pki_field {
    int64_t to, from, bytes;
};

/* One end of the move. An element's bytes lie in [low, high). */
struct pki_side {
    int64_t stride, low, high;
};

/* No two bytes of a pattern have the same destination, so they may be moved in any order. */
struct pki_pattern {
    struct pki_side to, from;
    int64_t elements;      /* the most that one call moves */
    int64_t size;          /* of one element */
    int64_t packed_stride; /* of the side that is the packed stream */
    bool to_stream;        /* the destination has no gaps, and the elements ascend in it */
    bool may_read_gaps;    /* any 16 bytes between two bytes of the source may be loaded */
    int field_count;
    struct pki_field fields[PKI_PATTERN_FIELDS];
};

/* The pattern whose elements are the items of a loop; for a list, one item. False if they are too
 * large, or overlap where they are written. */
bool pki_pattern_of_items(const struct pki_node *loop, enum pki_direction direction,
                          struct pki_pattern *pattern);

/* The pattern of `planes` copies of a loop of runs that together fill the loop's stride, as the
 * colours of pixels do. Its elements are the pixels. */
void pki_pattern_of_planes(const struct pki_node *plane, int64_t planes,
                           enum pki_direction direction, struct pki_pattern *pattern);

/* The bytes of cache that one element takes, on both sides. */
int64_t pki_footprint(const struct pki_pattern *pattern);

/* How many elements in a row fit in a window of `bytes` on one side. */
static inline int64_t pki_elements_within(struct pki_side side, int64_t bytes)
{
    int64_t slack = bytes - (side.high - side.low);
    if (slack < 0)
        return 0;
    return side.stride == 0 ? INT64_MAX
                            : (int64_t)((uint64_t)slack / pki_magnitude(side.stride)) + 1;
}

/* The side with its interval widened to hold the first `elements`. */
static inline struct pki_side pki_side_of_step(struct pki_side side, int64_t elements)
{
    int64_t last = (elements - 1) * side.stride;
    return (struct pki_side){side.stride, side.low + pki_min(last, 0),
                             side.high + pki_max(last, 0)};
}

#endif
