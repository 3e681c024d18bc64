/* A target keeps the types of emulated puts and gets, so that an origin sends each once. The origin
 * decides what is kept, and holds the same table; so the two need no messages to agree. */
#ifndef PKF_TYPE_CACHE_H
#define PKF_TYPE_CACHE_H

#include "request.h"

/* ---- The origin ---- */

/* True, with the command's `type_slot` set, if the access's target has this type. */
bool pkf_find_sent_type(pk_fabric_request *access, pk_type *type, struct pkf_command *command);

/* For a command that carries its type. If the target should keep that, it says where in the
 * command, and what must make room. */
void pkf_offer_type(pk_fabric_request *access, pk_type *type, int64_t blob_bytes,
                    struct pkf_command *command);

/* The target has answered the command. */
void pkf_settle_type(pk_fabric_request *access, const struct pkf_command *command, bool has_failed);

/* ---- The target ---- */

/* Gives a new reference to the type that a command of `bytes` names or carries. */
pk_status pkf_type_of_command(pk_fabric *fabric, int origin, const struct pkf_command *command,
                              int64_t bytes, pk_type **type);

void pkf_free_type_caches(pk_fabric *fabric);

#endif
