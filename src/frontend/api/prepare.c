/* Does beforehand what a type's first uses would otherwise do. */
#include "backend/cuda/gpu.h"
#include "backend/seq/seq.h"
#include "frontend/plan/overlap.h"
#include "frontend/type/operation.h"
#include "options.h"

static pk_status prepare_for_cpu(struct pk_type_object *type)
{
    for (enum pki_plan_slot slot = 0; slot < PKI_PLAN_SLOTS; slot++) {
        const struct pki_plan *plan;
        PKI_TRY(pki_get_plan(type, slot, &plan));
        pki_seq_bind(plan->root, PKI_PACK);
        pki_seq_bind(plan->root, PKI_UNPACK);
    }
    return PK_OK;
}

pk_status pk_type_prepare(pk_type *type, const pk_options *options)
{
    pk_options checked;
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_read_options(__func__, options, &checked));
    struct pk_type_object *object = pki_object(type);
    PKI_TRY(pki_check_operation(__func__, checked.op, object->builtins));
    if (object->size == 0)
        return PK_OK;

    if (!pki_seq_init())
        return PK_ERR_ARGUMENT;
    PKI_TRY(prepare_for_cpu(pki_object(PK_BYTE))); /* the type of a packed buffer */
    PKI_TRY(prepare_for_cpu(object));
    const struct pki_plan *plan = pki_ready_plan(object, PKI_MANY_COPIES);
    bool on_gpu = checked.from.kind >= PK_MEMORY_MANAGED || checked.to.kind >= PK_MEMORY_MANAGED;
    bool order_matters = on_gpu || checked.threads > 1 ||
                         (checked.op != PK_REPLACE &&
                          (checked.flags & PK_BIG_ENDIAN || !pki_holds_one_scalar(object)));
    if (order_matters && !(checked.flags & PK_DISJOINT) &&
        pki_check_overlap(plan->root, plan->items_per_copy) == PKI_UNCHECKED)
        return PK_ERR_NO_MEMORY;
    return on_gpu ? pki_gpu_prepare(__func__, type, &checked) : PK_OK;
}
