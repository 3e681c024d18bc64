#include "arithmetic.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum family { TEXT, BITS, TRUTH, SIGNED, UNSIGNED, REAL, COMPLEX, PAIR };

static bool has(const struct dtp_layout *basic, const char *part)
{
    return strstr(basic->name, part) != NULL;
}

static enum family family_by_name(const struct dtp_layout *basic)
{
    pk_type *type = basic->builtin;
    if (basic->runs[1].bytes > 0)
        return PAIR;
    if (type == PK_CHAR || type == PK_WCHAR)
        return TEXT;
    if (type == PK_BYTE || type == PK_BOOL)
        return type == PK_BYTE ? BITS : TRUTH;
    if (has(basic, "complex"))
        return COMPLEX;
    if (has(basic, "float") || has(basic, "double") || type == PK_F16 || type == PK_BF16)
        return REAL;
    return basic->name[0] == 'u' ? UNSIGNED : SIGNED;
}

/* The first half of a pair or a complex number. */
static const struct dtp_layout *first_part_by_name(const struct dtp_layout *basic)
{
    static const char *const names[] = {"long_double", "double", "long", "short", "float"};
    for (int i = 0; i < 5; i++)
        if (has(basic, names[i]))
            return dtp_basic(names[i]);
    return dtp_basic(family_by_name(basic) == COMPLEX ? "float" : "int");
}

struct facts {
    enum family family;
    const struct dtp_layout *first, *second;
};

/* Cached, since parsing the name for every value would take most of a test's time. The handle of
 * a built-in type is a small integer, and serves as the index. */
static const struct facts *facts_of(const struct dtp_layout *basic)
{
    static _Thread_local struct facts known[UINT8_MAX + 1];
    struct facts *facts = &known[(uint8_t)(uintptr_t)basic->builtin];
    if (!facts->first) {
        facts->family = family_by_name(basic);
        facts->first = first_part_by_name(basic);
        facts->second = facts->family == PAIR ? dtp_basic("int") : facts->first;
    }
    return facts;
}

static enum family family_of(const struct dtp_layout *basic)
{
    return facts_of(basic)->family;
}

static const struct dtp_layout *first_part(const struct dtp_layout *basic)
{
    return facts_of(basic)->first;
}

static const struct dtp_layout *second_part(const struct dtp_layout *basic)
{
    return facts_of(basic)->second;
}

static bool has_parts(const struct dtp_layout *basic)
{
    return family_of(basic) >= COMPLEX;
}

bool is_integral(const struct dtp_layout *basic)
{
    return family_of(has_parts(basic) ? first_part(basic) : basic) != REAL;
}

bool has_operation(const struct dtp_layout *basic, pk_op op)
{
    enum family family = family_of(basic);
    bool integer = family == SIGNED || family == UNSIGNED;
    if (op == PK_MINLOC || op == PK_MAXLOC)
        return family == PAIR;
    if (family == PAIR)
        return has_operation(first_part(basic), op);
    if (op == PK_SUM || op == PK_PROD)
        return integer || family == REAL || family == COMPLEX;
    if (op == PK_MIN || op == PK_MAX)
        return integer || family == REAL;
    return integer || family == (op == PK_LAND || op == PK_LOR || op == PK_LXOR ? TRUTH : BITS);
}

/* ---- Scalars ---- */

static int fraction_bits(const struct dtp_layout *half)
{
    return half->builtin == PK_F16 ? 10 : 7;
}

static double decode_half(uint64_t bits, int fraction)
{
    int top = (1 << (15 - fraction)) - 1, exponent = (int)(bits >> fraction) & top;
    double digits = (double)(bits & ((1U << fraction) - 1)) + (exponent ? 1 << fraction : 0);
    double magnitude = ldexp(digits, (exponent ? exponent : 1) - top / 2 - fraction);
    if (exponent == top)
        magnitude = digits == 1 << fraction ? INFINITY : NAN;
    return bits >> 15 ? -magnitude : magnitude;
}

/* Rounds to nearest, ties to even, by a binary search for the 16-bit float just below. */
static uint16_t encode_half(double value, int fraction)
{
    uint64_t infinity = 0x7FFFU >> fraction << fraction, below = 0;
    if (isnan(value))
        return 0x7FFF;
    for (uint64_t bit = 0x4000; bit; bit >>= 1)
        if (below + bit < infinity && decode_half(below + bit, fraction) <= fabs(value))
            below += bit;
    double low = decode_half(below, fraction);
    double gap = below + 1 < infinity ? decode_half(below + 1, fraction) - low
                                      : low - decode_half(below - 1, fraction);
    double middle = low + gap / 2;
    below += fabs(value) > middle || (fabs(value) == middle && below % 2);
    return (uint16_t)(below | (signbit(value) ? 0x8000 : 0));
}

static uint64_t bits_of(const struct dtp_layout *basic, const uint8_t *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, (size_t)basic->size);
    return bits;
}

union real {
    float f;
    double d;
    long double l;
};

/* A long double holds any 64-bit integer exactly. */
static long double load(const struct dtp_layout *basic, const uint8_t *value)
{
    if (family_of(basic) != REAL) {
        long double number = (long double)bits_of(basic, value);
        bool negative = family_of(basic) == SIGNED && value[basic->size - 1] >> 7;
        return negative ? number - ldexpl(1, 8 * (int)basic->size) : number;
    }
    if (basic->size == 2)
        return decode_half(bits_of(basic, value), fraction_bits(basic));
    union real real;
    memcpy(&real, value, (size_t)basic->size);
    return basic->size == 4 ? real.f : basic->size == 8 ? real.d : real.l;
}

static void store(const struct dtp_layout *basic, uint8_t *value, long double number)
{
    if (family_of(basic) != REAL)
        memcpy(value, &(int64_t){(int64_t)number}, (size_t)basic->size);
    else if (basic->size == 2)
        memcpy(value, &(uint16_t){encode_half((double)number, fraction_bits(basic))}, 2);
    else if (basic->size == 4)
        memcpy(value, &(float){(float)number}, 4);
    else if (basic->size == 8)
        memcpy(value, &(double){(double)number}, 8);
    else
        memcpy(value, &number, LDBL_MANT_DIG == 64 ? 10 : sizeof number); /* not the padding */
}

/* Rounded once, to the type's own precision. */
static long double calculate(const struct dtp_layout *basic, pk_op op, long double a, long double b)
{
    if (basic->size > 8)
        return op == PK_SUM ? a + b : a * b;
    double result = op == PK_SUM ? (double)a + (double)b : (double)a * (double)b;
    return basic->size == 4 ? (float)result : result;
}

static uint64_t integer_result(pk_op op, uint64_t a, uint64_t b)
{
    const uint64_t results[] = {
        [PK_SUM] = a + b,     [PK_PROD] = a * b, [PK_LAND] = a && b, [PK_LOR] = a || b,
        [PK_LXOR] = !a != !b, [PK_BAND] = a & b, [PK_BOR] = a | b,   [PK_BXOR] = a ^ b};
    return results[op];
}

static void reduce_scalar(const struct dtp_layout *basic, pk_op op, uint8_t *to,
                          const uint8_t *from)
{
    long double a = load(basic, to), b = load(basic, from);
    if (op == PK_MIN || op == PK_MAX) {
        if (op == PK_MIN ? a < b : a > b)
            return;
        if (basic->size > 8)
            store(basic, to, b);
        else
            memcpy(to, from, (size_t)basic->size);
    } else if (family_of(basic) == REAL) {
        store(basic, to, calculate(basic, op, a, b));
    } else {
        memcpy(to, &(uint64_t){integer_result(op, bits_of(basic, to), bits_of(basic, from))},
               (size_t)basic->size);
    }
}

/* ---- Any element ---- */

void reduce_value(const struct dtp_layout *basic, pk_op op, uint8_t *to, const uint8_t *from)
{
    if (!has_parts(basic)) {
        reduce_scalar(basic, op, to, from);
        return;
    }
    const struct dtp_layout *first = first_part(basic), *second = second_part(basic);
    long double a = load(first, to), b = load(second, to + first->size);
    long double c = load(first, from), d = load(second, from + first->size);

    if (op == PK_MINLOC || op == PK_MAXLOC) {
        bool stays = a == c ? b <= d : op == PK_MINLOC ? a < c : a > c;
        memmove(to, stays ? to : from, (size_t)basic->size);
    } else if (op == PK_PROD && family_of(basic) == COMPLEX) {
        long double ac = calculate(first, op, a, c), bd = calculate(first, op, b, d);
        long double ad = calculate(first, op, a, d), bc = calculate(first, op, b, c);
        store(first, to, calculate(first, PK_SUM, ac, -bd));
        store(first, to + first->size, calculate(first, PK_SUM, ad, bc));
    } else {
        reduce_scalar(first, op, to, from);
        reduce_scalar(second, op, to + first->size, from + first->size);
    }
}

void random_value(struct dtp_rng *rng, const struct dtp_layout *basic, uint8_t *value)
{
    uint64_t bits = dtp_random(rng);
    if (has_parts(basic)) {
        random_value(rng, first_part(basic), value);
        random_value(rng, second_part(basic), value + first_part(basic)->size);
    } else if (dtp_one_in(rng, 2)) {
        store(basic, value, (long double)dtp_between(rng, -2, 2));
    } else if (family_of(basic) == REAL && dtp_one_in(rng, 20)) {
        store(basic, value, dtp_one_in(rng, 2) ? NAN : INFINITY);
    } else if (family_of(basic) == REAL && (basic->size > 8 || dtp_one_in(rng, 2))) {
        store(basic, value, ldexpl((long double)(int64_t)bits, -60));
    } else {
        memcpy(value, &bits, (size_t)basic->size);
    }
}

bool same_value(const struct dtp_layout *basic, const uint8_t *a, const uint8_t *b)
{
    if (memcmp(a, b, (size_t)basic->size) == 0)
        return true;
    if (!has_parts(basic))
        return isnan(load(basic, a)) && isnan(load(basic, b));
    int64_t half = first_part(basic)->size;
    return same_value(first_part(basic), a, b) &&
           same_value(second_part(basic), a + half, b + half);
}
