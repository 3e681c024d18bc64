/* Puts and gets emulated with messages: the target is sent the type, and packs or unpacks. */
#ifndef PKF_EMULATED_RMA_H
#define PKF_EMULATED_RMA_H

#include "message.h"

/* For a new request that holds the local buffer. After a failure that did not break the fabric, it
 * has not been started. */
pk_status pkf_emulate_rma(pk_fabric_request *request, const pk_fabric_target *target, bool is_put,
                          pk_fabric_method method);

/* At the target. */
pk_status pkf_handle_command(pk_fabric *fabric, const struct pkf_header *header);

#endif
