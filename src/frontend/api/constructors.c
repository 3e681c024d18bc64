/* The public constructors: each writes its arguments down as the new type's contents. */
#include "frontend/type/type.h"

#define CREATE(out, ...) pki_type_create(&(struct pki_contents){.constructor = __VA_ARGS__}, out)

pk_status pk_type_contiguous(int64_t count, pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_CONTIGUOUS, .count = count, .element = element);
}

pk_status pk_type_vector(int64_t count, int64_t length, int64_t stride, pk_type *element,
                         pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_VECTOR, .count = count, .length = length, .stride = stride,
                  .element = element);
}

pk_status pk_type_hvector(int64_t count, int64_t length, int64_t stride, pk_type *element,
                          pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_HVECTOR, .count = count, .length = length, .stride = stride,
                  .element = element);
}

pk_status pk_type_indexed(int64_t count, const int64_t *lengths, const int64_t *displacements,
                          pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_INDEXED, .count = count, .lengths = lengths,
                  .displacements = displacements, .element = element);
}

pk_status pk_type_hindexed(int64_t count, const int64_t *lengths, const int64_t *displacements,
                           pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_HINDEXED, .count = count, .lengths = lengths,
                  .displacements = displacements, .element = element);
}

pk_status pk_type_indexed_block(int64_t count, int64_t length, const int64_t *displacements,
                                pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_INDEXED_BLOCK, .count = count, .length = length,
                  .displacements = displacements, .element = element);
}

pk_status pk_type_hindexed_block(int64_t count, int64_t length, const int64_t *displacements,
                                 pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_HINDEXED_BLOCK, .count = count, .length = length,
                  .displacements = displacements, .element = element);
}

pk_status pk_type_struct(int64_t count, const int64_t *lengths, const int64_t *displacements,
                         pk_type *const *members, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_STRUCT, .count = count, .lengths = lengths,
                  .displacements = displacements, .members = members);
}

pk_status pk_type_subarray(int64_t ndims, const int64_t *sizes, const int64_t *subsizes,
                           const int64_t *starts, pk_order order, pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_SUBARRAY, .count = ndims, .sizes = sizes,
                  .subsizes = subsizes, .starts = starts, .order = (int)order, .element = element);
}

pk_status pk_type_darray(int64_t size, int64_t rank, int64_t ndims, const int64_t *sizes,
                         const int64_t *distributions, const int64_t *blocks, const int64_t *grid,
                         pk_order order, pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_DARRAY, .count = ndims, .order = (int)order,
                  .processes = size, .rank = rank, .arrays = {sizes, distributions, blocks, grid},
                  .element = element);
}

pk_status pk_type_ndarray(int64_t ndims, const int64_t *shape, const int64_t *strides,
                          pk_type *element, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_NDARRAY, .count = ndims, .shape = shape, .strides = strides,
                  .element = element);
}

pk_status pk_type_resized(pk_type *element, int64_t lb, int64_t extent, pk_type **out)
{
    return CREATE(out, PK_CONSTRUCTOR_RESIZED, .lb = lb, .extent = extent, .element = element);
}
