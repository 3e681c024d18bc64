#include "contents.h"

#include <stdio.h>

#include "darray.h"
#include "frontend/base/error.h"
#include "type.h"

/* clang-format off */
#define NATURAL(name)   {name, true}
#define SIGNED(name)    {name, false}
#define SPELT(name, as) {name, false, PKI_AS_##as}

#define VECTOR        .count_name = "count", \
                      .scalar_count = 2, .scalars = {NATURAL("length"), SIGNED("stride")}
#define INDEXED       .count_name = "count", .lists_blocks = true, \
                      .array_count = 2, .arrays = {SIGNED("displacements"), NATURAL("lengths")}
#define INDEXED_BLOCK .count_name = "count", .lists_blocks = true, \
                      .scalar_count = 1, .scalars = {NATURAL("length")}, \
                      .array_count = 1, .arrays = {SIGNED("displacements")}

const struct pki_prototype pki_prototypes[PKI_CONSTRUCTORS] = {
    [PK_CONSTRUCTOR_CONTIGUOUS]     = {"pk_type_contiguous", .count_name = "count"},
    [PK_CONSTRUCTOR_VECTOR]         = {"pk_type_vector", VECTOR, .in_extents = true},
    [PK_CONSTRUCTOR_HVECTOR]        = {"pk_type_hvector", VECTOR},
    [PK_CONSTRUCTOR_INDEXED]        = {"pk_type_indexed", INDEXED, .in_extents = true},
    [PK_CONSTRUCTOR_HINDEXED]       = {"pk_type_hindexed", INDEXED},
    [PK_CONSTRUCTOR_INDEXED_BLOCK]  = {"pk_type_indexed_block", INDEXED_BLOCK, .in_extents = true},
    [PK_CONSTRUCTOR_HINDEXED_BLOCK] = {"pk_type_hindexed_block", INDEXED_BLOCK},
    [PK_CONSTRUCTOR_STRUCT]         = {"pk_type_struct", INDEXED},
    [PK_CONSTRUCTOR_SUBARRAY]       = {"pk_type_subarray", .count_name = "ndims", .has_order = true,
                            .scalar_count = 1, .scalars = {SIGNED("order")},
                            .array_count = 3,
                            .arrays = {NATURAL("sizes"), NATURAL("subsizes"), NATURAL("starts")}},
    [PK_CONSTRUCTOR_NDARRAY]        = {"pk_type_ndarray", .count_name = "ndims",
                            .array_count = 2, .arrays = {NATURAL("shape"), SIGNED("strides")}},
    [PK_CONSTRUCTOR_RESIZED]        = {"pk_type_resized",
                            .scalar_count = 2, .scalars = {SIGNED("lb"), SIGNED("extent")}},
    [PK_CONSTRUCTOR_DARRAY]         = {"pk_type_darray", .count_name = "ndims", .has_order = true,
                            .scalar_count = 3,
                            .scalars = {SIGNED("order"), NATURAL("size"), NATURAL("rank")},
                            .array_count = 4,
                            .arrays = {NATURAL("sizes"), SPELT("distributions", DISTRIBUTION),
                                       SPELT("blocks", BLOCK), SIGNED("grid")}},
};
/* clang-format on */

enum { NAME_ROOM = 48 };

static const char *name_entry(char name[NAME_ROOM], const char *array, int64_t index)
{
    snprintf(name, NAME_ROOM, "%s[%" PRId64 "]", array, index);
    return name;
}

static pk_status check_array(const char *function, struct pki_parameter parameter,
                             const int64_t *values, int64_t count)
{
    char name[NAME_ROOM];
    PKI_TRY(pki_require_pointer(function, parameter.name, values));
    int64_t signs = 0;
    for (int64_t i = 0; parameter.natural && i < count; i++)
        signs |= values[i];
    for (int64_t i = 0; signs < 0; i++)
        if (values[i] < 0)
            return pki_require_natural(function, name_entry(name, parameter.name, i), values[i]);
    return PK_OK;
}

static pk_status check_members(const char *function, const struct pki_contents *contents)
{
    char name[NAME_ROOM];
    if (contents->count > 0)
        PKI_TRY(pki_require_pointer(function, "members", contents->members));
    for (int64_t i = 0; i < contents->count; i++)
        if (!pki_is_type(contents->members[i]))
            return pki_require_type(function, name_entry(name, "members", i), contents->members[i]);
    return PK_OK;
}

static pk_status check_order(const char *function, int64_t order)
{
    if (order == PK_ORDER_C || order == PK_ORDER_FORTRAN)
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT,
                    "%s: order is %" PRId64 "; it must be PK_ORDER_C or PK_ORDER_FORTRAN", function,
                    order);
}

static pk_status check_box(const char *function, const struct pki_contents *contents)
{
    for (int64_t i = 0; i < contents->count; i++)
        if (contents->subsizes[i] > contents->sizes[i] - contents->starts[i])
            return PKI_FAIL(PK_ERR_ARGUMENT,
                            "%s: starts[%" PRId64 "] is %" PRId64 " and subsizes[%" PRId64
                            "] is %" PRId64 ", which ends past sizes[%" PRId64 "], %" PRId64,
                            function, i, contents->starts[i], i, contents->subsizes[i], i,
                            contents->sizes[i]);
    return PK_OK;
}

pk_status pki_contents_check(const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    const char *function = prototype->function;

    if (prototype->count_name)
        PKI_TRY(pki_require_natural(function, prototype->count_name, contents->count));
    for (int i = 0; i < prototype->scalar_count; i++)
        if (prototype->scalars[i].natural)
            PKI_TRY(
                pki_require_natural(function, prototype->scalars[i].name, contents->scalars[i]));
    for (int i = 0; i < prototype->array_count && contents->count > 0; i++)
        PKI_TRY(check_array(function, prototype->arrays[i], contents->arrays[i], contents->count));

    if (contents->constructor == PK_CONSTRUCTOR_STRUCT)
        return check_members(function, contents);
    if (prototype->has_order)
        PKI_TRY(check_order(function, contents->order));
    if (contents->constructor == PK_CONSTRUCTOR_SUBARRAY)
        PKI_TRY(check_box(function, contents));
    if (contents->constructor == PK_CONSTRUCTOR_DARRAY)
        PKI_TRY(pki_check_darray(function, contents));
    return pki_require_type(function, "element", contents->element);
}
