#include "operation.h"

#include "elements.h"
#include "names.h"

/* Sets of operations. */
enum {
    ARITHMETIC = 1 << PK_SUM | 1 << PK_PROD,
    ORDER = 1 << PK_MIN | 1 << PK_MAX,
    LOGIC = 1 << PK_LAND | 1 << PK_LOR | 1 << PK_LXOR,
    BITS = 1 << PK_BAND | 1 << PK_BOR | 1 << PK_BXOR,
    LOCATION = 1 << PK_MINLOC | 1 << PK_MAXLOC,
};

static bool is_among(pk_type *element, pk_type *first, pk_type *last)
{
    return (uintptr_t)element >= (uintptr_t)first && (uintptr_t)element <= (uintptr_t)last;
}

static int reductions_of(pk_type *element)
{
    if (is_among(element, PK_I8, PK_U64))
        return ARITHMETIC | ORDER | LOGIC | BITS;
    if (is_among(element, PK_F16, PK_LONG_DOUBLE))
        return ARITHMETIC | ORDER;
    if (is_among(element, PK_FLOAT_COMPLEX, PK_LONG_DOUBLE_COMPLEX))
        return ARITHMETIC;
    if (is_among(element, PK_FLOAT_INT, PK_LONG_DOUBLE_INT))
        return LOCATION | reductions_of(pki_object(element)->value);
    return element == PK_BOOL ? LOGIC : element == PK_BYTE ? BITS : 0;
}

pk_status pki_check_operation(const char *function, pk_op op, uint32_t builtins)
{
    static const char *const names[PKI_OPERATIONS] = {"REPLACE", "SUM",    "PROD",  "MIN",  "MAX",
                                                      "LAND",    "LOR",    "LXOR",  "BAND", "BOR",
                                                      "BXOR",    "MINLOC", "MAXLOC"};
    for (; op != PK_REPLACE && builtins; builtins &= builtins - 1)
        if (!(reductions_of(pki_first_builtin(builtins)) >> op & 1))
            return PKI_FAIL(PK_ERR_OPERATION,
                            "%s: options->op is PK_%s, which means nothing for the type's %s",
                            function, names[op], pki_builtin_name(pki_first_builtin(builtins)));
    return PK_OK;
}
