/* Flow control, which bounds what a sender can make its receiver hold. There are two limits.
 *
 * The *header window* bounds the headers that the receiver has not yet looked at, each of which the
 * provider may keep in a buffer. Further sends wait at the sender, until the receiver polls.
 *
 * The *allowance* bounds the eager payloads that no receive has taken yet. Past it a message goes
 * by rendezvous, however short. Its header still travels, so every message can be matched, and a
 * program that does not count on buffering cannot deadlock.
 *
 * Every header tells its destination what has become free of both. */
#ifndef PKF_FLOW_H
#define PKF_FLOW_H

#include "request.h"

/* Divides the memory among the ranks. */
void pkf_set_flow_limits(pk_fabric *fabric);

/* Whether a send to this rank may start now, and overtakes none. */
bool pkf_may_send(const pk_fabric *fabric, int rank);

/* Its `advance` is called, in order, when the header window has room. */
pk_status pkf_defer_send(pk_fabric_request *send);
pk_status pkf_handle_report(pk_fabric *fabric, int rank);

/* Whether a payload fits the rank's allowance. */
bool pkf_may_be_eager(const pk_fabric *fabric, int rank, int64_t bytes);

/* Each is called once for a header: as it is posted; as it arrives; and as a receive takes it. */
void pkf_stamp_header(pk_fabric *fabric, int rank, struct pkf_header *header);
pk_status pkf_count_header(pk_fabric *fabric, const struct pkf_header *header);
void pkf_release_header(pk_fabric *fabric, const struct pkf_header *header);

#endif
