/* A type's contents are the constructor call that made it, as data. */
#ifndef PKI_CONTENTS_H
#define PKI_CONTENTS_H

#include <stdbool.h>

#include "libpack.h"

/* The values of pk_constructor are part of the serialised format. */
#define PKI_CONSTRUCTORS (PK_CONSTRUCTOR_DARRAY + 1)

enum { PKI_MAX_SCALARS = 3, PKI_MAX_ARRAYS = 4 };

/* Each union names the same arguments once by position and once per family of constructors. The
 * positions are part of the serialised format. */
struct pki_contents {
    pk_constructor constructor;
    int64_t count; /* blocks or dimensions: the length of every array */
    union {
        int64_t scalars[PKI_MAX_SCALARS];
        struct {
            int64_t length, stride;
        };
        struct {
            int64_t lb, extent;
        };
        struct {
            int64_t order, processes, rank;
        };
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
        struct {
            const int64_t *same_as_sizes, *distributions, *blocks, *grid;
        };
    };
    pk_type *element;        /* of all but a struct */
    pk_type *const *members; /* of a struct */
};

/* How text spells a value. */
enum pki_spelling { PKI_AS_NUMBER, PKI_AS_DISTRIBUTION, PKI_AS_BLOCK };

struct pki_parameter {
    const char *name;
    bool natural; /* must not be negative */
    enum pki_spelling spelling;
};

/* What one constructor takes. The checks, the messages, the blob and the text all follow it. */
struct pki_prototype {
    const char *function;
    const char *count_name; /* NULL if it takes no count */
    int scalar_count, array_count;
    struct pki_parameter scalars[PKI_MAX_SCALARS], arrays[PKI_MAX_ARRAYS];
    bool lists_blocks; /* it has displacements; the others but darray are nests of loops */
    bool has_order;    /* its first scalar is a pk_order, which a call gives after the arrays */
    bool in_extents;   /* its stride or displacements count extents, not bytes */
};

extern const struct pki_prototype pki_prototypes[PKI_CONSTRUCTORS];

/* Which array a call has in a position: a list's lengths come before its displacements. */
static inline int pki_array_in_position(const struct pki_prototype *prototype, int position)
{
    return prototype->lists_blocks ? prototype->array_count - 1 - position : position;
}

/* Checks all that can be wrong with the arguments, except overflow and depth. */
pk_status pki_contents_check(const struct pki_contents *contents);

/* The types that the contents refer to, as handles: a struct's members, or the one element. */
static inline int64_t pki_contents_type_count(const struct pki_contents *contents)
{
    return contents->constructor == PK_CONSTRUCTOR_STRUCT ? contents->count : 1;
}

static inline pk_type *pki_contents_type(const struct pki_contents *contents, int64_t block)
{
    return contents->constructor == PK_CONSTRUCTOR_STRUCT ? contents->members[block]
                                                          : contents->element;
}

static inline int64_t pki_contents_length(const struct pki_contents *contents, int64_t block)
{
    return contents->lengths ? contents->lengths[block] : contents->length;
}

#endif
