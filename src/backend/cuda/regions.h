/* Divides a stream into regions, each of which lies in one kind of memory. */
#ifndef PKI_REGIONS_H
#define PKI_REGIONS_H

#include "frontend/exec/operand.h"
#include "place.h"

enum { PKI_KNOWN_PLACES = 16, PKI_KNOWN_PAGES = 256 };

/* The driver's answers during one call; addresses are reused, so none is kept for longer. */
struct pki_finder {
    int64_t answers;
    struct pki_place places[PKI_KNOWN_PLACES]; /* the latest */
    uintptr_t host_pages[PKI_KNOWN_PAGES];     /* in use once `places` is full */
};

static inline void pki_finder_open(struct pki_finder *finder)
{
    finder->answers = 0;
}

struct pki_region {
    struct pki_place place;
    int64_t end; /* in bytes from the stream's offset */
};

/* The region from `start`, up to `end` at most. */
pk_status pki_find_region(struct pki_finder *finder, const struct pki_operand *stream,
                          int64_t start, int64_t end, struct pki_region *region);

#endif
