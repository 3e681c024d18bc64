#include "policy.h"

/* Staging costs a few calls and a copy, and gives up the MPI's overlap of packing and sending. That
 * pays where the MPI spends more on each run than on its bytes. */
enum { FEWEST_RUNS = 4, FEWEST_RUNS_FOR_ARRIVAL = 32, LONGEST_RUN = 2 << 10 };

/* An MPI makes a system call for each run of a file's data, or locks and reads before it writes. */
enum { LONGEST_RUN_IN_FILE = 64 << 10 };

/* MPICH cannot receive a fragment that ends within an element, and cuts a packed message at
 * multiples of 16 bytes. So one that is longer than a fragment may fail, or worse, on a receiver
 * that does not stage it, if an element is misaligned. */
enum { MOST_BYTES_IN_ONE_FRAGMENT = 7 << 10 };

enum { SENT_SIZE_BITS = 8 };

bool pkm_mpi_polls_proxies;

/* Without a layout, libpack could neither tell where the data lies nor receive it packed. */
const struct pkm_layout *pkm_layout_for(const struct pkm_call *call, MPI_Datatype type,
                                        int64_t count)
{
    bool is_due = call->timing == PKM_PERSISTENT || call->kind == PKM_FILE ||
                  pkm_settings.is_everywhere || pkm_may_meet_gpu();
    return pkm_use(type, is_due ? PKM_AT_ONCE : count);
}

/* Whether a stage is packed before the MPI starts and unpacked before anything can see the end,
 * even if libpack sees no further call. */
static bool is_self_contained(const struct pkm_call *call, const struct pkm_load *load)
{
    if (call->timing == PKM_BLOCKING || call->timing == PKM_PERSISTENT)
        return call->timing == PKM_BLOCKING;
    if (!load->receives || call->has_arrival)
        return true;
    return call->kind == PKM_FILE && !call->is_compound && pkm_mpi_polls_proxies;
}

static bool is_fragile(const struct pkm_call *call, const struct pkm_load *load)
{
    return load->is_misaligned && load->bytes > MOST_BYTES_IN_ONE_FRAGMENT &&
           call->kind != PKM_FILE && !mpi()->is_open_mpi;
}

/* Data from a device comes packed in any case. The hooks take a packed message as it comes, as
 * long as they have the layout. */
static bool may_come_packed(const struct pkm_call *call)
{
    if (call->kind == PKM_MESSAGE)
        return (!pkm_is_inside || pkm_layouts_end_early) &&
               (pkm_settings.is_everywhere || pkm_may_meet_gpu());
    return pkm_settings.is_everywhere && call->timing != PKM_PERSISTENT;
}

/* The sizes of messages that were sent lately. */
static _Atomic int64_t sent_sizes[1 << SENT_SIZE_BITS];

static _Atomic int64_t *slot_for(int64_t bytes)
{
    return &sent_sizes[PKM_HASH(bytes, SENT_SIZE_BITS)];
}

/* Notes the size of a send. An arrival costs as much as the receive has room for, however little
 * comes. That is likely to be all of it if the type itself gives the length, or if this rank sends
 * as much. */
static bool may_be_oversized(const struct pkm_call *call, const struct pkm_load *load)
{
    if (!load->receives && call->kind == PKM_MESSAGE)
        atomic_store_explicit(slot_for(load->bytes), load->bytes, memory_order_relaxed);
    return call->has_arrival && load->copies > 1 && *slot_for(load->bytes) != load->bytes;
}

static enum pkm_outcome weigh(const struct pkm_call *call, const struct pkm_load *load)
{
    bool is_file = call->kind == PKM_FILE;
    if (pkm_settings.appetite == PKM_TAKE_ALL)
        return PKM_TAKEN;
    if (!is_file && load->runs < (call->has_arrival ? FEWEST_RUNS_FOR_ARRIVAL : FEWEST_RUNS))
        return PKM_FEW_RUNS;
    return load->bytes > load->runs * (is_file ? LONGEST_RUN_IN_FILE : LONGEST_RUN) ? PKM_LONG_RUNS
                                                                                    : PKM_TAKEN;
}

/* For data that the MPI could move by itself. */
static enum pkm_outcome choose(const struct pkm_call *call, const struct pkm_load *load)
{
    bool is_on_host = load->memory.kind == PK_MEMORY_HOST, is_reached = pkm_hooks_reach(call->kind);
    if (load->is_contiguous)
        return PKM_CONTIGUOUS;
    if (load->doubt != PKM_TAKEN)
        return load->doubt;
    if (is_reached && (is_on_host || !is_self_contained(call, load) || is_fragile(call, load)))
        return PKM_TAKEN_INSIDE;

    /* Open MPI's own engine and pipeline are as fast as staging on most layouts. */
    if (is_on_host && mpi()->is_open_mpi && call->kind != PKM_FILE)
        return PKM_NO_WAY_IN;

    bool is_oversized = may_be_oversized(call, load);

    /* A collective may pass on what it receives. */
    bool is_only_received = load->receives && call->kind == PKM_MESSAGE;
    if (is_fragile(call, load) && !is_only_received && !pkm_settings.is_everywhere)
        return PKM_FRAGILE;
    if (!is_self_contained(call, load))
        return PKM_UNSEEN_END;
    if (is_on_host && is_oversized && pkm_settings.appetite != PKM_TAKE_ALL)
        return PKM_OVERSIZED;
    if (is_on_host)
        return weigh(call, load);
    return call->kind != PKM_FILE && pkm_mpi_reads_devices() ? PKM_TAKEN_ON_GPU
                                                             : PKM_TAKEN_THROUGH_HOST;
}

struct pkm_verdict pkm_judge(const struct pkm_call *call, const struct pkm_load *load)
{
    pk_memory_kind kind = load->memory.kind;
    if (load->bytes == 0)
        return (struct pkm_verdict){PKM_NO_DATA};
    if (load->doubt == PKM_SWITCHED_OFF)
        return (struct pkm_verdict){PKM_SWITCHED_OFF};
    if ((kind == PK_MEMORY_DEVICE || kind == PK_MEMORY_ANY) && !pkm_mpi_reads_devices())
        return (struct pkm_verdict){PKM_TAKEN_THROUGH_HOST, .is_required = true};
    if (load->receives && load->doubt == PKM_TAKEN && is_fragile(call, load) &&
        may_come_packed(call))
        return (struct pkm_verdict){kind == PK_MEMORY_HOST ? PKM_TAKEN : PKM_TAKEN_THROUGH_HOST,
                                    .is_required = true};
    return (struct pkm_verdict){choose(call, load)};
}
