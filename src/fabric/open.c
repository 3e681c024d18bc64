/* An endpoint that libpack opens itself. */
#include <rdma/fi_cm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fabric.h"

/* The provider's name is the caller's, so it is taken out again before the hints are freed. */
static int ask(struct fi_info *hints, const pk_fabric_options *options, const char *provider,
               struct fi_info **out)
{
    hints->caps = FI_TAGGED | FI_RMA | FI_ATOMIC;
    hints->mode = FI_CONTEXT | FI_CONTEXT2;
    hints->ep_attr->type = FI_EP_RDM;
    hints->tx_attr->msg_order = hints->rx_attr->msg_order = FI_ORDER_SAS;
    hints->tx_attr->op_flags = FI_DELIVERY_COMPLETE;
    hints->domain_attr->mr_mode = FI_MR_LOCAL | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY;
    hints->domain_attr->threading = FI_THREAD_DOMAIN;
    /* A provider's own thread would fight the caller's for a core. */
    hints->domain_attr->data_progress = FI_PROGRESS_MANUAL;
    hints->fabric_attr->prov_name = (char *)provider;

    /* shm would take a node for the name of its shared-memory file. */
    const char *node = strcmp(provider, "shm") == 0 ? NULL
                       : options->node              ? options->node
                                                    : "127.0.0.1";
    int result = fi_getinfo(FI_VERSION(1, 17), node, NULL, node ? FI_SOURCE : 0, hints, out);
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
    struct fi_cq_attr queue = {info->tx_attr->size + info->rx_attr->size,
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
    return PKF_CALL(fi_getname, &endpoint->receive->fid, own->bytes,
                    &(size_t){sizeof own->bytes - 1});
}

#define CLOSE(object) ((object) ? fi_close(&(object)->fid) : 0)

void pkf_close_own(pk_fabric *fabric)
{
    CLOSE(fabric->endpoint.receive);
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

    /* Some addresses are strings, so each must end in a NUL. */
    for (int i = 0; i < ranks; i++) {
        pk_fabric_address address = i == rank ? all[i] : without_short_cut(&all[i]);
        if (all[i].bytes[sizeof all[i].bytes - 1] != 0 ||
            fi_av_insert(fabric->own_av, address.bytes, 1, &addresses[i], 0, NULL) != 1) {
            free(addresses);
            return PKF_FAIL(PK_ERR_ARGUMENT, "all[%d] is no address of %s", i, fabric->traits.name);
        }
    }
    return pkf_enter_group(fabric, rank, ranks, addresses);
}

pk_status pk_fabric_join(pk_fabric *fabric, int rank, int ranks, const pk_fabric_address *all)
{
    return PKF_NAMED(join(fabric, rank, ranks, all));
}
