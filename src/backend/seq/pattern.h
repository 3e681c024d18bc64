/* A pattern is a few runs that repeat at a fixed stride, seen in the direction that they move. */
#ifndef PKI_PATTERN_H
#define PKI_PATTERN_H

#include "frontend/plan.h"

enum { PKI_PATTERN_FIELDS = 32, PKI_PATTERN_BYTES = 256, PKI_MOST_PLANES = 4 };

struct pki_field {
    int64_t to, from, bytes;
};

/* No two bytes of a pattern have the same destination, so they may be moved in any order. */
struct pki_pattern {
    int64_t to_stride, from_stride;
    int64_t size;
    bool to_stream;     /* the destination has no gaps, and the elements ascend in it */
    bool may_read_gaps; /* any 16 bytes between two bytes of the source may be loaded */
    int field_count;
    struct pki_field fields[PKI_PATTERN_FIELDS];
};

/* The pattern whose elements are the items of a loop. False if they are too large, or overlap where
 * they are written. */
bool pki_pattern_of_items(const struct pki_node *loop, enum pki_direction direction,
                          struct pki_pattern *pattern);

/* The pattern of `planes` copies of a loop of runs that together fill the loop's stride, as the
 * colours of pixels do. Its elements are the pixels. */
void pki_pattern_of_planes(const struct pki_node *plane, int64_t planes,
                           enum pki_direction direction, struct pki_pattern *pattern);

struct pki_byte {
    int64_t to, from;
};

/* Lists the bytes of the first `elements`, at most PKI_PATTERN_BYTES, by ascending destination.
 * False if the strides are too long for that to be of use. */
bool pki_pattern_bytes(const struct pki_pattern *pattern, int64_t elements, struct pki_byte *bytes);

#endif
