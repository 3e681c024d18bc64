/* Evidence that a peer is gone. Silence is none: the peer may be computing, or in a debugger. */
#ifndef PKF_LIVENESS_H
#define PKF_LIVENESS_H

#include "state.h"

/* Fills in fabric->identity, once the endpoint is enabled. */
void pkf_identify(pk_fabric *fabric);

/* Whether this process can find a peer's by its id. */
bool pkf_is_process_here(const pk_fabric *fabric, const struct pkf_identity *identity);

/* The ranks of an attached endpoint have swapped no identities, so they do it on first contact. */
pk_status pkf_greet(pk_fabric *fabric, int rank);
pk_status pkf_handle_greeting(pk_fabric *fabric, int rank, const struct pkf_identity *identity);

/* Gives one of these ranks that is gone, with its `fate` set; or -1. It never blocks, so what it
 * asks of another host is answered in a later call. */
int pkf_find_lost_rank(pk_fabric *fabric, struct pkf_ranks ranks);

/* The rank is polling, so its provider can now free what it holds for the line. */
void pkf_drop_lifeline(pk_fabric *fabric, int rank);

void pkf_close_lifelines(pk_fabric *fabric);

#endif
