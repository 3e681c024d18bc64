/* yaksa's constructors and queries. */
#include <stdbool.h>
#include <stdlib.h>

#include "handle.h"

/* Gives a reference to `type` a new handle, or releases it on failure. */
static int wrap(pk_type *type, pk_type *identity, yaksa_type_t *newtype)
{
    int64_t size = pk_type_size(type);
    bool valid = size >= 0 && newtype;
    struct handle *handle = valid ? malloc(sizeof *handle) : NULL;
    if (!handle) {
        pk_type_unref(type);
        return valid ? YAKSA_ERR__OUT_OF_MEM : YAKSA_ERR__INTERNAL;
    }
    *handle = (struct handle){type, identity, (uintptr_t)size};
    *newtype = (yaksa_type_t)handle;
    return YAKSA_SUCCESS;
}

/* Hands out the result of a libpack constructor; by address, so that it is read after the call. */
static int adopt(pk_status status, pk_type **made, yaksa_type_t *newtype)
{
    if (status != PK_OK)
        return code_of(status);
    if (pk_type_size(*made) > 0 || !newtype)
        return wrap(*made, *made, newtype);
    pk_type_unref(*made);
    *newtype = YAKSA_TYPE__NULL;
    return YAKSA_SUCCESS;
}

int yaksa_type_create_dup(yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype)
{
    return wrap(pk_type_ref(type_of(oldtype)), handle_of(oldtype)->identity, newtype);
}

int yaksa_type_create_contig(intptr_t count, yaksa_type_t oldtype, yaksa_info_t info,
                             yaksa_type_t *newtype)
{
    if (count == 1 && handle_of(oldtype)->size > 0)
        return yaksa_type_create_dup(oldtype, info, newtype);
    pk_type *made;
    return adopt(pk_type_contiguous(count, type_of(oldtype), &made), &made, newtype);
}

int yaksa_type_create_vector(intptr_t count, intptr_t blocklength, intptr_t stride,
                             yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_vector(count, blocklength, stride, type_of(oldtype), &made), &made,
                 newtype);
}

int yaksa_type_create_hvector(intptr_t count, intptr_t blocklength, intptr_t stride,
                              yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_hvector(count, blocklength, stride, type_of(oldtype), &made), &made,
                 newtype);
}

int yaksa_type_create_indexed_block(intptr_t count, intptr_t blocklength,
                                    const intptr_t *displacements, yaksa_type_t oldtype,
                                    yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_indexed_block(count, blocklength, displacements, type_of(oldtype), &made),
                 &made, newtype);
}

int yaksa_type_create_hindexed_block(intptr_t count, intptr_t blocklength,
                                     const intptr_t *displacements, yaksa_type_t oldtype,
                                     yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_hindexed_block(count, blocklength, displacements, type_of(oldtype), &made),
                 &made, newtype);
}

int yaksa_type_create_indexed(intptr_t count, const intptr_t *blocklengths,
                              const intptr_t *displacements, yaksa_type_t oldtype,
                              yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_indexed(count, blocklengths, displacements, type_of(oldtype), &made),
                 &made, newtype);
}

int yaksa_type_create_hindexed(intptr_t count, const intptr_t *blocklengths,
                               const intptr_t *displacements, yaksa_type_t oldtype,
                               yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type *made;
    return adopt(pk_type_hindexed(count, blocklengths, displacements, type_of(oldtype), &made),
                 &made, newtype);
}

int yaksa_type_create_subarray(int ndims, const intptr_t *sizes, const intptr_t *subsizes,
                               const intptr_t *starts, yaksa_subarray_order_e order,
                               yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype)
{
    _Static_assert((int)YAKSA_SUBARRAY_ORDER__C == PK_ORDER_C &&
                       (int)YAKSA_SUBARRAY_ORDER__FORTRAN == PK_ORDER_FORTRAN,
                   "the orders have the same numbers");
    if (ndims == 0 || handle_of(oldtype)->size == 0)
        return yaksa_type_create_contig(0, oldtype, info, newtype);
    /* An empty box keeps the extent of its array, so it needs a handle. */
    pk_type *made;
    pk_status status =
        pk_type_subarray(ndims, sizes, subsizes, starts, (pk_order)order, type_of(oldtype), &made);
    return status == PK_OK ? wrap(made, made, newtype) : code_of(status);
}

int yaksa_type_create_resized(yaksa_type_t oldtype, intptr_t lb, intptr_t extent, yaksa_info_t info,
                              yaksa_type_t *newtype)
{
    int64_t old_lb, old_extent;
    if (pk_type_extent(type_of(oldtype), &old_lb, &old_extent) == PK_OK && lb == old_lb &&
        extent == old_extent)
        return yaksa_type_create_dup(oldtype, info, newtype);
    pk_type *made;
    pk_status status = pk_type_resized(type_of(oldtype), lb, extent, &made);
    return status == PK_OK ? wrap(made, made, newtype) : code_of(status);
}

/* To yaksa, int and unsigned are one type, so a struct of them is not padded. libpack tells them
 * apart and pads: this gives the struct the bounds that it would have with one member type. */
static pk_status remove_padding(int64_t count, const int64_t *lengths, const int64_t *displacements,
                                pk_type *member, pk_type **made)
{
    pk_type *padded = *made, *unpadded;
    int64_t lb, extent;
    pk_status status = pk_type_hindexed(count, lengths, displacements, member, &unpadded);
    if (status == PK_OK)
        status = pk_type_extent(unpadded, &lb, &extent);
    if (status == PK_OK)
        status = pk_type_resized(padded, lb, extent, made);
    pk_type_unref(unpadded);
    pk_type_unref(padded);
    return status;
}

int yaksa_type_create_struct(intptr_t count, const intptr_t *blocklengths,
                             const intptr_t *displacements, const yaksa_type_t *types,
                             yaksa_info_t info, yaksa_type_t *newtype)
{
    pk_type **members = NULL, *made;
    if (count > 0 && types) {
        members = reallocarray(NULL, (size_t)count, sizeof(void *));
        if (!members)
            return YAKSA_ERR__OUT_OF_MEM;
    }
    bool one_identity = true, one_type = true;
    for (intptr_t i = 0; members && i < count; i++) {
        members[i] = type_of(types[i]);
        one_identity &= handle_of(types[i])->identity == handle_of(types[0])->identity;
        one_type &= members[i] == members[0];
    }

    pk_status status = pk_type_struct(count, blocklengths, displacements, members, &made);
    if (status == PK_OK && one_identity && !one_type)
        status = remove_padding(count, blocklengths, displacements, members[0], &made);
    free(members);
    return adopt(status, &made, newtype);
}

int yaksa_type_free(yaksa_type_t type)
{
    if (type < ADDRESS_HANDLES)
        return type < BUILTIN_HANDLES ? YAKSA_SUCCESS : YAKSA_ERR__INTERNAL;
    pk_type_unref(type_of(type));
    free((struct handle *)type);
    return YAKSA_SUCCESS;
}

int yaksa_type_get_size(yaksa_type_t type, uintptr_t *size)
{
    return report(pk_type_size(type_of(type)), size);
}

int yaksa_type_get_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent)
{
    return code_of(pk_type_extent(type_of(type), lb, extent));
}

int yaksa_type_get_true_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent)
{
    return code_of(pk_type_true_extent(type_of(type), lb, extent));
}

int yaksa_unflatten(yaksa_type_t *newtype, const void *blob)
{
    pk_type *made;
    pk_status status = pk_type_deserialize(blob, INT64_MAX, &made);
    if (status == PK_OK && made != PK_EMPTY)
        return wrap(made, made, newtype);
    return adopt(status, &made, newtype);
}
