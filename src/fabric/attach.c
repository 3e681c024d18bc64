/* Creating and closing a pk_fabric, on libpack's endpoint or the caller's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "segment.h"

enum {
    DEFAULT_SECONDS = 30,
    DEFAULT_CHUNK = 128 << 10,
    MIN_CHUNK = 1 << 10,
    MAX_CHUNK = 16 << 20,
    MAX_OPERATION = 64 << 20, /* longer ones would look like a stall to a wait */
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
    options->timeout_seconds =
        options->timeout_seconds > 0 ? options->timeout_seconds : DEFAULT_SECONDS;
    options->chunk_bytes = options->chunk_bytes ? options->chunk_bytes : DEFAULT_CHUNK;
    return pkf_require_range("options->chunk_bytes", options->chunk_bytes, MIN_CHUNK, MAX_CHUNK);
}

/* ---- Providers ---- */

static int64_t at_most(size_t value, int64_t max)
{
    return value < (size_t)max ? (int64_t)value : max;
}

/* Capability bits are no proof. Before 2.0, net advertises atomics that it lacks, and rxd crashes
 * on them. A shared receive context of sockets has no queue to report a cancellation to. The
 * crossovers are those of `pack-bench pingpong --blocks 8:256K`. */
static struct pkf_traits traits_of(const struct fi_info *info)
{
    const char *name = info->fabric_attr->prov_name;
    bool is_old = FI_MAJOR(fi_version()) < 2, has_rma = info->caps & FI_RMA;
    int mode = info->domain_attr->mr_mode;
    struct pkf_traits traits = {
        .iov_limit = {at_most(info->tx_attr->iov_limit, PKF_MAX_IOV),
                      at_most(info->rx_attr->iov_limit, PKF_MAX_IOV)},
        .remote_iov_limit = at_most(info->tx_attr->rma_iov_limit, PKF_MAX_IOV),
        .max_message = at_most(info->ep_attr->max_msg_size, MAX_OPERATION),
        .max_chunks =
            PKF_CHUNK_QUOTA +
            (at_most(info->rx_attr->size, INT32_MAX) - PKF_PREPOSTED - PKF_CHUNK_QUOTA) / 2,
        .iov_threshold = strcmp(name, "shm") == 0 ? 32 << 10 : 256 << 10,
        .needs_local_mr = mode & FI_MR_LOCAL,
        .uses_virt_addr = mode & FI_MR_VIRT_ADDR || mode == FI_MR_BASIC,
        .has_rma = has_rma,
        .has_cq_data =
            info->domain_attr->cq_data_size >= sizeof(uint64_t) && !(info->mode & FI_RX_CQ_DATA),
        .has_swap = has_rma && info->caps & FI_ATOMIC &&
                    !(is_old && (strcmp(name, "net") == 0 || strstr(name, "ofi_rxd"))),
        .cancels_silently =
            strcmp(name, "sockets") == 0 && info->ep_attr->rx_ctx_cnt == FI_SHARED_CONTEXT,
    };
    snprintf(traits.name, sizeof traits.name, "%s", name);
    return traits;
}

static pk_status check_provider(const struct fi_info *info, const struct pkf_traits *traits)
{
    const char *lack = NULL;
    if (info->ep_attr->type != FI_EP_RDM || !(info->caps & FI_TAGGED))
        lack = "FI_EP_RDM with FI_TAGGED";
    else if (!(info->tx_attr->msg_order & info->rx_attr->msg_order & FI_ORDER_SAS))
        lack = "FI_ORDER_SAS";
    else if (info->domain_attr->mr_mode & (FI_MR_ENDPOINT | FI_MR_RAW))
        lack = "plain keys, without FI_MR_ENDPOINT and FI_MR_RAW";
    else if (info->rx_attr->size < PKF_PREPOSTED + PKF_CHUNK_QUOTA ||
             traits->max_message < PKF_EAGER_BUFFER_BYTES)
        lack = "a longer receive queue, or longer messages";
    return lack ? PKF_FAIL(PK_ERR_UNSUPPORTED, "libpack needs %s of %s", lack, traits->name)
                : PK_OK;
}

pk_status pkf_create(const struct fi_info *info, const pk_fabric_options *options, pk_fabric **out)
{
    struct pkf_traits traits = traits_of(info);
    PKF_TRY(check_provider(info, &traits));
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
    TAILQ_INIT(&fabric->expected);
    TAILQ_INIT(&fabric->unexpected);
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
    for (struct pkf_unexpected *message = TAILQ_FIRST(&fabric->unexpected), *next; message;
         message = next) {
        next = TAILQ_NEXT(message, link);
        free(message);
    }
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
    pkf_cancel_receives(fabric);
    for (struct pkf_timer timer = {0}; fabric->posted > 0;) {
        pk_status status = pkf_poll(fabric, &timer, (struct pkf_ranks){0, fabric->endpoint.ranks});
        if (status != PK_OK)
            return PKF_FAIL(status, "%s: the endpoint has not given back %" PRId64 " operations",
                            __func__, fabric->posted);
    }
    pkf_free_memory(fabric);
    free(fabric);
    return PK_OK;
}
