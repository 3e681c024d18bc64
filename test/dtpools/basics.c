/* The built-in types, as the C compiler lays them out, under the names that yaksa's tests use. */
#include <string.h>
#include <wchar.h>

#include "layout.h"

#define SCALAR(text, handle, T)                                                                    \
    {                                                                                              \
        .name = (text), .builtin = (handle), .size = sizeof(T), .extent = sizeof(T),               \
        .true_extent = sizeof(T), .alignment = _Alignof(T), .runs = {{0, sizeof(T)}},              \
    }

#define PAIR_OF(T)                                                                                 \
    struct {                                                                                       \
        T value;                                                                                   \
        int index;                                                                                 \
    }

#define PAIR(text, handle, T)                                                                      \
    {                                                                                              \
        .name = (text), .builtin = (handle), .size = sizeof(T) + sizeof(int),                      \
        .extent = sizeof(PAIR_OF(T)), .true_extent = offsetof(PAIR_OF(T), index) + sizeof(int),    \
        .alignment = _Alignof(PAIR_OF(T)),                                                         \
        .runs = {{0, sizeof(T)}, {offsetof(PAIR_OF(T), index), sizeof(int)}},                      \
    }

const struct dtp_layout dtp_basics[] = {
    SCALAR("byte", PK_BYTE, unsigned char),
    SCALAR("char", PK_CHAR, char),
    SCALAR("wchar_t", PK_WCHAR, wchar_t),
    SCALAR("bool", PK_BOOL, _Bool),
    SCALAR("signed_char", PK_SIGNED_CHAR, signed char),
    SCALAR("short", PK_SHORT, short),
    SCALAR("int", PK_INT, int),
    SCALAR("long", PK_LONG, long),
    SCALAR("long_long", PK_LONG_LONG, long long),
    SCALAR("unsigned_char", PK_UNSIGNED_CHAR, unsigned char),
    SCALAR("unsigned_short", PK_UNSIGNED_SHORT, unsigned short),
    SCALAR("unsigned", PK_UNSIGNED, unsigned),
    SCALAR("unsigned_long", PK_UNSIGNED_LONG, unsigned long),
    SCALAR("unsigned_long_long", PK_UNSIGNED_LONG_LONG, unsigned long long),
    SCALAR("int8_t", PK_I8, int8_t),
    SCALAR("int16_t", PK_I16, int16_t),
    SCALAR("int32_t", PK_I32, int32_t),
    SCALAR("int64_t", PK_I64, int64_t),
    SCALAR("uint8_t", PK_U8, uint8_t),
    SCALAR("uint16_t", PK_U16, uint16_t),
    SCALAR("uint32_t", PK_U32, uint32_t),
    SCALAR("uint64_t", PK_U64, uint64_t),
    SCALAR("fp16", PK_F16, uint16_t),
    SCALAR("bf16", PK_BF16, uint16_t),
    SCALAR("float", PK_FLOAT, float),
    SCALAR("double", PK_DOUBLE, double),
    SCALAR("long_double", PK_LONG_DOUBLE, long double),
    SCALAR("c_complex", PK_FLOAT_COMPLEX, float _Complex),
    SCALAR("c_double_complex", PK_DOUBLE_COMPLEX, double _Complex),
    SCALAR("c_long_double_complex", PK_LONG_DOUBLE_COMPLEX, long double _Complex),
    PAIR("float_int", PK_FLOAT_INT, float),
    PAIR("double_int", PK_DOUBLE_INT, double),
    PAIR("long_int", PK_LONG_INT, long),
    PAIR("2int", PK_2INT, int),
    PAIR("short_int", PK_SHORT_INT, short),
    PAIR("long_double_int", PK_LONG_DOUBLE_INT, long double),
    {0},
};

const struct dtp_layout *dtp_basic(const char *name)
{
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++)
        if (strcasecmp(basic->name, name) == 0)
            return basic;
    return NULL;
}

void dtp_reverse(const struct dtp_layout *basic, uint8_t *value)
{
    int64_t first = strstr(basic->name, "complex") ? basic->size / 2 : basic->runs[0].bytes;
    const struct dtp_run numbers[] = {{0, first}, {first, basic->size - first}};
    for (const struct dtp_run *number = numbers; number < numbers + 2; number++)
        for (int64_t low = number->offset, high = low + number->bytes - 1; low < high;
             low++, high--) {
            uint8_t byte = value[low];
            value[low] = value[high];
            value[high] = byte;
        }
}
