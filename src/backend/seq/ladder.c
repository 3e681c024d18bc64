#include "ladder.h"

const char *const pki_tier_names[PKI_TIERS] = {"portable", "avx2", "avx512bw"};

enum pki_tier pki_best_tier(void)
{
#ifdef __x86_64__
    __builtin_cpu_init(); /* the caller may be a constructor that runs before the compiler's own */
    if (__builtin_cpu_supports("avx2"))
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw")
                   ? PKI_AVX512BW
                   : PKI_AVX2;
#endif
    return PKI_PORTABLE;
}

void pki_install_tiers(struct pki_kernels *kernels, enum pki_tier top)
{
    pki_install_portable(kernels);
#ifdef __x86_64__
    if (top >= PKI_AVX2)
        pki_install_avx2(kernels);
    if (top >= PKI_AVX512BW)
        pki_install_avx512bw(kernels);
#else
    (void)top;
#endif
}
