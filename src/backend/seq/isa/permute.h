/* One permute, of which the AVX-512 kernels are made. `group` is a constant number of bytes. */
#ifndef PKI_PERMUTE_H
#define PKI_PERMUTE_H

#include "copy.h"

struct pki_masks {
    uint64_t to, from[PKI_MAX_LOADS];
};

PKI_INLINE struct pki_masks pki_masks_of_step(const struct pki_permute *p)
{
    return (struct pki_masks){
        p->to_mask, {p->from_masks[0], p->from_masks[1], p->from_masks[2], p->from_masks[3]}};
}

PKI_INLINE uint64_t pki_owned_by(const uint8_t *owners, int64_t items)
{
    return _mm512_cmplt_epu8_mask(_mm512_loadu_si512(owners), _mm512_set1_epi8((char)items));
}

/* For the first `items` of a step. */
PKI_INLINE struct pki_masks pki_masks_of_part(const struct pki_permute *p, int64_t items)
{
    return (struct pki_masks){
        pki_owned_by(p->to_owners, items),
        {pki_owned_by(p->from_owners[0], items), pki_owned_by(p->from_owners[1], items),
         pki_owned_by(p->from_owners[2], items), pki_owned_by(p->from_owners[3], items)}};
}

PKI_INLINE __m512i pki_load_groups(int group, uint64_t mask, uintptr_t from)
{
    return group == 4   ? _mm512_maskz_loadu_epi32((__mmask16)mask, (const void *)from)
           : group == 2 ? _mm512_maskz_loadu_epi16((__mmask32)mask, (const void *)from)
                        : _mm512_maskz_loadu_epi8(mask, (const void *)from);
}

PKI_INLINE void pki_store_groups(int group, uint64_t mask, uintptr_t to, __m512i groups)
{
    if (group == 4)
        _mm512_mask_storeu_epi32((void *)to, (__mmask16)mask, groups);
    else if (group == 2)
        _mm512_mask_storeu_epi16((void *)to, (__mmask32)mask, groups);
    else
        _mm512_mask_storeu_epi8((void *)to, mask, groups);
}

PKI_INLINE __m512i pki_blend_groups(int group, uint64_t mask, __m512i unset, __m512i set)
{
    return group == 4   ? _mm512_mask_blend_epi32((__mmask16)mask, unset, set)
           : group == 2 ? _mm512_mask_blend_epi16((__mmask32)mask, unset, set)
                        : _mm512_mask_blend_epi8(mask, unset, set);
}

/* These pick from `low`, or if `is_pair` from both, and ignore the higher bits of a pick. */

PKI_INLINE __m512i pki_pick_words(bool is_pair, __m512i picks, __m512i low, __m512i high)
{
    return is_pair ? _mm512_permutex2var_epi16(low, picks, high)
                   : _mm512_permutexvar_epi16(picks, low);
}

PKI_INLINE __m512i pki_pick_bytes(bool is_pair, __m512i picks, __m512i low, __m512i high)
{
#ifdef __AVX512VBMI__
    return is_pair ? _mm512_permutex2var_epi8(low, picks, high)
                   : _mm512_permutexvar_epi8(picks, low);
#else
    /* Bytes cannot cross lanes alone. Each word of the result fetches the word that holds its even
     * byte and the one that holds its odd byte, and then takes a half of each. */
    const __m512i word_starts = _mm512_set4_epi64(0x0E0E0C0C0A0A0808, 0x0606040402020000,
                                                  0x0E0E0C0C0A0A0808, 0x0606040402020000);
    const __m512i halves =
        _mm512_or_si512(word_starts, _mm512_and_si512(picks, _mm512_set1_epi8(1)));
    const __m512i even = pki_pick_words(is_pair, _mm512_srli_epi16(picks, 1), low, high);
    const __m512i odd = pki_pick_words(is_pair, _mm512_srli_epi16(picks, 9), low, high);
    return _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(even, halves), 0xAAAAAAAAAAAAAAAA, odd,
                                    halves);
#endif
}

PKI_INLINE __m512i pki_pick(int group, bool is_pair, __m512i picks, __m512i low, __m512i high)
{
    if (group < 4)
        return group == 2 ? pki_pick_words(is_pair, picks, low, high)
                          : pki_pick_bytes(is_pair, picks, low, high);
    return is_pair ? _mm512_permutex2var_epi32(low, picks, high)
                   : _mm512_permutexvar_epi32(picks, low);
}

/* Picks groups from the first `loads` vectors of `loaded`. */
PKI_INLINE __m512i pki_pick_among(int group, int loads, __m512i picks, uint64_t upper_mask,
                                  const __m512i *loaded)
{
    const __m512i lower = pki_pick(group, loads > 1, picks, loaded[0], loaded[loads > 1]);
    if (loads <= 2)
        return lower;
    return pki_blend_groups(group, upper_mask, lower,
                            pki_pick(group, loads > 3, picks, loaded[2], loaded[loads - 1]));
}

/* What a permute needs at each step. A kernel copies it here, so that it stays in registers. */
struct pki_gather {
    __m512i picks;
    struct pki_masks masks;
    uint64_t upper_mask;
    int64_t to, from[PKI_MAX_LOADS];
};

PKI_INLINE struct pki_gather pki_gather_of(const struct pki_permute *p, struct pki_masks masks)
{
    return (struct pki_gather){_mm512_loadu_si512(p->picks),
                               masks,
                               p->upper_mask,
                               p->to,
                               {p->from[0], p->from[1], p->from[2], p->from[3]}};
}

PKI_INLINE __m512i pki_gather(int group, int loads, const struct pki_gather *g, uintptr_t from)
{
    __m512i loaded[PKI_MAX_LOADS];
#pragma GCC unroll 4
    for (int i = 0; i < loads; i++)
        loaded[i] = pki_load_groups(group, g->masks.from[i], from + (uintptr_t)g->from[i]);
    return pki_pick_among(group, loads, g->picks, g->upper_mask, loaded);
}

PKI_INLINE void pki_permute(int group, int loads, const struct pki_gather *g, uintptr_t to,
                            uintptr_t from)
{
    pki_store_groups(group, g->masks.to, to + (uintptr_t)g->to, pki_gather(group, loads, g, from));
}

enum pki_distance { PKI_NO_PREFETCH, PKI_NEAR, PKI_FAR };

PKI_INLINE void pki_prefetch_at(enum pki_distance distance, uintptr_t address, uintptr_t step)
{
    if (distance == PKI_NEAR)
        pki_prefetch(address, step);
    else if (distance == PKI_FAR)
        pki_prefetch_far(address + PKI_FAR_STEPS * step, 1);
}

PKI_INLINE void pki_prefetch_step(enum pki_distance distance, int loads, const struct pki_gather *g,
                                  uintptr_t to, uintptr_t to_step, uintptr_t from,
                                  uintptr_t from_step)
{
    pki_prefetch_at(distance, to + (uintptr_t)g->to, to_step);
#pragma GCC unroll 4
    for (int i = 0; i < loads; i++)
        pki_prefetch_at(distance, from + (uintptr_t)g->from[i], from_step);
}

#endif
