/* Keeps arrays alive until a CUDA stream has done the work that uses them. A *fence* is an event
 * behind that work, with the objects that wait for it. Later calls look which have been passed;
 * a callback would tell sooner, but stalls its stream. */
#ifndef PKP_FENCE_H
#define PKP_FENCE_H

#include "support.h"

struct pkp_fence;

/* Gets all that can be lacking, before any work is queued. The fence holds `keepers`. */
struct pkp_fence *pkp_fence_open(void *stream, PyObject *keepers);

/* Puts the fence behind what has been queued since, and gives it up. */
void pkp_fence_close(struct pkp_fence *fence);

/* Waits for every fence, and releases what they hold. */
bool pkp_fences_wait(void);

#endif
