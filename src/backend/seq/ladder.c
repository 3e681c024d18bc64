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
    static pki_installer *const installers[][2] = {
        {pki_install_movers_portable, pki_install_reducers_portable},
#ifdef __x86_64__
        {pki_install_movers_avx2, pki_install_reducers_avx2},
        {pki_install_movers_avx512bw, pki_install_reducers_avx512bw},
#endif
    };
    for (size_t tier = 0; tier <= top && tier < sizeof installers / sizeof *installers; tier++) {
        installers[tier][0](kernels);
        installers[tier][1](kernels);
    }
}
