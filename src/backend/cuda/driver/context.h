/* libpack's state for one CUDA context. It is made on first use and never freed: the driver frees
 * its streams, kernels and pinned memory with the context, and a new context has a new id. */
#ifndef PKI_CUDA_CONTEXT_H
#define PKI_CUDA_CONTEXT_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "driver.h"

enum { PKI_REQUEST_STREAMS = 4 };

/* What a kernel takes; see kernels/job.h. */
enum pki_launch_kind { PKI_ONE_JOB, PKI_BATCH, PKI_LONG_BATCH, PKI_LAUNCH_KINDS };

struct pki_context {
    CUcontext handle;
    unsigned long long id;
    struct pki_context *next;
    pthread_mutex_t init_lock; /* held during pki_context_once(), which may take long */

    int device; /* its ordinal */

    atomic_bool ready; /* the module is loaded and the CUDA streams exist */
    CUmodule module;
    CUfunction kernels[2][PKI_LAUNCH_KINDS];            /* [reduces] */
    CUstream uploads, requests[2][PKI_REQUEST_STREAMS]; /* [follows the legacy stream] */

    /* State that the layers above keep for each context. */
    _Atomic(struct pki_tables *) retired_tables;
    atomic_int request_counts[2][PKI_REQUEST_STREAMS];
    atomic_bool has_bounce_pool;
    struct pki_bounce_pool *bounce_pool;

    pthread_mutex_t lock; /* guards the lists below; never held across a driver call */
    struct pki_lease *spare_leases;
    struct pki_gpu_operation *oldest, *newest; /* enqueued, and not yet seen to be complete */
};

/* Finds or creates the state of a context, without making it ready. */
pk_status pki_context_of(CUcontext handle, struct pki_context **out);

/* The current context if it is on this device, or the device's primary one if that is active. */
pk_status pki_context_on(int device, struct pki_context **out);

/* Unless *done is set, runs `init` with the context current, and sets *done if that succeeds. */
pk_status pki_context_once(struct pki_context *context, atomic_bool *done,
                           pk_status (*init)(struct pki_context *));

/* Loads the kernels and creates the CUDA streams, once. */
pk_status pki_context_ready(struct pki_context *context);

/* Makes a context current. After a successful push, call pop, which returns its argument. */
pk_status pki_context_push(const struct pki_context *context);
pk_status pki_context_pop(pk_status status);

/* The context that this thread has pushed last, until it pops any. */
extern _Thread_local const struct pki_context *pki_pushed_context;

/* Evaluates a call that gives a pk_status with a context current. */
#define PKI_IN(context, call)                                                                      \
    ((context) == pki_pushed_context      ? (call)                                                 \
     : pki_context_push(context) == PK_OK ? pki_context_pop(call)                                  \
                                          : PK_ERR_DRIVER)

/* Copies bytes to new device memory, and waits for them. These two need a ready context. */
pk_status pki_upload(struct pki_context *context, const void *data, size_t bytes, CUdeviceptr *out);
void pki_free_upload(struct pki_context *context, CUdeviceptr address);

/* For an `init` function. They do nothing if *out is set, so a failed `init` can be repeated. */
pk_status pki_ensure_stream(CUstream *out, bool follows_legacy_stream);
pk_status pki_ensure_pinned(void **out, size_t bytes);

#endif
