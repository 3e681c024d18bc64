/* A type's image in a context's memory. It is uploaded once, and lives as long as the type.
 *
 * The GPU always follows a type's plan for many copies, so that one image serves every count. */
#ifndef PKI_TABLES_H
#define PKI_TABLES_H

#include "context.h"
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

/* Such a plan travels in the launch itself, and its maps never refer to tables. */
bool pki_is_short_nest(const struct pki_node *node);

/* Makes sure of the plan, and of the tables if a job could need them. If they are missing and may
 * not be uploaded, fails with PK_ERR_CAPTURE. */
pk_status pki_provide_tables(pk_type *type, bool reduces, struct pki_context *context,
                             bool may_upload);

/* Frees those of the types that are gone. */
void pki_free_retired_tables(struct pki_context *context);

#endif
