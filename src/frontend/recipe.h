/* A recipe is one constructor call as data. Every type is made from one, and keeps it. */
#ifndef PKI_RECIPE_H
#define PKI_RECIPE_H

#include <stdbool.h>

#include "libpack.h"

/* The values are part of the serialised format. */
enum pki_constructor {
    PKI_BUILTIN,
    PKI_CONTIGUOUS,
    PKI_VECTOR,
    PKI_HVECTOR,
    PKI_INDEXED,
    PKI_HINDEXED,
    PKI_INDEXED_BLOCK,
    PKI_HINDEXED_BLOCK,
    PKI_STRUCT,
    PKI_SUBARRAY,
    PKI_NDARRAY,
    PKI_RESIZED,
    PKI_CONSTRUCTORS
};

enum { PKI_MAX_SCALARS = 2, PKI_MAX_ARRAYS = 3 };

/* Each union names the same arguments once by position and once per family of constructors. The
 * positions are part of the serialised format. */
struct pki_recipe {
    enum pki_constructor constructor;
    int64_t count; /* blocks or dimensions: the length of every array */
    union {
        int64_t scalars[PKI_MAX_SCALARS];
        struct {
            int64_t length, stride;
        };
        struct {
            int64_t lb, extent;
        };
        int64_t order;
    };
    union {
        const int64_t *arrays[PKI_MAX_ARRAYS];
        struct {
            const int64_t *displacements, *lengths;
        };
        struct {
            const int64_t *sizes, *subsizes, *starts;
        };
        struct {
            const int64_t *shape, *strides;
        };
    };
    pk_type *element;        /* of all but a struct */
    pk_type *const *members; /* of a struct */
};

struct pki_parameter {
    const char *name;
    bool natural; /* must not be negative */
};

/* What one constructor takes. */
struct pki_signature {
    const char *function;
    const char *count_name; /* NULL if it takes no count */
    int scalar_count, array_count;
    struct pki_parameter scalars[PKI_MAX_SCALARS], arrays[PKI_MAX_ARRAYS];
    bool lists_blocks; /* it has displacements; the others are nests of loops */
    bool in_extents;   /* its stride or displacements count extents, not bytes */
};

extern const struct pki_signature pki_signatures[PKI_CONSTRUCTORS];

/* Which array a call has in a position: a list's lengths come before its displacements. */
static inline int pki_array_in_position(const struct pki_signature *signature, int position)
{
    return signature->lists_blocks ? signature->array_count - 1 - position : position;
}

/* Checks all that can be wrong with the arguments, except overflow and depth. */
pk_status pki_recipe_check(const struct pki_recipe *recipe);

/* The types that a recipe refers to, as handles: a struct's members, or the one element. */
static inline int64_t pki_recipe_type_count(const struct pki_recipe *recipe)
{
    return recipe->constructor == PKI_STRUCT ? recipe->count : 1;
}

static inline pk_type *pki_recipe_type(const struct pki_recipe *recipe, int64_t block)
{
    return recipe->constructor == PKI_STRUCT ? recipe->members[block] : recipe->element;
}

static inline int64_t pki_recipe_length(const struct pki_recipe *recipe, int64_t block)
{
    return recipe->lengths ? recipe->lengths[block] : recipe->length;
}

#endif
