/* The fallback methods, for any map and any element: one unit, a word or an element, per thread. */
#ifndef PKI_CUDA_UNITS_H
#define PKI_CUDA_UNITS_H

#include "elements.h"

/* The element that starts at a position, or one of 0 bytes if none starts there. A copy treats each
 * word as an element. */
PKI_INLINE struct pki_element pki_element_at(const struct pki_job *job, uint32_t at, bool reduces)
{
    struct pki_element word = {0, job->width, PKI_NO_SECOND_PART},
                       none = {0, 0, PKI_NO_SECOND_PART};
    if (at > job->last)
        return none;
    if (!reduces)
        return word;
    if (!job->elements.root)
        return job->element;
    struct pki_leaf leaf = pki_walk(job->elements.root, job->elements.skipped + at);
    return leaf.at == 0 ? leaf.element : none;
}

/* The addresses of an element's two parts. A pair may have padding between them. */
struct pki_addresses {
    uint64_t first, second;
};

PKI_INLINE struct pki_addresses pki_locate_parts(const struct pki_job *job,
                                                 const struct pki_map *map, uint32_t at,
                                                 struct pki_element element)
{
    uint64_t first = pki_locate_one(job, map, at);
    struct pki_addresses parts = {first, element.second_part == PKI_INDEX_PART
                                             ? pki_locate_one(job, map, at + element.scalar_bytes)
                                             : first + element.scalar_bytes};
    return parts;
}

PKI_INLINE struct pki_parts pki_load_parts(struct pki_addresses address, struct pki_element element)
{
    struct pki_parts parts = {pki_load(address.first, element.scalar_bytes),
                              pki_load(address.second, pki_second_bytes(element))};
    return parts;
}

PKI_INLINE pki_bits pki_swap_bits(pki_bits bits, uint32_t swap)
{
    uint32_t parts[PKI_WORD_PARTS];
    PKI_EACH (i, PKI_WORD_PARTS)
        parts[i] = (uint32_t)(bits >> 32 * i);
    pki_swap_parts_of_word(parts, swap);
    bits = 0;
    PKI_EACH (i, PKI_WORD_PARTS)
        bits |= (pki_bits)parts[i] << 32 * i;
    return bits;
}

PKI_INLINE struct pki_parts pki_swap_parts(struct pki_parts parts, struct pki_element element)
{
    parts.first = pki_swap_bits(parts.first, element.scalar_bytes);
    parts.second = pki_swap_bits(parts.second, pki_second_bytes(element));
    return parts;
}

PKI_INLINE struct pki_parts pki_reduce_parts(const struct pki_job *job, struct pki_element element,
                                             struct pki_addresses to, struct pki_parts from)
{
    if (job->from_is_swapped)
        from = pki_swap_parts(from, element);
    if (job->op == PK_REPLACE)
        return job->to_is_swapped ? pki_swap_parts(from, element) : from;
    struct pki_parts parts = pki_load_parts(to, element);
    if (job->to_is_swapped)
        parts = pki_swap_parts(parts, element);
    parts = pki_combine_parts(element, job->op, parts, from);
    return job->to_is_swapped ? pki_swap_parts(parts, element) : parts;
}

PKI_INLINE void pki_do_unit(const struct pki_job *job, uint32_t at, bool reduces)
{
    struct pki_element element = pki_element_at(job, at, reduces);
    if (element.scalar_bytes == 0)
        return;
    uint32_t source = reduces ? at : pki_source_position(job, at, job->width);
    struct pki_parts parts =
        pki_load_parts(pki_locate_parts(job, &job->from, source, element), element);
    struct pki_addresses to = pki_locate_parts(job, &job->to, at, element);
    if (reduces)
        parts = pki_reduce_parts(job, element, to, parts);
    else if (job->swap)
        parts.first = pki_swap_bits(parts.first, job->swap < job->width ? job->swap : job->width);
    pki_store(to.first, element.scalar_bytes, parts.first);
    pki_store(to.second, pki_second_bytes(element), parts.second);
}

PKI_INLINE void pki_do_units(const struct pki_job *job, uint32_t tile, bool reduces)
{
    PKI_PHASE (thread)
        pki_do_unit(job, (tile * PKI_THREADS + thread) * job->width, reduces);
}

/* The few bytes of a copy that come before its first word and after its last. */
PKI_INLINE void pki_copy_edges(const struct pki_job *job)
{
    PKI_PHASE (thread) {
        uint32_t at = thread < job->first ? thread : job->last + job->width + thread - job->first;
        if (at < job->bytes)
            pki_store(
                pki_locate_one(job, &job->to, at), 1,
                pki_load(pki_locate_one(job, &job->from, pki_source_position(job, at, 1)), 1));
    }
}

PKI_INLINE void pki_publish_range(const struct pki_job *job, uint32_t at, bool reduces,
                                  struct pki_round_state *state, uint32_t thread)
{
    struct pki_element element = pki_element_at(job, at, reduces);
    state->low[thread] = state->high[thread] = 0;
    if (element.scalar_bytes > 0) {
        struct pki_addresses to = pki_locate_parts(job, &job->to, at, element);
        state->low[thread] = to.first;
        state->high[thread] = to.second + pki_second_bytes(element);
    }
}

/* Works in rounds of one unit per thread. A round stops at the first unit whose destination
 * overlaps an earlier one of that round, so the result is the same as in stream order. */
PKI_INLINE void pki_do_in_order(const struct pki_job *job, bool reduces)
{
    struct pki_round_state *state = (struct pki_round_state *)pki_shared();
    for (uint32_t start = 0, disjoint; start <= job->last; start += disjoint * job->width) {
        PKI_PHASE (thread) {
            pki_publish_range(job, start + thread * job->width, reduces, state, thread);
            if (thread == 0)
                state->disjoint = PKI_THREADS;
        }
        PKI_PHASE (thread) {
            uint64_t low = state->low[thread], high = state->high[thread];
            uint32_t other = high > 0 ? 0 : thread;
            while (other < thread && (state->high[other] <= low || state->low[other] >= high))
                other++;
            if (other < thread)
                pki_atomic_min(&state->disjoint, thread);
        }
        disjoint = state->disjoint;
        PKI_PHASE (thread)
            if (thread < disjoint)
                pki_do_unit(job, start + thread * job->width, reduces);
    }
}

#endif
