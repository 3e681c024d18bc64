#include "numbers.h"

#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/type/elements.h"

struct pki_swap pki_swap_for(int64_t width)
{
    static const uint8_t picks[][PKI_LANE_BYTES] = {
        {1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14},
        {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12},
        {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8},
        {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}};
    return (struct pki_swap){.width = width, .picks = picks[pki_log2(width) - 1]};
}

void pki_numbers_open(struct pki_numbers *numbers, pk_type *type)
{
    int64_t width = pki_number_width(pki_object(type));
    numbers->record = width ? NULL : pki_repeated_part(type);
    numbers->period = width ? width : pki_object(numbers->record)->size;
    numbers->swap = width ? pki_swap_for(width) : (struct pki_swap){0};
    numbers->shuffle.count = 0;
}

static void mirror_numbers(int64_t width, int64_t start, int64_t end, uint8_t *mirrors)
{
    for (int64_t i = 0; i < end - start; i++)
        mirrors[start + i] = (uint8_t)(start + (i ^ (width - 1)));
}

/* The stream from `start` to `end` is whole copies of the type. */
static void mirror_copies(pk_type *type, int64_t start, int64_t end, uint8_t *mirrors)
{
    if (start == end)
        return;
    const struct pk_type_object *part = pki_object(pki_repeated_part(type));
    int64_t width = pki_number_width(part);
    if (width) {
        mirror_numbers(width, start, end, mirrors);
        return;
    }
    int64_t at = start;
    if (part->contents.constructor == PK_CONSTRUCTOR_NONE) { /* a pair */
        mirror_numbers(part->value_size, at, at + part->value_size, mirrors);
        mirror_numbers(sizeof(int), at + part->value_size, at + part->size, mirrors);
    }
    for (int64_t i = 0; i < part->contents.count; i++) {
        pk_type *member = part->contents.members[i];
        int64_t next = at + part->contents.lengths[i] * pki_object(member)->size;
        mirror_copies(member, at, next, mirrors);
        at = next;
    }
    for (at = start + part->size; at < end; at++)
        mirrors[at] = (uint8_t)(mirrors[at - part->size] + part->size);
}

void pki_list_mirrors(const struct pki_numbers *numbers, int64_t bytes, uint8_t *mirrors)
{
    assert(bytes <= PKI_SPAN_BYTES && bytes % numbers->period == 0);
    if (numbers->record)
        mirror_copies(numbers->record, 0, bytes, mirrors);
    else
        mirror_numbers(numbers->period, 0, bytes, mirrors);
}

/* A tier without vectors gets a single shuffle, of the whole span. */
static void make_shuffle(struct pki_numbers *numbers)
{
    struct pki_span_shuffle *shuffle = &numbers->shuffle;
    int64_t vector = pki_kernels.swapping.span_vector_bytes, start = 0;
    shuffle->bytes = PKI_SPAN_BYTES - PKI_SPAN_BYTES % numbers->period;
    pki_list_mirrors(numbers, shuffle->bytes, shuffle->picks);
    memset(shuffle->picks + shuffle->bytes, 0, PKI_PERMUTE_BYTES);
    shuffle->starts[shuffle->count++] = 0;

    /* The first byte of a number is mirrored in its last, so that shows where it ends. */
    for (int64_t at = 0; at < shuffle->bytes; at++) {
        if (vector && shuffle->picks[at] - start >= vector)
            shuffle->starts[shuffle->count++] = (uint8_t)(start = at);
        shuffle->picks[at] = (uint8_t)(shuffle->picks[at] - start);
    }
}

static void shuffle_bytewise(const struct pki_span_shuffle *shuffle, uint8_t *to,
                             const uint8_t *from, int64_t bytes)
{
    for (int64_t done = 0; done < bytes; done += shuffle->bytes)
        for (int64_t i = 0, span = pki_min(shuffle->bytes, bytes - done); i < span; i++)
            to[done + i] = from[done + shuffle->picks[i]];
}

/* The kernel reaches past its last span, so the end goes through a copy that has room for that. */
static void shuffle_by_vectors(const struct pki_span_shuffle *shuffle, uintptr_t to, uintptr_t from,
                               int64_t bytes)
{
    int64_t spans = pki_max(bytes - pki_kernels.swapping.span_vector_bytes, 0) / shuffle->bytes;
    if (spans > 0)
        pki_kernels.swapping.spans(shuffle, to, from, spans);

    char source[2 * (PKI_SPAN_BYTES + PKI_PERMUTE_BYTES)] = {0}, swapped[sizeof source];
    size_t done = (size_t)(spans * shuffle->bytes), left = (size_t)bytes - done;
    memcpy(source, (const void *)(from + done), left);
    pki_kernels.swapping.spans(shuffle, (uintptr_t)swapped, (uintptr_t)source,
                               1 + ((int64_t)left > shuffle->bytes));
    memcpy((void *)(to + done), swapped, left);
}

void pki_swap_packed(struct pki_numbers *numbers, uintptr_t to, uintptr_t from, int64_t bytes)
{
    if (!numbers->record) {
        pki_kernels.swapping.rows(&(struct pki_rows){to, from, 0, 0, bytes, 1}, &numbers->swap);
        return;
    }
    if (numbers->shuffle.count == 0)
        make_shuffle(numbers);
    if (pki_kernels.swapping.spans)
        shuffle_by_vectors(&numbers->shuffle, to, from, bytes);
    else
        shuffle_bytewise(&numbers->shuffle, (uint8_t *)to, (const uint8_t *)from, bytes);
}
