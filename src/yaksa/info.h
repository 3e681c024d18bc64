/* What yaksa's hints say about where the buffers lie. */
#ifndef PKY_INFO_H
#define PKY_INFO_H

#include <stdatomic.h>
#include <stdbool.h>

#include "handle.h"

struct info {
    bool no_gpu, has_wait_kernel, is_mapped;
    pk_memory in, out;
};

/* Whether the yaksa_init() in force was told "nogpu". */
extern atomic_bool pky_no_gpu;

static inline bool is_known_on_host(const struct info *info)
{
    return pky_no_gpu || (info && info->no_gpu);
}

static inline bool is_on_host(const struct info *info)
{
    return is_known_on_host(info) || pk_gpu() != PK_GPU_DRIVER_LOADED;
}

#endif
