/* A group of ranks as threads, on the provider that the variable PROVIDER names. */
#ifndef TEST_RANKS_H
#define TEST_RANKS_H

#include <libpack/fabric.h>

#include "support/transfer.h"

#define FABRIC_OK(call) REQUIRE((call) == PK_OK, "%s: %s", #call, pk_fabric_last_error())

#define FABRIC_ERROR(call, status, text)                                                           \
    REQUIRE((call) == (status) && strstr(pk_fabric_last_error(), text), "%s: %s", #call,           \
            pk_fabric_last_error())

struct rank {
    pk_fabric *fabric;
    int number, count;
    int round; /* of the test */
};

/* Chunks are as short as they may be, so that small layouts take many. */
pk_fabric_options test_options(void);

/* The strict provider is, too. */
bool is_on_shm(void);

/* A barrier follows the body, unless that has broken the fabric. */
void run_ranks(int count, void (*body)(const struct rank *rank), int round,
               pk_fabric_options options);

static inline pk_status finish(pk_fabric_request *request)
{
    return pk_fabric_wait(&request, NULL);
}

#endif
