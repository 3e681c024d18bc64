/* A stream's fingerprint is the sum of each element's number times BASE to the power of its offset,
 * modulo a prime. Parts are joined by a shift and an addition, and repeats by doubling. */
#include "signature.h"

#include "frontend/base/arithmetic.h"

#define PRIME (((uint64_t)1 << 61) - 1)
#define BASE  ((uint64_t)0x1E3779B97F4A7C15)

static uint64_t add(uint64_t a, uint64_t b)
{
    return (a + b) % PRIME;
}

static uint64_t multiply(uint64_t a, uint64_t b)
{
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return add((uint64_t)product & PRIME, (uint64_t)(product >> 61));
}

static uint64_t shifted(uint64_t print, int64_t bytes)
{
    for (uint64_t power = BASE; bytes > 0; bytes /= 2, power = multiply(power, power))
        print = bytes % 2 ? multiply(print, power) : print;
    return print;
}

static uint64_t repeated(uint64_t print, int64_t size, int64_t copies)
{
    uint64_t all = 0;
    for (uint64_t shift = shifted(1, size); copies > 0; copies /= 2) {
        all = copies % 2 ? add(print, multiply(all, shift)) : all;
        print = add(print, multiply(print, shift));
        shift = multiply(shift, shift);
    }
    return all;
}

static uint64_t print_of_stream(pk_type *type, int64_t bytes);

/* Of the first `bytes` of one copy of a struct. */
static uint64_t print_of_members(const struct pk_type_object *type, int64_t bytes)
{
    uint64_t print = 0;
    for (int64_t i = 0; i < type->contents.count && type->member_starts[i] < bytes; i++) {
        pk_type *member = type->contents.members[i];
        int64_t start = type->member_starts[i];
        int64_t length =
            pki_min(bytes - start, type->contents.lengths[i] * pki_object(member)->size);
        print = add(print, shifted(print_of_stream(member, length), start));
    }
    return print;
}

/* Of the first `bytes` of any number of copies. An element that is cut short does not count. */
static uint64_t print_of_stream(pk_type *type, int64_t bytes)
{
    if (bytes == 0)
        return 0;
    type = pki_repeated_part(type);
    struct pk_type_object *object = pki_object(type);
    int64_t size = object->size, rest = bytes % size;
    if (!pki_is_derived(type))
        return repeated((uintptr_t)type, size, bytes / size);

    /* Kept, because shared parts would otherwise be visited again and again. */
    uint64_t kept = atomic_load_explicit(&object->fingerprint, memory_order_relaxed);
    if (kept == 0) {
        kept = 1 + print_of_members(object, size);
        atomic_store_explicit(&object->fingerprint, kept, memory_order_relaxed);
    }
    return add(repeated(kept - 1, size, bytes / size),
               shifted(print_of_members(object, rest), bytes - rest));
}

static uint64_t print_of_window(const struct pki_operand *operand, int64_t bytes)
{
    return add(print_of_stream(operand->type, operand->offset + bytes),
               PRIME - print_of_stream(operand->type, operand->offset));
}

bool pki_same_elements(const struct pki_operand *a, const struct pki_operand *b, int64_t bytes)
{
    return shifted(print_of_window(a, bytes), b->offset) ==
           shifted(print_of_window(b, bytes), a->offset);
}
