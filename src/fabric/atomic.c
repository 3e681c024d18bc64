/* Compare-and-swap. */
#include "segment.h"
#include "wait.h"

static pk_status swapped(pk_fabric *fabric, struct pkf_operation *operation,
                         const struct fi_cq_err_entry *entry)
{
    operation->request->answer = operation->found;
    return pkf_complete(operation->request);
}

static pk_status check_word(const pk_fabric_segment *segment, int rank, int64_t offset)
{
    PKF_REQUIRE(segment);
    const pk_fabric *fabric = segment->fabric;
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_rank(fabric, "rank", rank));
    const struct pkf_part *part = &segment->parts[rank];
    PKF_TRY(pkf_require_inside(rank, part->bytes, offset, 1, PK_U64));
    if ((part->misalignment + offset) % (int64_t)sizeof(uint64_t) != 0)
        return PKF_FAIL(PK_ERR_ARGUMENT, "the word at offset %" PRId64 " is not aligned", offset);
    if (!fabric->traits.has_swap)
        return PKF_FAIL(PK_ERR_UNSUPPORTED, "%s has no compare-and-swap that works",
                        fabric->traits.name);
    return part->is_registered
               ? PK_OK
               : PKF_FAIL(PK_ERR_UNSUPPORTED, "rank %d's segment is not host memory", rank);
}

static pk_status compare_swap(const pk_fabric_segment *segment, int rank, int64_t offset,
                              uint64_t expected, uint64_t desired, uint64_t *found)
{
    PKF_REQUIRE(found);
    PKF_TRY(check_word(segment, rank, offset));
    pk_fabric *fabric = segment->fabric;
    const struct pkf_part *part = &segment->parts[rank];
    pk_fabric_request *request;
    struct pkf_operation *operation;
    PKF_TRY(pkf_new_request(fabric, PKF_RMA, rank, &request));
    PKF_TRY(
        pkf_break(fabric, pkf_new_operation(fabric, PKF_SWAP, rank, request, swapped, &operation)));
    operation->expected = expected;
    operation->desired = desired;
    operation->remote_word = (struct fi_rma_ioc){part->address + (uint64_t)offset, 1, part->key};
    PKF_TRY(pkf_post(fabric, operation));
    PKF_TRY(pkf_break(fabric, pkf_wait(request)));
    *found = request->answer;
    pkf_free_request(request);
    return PK_OK;
}

pk_status pk_fabric_compare_swap(const pk_fabric_segment *segment, int rank, int64_t offset,
                                 uint64_t expected, uint64_t desired, uint64_t *found)
{
    return PKF_NAMED(compare_swap(segment, rank, offset, expected, desired, found));
}
