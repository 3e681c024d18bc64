/* A request is tasks that the workers do, block by block. */
#ifndef PKI_REQUEST_H
#define PKI_REQUEST_H

#include "task.h"

/* Copies the tasks and retains their types. On failure no byte has moved. */
pk_status pki_request_submit(const struct pki_task *tasks, int64_t count, int threads,
                             pk_request **out);

#endif
