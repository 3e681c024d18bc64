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

#define HIDDEN __attribute__((visibility("hidden")))

/* The options of a plain copy with the hint "nogpu". */
extern HIDDEN const pk_options pky_on_host;

/* Those of one with no hints: the same if the yaksa_init() in force had "nogpu", and else NULL. */
extern HIDDEN const pk_options *_Atomic pky_default_options;

#endif
