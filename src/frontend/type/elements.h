/* What a type's packed stream holds: its built-in elements, wherever in memory they lie. */
#ifndef PKI_ELEMENTS_H
#define PKI_ELEMENTS_H

#include "type.h"

/* The built-in type with the lowest number in a set that is not empty. */
static inline pk_type *pki_first_builtin(uint32_t builtins)
{
    return PK_BUILTIN_(__builtin_ctz(builtins));
}

/* Whether the elements of a type with data are all of one built-in type. */
static inline bool pki_is_uniform(const struct pk_type_object *type)
{
    return (type->builtins & (type->builtins - 1)) == 0;
}

/* True if all elements are one built-in type, and not a MINLOC pair. No run of such a type's plan
 * divides an element. */
static inline bool pki_holds_one_scalar(const struct pk_type_object *type)
{
    return pki_is_uniform(type) && !pki_object(pki_first_builtin(type->builtins))->value;
}

/* A *number* is what has a byte order: a scalar, or one part of a complex number or a pair. This is
 * the width that all of a type's have, or 0 if they differ; 1 if it has no data. */
int64_t pki_number_width(const struct pk_type_object *type);

/* Every constructor but struct only repeats its element. This goes down through those, to the
 * struct or built-in type whose copies make up the stream. */
static inline pk_type *pki_repeated_part(pk_type *type)
{
    while (pki_object(type)->contents.element)
        type = pki_object(type)->contents.element;
    return type;
}

/* The block of a struct that holds byte `offset` of one copy's stream. */
int64_t pki_member_at(const struct pk_type_object *type, int64_t offset);

int64_t pki_mixed_element_start(const struct pk_type_object *type, int64_t offset);

/* As pk_type_element_start(), for a valid offset. */
static inline int64_t pki_element_start(const struct pk_type_object *type, int64_t offset)
{
    int64_t size = type->element_size;
    return size > 0 && (size & (size - 1)) == 0 ? offset & -size
                                                : pki_mixed_element_start(type, offset);
}

#endif
