/* yaksa's built-in handles as libpack's types. */
#include <stddef.h>

#include "handle.h"

/* clang-format off */
#define PLAIN(type, T) {type, type, sizeof(T)}
#define PAIR(type, T)  {type, type, sizeof(T) + sizeof(int)}
#define SIGNED(T)      {PK_SIGNED_OF(T), PK_SIGNED_OF(T), sizeof(T)}
#define UNSIGNED(T)    {PK_UNSIGNED_OF(T), PK_SIGNED_OF(T), sizeof(T)}
/* clang-format on */

const struct handle pky_builtins[BUILTIN_HANDLES] = {
    [YAKSA_TYPE__NULL] = {PK_EMPTY, PK_EMPTY, 0},
    [YAKSA_TYPE___BOOL] = PLAIN(PK_BOOL, _Bool),
    [YAKSA_TYPE__CHAR] = PLAIN(PK_CHAR, char),
    [YAKSA_TYPE__SIGNED_CHAR] = {PK_I8, PK_CHAR, 1},
    [YAKSA_TYPE__UNSIGNED_CHAR] = {PK_U8, PK_CHAR, 1},
    [YAKSA_TYPE__WCHAR_T] = PLAIN(PK_WCHAR, wchar_t),
    [YAKSA_TYPE__INT8_T] = SIGNED(int8_t),
    [YAKSA_TYPE__INT16_T] = SIGNED(int16_t),
    [YAKSA_TYPE__INT32_T] = SIGNED(int32_t),
    [YAKSA_TYPE__INT64_T] = SIGNED(int64_t),
    [YAKSA_TYPE__UINT8_T] = UNSIGNED(uint8_t),
    [YAKSA_TYPE__UINT16_T] = UNSIGNED(uint16_t),
    [YAKSA_TYPE__UINT32_T] = UNSIGNED(uint32_t),
    [YAKSA_TYPE__UINT64_T] = UNSIGNED(uint64_t),
    [YAKSA_TYPE__INT] = SIGNED(int),
    [YAKSA_TYPE__UNSIGNED] = UNSIGNED(unsigned),
    [YAKSA_TYPE__SHORT] = SIGNED(short),
    [YAKSA_TYPE__UNSIGNED_SHORT] = UNSIGNED(unsigned short),
    [YAKSA_TYPE__LONG] = SIGNED(long),
    [YAKSA_TYPE__UNSIGNED_LONG] = UNSIGNED(unsigned long),
    [YAKSA_TYPE__LONG_LONG] = SIGNED(long long),
    [YAKSA_TYPE__UNSIGNED_LONG_LONG] = UNSIGNED(unsigned long long),
    [YAKSA_TYPE__INT_FAST8_T] = SIGNED(int_fast8_t),
    [YAKSA_TYPE__INT_FAST16_T] = SIGNED(int_fast16_t),
    [YAKSA_TYPE__INT_FAST32_T] = SIGNED(int_fast32_t),
    [YAKSA_TYPE__INT_FAST64_T] = SIGNED(int_fast64_t),
    [YAKSA_TYPE__UINT_FAST8_T] = UNSIGNED(uint_fast8_t),
    [YAKSA_TYPE__UINT_FAST16_T] = UNSIGNED(uint_fast16_t),
    [YAKSA_TYPE__UINT_FAST32_T] = UNSIGNED(uint_fast32_t),
    [YAKSA_TYPE__UINT_FAST64_T] = UNSIGNED(uint_fast64_t),
    [YAKSA_TYPE__INT_LEAST8_T] = SIGNED(int_least8_t),
    [YAKSA_TYPE__INT_LEAST16_T] = SIGNED(int_least16_t),
    [YAKSA_TYPE__INT_LEAST32_T] = SIGNED(int_least32_t),
    [YAKSA_TYPE__INT_LEAST64_T] = SIGNED(int_least64_t),
    [YAKSA_TYPE__UINT_LEAST8_T] = UNSIGNED(uint_least8_t),
    [YAKSA_TYPE__UINT_LEAST16_T] = UNSIGNED(uint_least16_t),
    [YAKSA_TYPE__UINT_LEAST32_T] = UNSIGNED(uint_least32_t),
    [YAKSA_TYPE__UINT_LEAST64_T] = UNSIGNED(uint_least64_t),
    [YAKSA_TYPE__BYTE] = {PK_U8, PK_I8, 1}, /* yaksa gives it every operation */
    [YAKSA_TYPE__INTMAX_T] = SIGNED(intmax_t),
    [YAKSA_TYPE__UINTMAX_T] = UNSIGNED(uintmax_t),
    [YAKSA_TYPE__SIZE_T] = UNSIGNED(size_t),
    [YAKSA_TYPE__INTPTR_T] = SIGNED(intptr_t),
    [YAKSA_TYPE__UINTPTR_T] = UNSIGNED(uintptr_t),
    [YAKSA_TYPE__PTRDIFF_T] = SIGNED(ptrdiff_t),
    [YAKSA_TYPE__FLOAT] = PLAIN(PK_FLOAT, float),
    [YAKSA_TYPE__DOUBLE] = PLAIN(PK_DOUBLE, double),
    [YAKSA_TYPE__LONG_DOUBLE] = PLAIN(PK_LONG_DOUBLE, long double),
    [YAKSA_TYPE__C_COMPLEX] = PLAIN(PK_FLOAT_COMPLEX, float _Complex),
    [YAKSA_TYPE__C_DOUBLE_COMPLEX] = PLAIN(PK_DOUBLE_COMPLEX, double _Complex),
    [YAKSA_TYPE__C_LONG_DOUBLE_COMPLEX] = PLAIN(PK_LONG_DOUBLE_COMPLEX, long double _Complex),
    [YAKSA_TYPE__FLOAT_INT] = PAIR(PK_FLOAT_INT, float),
    [YAKSA_TYPE__DOUBLE_INT] = PAIR(PK_DOUBLE_INT, double),
    [YAKSA_TYPE__LONG_INT] = PAIR(PK_LONG_INT, long),
    [YAKSA_TYPE__2INT] = PAIR(PK_2INT, int),
    [YAKSA_TYPE__SHORT_INT] = PAIR(PK_SHORT_INT, short),
    [YAKSA_TYPE__LONG_DOUBLE_INT] = PAIR(PK_LONG_DOUBLE_INT, long double),
};
