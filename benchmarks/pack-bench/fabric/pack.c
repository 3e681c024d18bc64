/* pack: one process packs and unpacks, beside a hand loop and memcpy. */
#include "commands.h"
#include "message.h"

/* The hand loops come last, since they cannot run on device memory. */
static const char *const names[] = {"pack", "unpack", "memcpy", "hand pack", "hand unpack"};
static const struct packing packings[] = {
    {LIBPACK, true}, {LIBPACK, false}, {CONTIGUOUS, true}, {BY_HAND, true}, {BY_HAND, false}};

void run_pack(void)
{
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    int count = settings.on_device ? 3 : LENGTH(packings);
    report_table("Packing", true, COLUMNS("Size", "Method", "Time (ns)", "Bandwidth (MB/s)"));
    for (struct sweep sweep = {0}; next_pattern(&sweep, type);) {
        struct message message = make_message(make_buffer(sweep.pattern));
        report_methods(
            sweep.pattern.bytes, names, sweep.pattern.bytes,
            measure_packing(&message, packings, count, osu_iterations(sweep.pattern, 10000), NULL));
        free_message(&message);
    }
}
