/* fragments: one process moves a stream whole, and in rising pieces as an MPI asks for it. */
#include "commands.h"
#include "message.h"

static const char *const names[] = {"whole", "64 KiB", "16 KiB", "4 KiB"};
static const int64_t lengths[] = {0, 64 << 10, 16 << 10, 4 << 10};

static void time_direction(pk_type *type, bool packs)
{
    struct packing packings[LENGTH(lengths)];
    for (int i = 0; i < LENGTH(lengths); i++)
        packings[i] = (struct packing){LIBPACK, packs, lengths[i]};
    report_table(packs ? "Packing" : "Unpacking", true,
                 COLUMNS("Size", "Fragments", "Time (ns)", "Bandwidth (MB/s)"));
    for (struct sweep sweep = {0}; next_pattern(&sweep, type);) {
        struct message message = make_message(make_buffer(sweep.pattern));
        report_methods(sweep.pattern.bytes, names, sweep.pattern.bytes,
                       measure_packing(&message, packings, LENGTH(packings),
                                       osu_iterations(sweep.pattern, 10000), NULL));
        free_message(&message);
    }
}

void run_fragments(void)
{
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    time_direction(type, true);
    time_direction(type, false);
}
