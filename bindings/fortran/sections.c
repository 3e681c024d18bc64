/* Packs, unpacks and copies array sections. sections.F90 declares the entry points. */
#include <stdlib.h>

#include "cache.h"

/* An array as libpack takes it. */
struct side {
    void *base;
    int64_t count;
    pk_type *type;
};

/* On its way through sections.F90, gfortran gives a substring the length of its whole string, and
 * some other strings the type integer(int8), or none. It gives class(*) the type and the length of
 * a c_ptr, whatever it holds. */
static bool check_length(struct pkf_call call, const char *name, const CFI_cdesc_t *given)
{
    if (PKF_FOR_GFORTRAN && given->rank == 0 &&
        (given->type == CFI_type_char || given->type == CFI_type_int8_t ||
         given->type == CFI_type_other))
        return PKF_REFUSE(call,
                          "%s is a scalar string or byte, whose length gfortran does not pass "
                          "reliably; pass an array, or give a count and a type",
                          name);
    if (PKF_FOR_GFORTRAN && given->type == CFI_type_cptr)
        return PKF_REFUSE(call,
                          "%s is class(*) or a C pointer, which gfortran does not tell apart; use "
                          "select type, or give a count and a type",
                          name);
    return true;
}

static bool side_of(struct pkf_call call, const struct pkf_array *array, struct side *side)
{
    void *base = array->descriptor->base_addr;
    if (array->is_contiguous) {
        pk_type *builtin = pkf_builtin_of(array->descriptor);
        *side = (struct side){base, array->bytes / pk_type_size(builtin), builtin};
        return true;
    }
    const struct pkf_layout *layout = pkf_layout_of(call, array);
    *side = (struct side){base, 1, layout ? layout->type : NULL};
    return layout != NULL;
}

/* For two sides of one length. Returns a status when negative. */
static int64_t transfer(struct side from, struct side to, const pk_options *options)
{
    if (!options && to.type == PK_BYTE)
        return pk_pack(from.base, from.count, from.type, 0, to.base, to.count);
    if (!options && from.type == PK_BYTE)
        return pk_unpack(from.base, from.count, to.base, to.count, to.type, 0);
    if (!options)
        return pk_copy(from.base, from.count, from.type, to.base, to.count, to.type);
    const pk_job job = {from.base, from.count, from.type, 0, to.base, to.count, to.type, 0};
    pk_request *request;
    pk_status status = pk_start(&job, 1, options, NULL, &request);
    return status == PK_OK ? pk_wait(&request) : status;
}

/* As array assignment does, reads all of the source before it writes. */
static bool transfer_by_copy(struct pkf_call call, struct side from, pk_type *builtin,
                             struct side to, const pk_options *options)
{
    int64_t bytes = from.count * pk_type_size(from.type);
    struct side copy = {malloc((size_t)bytes), bytes / pk_type_size(builtin), builtin};
    if (!copy.base) {
        pkf_fail(call, PK_ERR_NO_MEMORY,
                 "out of memory: no room for a copy of the %" PRId64 " bytes that may overlap",
                 bytes);
        return false;
    }
    bool is_done = pkf_succeeded(call, transfer(from, copy, NULL)) &&
                   pkf_succeeded(call, transfer(copy, to, options));
    free(copy.base);
    return is_done;
}

static inline bool spans_meet(const struct pkf_array *a, const struct pkf_array *b)
{
    return a->low < b->high && b->low < a->high;
}

static inline bool have_one_type(const CFI_cdesc_t *a, const CFI_cdesc_t *b)
{
    return a->type == b->type && a->elem_len == b->elem_len;
}

/* ---- Packing and unpacking ---- */

static inline bool may_hold(const CFI_cdesc_t *packed, const CFI_cdesc_t *section)
{
    return have_one_type(section, packed) || packed->type == CFI_type_int8_t ||
           packed->type == CFI_type_char;
}

static bool check_packed(struct pkf_call call, const char *name, const struct pkf_array *section,
                         const struct pkf_array *packed)
{
    if (!packed->is_contiguous)
        return PKF_REFUSE(call, "packed is not contiguous");
    if (!may_hold(packed->descriptor, section->descriptor))
        return PKF_REFUSE(call,
                          "packed must have the type and kind of %s, or be integer(int8) or "
                          "character; nothing is converted",
                          name);
    if (packed->bytes < section->bytes)
        return PKF_REFUSE(call, "packed has %" PRId64 " bytes, but %s has %" PRId64, packed->bytes,
                          name, section->bytes);
    return true;
}

/* Takes any call. Returns the bytes that it moved. */
__attribute__((noinline)) static int64_t move_with_checks(struct pkf_call call, bool packs,
                                                          const CFI_cdesc_t *given_section,
                                                          const CFI_cdesc_t *given_packed,
                                                          const pk_options *options)
{
    const char *name = packs ? "from" : "to";
    struct pkf_array section, packed;
    struct side user;
    if (!check_length(call, name, given_section) || !check_length(call, "packed", given_packed) ||
        !pkf_open_array(call, name, given_section, &section) ||
        !pkf_open_array(call, "packed", given_packed, &packed) ||
        !check_packed(call, name, &section, &packed) ||
        (options && !pkf_check_options(call, given_section, options)) ||
        !side_of(call, &section, &user))
        return 0;

    const struct side stream = {given_packed->base_addr, section.bytes, PK_BYTE};
    const struct side from = packs ? user : stream, to = packs ? stream : user;
    bool is_done =
        section.bytes > 0 && spans_meet(&section, &packed)
            ? transfer_by_copy(call, from, packs ? pkf_builtin_of(given_section) : PK_BYTE, to,
                               options)
            : pkf_succeeded(call, transfer(from, to, options));
    return is_done ? section.bytes : 0;
}

/* The layout of a section that was moved lately, if nothing is wrong or unusual about the call. */
static inline const struct pkf_layout *usual_layout(const CFI_cdesc_t *section,
                                                    const CFI_cdesc_t *packed)
{
    const struct pkf_layout *layout = pkf_recent_layout(section);
    const uintptr_t base = (uintptr_t)section->base_addr, stream = (uintptr_t)packed->base_addr;
    if (!layout || !base || !stream || packed->rank == 0 || !may_hold(packed, section))
        return NULL;
    int64_t room = (int64_t)packed->elem_len;
    for (int i = 0; i < packed->rank; room *= packed->dim[i++].extent)
        if (packed->dim[i].sm != room || packed->dim[i].extent < 1)
            return NULL;
    bool are_apart =
        stream >= base + layout->above || stream + (uintptr_t)room <= base - layout->below;
    return room >= layout->bytes && are_apart ? layout : NULL;
}

__attribute__((always_inline)) static inline void move(struct pkf_call call, bool packs,
                                                       const CFI_cdesc_t *section,
                                                       const CFI_cdesc_t *packed,
                                                       const pk_options *options, int64_t *bytes)
{
    const struct pkf_layout *layout = options ? NULL : usual_layout(section, packed);
    void *base = section->base_addr, *stream = packed->base_addr;
    int64_t moved = !layout ? move_with_checks(call, packs, section, packed, options)
                    : packs ? pk_pack(base, 1, layout->type, 0, stream, layout->bytes)
                            : pk_unpack(stream, layout->bytes, base, 1, layout->type, 0);
    if (!pkf_succeeded(call, moved))
        moved = 0;
    if (bytes)
        *bytes = moved;
}

void pkf_pack_section(const CFI_cdesc_t *from, const CFI_cdesc_t *packed, const pk_options *options,
                      int64_t *bytes, int *stat)
{
    move(pkf_begin("pk_pack", stat), true, from, packed, options, bytes);
}

void pkf_unpack_section(const CFI_cdesc_t *packed, const CFI_cdesc_t *to, const pk_options *options,
                        int64_t *bytes, int *stat)
{
    move(pkf_begin("pk_unpack", stat), false, to, packed, options, bytes);
}

/* ---- Copying ---- */

static int64_t extent_of(const CFI_cdesc_t *array, int axis)
{
    return array->dim[axis].extent > 0 ? array->dim[axis].extent : 0;
}

static bool check_conformable(struct pkf_call call, const CFI_cdesc_t *from, const CFI_cdesc_t *to)
{
    if (!have_one_type(from, to))
        return PKF_REFUSE(call, "from and to differ in type, kind or length; nothing is converted");
    if (from->rank != to->rank)
        return PKF_REFUSE(call, "from has rank %d, but to has rank %d", from->rank, to->rank);
    for (int i = 0; i < from->rank; i++)
        if (extent_of(from, i) != extent_of(to, i))
            return PKF_REFUSE(
                call, "dimension %d has %" PRId64 " elements in from, but %" PRId64 " in to", i + 1,
                extent_of(from, i), extent_of(to, i));
    return true;
}

void pkf_copy_section(const CFI_cdesc_t *given_from, const CFI_cdesc_t *given_to,
                      const pk_options *options, int *stat)
{
    const struct pkf_call call = pkf_begin("pk_copy", stat);
    struct pkf_array source, destination;
    struct side from, to;
    if (!check_length(call, "from", given_from) || !check_length(call, "to", given_to) ||
        !pkf_open_array(call, "from", given_from, &source) ||
        !pkf_open_array(call, "to", given_to, &destination) ||
        !check_conformable(call, given_from, given_to) ||
        (options && !pkf_check_options(call, given_from, options)) ||
        !side_of(call, &source, &from) || !side_of(call, &destination, &to))
        return;
    if (spans_meet(&source, &destination) && !pkf_are_interleaved(given_from, given_to))
        transfer_by_copy(call, from, pkf_builtin_of(given_from), to, options);
    else
        pkf_succeeded(call, transfer(from, to, options));
}

/* ---- Types ---- */

#define HOW_TO_NAME_A_COMPONENT "for a component, pass the whole array and first=p(1)%%x"

/* A copy would have other strides than the original. It is contiguous, and lies elsewhere. */
static bool check_original(struct pkf_call call, const struct pkf_array *array,
                           const CFI_cdesc_t *first)
{
    const CFI_cdesc_t *section = array->descriptor;
    if (first && first->rank > 0)
        return PKF_REFUSE(call, "first has rank %d; it must be a scalar", first->rank);
    if (!first && PKF_FOR_GFORTRAN && array->is_contiguous &&
        array->bytes > (int64_t)section->elem_len)
        return PKF_REFUSE(call, "section is contiguous, so it may be gfortran's copy; pass its "
                                "first element as first; " HOW_TO_NAME_A_COMPONENT);
    if (first && array->bytes > 0 &&
        (uintptr_t)first->base_addr - (uintptr_t)section->base_addr >= section->elem_len)
        return PKF_REFUSE(call, "first is not in the first element of section, which may be the "
                                "compiler's copy; " HOW_TO_NAME_A_COMPONENT);
    return true;
}

void pkf_type_section(const CFI_cdesc_t *section, pk_type **out, const CFI_cdesc_t *first,
                      int *stat)
{
    const struct pkf_call call = pkf_begin("pk_type_section", stat);
    struct pkf_array array;
    *out = NULL;
    if (!check_length(call, "section", section) ||
        !pkf_open_array(call, "section", section, &array) || !check_original(call, &array, first))
        return;
    if (!first || section->elem_len == 1) /* which has no parts */
        pkf_succeeded(call, pkf_make_type(section, section, out));
    else if (check_length(call, "first", first))
        pkf_succeeded(call, pkf_make_type(section, first, out));
}
