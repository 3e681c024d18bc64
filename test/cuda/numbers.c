/* The kernels' own arithmetic, against the processor's and the compiler's. */
#include <float.h>
#include <math.h>

#include "backend/cuda/plan/divisor.h"
#include "backend/halves.h"
#include "double/intrinsics.h"
#include "dtpools/rng.h"
#include "support/suite.h"

#include "backend/cuda/kernels/long_double.h"

static uint64_t any_number(struct dtp_rng *rng, int bits)
{
    int64_t length = dtp_between(rng, 1, bits);
    uint64_t near_power = ((uint64_t)1 << length) - (uint64_t)dtp_between(rng, 1, 2);
    return dtp_one_in(rng, 2) ? near_power : dtp_random(rng) >> (64 - length);
}

START_TEST(multipliers_divide_exactly)
{
    struct dtp_rng rng = {1};
    for (int i = 0; i < 3000000; i++) {
        int bits = i % 2 ? 63 : 31;
        uint64_t d = any_number(&rng, bits - 1) + 1 + (uint64_t)(i % 3), n = any_number(&rng, bits);
        n -= n >= d && i % 4 < 2 ? n % d + (uint64_t)(i / 4 % 2) : 0;
        uint64_t quotient = pki_high_product(2 * n, pki_wide_multiplier(d)) >> pki_ceiling_log(d);
        if (bits == 31)
            quotient =
                n * pki_divisor_of((int64_t)d).multiplier >> pki_divisor_of((int64_t)d).shift;
        REQUIRE(quotient == n / d, "%" PRIu64 " / %" PRIu64, n, d);
    }
}
END_TEST

/* Mostly at the ends of the range or near 1, with long strings of equal bits, so that results
 * cancel, tie, overflow and turn subnormal. */
static pki_bits any_real(struct dtp_rng *rng, int precision)
{
    const int64_t centres[] = {
        0, 60, PKI_BIAS / 2, PKI_BIAS, PKI_BIAS, PKI_BIAS + PKI_BIAS / 2, PKI_SPECIAL};
    int64_t exponent = centres[dtp_between(rng, 0, LENGTH(centres) - 1)];
    exponent += dtp_one_in(rng, 2) ? dtp_between(rng, -2, 2) : dtp_between(rng, -130, 130);
    exponent = exponent < 0 ? 0 : exponent > PKI_SPECIAL ? PKI_SPECIAL : exponent;

    pki_bits fraction = (pki_bits)dtp_random(rng) << 64;
    fraction |= dtp_random(rng);
    fraction = dtp_one_in(rng, 2) ? fraction : (pki_bits)dtp_between(rng, -1, 1);
    fraction <<= dtp_one_in(rng, 2) ? 0 : dtp_between(rng, 0, precision);
    fraction = pki_low_bits(fraction, precision - 1) >>
               (dtp_one_in(rng, 4) ? dtp_between(rng, 0, precision) : 0);
    return pki_encode(dtp_one_in(rng, 2), (int)exponent,
                      (pki_bits)(exponent > 0) << (precision - 1) | fraction, precision);
}

#define CHECK_FORMAT(Real, precision, bytes)                                                       \
    for (struct dtp_rng rng = {(precision)}, rounds = {0}; rounds.state++ < 2000000;) {            \
        pki_bits x = any_real(&rng, precision), y = any_real(&rng, precision);                     \
        pki_bits got[] = {pki_long_sum(x, y, precision), pki_long_product(x, y, precision)};       \
        Real a, b, results[2];                                                                     \
        memcpy(&a, &x, sizeof a), memcpy(&b, &y, sizeof b), memcpy(results, got, sizeof got);      \
        const Real right[] = {a + b, a * b};                                                       \
        for (int i = 0; i < 2; i++)                                                                \
            REQUIRE(isnan((long double)right[i]) ? isnan((long double)results[i])                  \
                                                 : memcmp((void *)&right[i], &got[i], bytes) == 0, \
                    "%La %c %La is not %La", (long double)a, "+*"[i], (long double)b,              \
                    (long double)results[i]);                                                      \
        REQUIRE(pki_long_order(x, y, precision) == (a < b    ? PKI_LESS                            \
                                                    : a > b  ? PKI_GREATER                         \
                                                    : a == b ? PKI_EQUAL                           \
                                                             : PKI_UNORDERED),                     \
                "%La and %La are misordered", (long double)a, (long double)b);                     \
    }

START_TEST(long_doubles_match_the_hosts){
    CHECK_FORMAT(long double, LDBL_MANT_DIG, LDBL_MANT_DIG == PKI_X87 ? 10 : 16)
#ifdef __x86_64__
        CHECK_FORMAT(__float128, 113, 16) /* which is long double on Arm */
#endif
} END_TEST

START_TEST(a_gpus_nan_stays_a_nan)
{
    ck_assert(isnan(pki_from_bf16(pki_to_bf16(pki_float_of(0x7FFFFFFF)))));
    ck_assert(isnan(pki_from_f16(pki_to_f16(pki_float_of(0x7FFFFFFF)))));
}
END_TEST

SUITE("gpu numbers", {multipliers_divide_exactly}, {long_doubles_match_the_hosts},
      {a_gpus_nan_stays_a_nan})
