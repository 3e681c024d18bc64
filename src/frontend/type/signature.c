/* A polynomial hash of a stream's signature: the sum of each element's number times BASE to the
 * power of its offset, modulo a prime. Parts are joined by a shift and an addition, and repeats by
 * doubling. */
#include "signature.h"

#include "elements.h"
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

static uint64_t shifted(uint64_t hash, int64_t bytes)
{
    for (uint64_t power = BASE; bytes > 0; bytes /= 2, power = multiply(power, power))
        hash = bytes % 2 ? multiply(hash, power) : hash;
    return hash;
}

static uint64_t repeated(uint64_t hash, int64_t size, int64_t copies)
{
    uint64_t all = 0;
    for (uint64_t shift = shifted(1, size); copies > 0; copies /= 2) {
        all = copies % 2 ? add(hash, multiply(all, shift)) : all;
        hash = add(hash, multiply(hash, shift));
        shift = multiply(shift, shift);
    }
    return all;
}

static uint64_t hash_of_stream(pk_type *type, int64_t bytes);

/* Of the first `bytes` of one copy of a struct. */
static uint64_t hash_of_members(const struct pk_type_object *type, int64_t bytes)
{
    uint64_t hash = 0;
    for (int64_t i = 0; i < type->contents.count && type->member_starts[i] < bytes; i++) {
        pk_type *member = type->contents.members[i];
        int64_t start = type->member_starts[i];
        int64_t length =
            pki_min(bytes - start, type->contents.lengths[i] * pki_object(member)->size);
        hash = add(hash, shifted(hash_of_stream(member, length), start));
    }
    return hash;
}

/* Of the first `bytes` of any number of copies. An element that is cut short does not count. */
static uint64_t hash_of_stream(pk_type *type, int64_t bytes)
{
    if (bytes == 0)
        return 0;
    type = pki_repeated_part(type);
    struct pk_type_object *object = pki_object(type);
    int64_t size = object->size, rest = bytes % size;
    if (!pki_is_derived(type))
        return repeated((uintptr_t)type, size, bytes / size);

    /* Kept, because shared parts would otherwise be visited again and again. */
    uint64_t kept = atomic_load_explicit(&object->signature_hash, memory_order_relaxed);
    if (kept == 0) {
        kept = 1 + hash_of_members(object, size);
        atomic_store_explicit(&object->signature_hash, kept, memory_order_relaxed);
    }
    return add(repeated(kept - 1, size, bytes / size),
               shifted(hash_of_members(object, rest), bytes - rest));
}

static uint64_t hash_of_window(pk_type *type, int64_t offset, int64_t bytes)
{
    return add(hash_of_stream(type, offset + bytes), PRIME - hash_of_stream(type, offset));
}

bool pki_same_signature(pk_type *a, int64_t a_offset, pk_type *b, int64_t b_offset, int64_t bytes)
{
    return shifted(hash_of_window(a, a_offset, bytes), b_offset) ==
           shifted(hash_of_window(b, b_offset, bytes), a_offset);
}
