/* What yaksa's hints say about where the buffers lie. */
#ifndef PKY_INFO_H
#define PKY_INFO_H

#include <stdatomic.h>
#include <stdbool.h>

#include "handle.h"

struct info {
    bool no_gpu, has_wait_kernel, is_mapped;
    bool is_foreign; /* they name a driver that this build lacks */
    pk_memory in, out;
};

#define HIDDEN __attribute__((visibility("hidden")))

/* yaksa's own CUDA streams do not wait for the legacy one. */
#define PKY_FLAGS (PK_WHOLE_ELEMENTS | PK_UNORDERED)

/* The options of a plain copy with the hint "nogpu". */
extern HIDDEN const pk_options pky_on_host;

/* Those of one with no hints: the same, if the yaksa_init() in force had "nogpu". */
extern HIDDEN const pk_options *_Atomic pky_default_options;

#endif
