#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/world.h"
#include "layouts.h"

pk_type *layout_of(const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pk_type *type;
    require(pk_type_parse(text, -1, &type));
    return type;
}

pk_type *block_layout(long block, long stride)
{
    return layout_of("resized(contiguous(%ld,byte),0,%ld)", block, stride);
}

long size_of(const char *text)
{
    pk_type *type = layout_of("%s", text);
    long size = pk_type_size(type);
    pk_type_unref(type);
    return size;
}

int64_t span_of(pk_type *type)
{
    int64_t lb, extent;
    require(pk_type_true_extent(type, &lb, &extent));
    return lb + extent;
}

pk_type *columns_layout(long rows, long columns, long pitch, const char *element)
{
    return layout_of("contiguous(%ld,resized(vector(%ld,1,%ld,%s),0,%ld))", columns, rows, pitch,
                     element, size_of(element));
}

/* `lists` has the lengths and then the displacements. It frees them, and releases the element. */
static pk_type *indexed_layout(long count, int64_t *lists, pk_type *element)
{
    pk_type *type;
    require(pk_type_indexed(count, lists, lists + count, element, &type));
    pk_type_unref(element);
    free(lists);
    return type;
}

pk_type *ragged_layout(long count, long max_length, long max_gap, const char *element)
{
    int64_t *lists = ALLOCATE(int64_t, 2 * count);
    unsigned short rng[3] = {(unsigned short)count};
    for (long i = 0, next = 0; i < count; i++) {
        lists[i] = 1 + nrand48(rng) % max_length;
        lists[count + i] = next;
        next += lists[i] + 1 + nrand48(rng) % max_gap;
    }
    return indexed_layout(count, lists, layout_of("%s", element));
}

pk_type *triangle_layout(long order)
{
    int64_t *lists = ALLOCATE(int64_t, 2 * order);
    for (long row = 0; row < order; row++)
        lists[row] = row + 1, lists[order + row] = row * order;
    return indexed_layout(order, lists, PK_DOUBLE);
}

/* The first steps of a Fisher-Yates shuffle. */
int *random_indices(long count, long among)
{
    int *indices = ALLOCATE(int, among);
    unsigned short rng[3] = {(unsigned short)count};
    for (int i = 0; i < among; i++)
        indices[i] = i;
    for (long i = 0; i < count && i < among; i++) {
        int *other = &indices[i + nrand48(rng) % (among - i)], chosen = *other;
        *other = indices[i];
        indices[i] = chosen;
    }
    return indices;
}

pk_type *gather_layout(long count, const int *indices, long width, pk_type *element)
{
    int64_t *displacements = ALLOCATE(int64_t, count);
    for (long i = 0; i < count; i++)
        displacements[i] = indices[i] * width;
    pk_type *type;
    require(pk_type_indexed_block(count, width, displacements, element, &type));
    free(displacements);
    return type;
}

pk_type *random_gather_layout(long count, long among, long floats)
{
    int *indices = random_indices(count, among);
    pk_type *type = gather_layout(count, indices, floats, PK_FLOAT);
    free(indices);
    return type;
}

pk_type *atoms_layout(long atoms, long scalars, pk_type *of_positions, pk_type *of_scalars)
{
    enum { MAX_ARRAYS = 6 };
    int64_t lengths[MAX_ARRAYS] = {1}, displacements[MAX_ARRAYS] = {0};
    pk_type *members[MAX_ARRAYS] = {of_positions}, *type;
    for (long i = 1; i <= scalars; i++)
        lengths[i] = 1, displacements[i] = (2 + i) * atoms * 8, members[i] = of_scalars;
    require(pk_type_struct(1 + scalars, lengths, displacements, members, &type));
    pk_type_unref(of_positions), pk_type_unref(of_scalars);
    return type;
}
