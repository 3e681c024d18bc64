#include "operand.h"

#include "backend/seq/seq.h"

/* No data lies below this address, so a NULL base that leads there is a mistake. */
enum { LOWEST_ADDRESS = 4096 };

const struct pki_operand_names pki_buffer_names = {"base", "count", "type", "offset"};
const struct pki_operand_names pki_typed_names[] = {{"from", "count", "type", "offset"},
                                                    {"to", "count", "type", "offset"}};
const struct pki_operand_names pki_packed_names[] = {{"packed", "room"}, {"packed", "bytes"}};

pk_status pki_operand_open(const char *function, struct pki_operand *operand)
{
    const struct pki_operand_names *names = operand->names;
    PKI_TRY(pki_require_type(function, names->type, operand->type));
    PKI_TRY(pki_require_natural(function, names->count, operand->count));
    PKI_TRY(pki_require_natural(function, names->offset, operand->offset));

    struct pk_type_object *type = pki_object(operand->type);
    operand->plan = NULL;
    if (type->size > 0 && operand->count > 0) {
        enum pki_plan_slot slot = pki_slot_for(operand->count);
        if (!pki_ready_plan(type, slot) && !pki_seq_init())
            return PK_ERR_ARGUMENT;
        PKI_TRY(pki_get_plan(type, slot, &operand->plan));
        if (operand->count > operand->plan->max_count)
            return PKI_FAIL(PK_ERR_OVERFLOW,
                            "%s: %s is %" PRId64 "; with size %" PRId64 " and extent %" PRId64
                            ", more than %" PRId64 " copies overflow int64_t",
                            function, names->count, operand->count, type->size, pki_extent(type),
                            operand->plan->max_count);
    }

    int64_t total = operand->count * type->size;
    if (operand->offset > total)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: %s is %" PRId64 ", past the end of the packed stream at %" PRId64,
                        function, names->offset, operand->offset, total);
    operand->left = total - operand->offset;
    return PK_OK;
}

pk_status pki_operand_check_base(const char *function, const struct pki_operand *operand)
{
    if (operand->base || operand->plan->origin >= LOWEST_ADDRESS)
        return PK_OK;
    if (!pki_is_derived(operand->type))
        return pki_require_pointer(function, operand->names->base, NULL);
    return PKI_FAIL(PK_ERR_ARGUMENT,
                    "%s: %s is NULL, but the type's first displacement, %" PRId64 ", is no address",
                    function, operand->names->base, operand->plan->origin);
}
