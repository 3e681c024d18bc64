/* A pattern is a few short runs that repeat at a fixed stride, as in an array of structs. One
 * repetition is an *item*, and its runs are *fields*. It is described from source to
 * destination, so the same kernels pack and unpack it. */
#ifndef PKI_PATTERN_H
#define PKI_PATTERN_H

#include "frontend/base/arithmetic.h"
#include "frontend/plan/plan.h"

enum { PKI_PATTERN_FIELDS = 32, PKI_PATTERN_BYTES = 256, PKI_MAX_PLANES = 4 };

/* A shorter gap between two mapped bytes is mapped too. */
enum { PKI_SMALLEST_PAGE = 4096 };

/* Sanitizers would report a gap that is poisoned, or that another thread writes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(PKI_READ_EXACTLY)
#define PKI_READS_EXACTLY true
#else
#define PKI_READS_EXACTLY false
#endif

struct pki_field {
    int64_t to, from, bytes;
};

/* The source or the destination. Element i lies in [low, high), shifted by i * stride. */
struct pki_stepping {
    int64_t stride, low, high;
};

/* No two bytes of a pattern have the same destination, so they may be moved in any order. */
struct pki_pattern {
    struct pki_stepping to, from;
    int64_t items;         /* the most that one call moves */
    int64_t size;          /* of one item */
    int64_t packed_stride; /* of the side that is the packed stream */
    bool to_stream;        /* the destination has no gaps, and the items ascend in it */
    bool may_read_gaps;    /* any 16 bytes between two bytes of the source may be loaded */

    /* For a swap, or NULL. Counting through the fields, byte i takes the source of mirrors[i]. */
    const uint8_t *mirrors;

    int field_count;
    struct pki_field fields[PKI_PATTERN_FIELDS];
};

/* The pattern of a loop's items; for a list, of just one item. False for other
 * nodes, and if the items are too few, too large, or overlap where they are written. */
bool pki_pattern_of_items(const struct pki_node *loop, enum pki_direction direction,
                          struct pki_pattern *pattern);

/* The pattern of `planes` copies of a loop of runs that together fill the loop's stride, as the
 * colours of pixels do. Its items are the pixels. */
void pki_pattern_of_planes(const struct pki_node *plane, int64_t planes,
                           enum pki_direction direction, struct pki_pattern *pattern);

/* How far a swap moves the source of an item's byte `i`, counting through the fields. */
static inline int64_t pki_swap_distance(const struct pki_pattern *pattern, int64_t i)
{
    return pattern->mirrors ? pattern->mirrors[i] - i : 0;
}

/* The bytes of cache that one item takes, on both sides. */
int64_t pki_footprint(const struct pki_pattern *pattern);

/* How many items in a row fit in `bytes` of memory. */
static inline int64_t pki_items_within(struct pki_stepping side, int64_t bytes)
{
    int64_t slack = bytes - (side.high - side.low);
    if (slack < 0)
        return 0;
    return side.stride == 0 ? INT64_MAX
                            : (int64_t)((uint64_t)slack / pki_magnitude(side.stride)) + 1;
}

/* Widens the interval to hold the first `items`. */
static inline struct pki_stepping pki_widen(struct pki_stepping side, int64_t items)
{
    int64_t last = (items - 1) * side.stride;
    return (struct pki_stepping){side.stride, side.low + pki_min(last, 0),
                                 side.high + pki_max(last, 0)};
}

#endif
