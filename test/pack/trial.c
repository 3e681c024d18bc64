#include "trial.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cuda/mirror.h"
#include "dtpools/buffer.h"
#include "dtpools/generate.h"
#include "segments.h"

enum { MARGIN = 128 };

/* Noise, with a margin on either side of the bytes that are in use. */
struct buffer {
    uint8_t *memory, *start;
    int64_t bytes;
    uint64_t seed;
    struct mirror mirror; /* what the library is given */
};

struct operand {
    const struct dtp_layout *layout;
    pk_type *type;
    struct buffer buffer;
    uintptr_t base;
};

struct segment {
    struct dtp_run window;
    struct buffer packed;
    int64_t actual;
    pk_request *request;
};

struct trial {
    const struct options *options;
    struct dtp_pool pool;
    struct dtp_rng rng;
    int64_t allocations;
    struct operand source, destination;
    struct segment *segments;
    uint8_t *stream; /* what the source must pack to */
};

/* The thread's trial, as text that a signal handler can write. */
static _Thread_local char *description;
static _Thread_local size_t description_length;

static void describe(const struct trial *trial, int64_t seed)
{
    FILE *text = open_memstream(&description, &description_length);
    const struct dtp_layout *layouts[] = {trial->source.layout, trial->destination.layout};
    for (int i = 0; i < 2; i++) {
        fprintf(text, "  %s %" PRId64 " x ",
                i ? "destination:" : "source:     ", layouts[i]->count);
        dtp_print(text, layouts[i]->element);
        fputc('\n', text);
    }
    fputs("  repeat with: ", text);
    print_command(text, trial->options, seed);
    fclose(text);
}

static void on_crash(int signal_number)
{
    static const char headline[] = "FAILED: crashed\n";
    if (description && write(STDERR_FILENO, headline, sizeof headline - 1) > 0 &&
        write(STDERR_FILENO, description, description_length) > 0)
        description = NULL;
    raise(signal_number);
}

void report_crashes(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}

__attribute__((format(printf, 1, 2))) static bool fail(const char *format, ...)
{
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fprintf(stderr, "FAILED: %s\n%s", cause, description);
    return false;
}

static bool succeeded(pk_status status)
{
    return status == PK_OK || fail("status %d: %s", status, pk_last_error());
}

/* ---- Setting up ---- */

static struct buffer make_buffer(struct trial *trial, enum buffer_role role, int64_t bytes)
{
    int64_t before = MARGIN + dtp_misalignment(&trial->rng);
    struct buffer buffer = {.bytes = before + bytes + MARGIN, .seed = dtp_random(&trial->rng)};
    buffer.memory = dtp_allocate(&trial->pool, buffer.bytes, 1);
    buffer.start = buffer.memory + before;
    dtp_fill(buffer.memory, buffer.bytes, buffer.seed);

    const struct options *options = trial->options;
    int64_t device = options->first_device + trial->allocations++ * options->device_stride;
    buffer.mirror = mirror_of(buffer.memory, buffer.bytes,
                              (pk_memory){options->memory[role], (int)(device % 2)});
    return buffer;
}

static struct operand make_operand(struct trial *trial, enum buffer_role role)
{
    struct dtp_request request = {&trial->options->signature, trial->options->count,
                                  DTP_MAX_BUFFER_BYTES, role == SOURCE};
    struct operand operand = {.layout = dtp_generate(&trial->pool, &trial->rng, request)};
    operand.buffer = make_buffer(trial, role, operand.layout->true_extent);
    operand.base = (uintptr_t)operand.buffer.start - (uintptr_t)operand.layout->true_lb;
    return operand;
}

static void set_up(struct trial *trial)
{
    trial->source = make_operand(trial, SOURCE);
    trial->destination = make_operand(trial, DESTINATION);
    int64_t total = trial->source.layout->size, count = trial->options->segments;
    trial->stream = dtp_allocate(&trial->pool, total, 1);
    dtp_gather(trial->source.layout, trial->source.base, trial->stream);

    const struct dtp_run *windows = cut_segments(&trial->pool, &trial->rng, trial->options, total);
    trial->segments = dtp_allocate(&trial->pool, count, sizeof *trial->segments);
    for (int64_t i = 0; i < count; i++)
        trial->segments[i] =
            (struct segment){windows[i], make_buffer(trial, PACKED, windows[i].bytes)};
}

static bool build(struct operand *operand, const char *name)
{
    const struct dtp_layout *wanted = operand->layout->element;
    operand->type = dtp_build(wanted);
    if (!operand->type)
        return fail("the %s type was refused: %s", name, pk_last_error());

    if (wanted->extent / 8 % 2) /* a first use takes other kernels than later ones */
        pk_type_prepare(operand->type, NULL);

    int64_t got[5] = {pk_type_size(operand->type)};
    pk_type_extent(operand->type, &got[1], &got[2]);
    pk_type_true_extent(operand->type, &got[3], &got[4]);
    const int64_t right[] = {wanted->size, wanted->lb, wanted->extent, wanted->true_lb,
                             wanted->true_extent};
    static const char *const bounds[] = {"size", "lb", "extent", "true lb", "true extent"};
    for (int i = 0; i < 5; i++)
        if (got[i] != right[i])
            return fail("the %s's %s is %" PRId64 ", not %" PRId64, name, bounds[i], got[i],
                        right[i]);
    return true;
}

/* ---- Moving ---- */

static void *base_of(const struct operand *operand)
{
    return in_mirror(&operand->buffer.mirror, (void *)operand->base);
}

static void *packed_of(const struct segment *segment)
{
    return in_mirror(&segment->packed.mirror, segment->packed.start);
}

/* Releases the type before waiting, which tests that a request holds a reference to it. */
static bool finish(struct trial *trial, struct operand *operand, bool started)
{
    pk_type_unref(operand->type);
    bool passed = started;
    for (int64_t i = 0; i < trial->options->segments; i++)
        passed &= succeeded(pk_wait(&trial->segments[i].request));
    return passed;
}

static bool pack(struct trial *trial)
{
    struct operand *source = &trial->source;
    bool passed = build(source, "source");
    for (int64_t i = 0; passed && i < trial->options->segments; i++) {
        struct segment *s = &trial->segments[i];
        passed = succeeded(pk_ipack(base_of(source), source->layout->count, source->type,
                                    s->window.offset, packed_of(s), s->window.bytes, NULL,
                                    &s->actual, &s->request));
    }
    return finish(trial, source, passed);
}

static bool unpack(struct trial *trial)
{
    struct operand *to = &trial->destination;
    bool passed = build(to, "destination");
    for (int64_t i = 0; passed && i < trial->options->segments; i++) {
        struct segment *s = &trial->segments[i];
        int64_t actual;
        passed = succeeded(pk_iunpack(packed_of(s), s->window.bytes, base_of(to), to->layout->count,
                                      to->type, s->window.offset, NULL, &actual, &s->request));
        if (passed && actual != s->actual)
            passed = fail("at offset %" PRId64 ", %" PRId64 " bytes were packed but %" PRId64
                          " unpacked",
                          s->window.offset, s->actual, actual);
    }
    return finish(trial, to, passed);
}

/* ---- Checking ---- */

/* True if the buffer holds `stream` where `layout` puts it at `base`, and its noise elsewhere. */
static bool holds(const struct buffer *buffer, const char *name, const struct dtp_layout *layout,
                  uintptr_t base, const uint8_t *stream)
{
    fetch_mirror(&buffer->mirror);
    struct dtp_pool pool = {0};
    uint8_t *right = dtp_allocate(&pool, buffer->bytes, 1);
    dtp_fill(right, buffer->bytes, buffer->seed);
    dtp_scatter(layout, base - (uintptr_t)buffer->memory + (uintptr_t)right, stream,
                (struct dtp_run){0, layout->size});

    int64_t at = dtp_first_difference(buffer->memory, right, buffer->bytes);
    if (at >= 0)
        fail("byte %" PRId64 " of %s is 0x%02X, not 0x%02X",
             (int64_t)((uintptr_t)(buffer->memory + at) - base), name, buffer->memory[at],
             right[at]);
    dtp_empty(&pool);
    return at < 0;
}

static bool check_segment(struct trial *trial, const struct segment *s)
{
    int64_t left = trial->source.layout->size - s->window.offset;
    int64_t bytes = s->window.bytes < left ? s->window.bytes : left;
    char name[80];
    snprintf(name, sizeof name, "the packed window at offset %" PRId64, s->window.offset);
    if (s->actual != bytes)
        return fail("%s has %" PRId64 " bytes, not %" PRId64, name, s->actual, bytes);

    const struct dtp_layout run = {.size = bytes, .runs = {{0, bytes}}};
    return holds(&s->packed, name, &run, (uintptr_t)s->packed.start,
                 trial->stream + s->window.offset);
}

static bool check_packed(struct trial *trial)
{
    for (int64_t i = 0; i < trial->options->segments; i++)
        if (!check_segment(trial, &trial->segments[i]))
            return false;
    return true;
}

static bool check_buffers(const struct trial *trial)
{
    const struct buffer *source = &trial->source.buffer;
    const struct operand *to = &trial->destination;
    fetch_mirror(&source->mirror);
    if (dtp_first_change(source->memory, source->bytes, source->seed) >= 0)
        return fail("the source buffer was written to");
    return holds(&to->buffer, "the destination", to->layout, to->base, trial->stream);
}

bool run_trial(const struct options *options, int64_t seed)
{
    struct trial trial = {.options = options, .rng = {(uint64_t)seed}};
    set_up(&trial);
    describe(&trial, seed);
    if (options->verbose)
        printf("%" PRId64 " bytes from a buffer of %" PRId64 " to one of %" PRId64 "\n%s",
               trial.source.layout->size, trial.source.layout->true_extent,
               trial.destination.layout->true_extent, description);

    bool passed = pack(&trial) && check_packed(&trial) && unpack(&trial) && check_buffers(&trial);
    free(description);
    description = NULL;
    free_mirror(&trial.source.buffer.mirror);
    free_mirror(&trial.destination.buffer.mirror);
    for (int64_t i = 0; i < options->segments; i++)
        free_mirror(&trial.segments[i].packed.mirror);
    dtp_empty(&trial.pool);
    return passed;
}
