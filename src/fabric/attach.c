/* Creating and closing a pk_fabric, on libpack's endpoint or the caller's. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "device_pool.h"
#include "flow.h"
#include "liveness.h"
#include "loans.h"
#include "message.h"
#include "segment.h"
#include "type_cache.h"
#include "wait.h"

enum {
    CLOSING_SECONDS = 30, /* without a timeout */
    DEFAULT_CHUNK = 128 << 10,
    MIN_CHUNK = 1 << 10,
    MAX_CHUNK = 16 << 20,
    CACHE_LINE = 64
};

pk_status pkf_break(pk_fabric *fabric, pk_status status)
{
    if (status != PK_OK && !fabric->broken) {
        fabric->broken = status;
        memcpy(fabric->cause, pk_fabric_last_error(), sizeof fabric->cause);
    }
    return status;
}

pk_status pkf_require_working(const pk_fabric *fabric)
{
    PKF_REQUIRE(fabric);
    if (fabric->broken)
        return PKF_FAIL(fabric->broken, "%s", fabric->cause);
    return fabric->endpoint.ranks > 0
               ? PK_OK
               : PKF_FAIL(PK_ERR_ARGUMENT, "pk_fabric_join() must come first");
}

pk_status pkf_read_options(const pk_fabric_options *given, pk_fabric_options *options)
{
    *options = (pk_fabric_options){0};
    if (given)
        PKF_TRY(pkf_read_sized("options", given, options, sizeof *options));
    if (!(options->timeout_seconds >= 0))
        return PKF_FAIL(PK_ERR_ARGUMENT, "options->timeout_seconds is %g",
                        options->timeout_seconds);
    options->timeout_seconds = options->timeout_seconds > 0 ? options->timeout_seconds : INFINITY;
    options->chunk_bytes = options->chunk_bytes ? options->chunk_bytes : DEFAULT_CHUNK;
    return pkf_require_range("options->chunk_bytes", options->chunk_bytes, MIN_CHUNK, MAX_CHUNK);
}

pk_status pkf_create(const struct fi_info *info, const pk_fabric_options *options, pk_fabric **out)
{
    struct pkf_traits traits;
    PKF_TRY(pkf_find_traits(info, &traits));
    pk_fabric *fabric = *out = malloc(sizeof *fabric);
    if (!fabric)
        return pkf_out_of_memory();
    int64_t chunk_bytes =
        pkf_min(options->chunk_bytes, traits.max_message) / CACHE_LINE * CACHE_LINE;
    *fabric = (pk_fabric){.traits = traits,
                          .timeout = options->timeout_seconds,
                          .chunk_bytes = chunk_bytes,
                          .operations = {sizeof(struct pkf_operation)},
                          .eager_buffers = {PKF_EAGER_BUFFER_BYTES},
                          .chunk_buffers = {(size_t)chunk_bytes}};
    TAILQ_INIT(&fabric->free_requests);
    TAILQ_INIT(&fabric->quotas[PKF_TX].stalled);
    TAILQ_INIT(&fabric->quotas[PKF_RX].stalled);
    return PK_OK;
}

const char *pk_fabric_provider(const pk_fabric *fabric)
{
    return fabric ? fabric->traits.name : NULL;
}

/* ---- Attaching and closing ---- */

pk_status pkf_enter_group(pk_fabric *fabric, int rank, int ranks, const fi_addr_t *addresses)
{
    fabric->endpoint.rank = rank;
    fabric->endpoint.ranks = ranks;
    fabric->endpoint.addresses = addresses;
    pkf_set_flow_limits(fabric);
    fabric->peers = calloc((size_t)ranks, sizeof *fabric->peers);
    return pkf_break(fabric, fabric->peers ? pkf_prepost(fabric) : pkf_out_of_memory());
}

static pk_status check_endpoint(const pk_fabric_endpoint *endpoint)
{
    if (!endpoint->info || !endpoint->domain || !endpoint->transmit || !endpoint->receive ||
        !endpoint->transmit_queue || !endpoint->receive_queue || !endpoint->addresses)
        return PKF_FAIL(PK_ERR_ARGUMENT,
                        "endpoint lacks its info, its domain, a context, a queue or the addresses");
    PKF_TRY(pkf_require_range("endpoint->ranks", endpoint->ranks, 1, PK_FABRIC_MAX_RANKS));
    PKF_TRY(pkf_require_range("endpoint->rank", endpoint->rank, 0, endpoint->ranks - 1));
    return pkf_require_range("endpoint->channel", endpoint->channel, 0, PKF_CHANNELS - 1);
}

static pk_status attach(const pk_fabric_endpoint *endpoint, const pk_fabric_options *given,
                        pk_fabric **out)
{
    pk_fabric_options options;
    pk_fabric_endpoint own;
    pk_fabric *fabric;
    PKF_REQUIRE(out);
    *out = NULL;
    PKF_REQUIRE(endpoint);
    PKF_TRY(pkf_read_sized("endpoint", endpoint, &own, sizeof own));
    PKF_TRY(check_endpoint(&own));
    PKF_TRY(pkf_read_options(given, &options));
    PKF_TRY(pkf_create(own.info, &options, &fabric));

    size_t bytes = (size_t)own.ranks * sizeof *own.addresses;
    fi_addr_t *addresses = malloc(bytes);
    fabric->endpoint = own;
    fabric->endpoint.addresses = NULL;
    pkf_identify(fabric);
    pk_status status = addresses ? pkf_enter_group(fabric, own.rank, own.ranks,
                                                   memcpy(addresses, own.addresses, bytes))
                                 : pkf_out_of_memory();
    if (status == PK_OK)
        *out = fabric;
    else
        pk_fabric_close(fabric);
    return status;
}

pk_status pk_fabric_attach(const pk_fabric_endpoint *endpoint, const pk_fabric_options *options,
                           pk_fabric **out)
{
    return PKF_NAMED(attach(endpoint, options, out));
}

void pkf_free_memory(pk_fabric *fabric)
{
    while (fabric->segments)
        pkf_free_segment(fabric->segments);
    pkf_free_matching(fabric);
    pkf_free_type_caches(fabric);
    pkf_close_lifelines(fabric);
    pkf_free_device_pool(fabric);
    pkf_unmap_loans(fabric);
    pkf_free_all_requests(fabric);
    pkf_pool_free(&fabric->operations);
    pkf_pool_free(&fabric->eager_buffers);
    pkf_pool_free(&fabric->chunk_buffers);
    free(fabric->abandoned);
    free(fabric->peers);
    free((void *)fabric->endpoint.addresses);
}

/* The caller's endpoint outlives this, so every operation must complete before it is freed. */
pk_status pk_fabric_close(pk_fabric *fabric)
{
    if (!fabric)
        return PK_OK;
    if (fabric->own_info) {
        pkf_close_own(fabric);
        return PK_OK;
    }
    fabric->is_closing = true;
    fabric->timeout = isinf(fabric->timeout) ? CLOSING_SECONDS : fabric->timeout;
    pkf_cancel_receives(fabric);
    for (struct pkf_timer timer = {0}; fabric->posted > 0;) {
        pk_status status = pkf_poll(fabric, &timer, pkf_all_ranks(fabric));
        if (status != PK_OK)
            return PKF_FAIL(status, "%s: the endpoint has not given back %" PRId64 " operations",
                            __func__, fabric->posted);
    }
    pkf_free_memory(fabric);
    free(fabric);
    return PK_OK;
}
