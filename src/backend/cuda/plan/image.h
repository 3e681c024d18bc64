/* An image is a type's plan and signature, laid out in one buffer for the kernels; see job.h. */
#ifndef PKI_CUDA_IMAGE_H
#define PKI_CUDA_IMAGE_H

#include "backend/cuda/kernels/job.h"
#include "frontend/plan/planner.h"
#include "frontend/type/elements.h"

/* A small node of several levels is *expanded*: the image has a list in its place, with an offset
 * for each aligned word, so that a kernel needs one table read instead of several. */
struct pki_image_node {
    const void *key; /* a node of the plan, or a type */
    uint64_t at;     /* bytes into the image */
    bool is_expanded;
    struct pki_device_node node;
};

struct pki_image {
    char *bytes;
    size_t length, room;
    void *index;       /* the entries, as a tree for tsearch() */
    uint64_t elements; /* offset of the signature's root, if the elements are of several types */
};

/* Takes the root of the type's plan for many copies. The image must be freed even if this fails. */
pk_status pki_image_build(struct pki_image *image, pk_type *type, const struct pki_node *root);
void pki_image_free(struct pki_image *image);

/* Finds any node that is not below an expanded one. Works after `bytes` has been freed. */
const struct pki_image_node *pki_image_find(const struct pki_image *image, const void *key);

struct pki_element pki_element_of(pk_type *builtin);

#endif
