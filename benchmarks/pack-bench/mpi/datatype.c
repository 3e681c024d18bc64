/* Builds the MPI datatype that has the same constructors as a libpack type. */
#include <inttypes.h>
#include <limits.h>
#include <search.h>
#include <stdlib.h>

#include "commands.h"

_Static_assert(sizeof(MPI_Aint) == sizeof(int64_t),
               "displacements in bytes are passed as they are");

struct equivalent {
    pk_type *type;
    MPI_Datatype datatype;
};

struct converter {
    void *converted; /* a tsearch() tree of equivalents, so that a shared part is built once */
    MPI_Datatype element;
    bool is_mixed;
};

static int by_type(const void *a, const void *b)
{
    uintptr_t x = (uintptr_t)((const struct equivalent *)a)->type;
    uintptr_t y = (uintptr_t)((const struct equivalent *)b)->type;
    return (x > y) - (x < y);
}

static void free_equivalent(void *entry)
{
    MPI_Type_free(&((struct equivalent *)entry)->datatype);
    free(entry);
}

static int to_int(int64_t number)
{
    if (number < INT_MIN || number > INT_MAX)
        fail("the layout has the number %" PRId64 ", where MPI takes an int", number);
    return (int)number;
}

/* An array that the constructor lacks gives zeros. The caller frees it. */
static int *to_ints(const int64_t *numbers, int count)
{
    int *ints = ALLOCATE(int, count);
    for (int i = 0; numbers && i < count; i++)
        ints[i] = to_int(numbers[i]);
    return ints;
}

static MPI_Datatype convert(struct converter *converter, pk_type *type);

/* The indexed constructors, and struct. */
static MPI_Datatype build_list(struct converter *converter, const pk_contents *c,
                               MPI_Datatype element)
{
    MPI_Datatype built, *members = ALLOCATE(MPI_Datatype, c->members ? c->count : 0);
    bool in_extents =
        c->constructor == PK_CONSTRUCTOR_INDEXED || c->constructor == PK_CONSTRUCTOR_INDEXED_BLOCK;
    int count = to_int(c->count), length = to_int(c->length), *lengths = to_ints(c->lengths, count);
    int *indices = to_ints(in_extents ? c->displacements : NULL, count);
    for (int i = 0; c->members && i < count; i++)
        members[i] = convert(converter, c->members[i]);
    if (c->constructor == PK_CONSTRUCTOR_STRUCT)
        MPI_Type_create_struct(count, lengths, c->displacements, members, &built);
    else if (c->constructor == PK_CONSTRUCTOR_INDEXED)
        MPI_Type_indexed(count, lengths, indices, element, &built);
    else if (c->constructor == PK_CONSTRUCTOR_HINDEXED)
        MPI_Type_create_hindexed(count, lengths, c->displacements, element, &built);
    else if (c->constructor == PK_CONSTRUCTOR_INDEXED_BLOCK)
        MPI_Type_create_indexed_block(count, length, indices, element, &built);
    else
        MPI_Type_create_hindexed_block(count, length, c->displacements, element, &built);
    free(members), free(lengths), free(indices);
    return built;
}

static int order_of(const pk_contents *c)
{
    return c->order == PK_ORDER_C ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
}

static MPI_Datatype build_darray(const pk_contents *c, MPI_Datatype element)
{
    const int kinds[] = {[PK_DISTRIBUTE_NONE] = MPI_DISTRIBUTE_NONE,
                         [PK_DISTRIBUTE_BLOCK] = MPI_DISTRIBUTE_BLOCK,
                         [PK_DISTRIBUTE_CYCLIC] = MPI_DISTRIBUTE_CYCLIC};
    int axes = to_int(c->count), *sizes = to_ints(c->sizes, axes), *grid = to_ints(c->grid, axes);
    int *distributions = to_ints(c->distributions, axes), *blocks = to_ints(c->blocks, axes);
    for (int i = 0; i < axes; i++) {
        distributions[i] = kinds[distributions[i]];
        blocks[i] = blocks[i] == PK_DEFAULT_BLOCK ? MPI_DISTRIBUTE_DFLT_DARG : blocks[i];
    }
    MPI_Datatype built;
    MPI_Type_create_darray(to_int(c->processes), to_int(c->rank), axes, sizes, distributions,
                           blocks, grid, order_of(c), element, &built);
    free(sizes), free(grid), free(distributions), free(blocks);
    return built;
}

static MPI_Datatype build(struct converter *converter, const pk_contents *c)
{
    MPI_Datatype built, element = c->element ? convert(converter, c->element) : MPI_BYTE;
    int count = to_int(c->count), length = to_int(c->length);
    if (c->constructor <= PK_CONSTRUCTOR_CONTIGUOUS) { /* or PK_EMPTY, which is 0 bytes */
        MPI_Type_contiguous(count, element, &built);
    } else if (c->constructor == PK_CONSTRUCTOR_VECTOR) {
        MPI_Type_vector(count, length, to_int(c->stride), element, &built);
    } else if (c->constructor == PK_CONSTRUCTOR_HVECTOR) {
        MPI_Type_create_hvector(count, length, c->stride, element, &built);
    } else if (c->constructor == PK_CONSTRUCTOR_RESIZED) {
        MPI_Type_create_resized(element, c->lb, c->extent, &built);
    } else if (c->constructor == PK_CONSTRUCTOR_SUBARRAY) {
        int *sizes = to_ints(c->sizes, count), *subsizes = to_ints(c->subsizes, count);
        int *starts = to_ints(c->starts, count);
        MPI_Type_create_subarray(count, sizes, subsizes, starts, order_of(c), element, &built);
        free(sizes), free(subsizes), free(starts);
    } else if (c->constructor == PK_CONSTRUCTOR_DARRAY) {
        built = build_darray(c, element);
    } else if (c->constructor == PK_CONSTRUCTOR_NDARRAY) {
        /* MPI has no such constructor, so each axis becomes an hvector. */
        MPI_Type_dup(element, &built);
        for (int axis = count - 1; axis >= 0; axis--) {
            MPI_Datatype inner = built;
            MPI_Type_create_hvector(to_int(c->shape[axis]), 1, c->strides[axis], inner, &built);
            MPI_Type_free(&inner);
        }
    } else {
        built = build_list(converter, c, element);
    }
    return built;
}

/* MPI has no 16-bit floats, so those travel as integers. */
/* clang-format off */
#define SAME(name) {PK_##name, MPI_##name}
static const struct equivalent builtins[] = {
    SAME(BYTE), SAME(CHAR), SAME(WCHAR), {PK_BOOL, MPI_C_BOOL},
    {PK_I8, MPI_INT8_T}, {PK_I16, MPI_INT16_T}, {PK_I32, MPI_INT32_T}, {PK_I64, MPI_INT64_T},
    {PK_U8, MPI_UINT8_T}, {PK_U16, MPI_UINT16_T}, {PK_U32, MPI_UINT32_T}, {PK_U64, MPI_UINT64_T},
    {PK_F16, MPI_UINT16_T}, {PK_BF16, MPI_UINT16_T}, SAME(FLOAT), SAME(DOUBLE), SAME(LONG_DOUBLE),
    {PK_FLOAT_COMPLEX, MPI_C_FLOAT_COMPLEX}, {PK_DOUBLE_COMPLEX, MPI_C_DOUBLE_COMPLEX},
    {PK_LONG_DOUBLE_COMPLEX, MPI_C_LONG_DOUBLE_COMPLEX}, SAME(FLOAT_INT), SAME(DOUBLE_INT),
    SAME(LONG_INT), SAME(2INT), SAME(SHORT_INT), SAME(LONG_DOUBLE_INT),
};
/* clang-format on */

/* The converter owns the result. */
static MPI_Datatype convert(struct converter *converter, pk_type *type)
{
    for (const struct equivalent *b = builtins; b < builtins + LENGTH(builtins); b++) {
        if (b->type == type) {
            converter->is_mixed |=
                converter->element != MPI_DATATYPE_NULL && converter->element != b->datatype;
            return converter->element = b->datatype;
        }
    }
    struct equivalent **known = tfind(&(struct equivalent){type}, &converter->converted, by_type);
    if (known)
        return (*known)->datatype;

    pk_contents contents = {.size = sizeof contents};
    require(pk_type_contents(type, &contents));
    struct equivalent *entry = ALLOCATE(struct equivalent, 1);
    *entry = (struct equivalent){type, build(converter, &contents)};
    if (!tsearch(entry, &converter->converted, by_type))
        fail("out of memory");
    return entry->datatype;
}

/* The MPIs pad some structs differently from libpack. Resizing corrects that at the top level; if
 * it moves data further in, this fails. */
static MPI_Datatype with_bounds_of(pk_type *type, MPI_Datatype built)
{
    MPI_Aint mpi_lb, mpi_extent;
    int64_t lb, extent;
    MPI_Type_get_true_extent(built, &mpi_lb, &mpi_extent);
    pk_type_true_extent(type, &lb, &extent);
    if (mpi_lb < lb || mpi_lb + mpi_extent > lb + extent)
        fail(
            "this MPI puts the layout's data elsewhere; give its structs an extent with resized()");
    MPI_Datatype whole;
    MPI_Type_get_extent(built, &mpi_lb, &mpi_extent);
    pk_type_extent(type, &lb, &extent);
    if (mpi_extent == extent)
        MPI_Type_dup(built, &whole);
    else
        MPI_Type_create_resized(built, lb, extent, &whole);
    return whole;
}

MPI_Datatype datatype_of(pk_type *type, MPI_Datatype *element)
{
    struct converter converter = {.element = MPI_DATATYPE_NULL};
    MPI_Datatype whole = with_bounds_of(type, convert(&converter, type));
    *element = converter.is_mixed ? MPI_DATATYPE_NULL : converter.element;
    tdestroy(converter.converted, free_equivalent);
    return whole;
}
