/* pack: one rank packs and unpacks by libpack and by the MPI, beside a hand loop and memcpy. */
#include <string.h>

#include "commands.h"

/* At one size, libpack's speed over each method's. */
struct summary {
    int64_t size;
    struct gains over[METHODS];
};

static void by_mpi(const struct message *buffers, bool packs)
{
    const struct mpi_message *message = (const struct mpi_message *)buffers;
    int position = 0, bytes = (int)buffers->user.pattern.bytes;
    if (packs)
        mpi_for[DATATYPES].Pack(DATA(message, DATATYPES), buffers->packed.base, bytes, &position,
                                MPI_COMM_SELF);
    else
        mpi_for[DATATYPES].Unpack(buffers->packed.base, bytes, &position, DATA(message, DATATYPES),
                                  MPI_COMM_SELF);
}

static void time_pattern(const char *name, struct pattern pattern, struct summary *summary)
{
    struct mpi_message message = make_mpi_message(make_buffer(pattern));
    for (int packs = 1; packs >= 0; packs--) {
        struct packing packings[] = {
            {LIBPACK, packs}, {DATATYPES, packs}, {BY_HAND, packs}, {CONTIGUOUS, true}};
        struct timings t = measure_packing(&message.buffers, packings, METHODS,
                                           osu_iterations(pattern, 2000), by_mpi);
        put_count(pattern.bytes), put_text(name), put_text(packs ? "pack" : "unpack");
        for (int method = 0; method < METHODS; method++) {
            put_real((double)pattern.bytes / t.of[method].median / 1e6);
            add_gain(&summary->over[method], t.of[method].median / t.of[LIBPACK].median, 1);
        }
        end_row();
    }
    free_mpi_message(&message);
}

static struct summary time_size(int64_t size)
{
    struct summary summary = {size};
    if (settings.layout)
        time_pattern("yours", pattern_of_size(settings.layout, size), &summary);
    for (const struct family *f = families; !settings.layout && f->name; f++) {
        if (settings.only && !strcasestr(f->name, settings.only))
            continue;
        pk_type *type = family_layout(f, size);
        time_pattern(f->name, pattern_of(type, 1), &summary);
        pk_type_unref(type);
    }
    if (summary.over[LIBPACK].weights == 0)
        fail("no family's name holds \"%s\"; some are records, rows and transposed", settings.only);
    return summary;
}

void run_pack(void)
{
    enum { MAX_FAMILY_BYTES = 128 << 20, USUAL_FACTOR = 128, MAX_STEPS = 64 };
    require_ranks(1, 1);
    if (report_skipped(settings.on_device ? "the MPI may not be able to read device memory" : NULL))
        return;
    if (!settings.has_sizes)
        settings.sizes = (struct range){512, 8 << 20};
    if (!settings.layout && settings.sizes.max > MAX_FAMILY_BYTES)
        fail("the families go up to %d MiB", MAX_FAMILY_BYTES >> 20);

    struct summary summaries[MAX_STEPS], *end = summaries;
    report_table("Families, in MB/s", false,
                 COLUMNS("Size", "Layout", "Direction", "libpack", "MPI", "Hand loop", "memcpy"));
    for (int64_t size = settings.sizes.min; size <= settings.sizes.max;
         size *= settings.has_sizes ? 2 : USUAL_FACTOR)
        *end++ = time_size(size);

    report_table("libpack's speed, as geometric means", false,
                 COLUMNS("Size", "Over the MPI", "Worst row", "Over the loop", "Over memcpy"));
    for (const struct summary *s = summaries; s < end; s++) {
        put_count(s->size);
        put_real(geometric_mean(s->over[DATATYPES])), put_real(s->over[DATATYPES].worst);
        put_real(geometric_mean(s->over[BY_HAND])), put_real(geometric_mean(s->over[CONTIGUOUS]));
        end_row();
    }
}
