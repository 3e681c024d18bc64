/* Opening and closing a stage. */
#include "stage.h"

#include <limits.h>
#include <stdlib.h>

/* No data lies below this address, so a NULL buffer that leads there is a mistake. */
enum { LOWEST_ADDRESS = 4096 };

static void locate(struct pkm_load *load, const struct pkm_piece *piece)
{
    pk_memory found;
    if (pk_memory_of(piece->user, piece->count, piece->type, &found) != PK_OK)
        load->doubt = PKM_DRIVER_FAILED;
    if (found.kind == PK_MEMORY_PINNED)
        found = (pk_memory){PK_MEMORY_HOST};
    bool is_alike = found.kind == load->memory.kind && found.device == load->memory.device;
    load->memory = load->bytes == 0 || is_alike ? found : (pk_memory){PK_MEMORY_ANY};
}

/* Fills in a piece that has copies. Gives PKM_TAKEN, or what rules out any stage. */
static enum pkm_outcome add_to_load(struct pkm_load *load, struct pkm_piece *piece,
                                    bool may_meet_gpu)
{
    const struct pkm_layout *layout = piece->layout;
    if (!layout->type)
        return layout->doubt;
    if (piece->count < 0 || piece->user == MPI_IN_PLACE ||
        (!piece->user && layout->size > 0 && layout->true_lb < LOWEST_ADDRESS))
        return PKM_BAD_ARGUMENT;
    if (piece->count > layout->most_copies || load->bytes > PKM_MOST_BYTES)
        return PKM_NO_ROOM;
    piece->type = layout->type;
    piece->bytes = piece->count * layout->size;
    if (piece->flow == PKM_STILL || piece->bytes == 0)
        return PKM_TAKEN;

    bool is_one_run = pkm_is_one_run(layout, piece->count);
    if (may_meet_gpu)
        locate(load, piece);
    load->bytes += piece->bytes;
    load->copies += piece->count;
    load->runs += is_one_run ? 1 : piece->count * layout->runs;
    load->receives |= (piece->flow & PKM_IN) != 0;
    load->is_contiguous &= is_one_run;
    load->is_misaligned |= layout->is_misaligned;
    load->doubt = layout->doubt != PKM_TAKEN ? layout->doubt : load->doubt;
    return PKM_TAKEN;
}

static struct pkm_bounce *take_bounce(int64_t bytes, pk_memory memory, struct pkm_verdict *verdict)
{
    if (verdict->outcome == PKM_TAKEN_ON_GPU) {
        struct pkm_bounce *bounce =
            memory.kind == PK_MEMORY_ANY ? NULL : pkm_take_on_device(bytes, memory.device);
        if (bounce)
            return bounce;
        verdict->outcome = PKM_TAKEN_THROUGH_HOST;
    }
    struct pkm_bounce *bounce = pkm_take_on_host(bytes);
    bool can_hand_on = verdict->outcome == PKM_TAKEN && !verdict->is_required;
    return bounce || can_hand_on ? bounce : pkm_take_beyond_pool(bytes);
}

static enum pkm_gauge choose_gauge(const struct pkm_call *call, const struct pkm_stage *stage)
{
    if (call->is_never_short)
        return PKM_BY_SUCCESS;

    /* libpack sees no status of these, or none that it can trust: a file's may count bytes that lie
     * past its end. */
    if (call->timing == PKM_PERSISTENT || call->is_compound || stage->has_arrival ||
        call->kind == PKM_FILE || (call->timing == PKM_NONBLOCKING && !pkm_mpi_polls_proxies))
        return PKM_UNGAUGED;
    if (call->kind == PKM_MESSAGE)
        return PKM_BY_STATUS;

    /* A collective has none. A pattern shows only whole words. */
    for (int i = 0; i < stage->count; i++)
        if (stage->pieces[i].count > 0 && stage->pieces[i].layout->has_narrow_parts)
            return PKM_UNGAUGED;
    return stage->bounce->memory.kind == PK_MEMORY_HOST ? PKM_BY_PATTERN : PKM_UNGAUGED;
}

/* Whether it uses its types once the MPI has begun, when the program may have freed them. */
static bool outlasts_type(const struct pkm_stage *stage)
{
    return stage->receives || stage->timing == PKM_PERSISTENT;
}

/* Only such data is staged from 2 GiB on: the MPI's own pipeline needs no copy of it all. */
static bool is_unreadable(const struct pkm_load *load)
{
    return load->memory.kind != PK_MEMORY_HOST && load->memory.kind != PK_MEMORY_MANAGED &&
           !pkm_mpi_reads_devices();
}

static struct pkm_stage *make_stage(const struct pkm_call *call, const struct pkm_piece *pieces,
                                    int count, const struct pkm_load *load,
                                    struct pkm_verdict *verdict)
{
    int64_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += pieces[i].bytes;
    bool is_short = bytes <= INT_MAX;
    struct pkm_stage *stage = is_short || is_unreadable(load)
                                  ? malloc(sizeof *stage + (size_t)count * sizeof *pieces)
                                  : NULL;
    struct pkm_bounce *bounce = stage ? take_bounce(bytes, load->memory, verdict) : NULL;
    if (!bounce) {
        free(stage);
        return NULL;
    }
    *stage = (struct pkm_stage){bounce,
                                0,
                                load->memory,
                                call->timing,
                                load->receives,
                                call->has_arrival && is_short,
                                .owner = call->owner,
                                .holders = 1,
                                .count = count};
    for (int i = 0; i < count; stage->bytes += pieces[i++].bytes) {
        stage->pieces[i] = pieces[i];
        stage->pieces[i].offset = stage->bytes;
        if (outlasts_type(stage))
            pk_type_ref(pieces[i].type);
    }
    stage->gauge = choose_gauge(call, stage);
    return stage;
}

static void note(const struct pkm_call *call, enum pkm_outcome outcome,
                 const struct pkm_piece *pieces, int count)
{
    int64_t bytes = 0;
    bool is_contiguous = outcome == PKM_TOO_NEW; /* with a layout, that has been said */
    for (const struct pkm_piece *p = pieces; p < pieces + count; p++) {
        if (p->count > 0 && p->flow != PKM_STILL) {
            bytes += pkm_bytes_in(p->handle, p->count);
            is_contiguous = is_contiguous && pkm_is_contiguous(p->handle, p->count);
        }
    }
    outcome = is_contiguous ? PKM_CONTIGUOUS : outcome;
    pkm_note(call->name, outcome, outcome == PKM_BAD_ARGUMENT ? 0 : bytes);
}

struct pkm_stage *pkm_open_stage(const struct pkm_call *call, struct pkm_piece *pieces, int count)
{
    struct pkm_load load = {.memory = {PK_MEMORY_HOST}, .is_contiguous = true};
    bool may_meet_gpu = pkm_may_meet_gpu();
    struct pkm_verdict verdict = {PKM_TAKEN};
    for (int i = 0; i < count && verdict.outcome == PKM_TAKEN; i++)
        if (pieces[i].count != 0)
            verdict.outcome = add_to_load(&load, &pieces[i], may_meet_gpu);
    verdict = verdict.outcome == PKM_TAKEN ? pkm_judge(call, &load) : verdict;

    struct pkm_stage *stage = NULL;
    if (verdict.outcome < PKM_TAKEN_INSIDE &&
        !(stage = make_stage(call, pieces, count, &load, &verdict))) {
        if (is_unreadable(&load))
            pkm_die("%s: out of memory, with device data to stage that this MPI cannot read",
                    call->name + 1);
        verdict.outcome = PKM_NO_ROOM;
    }
    if (pkm_settings.reports)
        note(call, verdict.outcome, pieces, count);
    return stage;
}

void pkm_close_stage(struct pkm_stage *stage)
{
    if (!stage || (stage->holders > 1 && --stage->holders > 0))
        return;
    for (int i = 0; outlasts_type(stage) && i < stage->count; i++)
        pk_type_unref(stage->pieces[i].type);
    pkm_give_back(stage->bounce);
    free(stage->arguments);
    free(stage);
}

void pkm_refuse_to_free(void)
{
    pkm_die("MPI_Request_free: libpack must unpack this receive, which the MPI could not do by "
            "itself (device memory, or a struct that comes packed), and so must see it end; wait "
            "for it");
}
