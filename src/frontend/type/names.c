#include "names.h"

#include <string.h>

/* The first name of each type is the one that is written, and means the same on every machine. */
/* clang-format off */
static const struct {
    const char *name;
    pk_type *type;
} builtins[] = {
    {"empty", PK_EMPTY},
    {"byte", PK_BYTE},     {"packed", PK_BYTE},
    {"char", PK_CHAR},     {"character", PK_CHAR},
    {"wchar", PK_WCHAR},   {"wchar_t", PK_WCHAR},
    {"bool", PK_BOOL},     {"c_bool", PK_BOOL},   {"cxx_bool", PK_BOOL},

    {"int8", PK_I8},       {"int8_t", PK_I8},     {"i8", PK_I8},   {"integer1", PK_I8},
    {"int16", PK_I16},     {"int16_t", PK_I16},   {"i16", PK_I16}, {"integer2", PK_I16},
    {"int32", PK_I32},     {"int32_t", PK_I32},   {"i32", PK_I32}, {"integer4", PK_I32},
    {"int64", PK_I64},     {"int64_t", PK_I64},   {"i64", PK_I64}, {"integer8", PK_I64},
    {"uint8", PK_U8},      {"uint8_t", PK_U8},    {"u8", PK_U8},
    {"uint16", PK_U16},    {"uint16_t", PK_U16},  {"u16", PK_U16},
    {"uint32", PK_U32},    {"uint32_t", PK_U32},  {"u32", PK_U32},
    {"uint64", PK_U64},    {"uint64_t", PK_U64},  {"u64", PK_U64},

    {"signed_char", PK_SIGNED_CHAR}, {"unsigned_char", PK_UNSIGNED_CHAR},
    {"short", PK_SHORT},             {"unsigned_short", PK_UNSIGNED_SHORT},
    {"int", PK_INT},                 {"unsigned", PK_UNSIGNED}, {"unsigned_int", PK_UNSIGNED},
    {"long", PK_LONG},               {"unsigned_long", PK_UNSIGNED_LONG},
    {"long_long", PK_LONG_LONG},     {"unsigned_long_long", PK_UNSIGNED_LONG_LONG},
    {"long_long_int", PK_LONG_LONG}, {"size_t", PK_UNSIGNED_OF(size_t)},
    {"aint", PK_I64},                {"offset", PK_I64},        {"count", PK_I64},
    {"integer", PK_I32},             {"logical", PK_I32},

    {"fp16", PK_F16},      {"f16", PK_F16},       {"float16", PK_F16}, {"half", PK_F16},
    {"bf16", PK_BF16},     {"bfloat16", PK_BF16},
    {"float", PK_F32},     {"f32", PK_F32},       {"float32", PK_F32}, {"real4", PK_F32},
    {"double", PK_F64},    {"f64", PK_F64},       {"float64", PK_F64}, {"real8", PK_F64},
    {"real", PK_F32},      {"double_precision", PK_F64},
    {"long_double", PK_LONG_DOUBLE},

    {"float_complex", PK_FLOAT_COMPLEX},     {"c_float_complex", PK_FLOAT_COMPLEX},
    {"complex", PK_FLOAT_COMPLEX},           {"c_complex", PK_FLOAT_COMPLEX},
    {"complex8", PK_FLOAT_COMPLEX},          {"cxx_float_complex", PK_FLOAT_COMPLEX},
    {"double_complex", PK_DOUBLE_COMPLEX},   {"c_double_complex", PK_DOUBLE_COMPLEX},
    {"complex16", PK_DOUBLE_COMPLEX},        {"cxx_double_complex", PK_DOUBLE_COMPLEX},
    {"long_double_complex", PK_LONG_DOUBLE_COMPLEX},
    {"c_long_double_complex", PK_LONG_DOUBLE_COMPLEX},
    {"cxx_long_double_complex", PK_LONG_DOUBLE_COMPLEX},

    {"float_int", PK_FLOAT_INT}, {"double_int", PK_DOUBLE_INT}, {"long_int", PK_LONG_INT},
    {"2int", PK_2INT},           {"2integer", PK_2INT},         {"short_int", PK_SHORT_INT},
    {"long_double_int", PK_LONG_DOUBLE_INT},
};
/* clang-format on */

enum { BUILTIN_NAMES = sizeof builtins / sizeof *builtins };

/* Takes a prefix in lower case off a word. Not strncasecmp(), which follows the locale. */
static bool strip(struct pki_word *word, const char *prefix)
{
    size_t i = 0;
    for (; prefix[i]; i++)
        if (i == word->length || pki_lower(word->start[i]) != prefix[i])
            return false;
    *word = (struct pki_word){word->start + i, word->length - i};
    return true;
}

static bool word_is(struct pki_word word, const char *name)
{
    return strip(&word, name) && word.length == 0;
}

static struct pki_word without_library(struct pki_word word)
{
    if (!strip(&word, "mpi_"))
        strip(&word, "pk_");
    return word;
}

const char *pki_builtin_name(pk_type *builtin)
{
    int i = 0;
    while (builtins[i].type != builtin)
        i++;
    return builtins[i].name;
}

const char *pki_constructor_name(pk_constructor constructor)
{
    return pki_prototypes[constructor].function + strlen("pk_type_");
}

const char *pki_distribution_name(pk_distribution distribution)
{
    static const char *const names[] = {[PK_DISTRIBUTE_NONE] = "none",
                                        [PK_DISTRIBUTE_BLOCK] = "block",
                                        [PK_DISTRIBUTE_CYCLIC] = "cyclic"};
    return names[distribution];
}

pk_type *pki_builtin_named(struct pki_word word)
{
    word = without_library(word);
    for (int i = 0; i < BUILTIN_NAMES; i++)
        if (word_is(word, builtins[i].name))
            return builtins[i].type;
    return NULL;
}

pk_constructor pki_constructor_named(struct pki_word word)
{
    word = without_library(word);
    if (strip(&word, "type_"))
        strip(&word, "create_");
    for (pk_constructor constructor = PK_CONSTRUCTOR_CONTIGUOUS; constructor < PKI_CONSTRUCTORS;
         constructor++)
        if (word_is(word, pki_constructor_name(constructor)))
            return constructor;
    return word_is(word, "contig") ? PK_CONSTRUCTOR_CONTIGUOUS : PK_CONSTRUCTOR_NONE;
}

int pki_order_named(struct pki_word word)
{
    word = without_library(word);
    strip(&word, "order_");
    return word_is(word, "c") ? PK_ORDER_C : word_is(word, "fortran") ? PK_ORDER_FORTRAN : -1;
}

int pki_distribution_named(struct pki_word word)
{
    word = without_library(word);
    strip(&word, "distribute_");
    for (pk_distribution each = PK_DISTRIBUTE_NONE; each <= PK_DISTRIBUTE_CYCLIC; each++)
        if (word_is(word, pki_distribution_name(each)))
            return (int)each;
    return -1;
}

bool pki_names_default_block(struct pki_word word)
{
    word = without_library(word);
    strip(&word, "distribute_");
    return word_is(word, PKI_DEFAULT_BLOCK_NAME) || word_is(word, "default_block") ||
           word_is(word, "dflt_darg");
}
