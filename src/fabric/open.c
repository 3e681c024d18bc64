/* An endpoint that libpack opens itself. */
#include <rdma/fi_cm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device_pool.h"
#include "liveness.h"
#include "segment.h"

/* A pk_fabric_address has the provider's, which ends in a NUL since some are strings, and then this
 * rank's identity. */
enum { IDENTITY_OFFSET = 192 };
_Static_assert(IDENTITY_OFFSET + sizeof(struct pkf_identity) <= sizeof(pk_fabric_address),
               "both fit");

/* Providers on the kernel's sockets would listen on a public interface, so they stay on loopback
 * unless told. A card's provider finds its own device. shm would take a node for its file's name.
 */
static const char *node_for(const pk_fabric_options *options, const char *provider)
{
    if (pkf_is_provider(provider, "shm"))
        return NULL;
    bool is_told = options->node || options->fabric || options->domain;
    return is_told || !pkf_is_software(provider) ? options->node : "127.0.0.1";
}

/* The provider's name is the caller's, so it is taken out again before the hints are freed. */
static int ask(struct fi_info *hints, const pk_fabric_options *options, const char *provider,
               struct fi_info **out)
{
    hints->caps = FI_TAGGED | FI_RMA | FI_ATOMIC;
    hints->mode = FI_CONTEXT | FI_CONTEXT2 | FI_ASYNC_IOV;
    hints->ep_attr->type = FI_EP_RDM;
    hints->tx_attr->msg_order = hints->rx_attr->msg_order = FI_ORDER_SAS;
    hints->tx_attr->op_flags = FI_DELIVERY_COMPLETE;
    hints->domain_attr->mr_mode = FI_MR_LOCAL | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY |
                                  FI_MR_ENDPOINT | FI_MR_HMEM;
    hints->domain_attr->threading = FI_THREAD_DOMAIN;
    /* A provider's own thread would fight the caller's for a core. */
    hints->domain_attr->data_progress = FI_PROGRESS_MANUAL;
    hints->fabric_attr->prov_name = (char *)provider;

    const char *node = node_for(options, provider);
    uint64_t flags = node ? FI_SOURCE : 0;
    int result = -FI_ENODATA;

    /* FI_HMEM slows host transfers, so it is only for a card, in a program that uses CUDA. */
    if (!pkf_is_software(provider) && pk_gpu() == PK_GPU_DRIVER_LOADED) {
        hints->caps |= FI_HMEM;
        result = fi_getinfo(FI_VERSION(1, 17), node, NULL, flags, hints, out);
        hints->caps &= ~FI_HMEM;
    }
    if (result != 0)
        result = fi_getinfo(FI_VERSION(1, 17), node, NULL, flags, hints, out);
    hints->fabric_attr->prov_name = NULL;
    return result;
}

static bool is_named(const char *name, const char *wanted)
{
    return !wanted || (name && strcmp(name, wanted) == 0);
}

static void describe_names(const struct fi_info *list, const pk_fabric_options *options)
{
    char names[PKF_ERROR_BYTES] = "", pair[PKF_ERROR_BYTES / 2];
    for (const struct fi_info *info = list; info; info = info->next) {
        size_t used = strlen(names);
        snprintf(pair, sizeof pair, "fabric \"%s\" with domain \"%s\"", info->fabric_attr->name,
                 info->domain_attr->name);
        if (!strstr(names, pair))
            snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", pair);
    }
    pkf_describe("the provider has no fabric \"%s\" with domain \"%s\"%s%s; it has %s",
                 options->fabric ? options->fabric : "*", options->domain ? options->domain : "*",
                 options->node ? " at " : "", options->node ? options->node : "", names);
}

/* Providers ignore these names among the hints, or echo them, so libpack compares them itself. */
static pk_status choose(const struct fi_info *list, const pk_fabric_options *options,
                        struct fi_info **out)
{
    const struct fi_info *info = list;
    while (info && !(is_named(info->fabric_attr->name, options->fabric) &&
                     is_named(info->domain_attr->name, options->domain)))
        info = info->next;
    if (!info) {
        describe_names(list, options);
        return PK_ERR_UNSUPPORTED;
    }
    *out = fi_dupinfo(info);
    if (!*out)
        return pkf_out_of_memory();

    /* Only writes need delivery completion, and each asks for it. */
    (*out)->tx_attr->op_flags &= ~FI_DELIVERY_COMPLETE;
    return PK_OK;
}

static pk_status find(const pk_fabric_options *given, pk_fabric_options *options,
                      struct fi_info **out)
{
    PKF_REQUIRE(out);
    *out = NULL;
    PKF_TRY(pkf_read_options(given, options));
    struct fi_info *hints = fi_allocinfo();
    if (!hints)
        return pkf_out_of_memory();
    const char *provider = options->provider ? options->provider : "shm";
    struct fi_info *list;
    int result = ask(hints, options, provider, &list);
    fi_freeinfo(hints);
    if (result == -FI_ENODATA)
        return PKF_FAIL(
            PK_ERR_UNSUPPORTED,
            "libfabric has no provider \"%s\" with tagged messages, RMA and atomics%s%s", provider,
            options->node ? " at " : "", options->node ? options->node : "");
    PKF_TRY(pkf_from_provider("fi_getinfo", result));
    pk_status status = choose(list, options, out);
    fi_freeinfo(list);
    return status;
}

pk_status pk_fabric_find(const pk_fabric_options *options, struct fi_info **out)
{
    return PKF_NAMED(find(options, &(pk_fabric_options){0}, out));
}

static pk_status open_endpoint(pk_fabric *fabric, pk_fabric_address *own)
{
    struct fi_info *info = fabric->own_info;
    pk_fabric_endpoint *endpoint = &fabric->endpoint;
    enum { MOST_ENTRIES = 1 << 16 }; /* opx states queues of SIZE_MAX */
    bool is_long = info->tx_attr->size > MOST_ENTRIES || info->rx_attr->size > MOST_ENTRIES;
    struct fi_cq_attr queue = {is_long ? 2 * (size_t)MOST_ENTRIES
                                       : info->tx_attr->size + info->rx_attr->size,
                               .format = FI_CQ_FORMAT_TAGGED};
    PKF_TRY(PKF_CALL(fi_fabric, info->fabric_attr, &fabric->own_fabric, NULL));
    PKF_TRY(PKF_CALL(fi_domain, fabric->own_fabric, info, &endpoint->domain, NULL));
    PKF_TRY(PKF_CALL(fi_cq_open, endpoint->domain, &queue, &endpoint->receive_queue, NULL));
    PKF_TRY(PKF_CALL(fi_av_open, endpoint->domain, &(struct fi_av_attr){FI_AV_TABLE},
                     &fabric->own_av, NULL));
    PKF_TRY(PKF_CALL(fi_endpoint, endpoint->domain, info, &endpoint->receive, NULL));
    endpoint->transmit = endpoint->receive;
    endpoint->transmit_queue = endpoint->receive_queue;

    PKF_TRY(PKF_CALL(fi_ep_bind, endpoint->receive, &fabric->own_av->fid, 0));
    PKF_TRY(PKF_CALL(fi_ep_bind, endpoint->receive, &endpoint->receive_queue->fid,
                     FI_TRANSMIT | FI_RECV));
    PKF_TRY(PKF_CALL(fi_enable, endpoint->receive));
    *own = (pk_fabric_address){0};
    pkf_identify(fabric);
    memcpy(own->bytes + IDENTITY_OFFSET, &fabric->identity, sizeof fabric->identity);
    return PKF_CALL(fi_getname, &endpoint->receive->fid, own->bytes,
                    &(size_t){IDENTITY_OFFSET - 1});
}

#define CLOSE(object) ((object) ? fi_close(&(object)->fid) : 0)

void pkf_close_own(pk_fabric *fabric)
{
    /* The endpoint goes first, to end its operations. But cxi refuses while regions are bound to
     * it. */
    if (CLOSE(fabric->endpoint.receive) == -FI_EBUSY) {
        while (fabric->segments)
            pkf_free_segment(fabric->segments);
        pkf_free_device_pool(fabric);
        CLOSE(fabric->endpoint.receive);
    }
    pkf_free_memory(fabric);
    CLOSE(fabric->own_av);
    CLOSE(fabric->endpoint.receive_queue);
    CLOSE(fabric->endpoint.domain);
    CLOSE(fabric->own_fabric);
    fi_freeinfo(fabric->own_info);
    free(fabric);
}

static pk_status open_fabric(const pk_fabric_options *given, pk_fabric_address *own,
                             pk_fabric **out)
{
    pk_fabric_options options;
    struct fi_info *info;
    pk_fabric *fabric;
    PKF_REQUIRE(out);
    *out = NULL;
    PKF_REQUIRE(own);
    PKF_TRY(find(given, &options, &info));
    pk_status status = pkf_create(info, &options, &fabric);
    if (status != PK_OK) {
        fi_freeinfo(info);
        return status;
    }
    fabric->own_info = info;
    status = open_endpoint(fabric, own);
    if (status == PK_OK)
        *out = fabric;
    else
        pkf_close_own(fabric);
    return status;
}

pk_status pk_fabric_open(const pk_fabric_options *options, pk_fabric_address *own, pk_fabric **out)
{
    return PKF_NAMED(open_fabric(options, own, out));
}

/* shm 2.6 takes a short cut to an endpoint in the same process, and crashes on its first reply.
 * An extra slash in the address names the same file, but hides that it is in this process. */
static pk_fabric_address without_short_cut(const pk_fabric_address *peer)
{
    static const char scheme[] = "fi_shm://";
    char own[sizeof scheme + 16];
    size_t length = (size_t)snprintf(own, sizeof own, "%s%d:", scheme, getpid());
    pk_fabric_address address = *peer;
    if (FI_MAJOR(fi_version()) >= 2 && memcmp(peer->bytes, own, length) == 0)
        snprintf((char *)address.bytes, sizeof address.bytes, "%s/%.200s", scheme,
                 (const char *)peer->bytes + strlen(scheme));
    return address;
}

static pk_status join(pk_fabric *fabric, int rank, int ranks, const pk_fabric_address *all)
{
    PKF_REQUIRE(fabric);
    PKF_REQUIRE(all);
    if (fabric->endpoint.ranks > 0)
        return PKF_FAIL(PK_ERR_ARGUMENT, "the fabric has joined a group already");
    PKF_TRY(pkf_require_range("ranks", ranks, 1, PK_FABRIC_MAX_RANKS));
    PKF_TRY(pkf_require_range("rank", rank, 0, ranks - 1));
    fi_addr_t *addresses = malloc((size_t)ranks * sizeof *addresses);
    if (!addresses)
        return pkf_out_of_memory();

    for (int i = 0; i < ranks; i++) {
        pk_fabric_address address = i == rank ? all[i] : without_short_cut(&all[i]);
        if (all[i].bytes[IDENTITY_OFFSET - 1] != 0 ||
            fi_av_insert(fabric->own_av, address.bytes, 1, &addresses[i], 0, NULL) != 1) {
            free(addresses);
            return PKF_FAIL(PK_ERR_ARGUMENT, "all[%d] is no address of %s", i, fabric->traits.name);
        }
    }
    PKF_TRY(pkf_enter_group(fabric, rank, ranks, addresses));
    for (int i = 0; i < ranks; i++) {
        struct pkf_liveness *peer = &fabric->peers[i].liveness;
        memcpy(&peer->identity, all[i].bytes + IDENTITY_OFFSET, sizeof peer->identity);
        peer->knows_us = true;
    }
    return PK_OK;
}

pk_status pk_fabric_join(pk_fabric *fabric, int rank, int ranks, const pk_fabric_address *all)
{
    return PKF_NAMED(join(fabric, rank, ranks, all));
}
