/* Registering memory with the provider. */
#ifndef PKF_REGION_H
#define PKF_REGION_H

#include "error.h"

#define PKF_LOCAL_ACCESS (FI_SEND | FI_RECV | FI_READ | FI_WRITE)

enum { PKF_ON_HOST = -1 };

/* Gives a region that is ready for use, under a key that the domain does not use yet. `device` is
 * a CUDA device's ordinal, or PKF_ON_HOST. */
pk_status pkf_register(pk_fabric *fabric, struct iovec memory, int device, uint64_t access,
                       struct fid_mr **region);

/* Sets *region to NULL, as it may be already. */
void pkf_deregister(struct fid_mr **region);

#endif
