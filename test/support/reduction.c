#include "reduction.h"

enum { MAX_ELEMENT_BYTES = 32 };

/* One built-in element of a sample. */
struct element {
    const struct dtp_layout *basic;
    int64_t at, start; /* its offsets in memory and in the stream */
};

struct operand {
    struct sample sample;
    struct element *elements;
    int64_t count;
};

static void note_element(void *context, const struct dtp_layout *basic, int64_t at)
{
    struct operand *operand = context;
    struct element *element = &operand->elements[operand->count++];
    element->basic = basic;
    element->at = at;
    element[1].start = element->start + basic->size;
}

static void read_value(uintptr_t base, const struct element *element, uint8_t *value)
{
    dtp_gather(element->basic, base + (uintptr_t)element->at, value);
}

static void write_value(uintptr_t base, const struct element *element, const uint8_t *value)
{
    dtp_scatter(element->basic, base + (uintptr_t)element->at, value,
                (struct dtp_run){0, element->basic->size});
}

static struct operand make_operand(struct dtp_rng *rng, const struct dtp_signature *signature,
                                   int64_t repeats, bool may_overlap)
{
    struct operand operand = {sample_of(rng, signature, repeats, may_overlap)};
    operand.elements =
        dtp_allocate(&operand.sample.pool, operand.sample.size + 1, sizeof *operand.elements);
    dtp_walk_basics(operand.sample.layout, note_element, &operand);
    for (int64_t i = 0; i < operand.count; i++) {
        uint8_t value[MAX_ELEMENT_BYTES] = {0};
        random_value(rng, operand.elements[i].basic, value);
        write_value(operand.sample.expected_base, &operand.elements[i], value);
    }
    memcpy(operand.sample.memory, operand.sample.expected, (size_t)operand.sample.bytes);
    return operand;
}

/* Two NaNs may differ in their bits. So where the values are equal, the library's bits are copied
 * to the expected buffer. */
static void accept_equal_values(struct operand *operand)
{
    for (int64_t i = 0; i < operand->count; i++) {
        uint8_t got[MAX_ELEMENT_BYTES], right[MAX_ELEMENT_BYTES];
        read_value((uintptr_t)operand->sample.base, &operand->elements[i], got);
        read_value(operand->sample.expected_base, &operand->elements[i], right);
        if (same_value(operand->elements[i].basic, got, right))
            write_value(operand->sample.expected_base, &operand->elements[i], got);
    }
}

/* Puts every number of a packed stream into the other byte order, one byte at a time. */
static void reverse_numbers(const struct operand *operand, uint8_t *packed)
{
    for (int64_t i = 0; i < operand->count; i++)
        dtp_reverse(operand->elements[i].basic, packed + operand->elements[i].start);
}

enum form { PACKING, UNPACKING, TYPED };

/* To reduce while packing, the oracle packs the destination first and unpacks the result into it,
 * so that all three forms are checked in the same way. */
static int64_t reduce_by(enum form form, struct operand *from, struct operand *to,
                         struct dtp_run window, const pk_options *options, job_runner *run)
{
    struct sample *source = &from->sample, *target = &to->sample;
    uint8_t *packed = expected_stream(form == PACKING ? target : source);
    struct placed_job placed = {{source->base, source->count, source->type, window.offset,
                                 target->base, target->count, target->type, window.offset},
                                {source->memory, source->bytes},
                                {target->memory, target->bytes}};
    pk_job *job = &placed.job;
    bool swaps = options->flags & PK_BIG_ENDIAN;
    if (swaps)
        reverse_numbers(to, packed);
    if (form == PACKING) {
        job->to = packed + window.offset, job->to_count = window.bytes;
        job->to_type = PK_BYTE, job->to_offset = 0;
        placed.to = (struct span){packed, target->size};
    } else if (form == UNPACKING) {
        job->from = packed + window.offset, job->from_count = window.bytes;
        job->from_type = PK_BYTE, job->from_offset = 0;
        placed.from = (struct span){packed, source->size};
    }
    int64_t actual = run(&placed, options);
    if (swaps)
        reverse_numbers(to, packed);
    if (form == PACKING)
        dtp_scatter(target->layout, (uintptr_t)target->base, packed,
                    (struct dtp_run){0, target->size});
    return actual;
}

void check_reduction(struct dtp_rng *rng, const struct dtp_signature *signature, int64_t repeats,
                     const pk_options *options, job_runner *run)
{
    /* Only integers may overlap: floats that share some bytes could turn into NaNs, whose bits
     * the oracle cannot predict. */
    bool integral = true;
    for (int64_t i = 0; i < signature->terms; i++)
        integral &= is_integral(signature->basics[i]);
    integral |= options->op == PK_REPLACE;
    /* A typed source that is taken for big-endian would hold no valid long double. */
    bool needs_values = options->flags & PK_BIG_ENDIAN && options->op != PK_REPLACE;
    enum form form =
        (enum form)dtp_between(rng, PACKING, needs_values && !integral ? UNPACKING : TYPED);
    struct operand from = make_operand(rng, signature, repeats, integral);
    struct operand to = make_operand(rng, signature, repeats, integral && form != PACKING);

    struct dtp_run span = any_window(rng, to.count);
    int64_t end = form == TYPED ? to.count : span.offset + span.bytes;
    int64_t offset = to.elements[span.offset].start, bytes = to.elements[end].start - offset;
    int64_t excess = end < to.count ? dtp_between(rng, 0, to.elements[end].basic->size - 1) : 0;
    int64_t actual =
        reduce_by(form, &from, &to, (struct dtp_run){offset, bytes + excess}, options, run);
    REQUIRE(actual == bytes, "%" PRId64 " bytes were reduced, not %" PRId64, actual, bytes);

    for (int64_t i = span.offset; i < end; i++) {
        uint8_t value[MAX_ELEMENT_BYTES], source[MAX_ELEMENT_BYTES];
        read_value(to.sample.expected_base, &to.elements[i], value);
        read_value(from.sample.expected_base, &from.elements[i], source);
        if (form == TYPED && options->flags & PK_BIG_ENDIAN)
            dtp_reverse(to.elements[i].basic, source);
        if (options->op == PK_REPLACE)
            memcpy(value, source, sizeof value);
        else
            reduce_value(to.elements[i].basic, options->op, value, source);
        write_value(to.sample.expected_base, &to.elements[i], value);
    }
    if (options->op != PK_REPLACE)
        accept_equal_values(&to);
    require_as_expected(&to.sample);
    require_as_expected(&from.sample);
    free_sample(&from.sample);
    free_sample(&to.sample);
}

void check_all_halves(const struct dtp_layout *basic, pk_op op, job_runner *run)
{
    enum { ALL = 1 << 16, BYTES = 2 * ALL };
    uint16_t *to = (uint16_t *)noise(BYTES, 0);
    for (uint64_t seed = 0; seed < 4; seed++) {
        uint16_t *from = (uint16_t *)noise(BYTES, seed);
        for (int i = 0; i < ALL; i++)
            to[i] = (uint16_t)i;
        run(&(struct placed_job){{from, ALL, basic->builtin, 0, to, ALL, basic->builtin},
                                 {(uint8_t *)from, BYTES},
                                 {(uint8_t *)to, BYTES}},
            OPTIONS(.op = op));
        for (int i = 0; i < ALL; i++) {
            uint16_t right = (uint16_t)i;
            reduce_value(basic, op, (uint8_t *)&right, (const uint8_t *)&from[i]);
            REQUIRE(same_value(basic, (uint8_t *)&right, (uint8_t *)&to[i]),
                    "%04X with %04X gives %04X, not %04X", i, from[i], to[i], right);
        }
    }
}

const struct mixture mixtures[MIXTURES] = {
    {"int:3+double:2", PK_SUM},
    {"int8_t+short:2+long", PK_SUM},
    {"uint8_t:5+int8_t:3+unsigned", PK_MIN},
    {"fp16+long_double+bf16:3+float", PK_MAX},
    {"c_complex+short_int:2+c_double_complex", PK_PROD},
    {"bool:3+long_int+int", PK_LXOR},
    {"byte:3+uint16_t+2int", PK_BXOR},
    {"double_int+short_int:2+long_double_int", PK_MINLOC},
    {"2int:2+long_int", PK_MAXLOC},
    {"int:700", PK_SUM},
    {"double:300", PK_SUM},
};

int64_t run_on_host(const struct placed_job *placed, const pk_options *options)
{
    const pk_job *job = &placed->job;
    int64_t actual;
    pk_request *request;
    if (job->to_type == PK_BYTE && job->to_offset == 0)
        REQUIRE_OK(pk_ipack(job->from, job->from_count, job->from_type, job->from_offset, job->to,
                            job->to_count, options, &actual, &request));
    else if (job->from_type == PK_BYTE && job->from_offset == 0)
        REQUIRE_OK(pk_iunpack(job->from, job->from_count, job->to, job->to_count, job->to_type,
                              job->to_offset, options, &actual, &request));
    else
        REQUIRE_OK(pk_start(job, 1, options, &actual, &request));
    REQUIRE_OK(pk_wait(&request));
    return actual;
}
