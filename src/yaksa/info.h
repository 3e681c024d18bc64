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

/* The hints of a call that has none: NULL, or "nogpu" if the yaksa_init() in force had that. */
extern __attribute__((visibility("hidden"))) const struct info *_Atomic pky_default_info;

#endif
