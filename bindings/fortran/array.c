#include "array.h"

/* The standard has a code only for logical(c_bool). */
static bool is_logical(const CFI_cdesc_t *array)
{
#if PKF_FOR_GFORTRAN
    return (array->type & CFI_type_mask) == CFI_type_Logical;
#elif defined CFI_type_char32_t /* flang */
    return array->type == CFI_type_Bool || array->type == CFI_type_int_least16_t ||
           array->type == CFI_type_int_least32_t || array->type == CFI_type_int_least64_t;
#else
    return array->type == CFI_type_Bool;
#endif
}

pk_type *pkf_builtin_of(const CFI_cdesc_t *array)
{
    /* Not a switch, since compilers differ in which of these are equal. */
    static const struct {
        int code;
        pk_type *type;
    } known[] = {
        {CFI_type_double, PK_DOUBLE},
        {CFI_type_float, PK_FLOAT},
        {CFI_type_int32_t, PK_I32},
        {CFI_type_int64_t, PK_I64},
        {CFI_type_int16_t, PK_I16},
        {CFI_type_int8_t, PK_I8},
        {CFI_type_double_Complex, PK_DOUBLE_COMPLEX},
        {CFI_type_float_Complex, PK_FLOAT_COMPLEX},
        {CFI_type_long_double, PK_LONG_DOUBLE},
        {CFI_type_long_double_Complex, PK_LONG_DOUBLE_COMPLEX},
        {CFI_type_Bool, PK_BOOL},
        {CFI_type_char, PK_CHAR},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (array->type == known[i].code)
            return known[i].type;
    size_t width = is_logical(array) ? array->elem_len : 0;
    return width == 2 ? PK_I16 : width == 4 ? PK_I32 : width == 8 ? PK_I64 : PK_BYTE;
}

bool pkf_check_options(struct pkf_call call, const CFI_cdesc_t *array, const pk_options *options)
{
    const pk_op op = options->op;
    const char *cause = NULL;
    if (pkf_builtin_of(array) == PK_BYTE && (op != PK_REPLACE || options->flags & PK_BIG_ENDIAN))
        cause = "libpack knows these elements only as bytes, so it cannot reduce or swap them; "
                "pass one component at a time, or a pk_type";
    else if (is_logical(array) && op != PK_REPLACE && (op < PK_LAND || op > PK_LXOR))
        cause = "logicals have only PK_LAND, PK_LOR and PK_LXOR";
    if (cause)
        pkf_fail(call, PK_ERR_OPERATION, "%s", cause);
    return !cause;
}

pk_status pkf_make_type(const CFI_cdesc_t *array, const CFI_cdesc_t *element, pk_type **out)
{
    pk_type *builtin = pkf_builtin_of(element);
    int64_t shape[CFI_MAX_RANK + 1], strides[CFI_MAX_RANK + 1], width = pk_type_size(builtin);
    int axes = 0;
    for (; axes < array->rank; axes++) {
        const CFI_dim_t *axis = &array->dim[array->rank - 1 - axes]; /* the slowest first */
        shape[axes] = axis->extent > 0 ? axis->extent : 0;
        strides[axes] = axis->sm;
    }
    if ((int64_t)element->elem_len != width) {
        shape[axes] = (int64_t)element->elem_len / width;
        strides[axes++] = width;
    }
    return pk_type_ndarray(axes, shape, strides, builtin, out);
}

/* Where an array's bytes lie if addresses are taken modulo a period. */
struct phase {
    int64_t start, length;
};

static struct phase phase_of(const CFI_cdesc_t *array, int64_t period)
{
    struct phase phase = {(int64_t)(intptr_t)array->base_addr, (int64_t)array->elem_len};
    for (int i = 0; i < array->rank; i++) {
        int64_t reach = (array->dim[i].extent - 1) * array->dim[i].sm;
        if (array->dim[i].sm % period != 0) {
            phase.start += reach < 0 ? reach : 0;
            phase.length += reach < 0 ? -reach : reach;
        }
    }
    return phase;
}

/* Two faces of one array keep to different parts of each row or plane, and one of their strides is
 * the length of that. */
bool pkf_are_interleaved(const CFI_cdesc_t *a, const CFI_cdesc_t *b)
{
    for (int i = 0; i < a->rank; i++) {
        int64_t period = a->dim[i].sm < 0 ? -a->dim[i].sm : a->dim[i].sm;
        if (period <= (int64_t)a->elem_len)
            continue;
        struct phase first = phase_of(a, period), second = phase_of(b, period);
        int64_t distance = (second.start - first.start) % period;
        distance += distance < 0 ? period : 0;
        if (distance >= first.length && distance + second.length <= period)
            return true;
    }
    return false;
}
