/* Seeded random numbers that are the same on every machine. */
#ifndef DTP_RNG_H
#define DTP_RNG_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

struct dtp_rng {
    uint64_t state;
};

/* The finaliser of SplitMix64. */
static inline uint64_t dtp_hash(uint64_t x)
{
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

static inline uint64_t dtp_random(struct dtp_rng *rng)
{
    return dtp_hash(rng->state += 0x9E3779B97F4A7C15);
}

/* Both ends are included. */
static inline int64_t dtp_between(struct dtp_rng *rng, int64_t low, int64_t high)
{
    assert(low <= high);
    return low + (int64_t)(dtp_random(rng) % ((uint64_t)(high - low) + 1));
}

static inline bool dtp_one_in(struct dtp_rng *rng, int64_t n)
{
    return dtp_between(rng, 1, n) == 1;
}

/* An offset below 64, for which each power-of-two alignment is about equally likely. */
static inline int64_t dtp_misalignment(struct dtp_rng *rng)
{
    int64_t bytes = dtp_between(rng, 0, 63);
    return (bytes << dtp_between(rng, 0, 4)) % 64;
}

static inline void dtp_shuffle(struct dtp_rng *rng, int64_t *values, int64_t count)
{
    for (int64_t i = count - 1; i > 0; i--) {
        int64_t j = dtp_between(rng, 0, i), value = values[j];
        values[j] = values[i];
        values[i] = value;
    }
}

#endif
