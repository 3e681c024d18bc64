#include "segment.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "message.h"
#include "region.h"

/* Not every provider checks a key or a range, so libpack does. */
pk_status pkf_require_inside(int rank, int64_t bytes, int64_t offset, int64_t count, pk_type *type)
{
    int64_t entries = pk_iov_count(count, type);
    if (entries <= 0)
        return pkf_from_libpack(entries);
    int64_t low, high;
    pkf_find_bounds(count, type, &low, &high);
    if (!__builtin_add_overflow(low, offset, &low) &&
        !__builtin_add_overflow(high, offset, &high) && low >= 0 && high <= bytes)
        return PK_OK;
    return PKF_FAIL(PK_ERR_ARGUMENT,
                    "the target lies outside the registered region: it spans bytes %" PRId64
                    " to %" PRId64 ", and rank %d's segment has %" PRId64,
                    low, high, rank, bytes);
}

void pkf_free_segment(pk_fabric_segment *segment)
{
    pk_fabric_segment **link = &segment->fabric->segments;
    while (*link != segment)
        link = &(*link)->next;
    *link = segment->next;
    pkf_deregister(&segment->region);
    if (segment->is_mapped_here)
        munmap(segment->memory, (size_t)segment->bytes);
    free(segment);
}

static pk_status make_part(pk_fabric_segment *segment, bool allocates, struct pkf_part *part)
{
    pk_fabric *fabric = segment->fabric;
    if (segment->bytes == 0)
        return PK_OK;
    if (allocates) {
        void *memory = mmap(NULL, (size_t)segment->bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            return PKF_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room for %" PRId64 " bytes",
                            segment->bytes);
        segment->memory = memory;
        segment->is_mapped_here = true;
    }

    pk_memory where;
    PKF_TRY(pkf_from_libpack(pk_memory_of(segment->memory, segment->bytes, PK_BYTE, &where)));
    if (!fabric->traits.has_rma || (where.kind != PK_MEMORY_HOST && where.kind != PK_MEMORY_PINNED))
        return PK_OK;
    PKF_TRY(pkf_register(fabric, (struct iovec){segment->memory, (size_t)segment->bytes},
                         PKF_ON_HOST, FI_REMOTE_READ | FI_REMOTE_WRITE, &segment->region));
    part->address = fabric->traits.uses_virt_addr ? (uintptr_t)segment->memory : 0;
    part->key = fi_mr_key(segment->region);
    part->is_registered = true;
    part->misalignment = (int16_t)((uintptr_t)segment->memory % sizeof(uint64_t));
    return PK_OK;
}

static pk_status agree_on_size(pk_fabric_segment *segment)
{
    pk_fabric *fabric = segment->fabric;
    PKF_TRY(pkf_allgather(fabric, &(struct pkf_part){segment->bytes}, sizeof *segment->parts,
                          segment->parts));
    for (int i = 0; i < fabric->endpoint.ranks; i++)
        if (segment->parts[i].bytes > segment->bytes)
            segment->bytes = segment->parts[i].bytes;
    return PK_OK;
}

static pk_status share(pk_fabric_segment *segment, bool allocates)
{
    pk_fabric *fabric = segment->fabric;
    if (allocates)
        PKF_TRY(agree_on_size(segment));
    struct pkf_part own = {segment->bytes};
    own.status = make_part(segment, allocates, &own);
    PKF_TRY(pkf_allgather(fabric, &own, sizeof own, segment->parts));
    PKF_TRY((pk_status)own.status);
    for (int i = 0; i < fabric->endpoint.ranks; i++)
        if (segment->parts[i].status != PK_OK)
            return PKF_FAIL(PK_ERR_NO_MEMORY, "rank %d could not allocate or register its part", i);
    return PK_OK;
}

/* The segment joins the list before its keys go out, since a quicker rank may use it at once. */
static pk_status make_segment(pk_fabric *fabric, void *memory, int64_t bytes, bool allocates,
                              pk_fabric_segment **out)
{
    PKF_REQUIRE(out);
    *out = NULL;
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_range("bytes", bytes, 0, INT64_MAX));
    if (!allocates && bytes > 0)
        PKF_REQUIRE(memory);
    pk_fabric_segment *segment =
        malloc(sizeof *segment + (size_t)fabric->endpoint.ranks * sizeof *segment->parts);
    if (!segment)
        return pkf_break(fabric, pkf_out_of_memory());
    *segment =
        (pk_fabric_segment){fabric, fabric->segments, fabric->segments_made++, memory, bytes};
    fabric->segments = segment;

    pk_status status = share(segment, allocates);
    if (status == PK_OK)
        *out = segment;
    else if (!fabric->broken)
        pkf_free_segment(segment);
    return status;
}

pk_status pk_fabric_allocate(pk_fabric *fabric, int64_t bytes, pk_fabric_segment **out)
{
    return PKF_NAMED(make_segment(fabric, NULL, bytes, true, out));
}

pk_status pk_fabric_expose(pk_fabric *fabric, void *memory, int64_t bytes, pk_fabric_segment **out)
{
    return PKF_NAMED(make_segment(fabric, memory, bytes, false, out));
}

pk_status pk_fabric_release(pk_fabric_segment *segment)
{
    if (!segment)
        return PK_OK;
    PKF_TRY(PKF_NAMED(pkf_require_working(segment->fabric)));
    PKF_TRY(PKF_NAMED(pkf_allgather(segment->fabric, NULL, 0, NULL)));
    pkf_free_segment(segment);
    return PK_OK;
}

void *pk_fabric_segment_memory(const pk_fabric_segment *segment)
{
    return segment ? segment->memory : NULL;
}

static pk_status require_part(const pk_fabric_segment *segment, int rank)
{
    PKF_REQUIRE(segment);
    return pkf_require_rank(segment->fabric, "rank", rank);
}

int64_t pk_fabric_segment_bytes(const pk_fabric_segment *segment, int rank)
{
    PKF_TRY(PKF_NAMED(require_part(segment, rank)));
    return segment->parts[rank].bytes;
}
