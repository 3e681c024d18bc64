/* Lists the derived types that a type is made of, itself included: each once, and every one after
 * its elements. That keeps a blob or a text linear in the size of the graph. */
#ifndef PKI_CENSUS_H
#define PKI_CENSUS_H

#include "type.h"

struct pki_census_entry {
    pk_type *type;
    int64_t uses;   /* as an element of the others; 1 for the type itself */
    int64_t number; /* for the caller to give */
    struct pki_census_entry *next;
};

struct pki_census {
    struct pki_census_entry *first, *last;
    void *by_type; /* a tree for tsearch() */
};

/* The census must be freed even if this fails. */
pk_status pki_census_take(struct pki_census *census, pk_type *type);
void pki_census_free(struct pki_census *census);

/* NULL for a built-in type. */
struct pki_census_entry *pki_census_find(const struct pki_census *census, pk_type *type);

#endif
