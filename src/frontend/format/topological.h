/* Lists the derived types that a type is made of, itself included: each once, and every one after
 * its elements. That keeps a blob or a text linear in the size of the graph. */
#ifndef PKI_TOPOLOGICAL_H
#define PKI_TOPOLOGICAL_H

#include "frontend/type/type.h"

struct pki_listed_type {
    pk_type *type;
    int64_t uses;   /* as an element of the others; 1 for the type itself */
    int64_t number; /* for the caller to give */
    struct pki_listed_type *next;
};

struct pki_type_list {
    struct pki_listed_type *first, *last;
    void *by_type; /* a tree for tsearch() */
};

/* Free the list even if this fails. */
pk_status pki_sort_types(struct pki_type_list *sorted, pk_type *type);
void pki_type_list_free(struct pki_type_list *sorted);

/* NULL for a built-in type. */
struct pki_listed_type *pki_type_list_find(const struct pki_type_list *sorted, pk_type *type);

#endif
