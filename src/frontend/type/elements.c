#include "elements.h"

int64_t pki_number_width(const struct pk_type_object *type)
{
    int64_t widths = 0; /* powers of two, so a set */
    for (uint32_t left = type->builtins; left; left &= left - 1) {
        pk_type *builtin = pki_first_builtin(left);
        const struct pk_type_object *element = pki_object(builtin);
        bool is_complex = builtin == PK_FLOAT_COMPLEX || builtin == PK_DOUBLE_COMPLEX ||
                          builtin == PK_LONG_DOUBLE_COMPLEX;
        widths |= element->value ? element->value_size | (int64_t)sizeof(int)
                                 : element->size >> is_complex;
    }
    return widths & (widths - 1) ? 0 : widths ? widths : 1;
}

/* The last block that starts at or before `offset`, which skips the empty ones. */
int64_t pki_member_at(const struct pk_type_object *type, int64_t offset)
{
    int64_t low = 0, high = type->contents.count;
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(type->member_starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

int64_t pki_mixed_element_start(const struct pk_type_object *type, int64_t offset)
{
    if (type->size == 0)
        return 0;

    /* Goes down to a part whose elements are all of one size. */
    int64_t inside = offset;
    while (type->element_size == 0) {
        int64_t block = 0;
        inside %= type->size;
        if (type->contents.constructor == PK_CONSTRUCTOR_STRUCT) {
            block = pki_member_at(type, inside);
            inside -= type->member_starts[block];
        }
        type = pki_object(pki_contents_type(&type->contents, block));
    }
    int64_t size = type->element_size; /* a power of two, except for some pairs */
    return offset - (size & (size - 1) ? inside % size : inside & (size - 1));
}
