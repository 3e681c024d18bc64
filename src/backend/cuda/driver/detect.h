/* Whether the program has loaded the CUDA driver. This header needs none of CUDA's. */
#ifndef PKI_CUDA_DETECT_H
#define PKI_CUDA_DETECT_H

#include <stdatomic.h>
#include <stdbool.h>

#include "libpack.h"

pk_gpu_state pki_gpu_state(void);

/* Set once it is known that this process can have no device memory. It lets the fast path skip
 * pki_gpu_state(), which has to ask the dynamic loader. */
extern __attribute__((visibility("hidden"))) atomic_bool pki_gpu_ruled_out;

#endif
