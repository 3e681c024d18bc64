/* Turns tasks into kernel launches: one for every PKI_BATCH_JOBS of them. */
#ifndef PKI_LAUNCH_H
#define PKI_LAUNCH_H

#include "context.h"
#include "frontend/exec/task.h"

/* The tasks have bytes and share an operation. The queue's context is current and ready, has their
 * tables and can reach their memory. They may run at once. */
pk_status pki_launch(struct pki_queue queue, const struct pki_task *tasks, int64_t count);

#endif
