/* The group of all ranks on libpack-fabric, with calls that fail on an error. */
#ifndef BENCH_NETWORK_H
#define BENCH_NETWORK_H

#include <libpack/fabric.h>

#include "buffer.h"

extern pk_fabric *fabric;
extern pk_fabric_options fabric_options;

/* Fails if a call to libpack-fabric has returned an error. */
void check(int64_t result);

/* Fills in fabric_options from the command line. */
void use_settings(const char *usual_provider);

void open_fabric(pk_fabric_address *own);

/* Makes this the world's transport, once `fabric` has all the addresses. */
void use_fabric(void);

/* Call this while waiting outside libpack-fabric: peers may depend on this rank's progress. */
void make_progress(void);

/* The method that --method forces, or else PK_FABRIC_AUTO. */
pk_fabric_method chosen_method(void);

/* A message without data, to acknowledge others. */
extern const struct buffer empty_message;

pk_fabric_request *start_send(pk_fabric *group, const struct buffer *from, int to, int64_t tag,
                              pk_fabric_method method);
pk_fabric_request *start_receive(pk_fabric *group, const struct buffer *to, int from, int64_t tag,
                                 pk_fabric_method method);
void finish(pk_fabric_request *request);
void finish_all(pk_fabric_request **requests, int64_t count);

enum operation { WRITE, READ, WRITE_DATA, OPERATIONS };
enum { MAX_BATCH = 512 };

/* Times and validates batches of accesses from rank 0's buffer to rank 1's, which starts at the
 * start of the segment. Times are for one access. */
struct timings measure_accesses(enum operation operation, int64_t batch, struct buffer buffer,
                                pk_fabric_segment *segment, int64_t usual_iterations);

#endif
