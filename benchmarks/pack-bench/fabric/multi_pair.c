/* multi-pair: each sender has a batch of messages in flight to its partner, who then answers. A
 * side with a "v" has its message in pieces, each on pages of its own; the other is contiguous. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "commands.h"
#include "network.h"

enum { MODES = 4, MAX_STEPS = 128 };

static const struct {
    const char *name;
    bool sends_pieces, receives_pieces;
} modes[MODES] = {{"send/recv", false, false},
                  {"sendv/recvv", true, true},
                  {"send/recvv", false, true},
                  {"sendv/recv", true, false}};

/* The batch sizes of --vary-window. The timer treats each as a method, so they take turns. */
static const int64_t batches[] = {8, 16, 32, 64, MAX_IN_FLIGHT};

struct side {
    int mode, partner; /* -1 for a rank beyond the pairs */
    bool sends;
    struct pattern pieces;
    struct buffer buffer;
};

struct row {
    int64_t bytes, pieces;
    struct timings timings;
};

static int64_t batch_of(int which)
{
    return settings.varies_in_flight ? batches[which] : settings.in_flight;
}

/* Message i uses buffers[i * step]: while they are timed, all share one buffer. */
static void move_batch(const struct side *s, int64_t count, const struct buffer *buffers, int step)
{
    pk_fabric_request *requests[MAX_IN_FLIGHT];
    if (s->partner < 0)
        return;
    for (int64_t i = 0; i < count; i++)
        requests[i] = (s->sends ? start_send : start_receive)(fabric, &buffers[i * step],
                                                              s->partner, 0, PK_FABRIC_IOV);
    finish_all(requests, count);
    finish((s->sends ? start_receive : start_send)(fabric, &empty_message, s->partner, 1,
                                                   PK_FABRIC_AUTO));
}

static void run(void *context, int which)
{
    const struct side *s = context;
    move_batch(s, batch_of(which), &s->buffer, 0);
}

/* Here each message has its own buffer and bytes, so the batch is cut to what fits in 64 MiB. */
static void validate(void *context, int which, uint64_t seed)
{
    const struct side *s = context;
    struct buffer buffers[MAX_IN_FLIGHT] = {0};
    int64_t count = MIN((64 << 20) / s->pieces.span + 1, batch_of(which));
    for (int64_t i = 0; i < count; i++) {
        buffers[i] = make_buffer(s->buffer.pattern);
        if (s->sends)
            fill(&buffers[i], seed * MAX_IN_FLIGHT + (uint64_t)i);
    }
    move_batch(s, count, buffers, 1);
    for (int64_t i = 0; i < count; i++) {
        if (s->partner >= 0)
            verify(&buffers[i], seed * MAX_IN_FLIGHT + (uint64_t)i, modes[s->mode].name);
        free_buffer(&buffers[i]);
    }
}

static void put_row(const struct row *row, bool as_messages)
{
    put_count(row->bytes), put_count(row->pieces);
    double spread = 0, rate = 0;
    for (int i = 0; i < row->timings.methods; i++) {
        rate = (double)(settings.pairs * batch_of(i)) / row->timings.of[i].median;
        put_real(rate * (as_messages ? 1 : (double)row->bytes / 1e6));
        spread = MAX(spread, row->timings.of[i].spread);
    }
    if (settings.varies_in_flight) {
        put_real(100 * spread);
        end_row();
        return;
    }
    if (settings.shows_rate)
        put_real(rate);
    end_timed_row(row->timings.of[0], row->bytes);
}

static struct row time_row(struct side *s, struct pattern pieces)
{
    bool has_pieces = s->sends ? modes[s->mode].sends_pieces : modes[s->mode].receives_pieces;
    s->pieces = pieces;
    s->buffer = make_buffer(has_pieces ? pieces : contiguous(pieces.bytes));
    struct trial trial = {run, validate, s, settings.varies_in_flight ? LENGTH(batches) : 1,
                          osu_iterations(pieces, 100)};
    struct row row = {pieces.bytes, pk_iov_count(pieces.count, pieces.type), measure(trial)};
    free_buffer(&s->buffer);
    put_row(&row, false);
    return row;
}

static void begin_table(const char *mode, const char *kind)
{
    char name[80];
    snprintf(name, sizeof name, "%s%s", kind, mode);
    if (settings.varies_in_flight)
        report_table(
            name, false,
            COLUMNS("Size", "Iov count", "8", "16", "32", "64", "128", "Widest spread (%)"));
    else
        report_table(
            name, true,
            COLUMNS("Size", "Iov count", "MB/s", settings.shows_rate ? "Messages/s" : NULL));
}

static void time_mode(struct side *s)
{
    int64_t counts = settings.iov_counts.max - settings.iov_counts.min + 1, count = 0;
    struct row *rows = ALLOCATE(struct row, MAX_STEPS * counts);
    begin_table(modes[s->mode].name, settings.varies_in_flight ? "MB/s by window: " : "");
    for (struct sweep sweep = {0}; settings.layout && next_pattern(&sweep, settings.layout);)
        rows[count++] = time_row(s, sweep.pattern);
    for (int64_t piece = 0; !settings.layout && (piece = next_size(piece));) {
        pk_type *type = block_layout(piece, (piece / PAGE + 1) * PAGE);
        for (int64_t n = settings.iov_counts.min; n <= settings.iov_counts.max; n++)
            rows[count++] = time_row(s, pattern_of(type, n));
        pk_type_unref(type);
    }
    if (settings.varies_in_flight && settings.shows_rate) {
        begin_table(modes[s->mode].name, "Message Rate Profile: ");
        for (int64_t i = 0; i < count; i++)
            put_row(&rows[i], true);
    }
    free(rows);
}

/* Partners are half the world apart, and so on different hosts if there are two. */
void run_multi_pair(void)
{
    settings.pairs = settings.pairs ? settings.pairs : world.ranks / 2;
    int upper = world.ranks - world.ranks / 2,
        pair = world.rank < upper ? world.rank : world.rank - upper;
    struct side s = {.sends = world.rank < upper};
    s.partner = pair >= settings.pairs ? -1 : s.sends ? upper + pair : pair;
    report_note("Pairs", "%" PRId64, settings.pairs);
    if (!settings.varies_in_flight)
        report_note("Window", "%" PRId64, settings.in_flight);
    if (settings.layout)
        layout_or(NULL);
    for (s.mode = 0; s.mode < MODES; s.mode++)
        if (settings.mode == ALL || settings.mode == s.mode)
            time_mode(&s);
}
