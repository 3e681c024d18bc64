/* Fuzzes pk_type_parse(). */
#include "exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pk_type *type;
    if (pk_type_parse((const char *)data, (int64_t)size, &type) == PK_OK)
        exercise(type);
    pk_type_unref(type);
    return 0;
}
