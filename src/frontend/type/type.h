/* A type: its contents, what follows from the contents, and its plans once they are needed. */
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

/* Estimates of the time to move one copy without a plan, and to make the plan; see direct.h. */
struct pki_effort {
    float moving, planning;
};

/* The count that a plan serves. */
enum pki_plan_slot { PKI_ONE_COPY, PKI_MANY_COPIES, PKI_PLAN_SLOTS };

struct pk_type_object {
    /* The only fields that change after construction. */
    pki_attachment_slot plans[PKI_PLAN_SLOTS], gpu_tables;
    atomic_int_least64_t references;
    atomic_uint_least64_t fingerprint; /* of a struct, plus 1; 0 until it is needed */
    atomic_bool was_moved;             /* without a plan */

    int64_t size;
    struct pki_interval bounds, true_bounds; /* the length of each fits in int64_t */
    int64_t alignment;
    int64_t element_size; /* the size that all its built-in elements have, or 0 if they differ */
    uint32_t elements;    /* bit n is set if the built-in type n is among them */
    int depth;
    bool is_one_run; /* a built-in type or a nest whose stream lies as it is, from its true lb */
    struct pki_effort effort;
    struct pki_contents contents; /* owns its arrays, and a reference to each of its types */

    /* What the contents means, by family of constructor. */
    union {
        struct { /* nests: loops around the element, innermost first, from byte `corner` */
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

/* The built-in type with the lowest number in a set that is not empty. */
static inline pk_type *pki_first_element(uint32_t elements)
{
    return PK_BUILTIN_(__builtin_ctz(elements));
}

/* Whether the elements of a type with data are all of one built-in type. */
static inline bool pki_is_uniform(const struct pk_type_object *type)
{
    return (type->elements & (type->elements - 1)) == 0;
}

/* And that is no pair. No run of such a type's plan divides an element. */
static inline bool pki_holds_one_scalar(const struct pk_type_object *type)
{
    return pki_is_uniform(type) && !pki_object(pki_first_element(type->elements))->value;
}

/* The struct or built-in type whose stream this type's repeats: the stream of any other constructor
 * is whole copies of its element's. */
static inline pk_type *pki_repeated_part(pk_type *type)
{
    while (pki_object(type)->contents.element)
        type = pki_object(type)->contents.element;
    return type;
}

/* The block of a struct that holds byte `offset` of one copy's stream. */
int64_t pki_member_at(const struct pk_type_object *type, int64_t offset);

/* The one way to make a type. */
pk_status pki_type_create(const struct pki_contents *contents, pk_type **out);

#endif
