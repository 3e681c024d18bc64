/* The built-in types, in the order of their numbers in libpack.h. */
#include <wchar.h>

#include "type.h"

#define SCALAR(T)                                                                                  \
    {                                                                                              \
        .size = sizeof(T), .grain = sizeof(T), .alignment = _Alignof(T), .bounds = {0, sizeof(T)}, \
        .true_bounds = {0, sizeof(T)},                                                             \
    }

#define PAIR(P, T)                                                                                 \
    {                                                                                              \
        .size = sizeof(T) + sizeof(int), .grain = sizeof(T) + sizeof(int),                         \
        .alignment = _Alignof(P), .bounds = {0, sizeof(P)},                                        \
        .true_bounds = {0, offsetof(P, index) + sizeof(int)}, .value_size = sizeof(T),             \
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
    [1] = {.alignment = 1}, /* PK_EMPTY */
    SCALAR(unsigned char),  /* PK_BYTE */
    SCALAR(char),
    SCALAR(wchar_t),
    SCALAR(_Bool),
    SCALAR(int8_t),
    SCALAR(int16_t),
    SCALAR(int32_t),
    SCALAR(int64_t),
    SCALAR(uint8_t),
    SCALAR(uint16_t),
    SCALAR(uint32_t),
    SCALAR(uint64_t),
    SCALAR(uint16_t), /* PK_F16 */
    SCALAR(uint16_t), /* PK_BF16 */
    SCALAR(float),
    SCALAR(double),
    SCALAR(long double),
    SCALAR(float _Complex),
    SCALAR(double _Complex),
    SCALAR(long double _Complex),
    PAIR(struct float_int, float),
    PAIR(struct double_int, double),
    PAIR(struct long_int, long),
    PAIR(struct int_int, int),
    PAIR(struct short_int, short),
    PAIR(struct long_double_int, long double),
};
