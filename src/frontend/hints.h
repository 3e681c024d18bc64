/* What the compiler needs to be told to keep a hot path short. */
#ifndef PKI_HINTS_H
#define PKI_HINTS_H

#include <stdint.h>

#define PKI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PKI_INLINE              static inline __attribute__((always_inline))
#define PKI_OUT_OF_LINE         static __attribute__((noinline))

/* Hides where an address came from, which keeps a short loop from being vectorised. */
PKI_INLINE uintptr_t pki_opaque(uintptr_t address)
{
    __asm__("" : "+r"(address));
    return address;
}

#endif
