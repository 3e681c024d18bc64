/* Bounce buffers in a GPU's memory, for a provider with FI_HMEM. Device data is packed into one,
 * and the provider sends it from there. They lie on the first device that needs them. */
#ifndef PKF_DEVICE_POOL_H
#define PKF_DEVICE_POOL_H

#include "error.h"

struct pkf_device_pool;

/* NULL if there is none to be had; one on the host then serves. */
void *pkf_take_device_bounce(pk_fabric *fabric, int device, void **descriptor);
void pkf_return_device_bounce(pk_fabric *fabric, const void *memory);

void pkf_free_device_pool(pk_fabric *fabric);

#endif
