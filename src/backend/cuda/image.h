/* A type's plan and its series of elements, written out as the kernels read them; see job.h. */
#ifndef PKI_IMAGE_H
#define PKI_IMAGE_H

#include "frontend/plan/planner.h"
#include "frontend/type/elements.h"
#include "kernels/job.h"

/* A node of the image. A small one that would take several steps is a *record*: whatever the plan's
 * node was, it is here a list with an item for each grain. */
struct pki_image_node {
    const void *key; /* a node of the plan, or a type */
    uint64_t at;     /* bytes into the image */
    bool is_record;
    struct pki_graph_node node;
};

struct pki_image {
    char *bytes;
    size_t length, room;
    void *index;       /* a tree for tsearch() */
    uint64_t elements; /* where their graph is, unless they are all alike */
};

/* Takes the root of the type's plan for many copies. The image must be freed even if this fails. */
pk_status pki_image_build(struct pki_image *image, pk_type *type, const struct pki_node *root);
void pki_image_free(struct pki_image *image);

/* For any node that the root leads to without passing a record. The bytes are not needed. */
const struct pki_image_node *pki_image_find(const struct pki_image *image, const void *key);

struct pki_element pki_element_of(pk_type *builtin);

#endif
