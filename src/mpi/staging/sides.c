#include "sides.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "mpi/type/plain.h"
#include "peers.h"

enum { FEW_BLOCKS = 16 };

/* The `arguments` of a stage, each with a word for every block. */
enum { COUNTS, DISPLACEMENTS, TYPES, OWN_TYPES, COUNTS_OF_OTHER_SIDE, ARRAYS };

/* What a side holds on this rank: a block for each peer. One of them may flow in its own way. */
struct role {
    struct pkm_peers peers;
    enum pkm_flow flow;
    int exception;
    enum pkm_flow its_flow;
};

static const struct pkm_peers one_block = {1};

static struct role all_alike(struct pkm_peers peers, enum pkm_flow flow)
{
    return (struct role){peers, flow, -1};
}

static int64_t number_at(struct pkm_numbers numbers, int i)
{
    return numbers.width == sizeof(int) ? ((const int *)numbers.values)[i]
                                        : ((const int64_t *)numbers.values)[i];
}

static bool is_varied(const struct pkm_side *side)
{
    return side->counts.width > 0;
}

static bool is_typed(const struct pkm_side *side)
{
    return is_varied(side) && !side->type;
}

static int64_t count_at(const struct pkm_side *side, int i)
{
    return is_varied(side) ? number_at(side->counts, i) : side->count;
}

/* `common` is the layout of a side that has one type. */
static struct pkm_piece piece_at(const struct pkm_call *call, const struct pkm_side *side,
                                 const struct pkm_layout *common, const struct role *role, int i)
{
    uintptr_t unit = common ? (uintptr_t)common->extent : 1;
    uintptr_t place = is_varied(side) ? (uintptr_t)number_at(side->displacements, i)
                                      : (uintptr_t)i * (uintptr_t)side->count;
    bool has_peer = !role->peers.ranks || role->peers.ranks[i] != MPI_PROC_NULL;
    struct pkm_piece piece = {(void *)((uintptr_t)side->buffer + place * unit), count_at(side, i),
                              common, common ? side->type : side->types[i],
                              !has_peer              ? PKM_STILL
                              : i == role->exception ? role->its_flow
                                                     : role->flow};
    if (!common && piece.count != 0)
        piece.layout = pkm_layout_for(call, piece.handle, piece.count);
    return piece;
}

static void store_number(struct pkm_numbers numbers, int i, int64_t value)
{
    if (numbers.width == sizeof(int))
        ((int *)numbers.values)[i] = (int)value;
    else
        ((int64_t *)numbers.values)[i] = value;
}

/* For a block whose displacement is more than an int holds. */
static void displace_by_type(struct pkm_side *side, int i)
{
    struct pkm_stage *stage = side->stage;
    if (!is_typed(side))
        pkm_die("a side of a collective has over 2^31 elements of device data, which this MPI "
                "cannot read; the large-count form of the call takes them");
    MPI_Datatype *types = (MPI_Datatype *)side->types;
    stage->piece_types =
        (MPI_Datatype *)((int64_t *)stage->arguments + OWN_TYPES * (size_t)stage->count);
    stage->piece_types[i] = types[i] =
        pkm_displaced_type((int)stage->pieces[i].count, types[i], stage->pieces[i].offset);
    store_number(side->counts, i, 1);
    store_number(side->displacements, i, 0);
}

/* The blocks follow each other in the bounce buffer, each of its type's twin. */
static void redirect(struct pkm_side *side, struct pkm_stage *stage)
{
    bool has_types = is_typed(side);
    side->buffer = stage->bounce->bytes;
    side->type = has_types ? 0 : pkm_twin_of(side->type);
    side->stage = stage;
    if (!is_varied(side))
        return;
    size_t blocks = (size_t)stage->count;
    int64_t *arrays = stage->arguments = calloc(ARRAYS * blocks, sizeof *arrays);
    if (!arrays)
        pkm_die("out of memory, with %zu blocks to describe", blocks);
    MPI_Datatype *types = (MPI_Datatype *)(arrays + TYPES * blocks);
    side->counts.values = arrays + COUNTS * blocks;
    side->displacements.values = arrays + DISPLACEMENTS * blocks;
    side->types = types;
    for (int i = 0; i < stage->count; i++) {
        const struct pkm_piece *piece = &stage->pieces[i];
        store_number(side->counts, i, piece->count);
        int64_t place = piece->offset / (has_types ? 1 : piece->layout->size);
        store_number(side->displacements, i, place);
        if (has_types)
            types[i] = piece->count > 0 ? pkm_twin_of(piece->handle) : piece->handle;
        if (piece->count > 0 && number_at(side->displacements, i) != place)
            displace_by_type(side, i);
    }
}

static bool has_its_arrays(const struct pkm_side *side)
{
    return !is_varied(side) ||
           (side->counts.values && side->displacements.values && (side->type || side->types));
}

static bool is_uneventful(const struct pkm_side *side, int blocks, enum pkm_kind kind)
{
    if (!is_typed(side))
        return pkm_is_uneventful(side->type, kind);
    for (int i = 0; i < blocks; i++)
        if (count_at(side, i) != 0 && !pkm_is_uneventful(side->types[i], kind))
            return false;
    return !pkm_settings.reports;
}

static const struct pkm_layout *common_layout(const struct pkm_call *call,
                                              const struct pkm_side *side, int blocks)
{
    int64_t copies = 0;
    for (int i = 0; i < blocks && copies >= 0 && copies <= INT_MAX; i++)
        copies += count_at(side, i) < INT_MAX ? count_at(side, i) : INT_MAX;
    return pkm_layout_for(call, side->type, copies);
}

static void stage_side(const struct pkm_call *call, struct pkm_side *side, struct role role)
{
    int blocks = role.peers.count;
    if (blocks == 0 || side->buffer == MPI_IN_PLACE || !has_its_arrays(side) ||
        is_uneventful(side, blocks, call->kind))
        return;
    struct pkm_piece few[FEW_BLOCKS];
    struct pkm_piece *pieces = blocks <= FEW_BLOCKS ? few : malloc((size_t)blocks * sizeof *pieces);
    if (!pieces)
        pkm_die("out of memory, with %d blocks to describe", blocks);
    const struct pkm_layout *common = is_typed(side) ? NULL : common_layout(call, side, blocks);
    for (int i = 0; i < blocks; i++)
        pieces[i] = piece_at(call, side, common, &role, i);
    struct pkm_stage *stage = pkm_open_stage(call, pieces, blocks);
    if (pieces != few)
        free(pieces);
    if (stage)
        redirect(side, stage);
}

/* Without a `type` if libpack should not move it. */
static struct pkm_piece own_block_of(const struct pkm_call *call, const struct pkm_side *side,
                                     int rank)
{
    if (side->stage)
        return side->stage->pieces[rank];
    if (!is_varied(side) || side->buffer == MPI_IN_PLACE || !side->buffer || !has_its_arrays(side))
        return (struct pkm_piece){0};
    const struct pkm_layout *layout =
        pkm_trusted_layout_of(is_typed(side) ? side->types[rank] : side->type);
    int64_t count = count_at(side, rank);
    if (!layout || count < 0 || count > layout->most_copies)
        return (struct pkm_piece){0};
    struct pkm_piece piece =
        piece_at(call, side, is_typed(side) ? NULL : layout, &(struct role){0}, rank);
    piece.type = layout->type;
    piece.bytes = count * layout->size;
    return piece;
}

/* The counts of a side that is not staged are the program's, so the other lends it a copy. */
static void drop_own_block(struct pkm_side *side, const struct pkm_side *other, int rank)
{
    if (side->stage) {
        side->stage->pieces[rank].flow = PKM_STILL;
    } else {
        size_t blocks = (size_t)other->stage->count;
        side->counts.values =
            memcpy((int64_t *)other->stage->arguments + COUNTS_OF_OTHER_SIDE * blocks,
                   side->counts.values, blocks * side->counts.width);
    }
    if (is_varied(side))
        store_number(side->counts, rank, 0);
}

/* A rank's block for itself goes straight across, and through no bounce buffer. Its count is nobody
 * else's business, where it has one of its own. */
static void copy_own_block(const struct pkm_call *call, struct pkm_sides *s, int rank)
{
    struct pkm_piece from = own_block_of(call, &s->out, rank),
                     to = own_block_of(call, &s->in, rank);
    if (!from.type || !to.type || from.bytes != to.bytes || from.bytes == 0 ||
        !pkm_run_job((pk_job){from.user, from.count, from.type, 0, to.user, to.count, to.type}))
        return;
    drop_own_block(&s->out, &s->in, rank);
    drop_own_block(&s->in, &s->out, rank);
}

static void stage_rooted(const struct pkm_call *call, struct pkm_sides *s, enum pkm_pattern pattern,
                         int root, const struct pkm_company *company)
{
    bool is_root = company->is_inter ? root == MPI_ROOT : root == company->rank;
    bool has_a_block = root >= 0 && root < company->sources.count;
    if (pattern == PKM_BCAST) {
        if (is_root || has_a_block)
            stage_side(call, &s->in, all_alike(one_block, is_root ? PKM_OUT : PKM_IN));
        return;
    }
    bool gathers = pattern == PKM_GATHER;
    struct pkm_side *own = gathers ? &s->out : &s->in, *all = gathers ? &s->in : &s->out;
    int in_place = own->buffer == MPI_IN_PLACE ? company->rank : -1;
    if (has_a_block)
        stage_side(call, own, all_alike(one_block, gathers ? PKM_OUT : PKM_IN));
    if (is_root)
        stage_side(
            call, all,
            (struct role){company->sources, gathers ? PKM_IN : PKM_OUT, in_place, PKM_STILL});
}

static void stage_symmetric(const struct pkm_call *call, struct pkm_sides *s,
                            enum pkm_pattern pattern, const struct pkm_company *company)
{
    bool gathers = pattern == PKM_ALLGATHER || pattern == PKM_NEIGHBOUR_ALLGATHER;
    struct role in = all_alike(company->sources, PKM_IN);
    if (s->out.buffer == MPI_IN_PLACE && gathers)
        in = (struct role){company->sources, PKM_IN, company->rank, PKM_OUT};
    else if (s->out.buffer == MPI_IN_PLACE)
        in = (struct role){company->sources, PKM_OUT_AND_IN, company->rank, PKM_STILL};
    if (company->destinations.count > 0)
        stage_side(call, &s->out, all_alike(gathers ? one_block : company->destinations, PKM_OUT));
    stage_side(call, &s->in, in);
    if (pattern == PKM_ALLTOALL && call->timing == PKM_BLOCKING && !company->is_inter &&
        (s->out.stage || s->in.stage))
        copy_own_block(call, s, company->rank);
}

void pkm_stage_collective(const struct pkm_call *call, struct pkm_sides *sides,
                          enum pkm_pattern pattern, int root, MPI_Comm comm)
{
    struct pkm_company company;
    if (!pkm_open_company(comm, pattern >= PKM_NEIGHBOUR_ALLGATHER, &company))
        pkm_note(call->name, PKM_BAD_ARGUMENT, 0);
    else if (pattern <= PKM_SCATTER)
        stage_rooted(call, sides, pattern, root, &company);
    else
        stage_symmetric(call, sides, pattern, &company);
    pkm_close_company(&company);
    if (call->timing != PKM_PERSISTENT && sides->out.stage)
        pkm_begin_stage(sides->out.stage);
    if (call->timing != PKM_PERSISTENT && sides->in.stage)
        pkm_begin_stage(sides->in.stage);
}
