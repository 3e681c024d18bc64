/* A type: its contents, what follows from them, and whatever higher layers attach. */
#ifndef PKI_TYPE_H
#define PKI_TYPE_H

#include <stdatomic.h>

#include "contents.h"
#include "frontend/base/attachment.h"
#include "frontend/base/error.h"

struct pki_interval {
    int64_t low, high;
};

/* One loop of a nest; the stride is in bytes. */
struct pki_axis {
    int64_t count, stride;
};

/* A type has a plan for a count of 1, and one for all greater counts. */
enum pki_plan_slot { PKI_ONE_COPY, PKI_MANY_COPIES, PKI_PLAN_SLOTS };

enum { PKI_HOST_EXTENTS = 8 };

struct pk_type_object {
    /* The only fields that change after construction. */
    pki_attachment_slot routines[2], plans[PKI_PLAN_SLOTS], gpu_tables;
    _Atomic uint16_t short_calls[2]; /* these and the routines are for packing, and unpacking */
    atomic_int_least64_t references;
    atomic_uint_least64_t signature_hash; /* of a struct, plus 1; 0 until it is needed */
    atomic_uint_least64_t host_extents[PKI_HOST_EXTENTS]; /* see backend/cuda/plan/regions.c */

    int64_t size;
    struct pki_interval bounds, true_bounds; /* the length of each fits in int64_t */
    int64_t alignment;
    int64_t element_size; /* the size that all its built-in elements have, or 0 if they differ */
    uint32_t builtins;    /* bit n is set if the built-in type n is among them */
    int depth;
    struct pki_contents contents; /* owns its arrays, and a reference to each of its types */

    /* What the contents mean, by family of constructor. */
    union {
        struct { /* nests: loops around the element, innermost first, from `corner` */
            int64_t corner, axis_count;
            struct pki_axis *axes;
        };
        struct {                    /* lists of blocks */
            int64_t unit;           /* bytes per unit of displacement */
            int64_t *member_starts; /* structs: where each block begins in the packed stream */
        };
        struct { /* built-in pairs */
            pk_type *value;
            int64_t value_size, index_offset;
        };
    };
};

/* A handle below PKI_BUILTIN_RANGE is the number of a built-in type, not an address. */
enum { PKI_BUILTIN_COUNT = 28, PKI_BUILTIN_RANGE = 4096 };

_Static_assert(PKI_BUILTIN_COUNT <= 32, "a set of built-in types is 32 bits");

extern struct pk_type_object pki_builtins[PKI_BUILTIN_COUNT];

static inline bool pki_is_derived(pk_type *handle)
{
    return (uintptr_t)handle >= PKI_BUILTIN_RANGE;
}

static inline bool pki_is_type(pk_type *handle)
{
    return pki_is_derived(handle) || (handle && (uintptr_t)handle < PKI_BUILTIN_COUNT);
}

/* The object behind a valid handle. */
static inline struct pk_type_object *pki_object(pk_type *handle)
{
    return pki_is_derived(handle) ? (struct pk_type_object *)handle
                                  : &pki_builtins[(uintptr_t)handle];
}

static inline pk_status pki_require_type(const char *function, const char *name, pk_type *handle)
{
    PKI_TRY(pki_require_pointer(function, name, handle));
    if (pki_is_type(handle))
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT, "%s: %s is %p, which is no type", function, name,
                    (const void *)handle);
}

static inline int64_t pki_extent(const struct pk_type_object *type)
{
    return type->bounds.high - type->bounds.low;
}

/* The one way to make a type. */
pk_status pki_type_create(const struct pki_contents *contents, pk_type **out);

#endif
