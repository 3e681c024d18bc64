#include "region.h"

#include "state.h"

enum { KEYS_TO_TRY = 4096 };

static pk_status bind_to_endpoint(const pk_fabric *fabric, struct fid_mr *region)
{
    PKF_TRY(PKF_CALL(fi_mr_bind, region, &fabric->endpoint.receive->fid, 0));
    return PKF_CALL(fi_mr_enable, region);
}

pk_status pkf_register(pk_fabric *fabric, struct iovec memory, int device, uint64_t access,
                       struct fid_mr **region)
{
    struct fi_mr_attr attributes = {&memory, 1, access};
    if (device != PKF_ON_HOST) {
        attributes.iface = FI_HMEM_CUDA;
        attributes.device.cuda = device;
    }
    struct fid_mr *made = NULL;
    int result = -FI_ENOKEY;
    for (int i = 0; i < KEYS_TO_TRY && result == -FI_ENOKEY; i++) {
        attributes.requested_key = ++fabric->last_key;
        result = fi_mr_regattr(fabric->endpoint.domain, &attributes, 0, &made);
    }
    PKF_TRY(pkf_from_provider("fi_mr_regattr", result));
    pk_status status = fabric->traits.needs_bound_mr ? bind_to_endpoint(fabric, made) : PK_OK;
    if (status != PK_OK)
        pkf_deregister(&made);
    *region = made;
    return status;
}

void pkf_deregister(struct fid_mr **region)
{
    if (*region)
        fi_close(&(*region)->fid);
    *region = NULL;
}
