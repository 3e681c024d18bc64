/* put, get and cas: one-sided operations on a symmetric heap, after Cray's DMAPP examples. */
#include <err.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "commands.h"
#include "network.h"

struct heap {
    pk_fabric_segment *segment;
    char *memory;
    struct buffer on_device;
};

/* Only rank 0 passes the size, to check that the heap comes out symmetric. On a device, each rank
 * exposes memory of its own instead. */
static struct heap make_heap(int64_t bytes)
{
    struct heap heap = {0};
    if (settings.on_device) {
        heap.on_device = make_buffer(contiguous(bytes));
        check(pk_fabric_expose(fabric, heap.on_device.memory, bytes, &heap.segment));
    } else {
        check(pk_fabric_allocate(fabric, world.rank == 0 ? contiguous(bytes).bytes : 0,
                                 &heap.segment));
    }
    for (int rank = 0; rank < world.ranks; rank++)
        if (pk_fabric_segment_bytes(heap.segment, rank) != bytes)
            fail("rank %d's heap is not of %" PRId64 " bytes", rank, bytes);
    heap.memory = pk_fabric_segment_memory(heap.segment);
    return heap;
}

static void free_heap(const struct heap *heap)
{
    check(pk_fabric_release(heap->segment));
    free_buffer(&heap->on_device);
}

/* Lists the ranks. Each also reads its neighbour's rank from a word on a symmetric heap. */
static void report_ranks(int64_t heap_bytes)
{
    struct identity {
        int64_t rank, ranks, lock;
        char node[HOST_NAME_MAX + 8];
    } own = {world.rank, world.ranks};
    gethostname(own.node, HOST_NAME_MAX);
    struct heap lock = make_heap(sizeof own.lock);
    copy_bytes(lock.memory, &own.rank, sizeof own.rank);
    barrier();
    pk_fabric_request *request;
    pk_fabric_target next = {lock.segment, (world.rank + 1) % world.ranks, 0, 1, PK_I64};
    check(pk_fabric_get(&next, &own.lock, 1, PK_I64, PK_FABRIC_AUTO, &request));
    finish(request);
    free_heap(&lock);

    struct identity *all = allgather(&own, sizeof own);
    report_table("Ranks", false, COLUMNS("Rank", "Of", "Node", "Segment (bytes)"));
    for (int i = 0; i < world.ranks; i++) {
        if (all[i].rank != i || all[i].ranks != world.ranks || all[i].lock != (i + 1) % world.ranks)
            fail("rank %d disagrees about the ranks, or about the lock word", i);
        all[i].node[strspn(
            all[i].node, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")] = 0;
        put_count(i), put_count(world.ranks), put_text(all[i].node), put_count(heap_bytes);
        end_row();
    }
    free(all);
}

/* ---- put ---- */

enum order { STRICT, RELAXED };

/* In strict order each put is in place before the next starts. In relaxed order many are in flight,
 * and are flushed together. */
static void time_put(const struct heap *heap, enum order order, struct pattern pattern)
{
    enum { BATCH_BYTES = 16 << 20 };
    int64_t batch = order == STRICT ? 1 : MIN(BATCH_BYTES / pattern.bytes + 1, MAX_BATCH);
    struct buffer buffer =
        world.rank == 0 ? make_buffer(pattern) : buffer_in(heap->memory, pattern);
    fill(&buffer, 0);
    barrier();
    struct timings timings =
        measure_accesses(WRITE, batch, buffer, heap->segment, order == STRICT ? 100 : 10);
    free_buffer(&buffer);
    put_count(pattern.bytes), put_count(pk_type_size(pattern.type)), put_count(0);
    end_timed_row(timings.of[0], pattern.bytes);
}

void run_put(void)
{
    enum { WIDTHS = 4 };
    pk_type *const widths[WIDTHS] = {PK_DOUBLE_COMPLEX, PK_U64, PK_U32, PK_BYTE};
    int64_t bytes = 16 * settings.elements;
    settings.sizes.max = settings.has_sizes ? settings.sizes.max : bytes - 1;
    pk_type *const *types = settings.layout ? &settings.layout : widths;
    if (settings.layout || settings.has_sizes)
        bytes = largest_pattern(settings.layout ? layout_or(NULL) : PK_BYTE).span + 16;
    report_note("Outstanding puts", "%d", MAX_BATCH);
    report_ranks(bytes);
    struct heap heap = make_heap(bytes);
    for (enum order order = STRICT; order <= RELAXED; order++) {
        if (settings.order != ALL && settings.order != order)
            continue;
        report_table(order == STRICT ? "Strict order" : "Relaxed order", true,
                     COLUMNS("Size", "Width", "Rank", "Time (us)", "Bandwidth (MB/s)"));
        for (int i = 0; i < (settings.layout ? 1 : WIDTHS); i++)
            for (struct sweep sweep = {0}; next_pattern(&sweep, types[i]);)
                time_put(&heap, order, sweep.pattern);
    }
    free_heap(&heap);
}

/* ---- get ---- */

/* The heap holds the source and then the destination. */
void run_get(void)
{
    enum { LONGS = 128 };
    struct pattern pattern =
        settings.layout ? pattern_of(layout_or(NULL), 1) : pattern_of(PK_I64, LONGS);
    report_ranks(2 * pattern.span);
    struct heap heap = make_heap(2 * pattern.span);
    struct buffer own = buffer_in(heap.memory, pattern),
                  copy = buffer_in(heap.memory + pattern.span, pattern);
    int opposite = world.ranks - 1 - world.rank;
    fill(&own, (uint64_t)world.rank);
    fill(&copy, (uint64_t)world.ranks);
    barrier();
    pk_fabric_request *request;
    pk_fabric_target source = {heap.segment, opposite, -pattern.low, pattern.count, pattern.type};
    check(pk_fabric_get(&source, copy.base, pattern.count, pattern.type, PK_FABRIC_AUTO, &request));
    finish(request);
    int64_t wrong = count_wrong_bytes(&copy, (uint64_t)opposite), failures = 0;
    free_buffer(&own), free_buffer(&copy);
    free_heap(&heap);

    int64_t *all = allgather(&wrong, sizeof wrong);
    report_table("Get", false, COLUMNS("Rank", "From", "Result", "Mismatches"));
    for (int rank = 0; rank < world.ranks; rank++) {
        put_count(rank), put_count(world.ranks - 1 - rank);
        put_text(all[rank] ? "FAILED" : "PASSED"), put_count(all[rank]);
        end_row();
        failures += all[rank];
    }
    free(all);
    if (failures > 0 && world.rank == 0)
        fail("validation failed: %" PRId64 " bytes are wrong", failures);
}

/* ---- cas ---- */

/* A rank's own word at the end, and what it found in each other rank's. It swaps in its number
 * plus 1, since 0 is the empty word. */
struct swaps {
    uint64_t word, found[MAX_RANKS];
    bool has_failed[MAX_RANKS];
    int64_t wrong_words; /* in its own heap */
};

/* Whether each 8 bytes of a pattern's span are data. */
static bool *find_words(struct pattern pattern)
{
    bool *is_data = ALLOCATE(bool, pattern.span / 8);
    struct iovec run;
    for (int64_t offset = 0, bytes; offset < pattern.bytes; offset += bytes) {
        require(pk_iov((void *)(PAGE - (uintptr_t)pattern.low), 1, pattern.type, offset,
                       pattern.bytes - offset, &run, 1, &bytes));
        int64_t start = (int64_t)(uintptr_t)run.iov_base - PAGE;
        if (start % 8 != 0 || bytes % 8 != 0)
            fail("cas needs a layout of aligned words of 8 bytes");
        memset(is_data + start / 8, true, (size_t)bytes / 8);
    }
    return is_data;
}

/* The lowest word is the lock. Its winner goes on to the others, which must all be empty. */
static pk_status swap_words(const struct heap *heap, const bool *is_data, int64_t words, int target,
                            struct swaps *own)
{
    pk_status status = PK_OK;
    for (int64_t i = 0; i < words && status == PK_OK && own->found[target] == 0; i++) {
        uint64_t found = 0;
        if (is_data[i])
            status = pk_fabric_compare_swap(heap->segment, target, 8 * i, 0,
                                            (uint64_t)world.rank + 1, &found);
        own->found[target] = i == 0 ? found : 0;
        own->has_failed[target] |= status != PK_OK || (i > 0 && found != 0);
    }
    if (status != PK_OK && status != PK_ERR_UNSUPPORTED)
        warnx("rank %d: %s", world.rank, pk_fabric_last_error());
    return status;
}

static void report_swaps(const struct swaps *all)
{
    int failures = 0;
    report_table("Swaps", false, COLUMNS("Rank", "Target", "Status", "Outcome"));
    for (int n = 0; n < world.ranks * world.ranks; n++) {
        int rank = n / world.ranks, target = n % world.ranks;
        if (rank == target)
            continue;
        put_count(rank), put_count(target),
            put_text(all[rank].has_failed[target] ? "failed" : "success");
        put_text(all[rank].has_failed[target] ? "none" : all[rank].found[target] ? "lost" : "won");
        end_row();
        failures += all[rank].has_failed[target];
    }
    if (failures > 0 && world.rank == 0)
        fail("validation failed: %d swaps have failed", failures);
    report_table("Winners", false, COLUMNS("Target", "Winner"));
    for (int target = 0; target < world.ranks; target++) {
        int winners = 0, misled = 0;
        for (int rank = 0; rank < world.ranks; rank++) {
            uint64_t found = all[rank].found[target];
            winners += rank != target && found == 0;
            misled += rank != target && all[target].word != (found ? found : (uint64_t)rank + 1);
        }
        if ((winners != 1 || misled > 0 || all[target].wrong_words > 0) && world.rank == 0)
            fail("validation failed: rank %d's word has %d winners, and holds %" PRIu64, target,
                 winners, all[target].word);
        put_count(target), put_count((int64_t)all[target].word - 1);
        end_row();
    }
}

void run_cas(void)
{
    struct pattern pattern = pattern_of(settings.layout ? layout_or(NULL) : PK_U64, 1);
    bool *is_data = find_words(pattern);
    struct heap heap = make_heap(pattern.span);
    struct swaps own = {0};
    pk_status status = PK_OK;
    for (int target = 0; target < world.ranks && status != PK_ERR_UNSUPPORTED; target++)
        if (target != world.rank)
            status = swap_words(&heap, is_data, pattern.span / 8, target, &own);
    if (!report_skipped(status != PK_ERR_UNSUPPORTED ? NULL
                                                     : strchr(pk_fabric_last_error(), ' ') + 1)) {
        barrier();
        const uint64_t *words = (const uint64_t *)heap.memory;
        own.word = words[0];
        for (int64_t i = 0; i < pattern.span / 8; i++)
            own.wrong_words += words[i] != (is_data[i] ? own.word : 0);
        report_ranks(pattern.span);
        struct swaps *all = allgather(&own, sizeof own);
        report_swaps(all);
        free(all);
    }
    free(is_data);
    free_heap(&heap);
}
