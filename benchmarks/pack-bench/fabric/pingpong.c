/* pingpong: half the round trip of one message, by each method of sending a layout. */
#include <inttypes.h>

#include "commands.h"
#include "message.h"
#include "network.h"

static const enum method in_table_order[] = {BY_HAND, CONTIGUOUS, FORCED_IOV, FORCED_PACK, LIBPACK};

static pk_fabric_method fabric_method(enum method method)
{
    return method == FORCED_PACK  ? PK_FABRIC_PACK
           : method == FORCED_IOV ? PK_FABRIC_IOV
                                  : PK_FABRIC_AUTO;
}

static void transfer(const struct message *message, enum method method, bool sends)
{
    if (sends)
        before_sending(message, method);
    finish((sends ? start_send : start_receive)(fabric, wire_of(message, method), 1 - world.rank, 0,
                                                fabric_method(method)));
    if (!sends)
        after_receiving(message, method);
}

static void time_pattern(struct pattern pattern, int64_t label)
{
    struct message message = make_message(make_buffer(pattern));
    struct pingpong p = {transfer, &message, &message, 1};
    int count = 0;
    const char *names[MAX_METHODS];
    for (int i = 0; i < LENGTH(in_table_order); i++) {
        enum method method = in_table_order[i];
        bool is_wanted = method == BY_HAND || method == CONTIGUOUS || settings.method == ALL ||
                         settings.method == fabric_method(method);
        if (is_wanted && !(settings.on_device && (method == FORCED_IOV || method == BY_HAND))) {
            names[count] = method_names[method];
            p.methods[count++] = method;
        }
    }
    report_methods(label, names, pattern.bytes,
                   measure_pingpong(p, count, osu_iterations(pattern, 10000)));
    free_message(&message);
}

static void sweep_blocks(void)
{
    report_note("Size", "%" PRId64, settings.sizes.max);
    report_table("Ping-pong", true, COLUMNS("Block", "Method", "Latency (us)", "Bandwidth (MB/s)"));
    for (int64_t block = settings.blocks.min; block <= settings.blocks.max; block *= 2) {
        pk_type *type = block_layout(block, 2 * block);
        time_pattern(pattern_of_size(type, settings.sizes.max), block);
        pk_type_unref(type);
    }
}

void run_pingpong(void)
{
    if (settings.on_device)
        report_note("Left out", "iov and hand-packed, which cannot read device memory");
    if (settings.blocks.min) {
        sweep_blocks();
        return;
    }
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    report_table("Ping-pong", true, COLUMNS("Size", "Method", "Latency (us)", "Bandwidth (MB/s)"));
    for (struct sweep sweep = {0}; next_pattern(&sweep, type);)
        time_pattern(sweep.pattern, sweep.pattern.bytes);
}
