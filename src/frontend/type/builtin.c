/* The built-in types, by their numbers in libpack.h. */
#include <wchar.h>

#include "type.h"

#define SCALAR(id, T)                                                                              \
    [id] = {                                                                                       \
        .builtins = 1U << (id),                                                                    \
        .size = sizeof(T),                                                                         \
        .element_size = sizeof(T),                                                                 \
        .alignment = _Alignof(T),                                                                  \
        .bounds = {0, sizeof(T)},                                                                  \
        .true_bounds = {0, sizeof(T)},                                                             \
    }

#define PAIR(id, P, T, handle)                                                                     \
    [id] = {                                                                                       \
        .builtins = 1U << (id),                                                                    \
        .size = sizeof(T) + sizeof(int),                                                           \
        .element_size = sizeof(T) + sizeof(int),                                                   \
        .alignment = _Alignof(P),                                                                  \
        .bounds = {0, sizeof(P)},                                                                  \
        .true_bounds = {0, offsetof(P, index) + sizeof(int)},                                      \
        .value = (handle),                                                                         \
        .value_size = sizeof(T),                                                                   \
        .index_offset = offsetof(P, index),                                                        \
    }

/* clang-format off */
struct float_int       { float value;       int index; };
struct double_int      { double value;      int index; };
struct long_int        { long value;        int index; };
struct int_int         { int value;         int index; };
struct short_int       { short value;       int index; };
struct long_double_int { long double value; int index; };
/* clang-format on */

struct pk_type_object pki_builtins[PKI_BUILTIN_COUNT] = {
    [1] = {.alignment = 1},   /* PK_EMPTY */
    SCALAR(2, unsigned char), /* PK_BYTE */
    SCALAR(3, char),
    SCALAR(4, wchar_t),
    SCALAR(5, _Bool),
    SCALAR(6, int8_t),
    SCALAR(7, int16_t),
    SCALAR(8, int32_t),
    SCALAR(9, int64_t),
    SCALAR(10, uint8_t),
    SCALAR(11, uint16_t),
    SCALAR(12, uint32_t),
    SCALAR(13, uint64_t),
    SCALAR(14, uint16_t), /* PK_F16 */
    SCALAR(15, uint16_t), /* PK_BF16 */
    SCALAR(16, float),
    SCALAR(17, double),
    SCALAR(18, long double),
    SCALAR(19, float _Complex),
    SCALAR(20, double _Complex),
    SCALAR(21, long double _Complex),
    PAIR(22, struct float_int, float, PK_FLOAT),
    PAIR(23, struct double_int, double, PK_DOUBLE),
    PAIR(24, struct long_int, long, PK_LONG),
    PAIR(25, struct int_int, int, PK_INT),
    PAIR(26, struct short_int, short, PK_SHORT),
    PAIR(27, struct long_double_int, long double, PK_LONG_DOUBLE),
};
