/* Builds the library's type for a layout. Each element type is released as soon as its parent is
 * made, which tests that the parent holds a reference. */
#include "layout.h"

static pk_type *build_struct(const struct dtp_layout *layout)
{
    struct dtp_pool pool = {0};
    pk_type **members = dtp_allocate(&pool, layout->count, sizeof(void *)), *type;
    /* A struct is padded unless all its members are one handle, so one layout gets one handle. */
    for (int64_t i = 0; i < layout->count; i++)
        members[i] = i > 0 && layout->members[i] == layout->members[i - 1]
                         ? pk_type_ref(members[i - 1])
                         : dtp_build(layout->members[i]);
    pk_type_struct(layout->count, layout->lengths, layout->displacements, members, &type);
    for (int64_t i = 0; i < layout->count; i++)
        pk_type_unref(members[i]);
    dtp_empty(&pool);
    return type;
}

static pk_status build_around(const struct dtp_layout *l, pk_type *element, pk_type **out)
{
    switch (l->kind) {
    case DTP_CONTIGUOUS:
        return pk_type_contiguous(l->count, element, out);
    case DTP_VECTOR:
        return pk_type_vector(l->count, l->length, l->stride, element, out);
    case DTP_HVECTOR:
        return pk_type_hvector(l->count, l->length, l->stride, element, out);
    case DTP_INDEXED:
        return pk_type_indexed(l->count, l->lengths, l->displacements, element, out);
    case DTP_HINDEXED:
        return pk_type_hindexed(l->count, l->lengths, l->displacements, element, out);
    case DTP_INDEXED_BLOCK:
        return pk_type_indexed_block(l->count, l->length, l->displacements, element, out);
    case DTP_HINDEXED_BLOCK:
        return pk_type_hindexed_block(l->count, l->length, l->displacements, element, out);
    case DTP_SUBARRAY:
        return pk_type_subarray(l->count, l->sizes, l->subsizes, l->starts, l->order, element, out);
    case DTP_NDARRAY:
        return pk_type_ndarray(l->count, l->shape, l->strides, element, out);
    case DTP_DARRAY:
        return pk_type_darray(l->processes, l->rank, l->count, l->sizes, l->distributions,
                              l->blocks, l->grid, l->order, element, out);
    default:
        return pk_type_resized(element, l->lb, l->extent, out);
    }
}

pk_type *dtp_build(const struct dtp_layout *layout)
{
    if (layout->kind == DTP_BASIC)
        return layout->builtin;
    if (layout->kind == DTP_STRUCT)
        return build_struct(layout);

    pk_type *element = dtp_build(layout->element), *type = NULL;
    if (element)
        build_around(layout, element, &type);
    pk_type_unref(element);
    return type;
}
