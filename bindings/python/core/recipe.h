/* A *recipe* is all of a job but its addresses: the types that move one layout to another. */
#ifndef PKP_RECIPE_H
#define PKP_RECIPE_H

#include "axes.h"

enum pkp_byte_order { PKP_AS_IT_IS, PKP_LITTLE, PKP_BIG };

/* With the axes, all that a recipe depends on. */
struct pkp_request {
    /* The target's is NULL for an array's own packed stream, whichever way that is then moved. */
    PyObject *elements[PKP_SIDES];
    enum pkp_byte_order byte_order; /* of that stream */
    bool reduces;
};

struct pkp_recipe {
    struct pkp_part {
        pk_type *type; /* PK_BYTE for memory that is laid out as the stream is */
        int64_t count, start;
    } parts[PKP_SIDES];
    int64_t bytes;
    uint64_t flags;
    bool is_shift; /* both sides have one layout, which ascends in memory */
};

/* The recipe holds references to its types. This may run Python code. */
bool pkp_recipe_make(const struct pkp_request *request, const struct pkp_axes *axes,
                     struct pkp_recipe *recipe);
void pkp_recipe_release(const struct pkp_recipe *recipe);

#endif
