/* A request is tasks that the workers do, block by block, or that a GPU does. */
#ifndef PKI_REQUEST_H
#define PKI_REQUEST_H

#include "frontend/exec/task.h"

/* Copies the tasks and retains their types. On failure no byte has moved. */
pk_status pki_request_submit(const struct pki_task *tasks, int64_t count, int threads,
                             pk_request **out);

/* Starts the tasks if any of them has device memory. Otherwise it leaves them to the caller, and
 * *out as it is. */
pk_status pki_request_fly(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, pk_request **out);

#endif
