/* ddtbench: half the round trip of each application's message, or one all-to-all of the FFT's. */
#include <math.h>
#include <string.h>

#include "commands.h"

struct exchange {
    const struct mpi_message *from, *to;
};

static void all_to_all(void *context, int which)
{
    const struct exchange *e = context;
    const struct message *from = &e->from->buffers, *to = &e->to->buffers;
    enum method method = (enum method)which;
    int half = (int)(from->user.pattern.bytes / 2);
    before_sending(from, method);
    if (method >= BY_HAND)
        mpi_for[method].Alltoall(from->packed.base, half, MPI_BYTE, to->packed.base, half, MPI_BYTE,
                                 comm);
    else
        mpi_for[method].Alltoall(from->user.base, 1, type_for(e->from, method), to->user.base, 1,
                                 type_for(e->to, method), comm);
    after_receiving(to, method);
}

/* A second all-to-all, with the sides swapped, must bring each rank's own data back. */
static void validate_all_to_all(void *context, int method, uint64_t seed)
{
    const struct exchange *e = context;
    const struct buffer *payload = payload_of(&e->from->buffers, (enum method)method);
    fill(payload, 2 * seed + (uint64_t)world.rank);
    all_to_all(context, method);
    fill(payload, 0);
    all_to_all(&(struct exchange){e->to, e->from}, method);
    verify(payload, 2 * seed + (uint64_t)world.rank, method_names[method]);
}

/* Adds libpack's speed over each method's to `over`. */
static void time_size(const struct application *a, const long *size, double weight,
                      struct gains over[METHODS])
{
    struct mpi_message sides[2];
    int last = a->received != a->sent;
    for (int i = 0; i <= last; i++) {
        pk_type *type = ddtbench_layout(i == 0 ? a->sent : a->received, size);
        sides[i] = make_mpi_message(make_buffer(pattern_of(type, a->is_all_to_all ? 2 : 1)));
    }
    struct trial trial = {all_to_all, validate_all_to_all, &(struct exchange){sides, sides + last},
                          method_count(), 1000};
    struct pingpong p = {transfer,
                         &sides->buffers,
                         &sides[last].buffers,
                         1,
                         {LIBPACK, DATATYPES, BY_HAND, CONTIGUOUS}};
    struct timings t =
        a->is_all_to_all ? measure(trial) : measure_pingpong(p, method_count(), 1000);
    double spread = 0,
           gain = settings.on_device ? NAN : t.of[DATATYPES].median / t.of[LIBPACK].median;
    put_count(sides->buffers.user.pattern.bytes), put_text(a->name);
    for (int method = 0; method < METHODS; method++) {
        put_real(method < t.methods ? t.of[method].median * 1e6 : NAN);
        spread = fmax(spread, t.of[method].spread);
    }
    put_real(gain), put_real(100 * spread);
    end_row();
    for (int i = 0; i <= last; i++)
        free_mpi_message(&sides[i]), pk_type_unref(sides[i].buffers.user.pattern.type);
    add_gain(&over[DATATYPES], gain, weight);
    add_gain(&over[BY_HAND], settings.on_device ? NAN : t.of[BY_HAND].median / t.of[LIBPACK].median,
             weight);
}

static bool is_wanted(const struct application *application)
{
    return !settings.only || strcasestr(application->name, settings.only);
}

void run_ddtbench(void)
{
    require_ranks(2, 2);
    int wanted = 0;
    for (const struct application *a = applications; a->name; a++)
        wanted += is_wanted(a);
    if (wanted == 0)
        fail("no application's name holds \"%s\"; some are NAS_MG, LAMMPS and WRF", settings.only);

    report_table("DDTBench", false,
                 COLUMNS("Size", "Application", "libpack (us)", "Datatypes (us)",
                         "Hand-packed (us)", "Contiguous (us)", "libpack's gain",
                         "Widest spread (%)"));
    struct gains over[METHODS] = {0};
    for (const struct application *a = applications; a->name; a++) {
        int sizes = 0;
        while (is_wanted(a) && a->sizes[sizes][0] && !(sizes > 0 && settings.largest_only))
            sizes++;
        for (int i = 0; i < sizes; i++)
            time_size(a, a->sizes[i], 1.0 / sizes, over);
    }
    report_table(
        "libpack's gain, with each application counting once", false,
        COLUMNS("Count", "Geometric mean", "Worst row", "Over hand packing", "Its worst row"));
    put_count(wanted), put_real(geometric_mean(over[DATATYPES])), put_real(over[DATATYPES].worst);
    put_real(geometric_mean(over[BY_HAND])), put_real(over[BY_HAND].worst);
    end_row();
}
