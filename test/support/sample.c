#include "sample.h"

enum { MARGIN = 80, MAX_SAMPLE_BYTES = 4 << 20, MAX_TEXT_BYTES = 1500 };

static const char *print_layout(struct sample *sample)
{
    char *text = dtp_allocate(&sample->pool, MAX_TEXT_BYTES + 1, 1);
    FILE *file = fmemopen(text, MAX_TEXT_BYTES, "w");
    dtp_print(file, sample->layout);
    fclose(file);
    return text;
}

struct sample sample_of(struct dtp_rng *rng, const struct dtp_signature *signature, int64_t repeats,
                        bool may_overlap)
{
    struct sample s = {0};
    struct dtp_request request = {signature, repeats,
                                  MAX_SAMPLE_BYTES + 4 * dtp_least_bytes(signature, repeats),
                                  may_overlap};
    s.layout = dtp_generate(&s.pool, rng, request);
    s.text = print_layout(&s);
    s.type = dtp_build(s.layout->element);
    REQUIRE(s.type, "%s: %s", s.text, pk_last_error());
    s.count = s.layout->count;
    s.size = s.layout->size;

    int64_t before = MARGIN + dtp_misalignment(rng);
    s.bytes = before + s.layout->true_extent + MARGIN;
    s.memory = dtp_allocate(&s.pool, s.bytes, 1);
    uint64_t seed = dtp_random(rng);
    dtp_fill(s.memory, s.bytes, seed);
    if (seed % 2) /* a type's first use takes other kernels than its later ones */
        REQUIRE_OK(pk_type_prepare(s.type, NULL));
    s.expected = memcpy(dtp_allocate(&s.pool, s.bytes, 1), s.memory, (size_t)s.bytes);
    s.base = (void *)((uintptr_t)s.memory + (uintptr_t)(before - s.layout->true_lb));
    s.expected_base = (uintptr_t)s.expected + (uintptr_t)(before - s.layout->true_lb);
    return s;
}

struct sample any_sample(struct dtp_rng *rng, bool may_overlap)
{
    struct dtp_signature signature = dtp_random_signature(rng);
    return sample_of(rng, &signature, any_repeats(rng), may_overlap);
}

void free_sample(struct sample *sample)
{
    pk_type_unref(sample->type);
    dtp_empty(&sample->pool);
}

int64_t any_repeats(struct dtp_rng *rng)
{
    int64_t repeats = 1;
    for (int64_t factors = dtp_between(rng, 1, 3); factors > 0; factors--)
        repeats *= dtp_between(rng, 1, 16);
    return repeats;
}

struct dtp_run any_window(struct dtp_rng *rng, int64_t total)
{
    int64_t offset = dtp_one_in(rng, 2) ? 0 : dtp_between(rng, 0, total - 1);
    int64_t left = total - offset;
    return (struct dtp_run){offset, dtp_one_in(rng, 2) ? left : dtp_between(rng, 1, left)};
}

struct dtp_signature signature_of(const char *text)
{
    struct dtp_signature signature;
    REQUIRE(dtp_parse_signature(text, &signature), "%s is no signature", text);
    return signature;
}

uint8_t *expected_stream(struct sample *sample)
{
    uint8_t *stream = dtp_allocate(&sample->pool, sample->size, 1);
    dtp_gather(sample->layout, sample->expected_base, stream);
    return stream;
}

void require_as_expected(const struct sample *sample)
{
    int64_t at = dtp_first_difference(sample->memory, sample->expected, sample->bytes);
    REQUIRE(at < 0, "byte %" PRId64 " is 0x%02X, not 0x%02X, in %s",
            (int64_t)((uintptr_t)(sample->memory + at) - (uintptr_t)sample->base),
            sample->memory[at], sample->expected[at], sample->text);
}

void require_equivalent(struct sample *sample, pk_type *other)
{
    require_bounds(other, bounds_of(sample->type));
    uint8_t *packed = dtp_allocate(&sample->pool, sample->size, 1);
    REQUIRE(pk_pack(sample->base, sample->count, other, 0, packed, sample->size) == sample->size &&
                memcmp(packed, expected_stream(sample), (size_t)sample->size) == 0,
            "other bytes for %s", sample->text);
    for (int64_t at = 0; at < sample->size; at += 1 + sample->size / 50)
        REQUIRE(pk_type_element_start(other, at) == pk_type_element_start(sample->type, at),
                "other elements for %s", sample->text);
}
