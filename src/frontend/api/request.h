/* Decides who does some tasks: the calling thread, the thread pool or a GPU. */
#ifndef PKI_REQUEST_H
#define PKI_REQUEST_H

#include "frontend/exec/task.h"

/* Does the tasks at once and leaves *request as it is, or else stores a request that has copied
 * them and retains their types. On failure no byte has moved, unless a GPU's driver failed. */
pk_status pki_start_tasks(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, pk_request **request);

#endif
