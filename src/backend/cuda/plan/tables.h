/* Tables are a type's image in a context's device memory. They are uploaded once, and live as long
 * as the type. The GPU always uses the plan for many copies, so one image serves every count. */
#ifndef PKI_CUDA_TABLES_H
#define PKI_CUDA_TABLES_H

#include "backend/cuda/driver/context.h"
#include "image.h"

struct pki_tables {
    struct pki_attachment attachment; /* a type has a list, with one entry for each context */
    struct pki_context *context;
    CUdeviceptr address;
    struct pki_image image; /* without its bytes */
    struct pki_tables *next;
};

/* NULL if there are none. */
const struct pki_tables *pki_tables_of(pk_type *type, const struct pki_context *context);

/* True for a nest of loops that fits in a map's levels, and so needs no tables. */
bool pki_is_shallow_nest(const struct pki_node *node);

/* Builds the plan, and uploads the tables if a job could need them. Fails with PK_ERR_CAPTURE if
 * they are missing and may not be uploaded. */
pk_status pki_ensure_tables(pk_type *type, bool reduces, struct pki_context *context,
                            bool may_upload);

/* Frees the device memory of types that have been freed. */
void pki_free_retired_tables(struct pki_context *context);

#endif
