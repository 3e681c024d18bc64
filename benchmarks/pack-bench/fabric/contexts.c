/* shared-ctx and scalable-ep: two ways for several contexts to share a provider's resources. */
#include <inttypes.h>
#include <rdma/fi_cm.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "commands.h"
#include "message.h"
#include "network.h"

/* ---- Setting up. The benchmark opens libfabric's objects itself, and attaches libpack. ---- */

static struct {
    struct fi_info *info;
    struct fid_fabric *fabric;
    struct fid_domain *domain;
    struct fid_av *av;
    struct fid *to_close[4 * MAX_CONTEXTS + 8]; /* in the order of their opening */
    int opened, count;
    pk_fabric *groups[MAX_CONTEXTS]; /* one for each context */
} own;

#define PROVIDER(function, ...) check_provider(#function, function(__VA_ARGS__))

static void check_provider(const char *function, int result)
{
    if (result < 0)
        fail("%s: %s", function, fi_strerror(-result));
}

static void close_later(struct fid *object)
{
    own.to_close[own.opened++] = object;
}

static void open_domain(struct fi_av_attr *av)
{
    PROVIDER(fi_fabric, own.info->fabric_attr, &own.fabric, NULL);
    close_later(&own.fabric->fid);
    PROVIDER(fi_domain, own.fabric, own.info, &own.domain, NULL);
    close_later(&own.domain->fid);
    PROVIDER(fi_av_open, own.domain, av, &own.av, NULL);
    close_later(&own.av->fid);
}

static struct fid_cq *open_queue(void)
{
    struct fid_cq *queue;
    PROVIDER(fi_cq_open, own.domain, &(struct fi_cq_attr){8192, .format = FI_CQ_FORMAT_TAGGED},
             &queue, NULL);
    close_later(&queue->fid);
    return queue;
}

/* Gives the addresses of this endpoint and of the other rank's. */
static void swap_names(struct fid_ep *endpoint, fi_addr_t addresses[2])
{
    pk_fabric_address name = {0};
    PROVIDER(fi_getname, &endpoint->fid, &name, &(size_t){sizeof name});
    pk_fabric_address *both = allgather(&name, sizeof name);
    for (int i = 0; i < 2; i++)
        if (fi_av_insert(own.av, &both[i], 1, &addresses[i], 0, NULL) != 1)
            fail("fi_av_insert refuses rank %d's address", i);
    free(both);
}

/* Groups that share a queue may read each other's completions. This finds the owner of one. */
static void deliver(void *context, const struct fi_cq_err_entry *entry)
{
    for (int i = 0; i < own.count; i++)
        if (pk_fabric_deliver(own.groups[i], entry))
            return;
    fail("a completion belongs to no context");
}

static void attach(pk_fabric_endpoint endpoint)
{
    endpoint.size = sizeof endpoint;
    endpoint.info = own.info;
    endpoint.domain = own.domain;
    endpoint.rank = world.rank;
    endpoint.ranks = 2;
    endpoint.channel = own.count;
    endpoint.foreign = deliver;
    check(pk_fabric_attach(&endpoint, &fabric_options, &own.groups[own.count]));
    own.count++;
}

/* ---- Traffic ---- */

/* One message on each context. The peer may be waiting on any, so this polls them all. */
static void transfer(const struct message *messages, enum method method, bool sends)
{
    pk_fabric_request *requests[MAX_CONTEXTS];
    int count = own.count;
    for (int i = 0; i < count; i++)
        requests[i] = (sends ? start_send : start_receive)(
            own.groups[i], wire_of(&messages[i], method), 1 - world.rank, 0, chosen_method());
    double deadline = now() + (double)settings.timeout;
    for (bool waits = true; waits; sched_yield()) {
        waits = false;
        for (int i = 0; i < count; i++) {
            check(requests[i] ? pk_fabric_test(&requests[i], NULL)
                              : pk_fabric_progress(own.groups[i]));
            waits |= requests[i] != NULL;
        }
        make_progress();
        if (waits && now() > deadline)
            fail("a message has not arrived in %" PRId64 " s", settings.timeout);
    }
}

static void time_and_close(void)
{
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    report_note("Contexts", "%d", own.count);
    report_table("Round trips", true,
                 COLUMNS("Size", "Iterations", "Bandwidth (MB/s)", "Per transfer (us)"));
    for (struct sweep sweep = {0}; next_pattern(&sweep, type);) {
        struct message messages[MAX_CONTEXTS];
        struct pingpong p = {transfer, messages, messages, own.count, {LIBPACK}};
        for (int i = 0; i < own.count; i++)
            messages[i] = (struct message){make_buffer(sweep.pattern)};
        report_methods(sweep.pattern.bytes, NULL, sweep.pattern.bytes,
                       measure_pingpong(p, 1, osu_iterations(sweep.pattern, 1000)));
        for (int i = 0; i < own.count; i++)
            free_message(&messages[i]);
    }

    barrier();
    while (own.count > 0)
        check(pk_fabric_close(own.groups[--own.count]));
    while (own.opened > 0)
        PROVIDER(fi_close, own.to_close[--own.opened]);
    fi_freeinfo(own.info);
}

/* ---- The subcommands ---- */

static bool is_skipped(size_t offered, const char *what)
{
    char reason[200];
    if (offered > 1)
        snprintf(reason, sizeof reason, "%s has %zu %s at most", world.transport, offered, what);
    else
        snprintf(reason, sizeof reason, "%s has no %s", world.transport, what);
    bool skipped =
        report_skipped(offered > 1 && offered >= (size_t)settings.contexts ? NULL : reason);
    if (skipped)
        fi_freeinfo(own.info);
    return skipped;
}

enum share { BOTH, TRANSMIT, RECEIVE };

/* Receives go to the shared context if there is one, and otherwise to each endpoint. */
void run_shared_contexts(void)
{
    check(pk_fabric_find(&fabric_options, &own.info));
    const struct fi_domain_attr *domain = own.info->domain_attr;
    if (is_skipped(MIN(domain->max_ep_stx_ctx, domain->max_ep_srx_ctx),
                   "endpoints on a shared context"))
        return;
    open_domain(&(struct fi_av_attr){FI_AV_TABLE, .count = 2 * (size_t)settings.contexts});
    struct fid_cq *queue = open_queue();

    struct fid_stx *transmit = NULL;
    struct fid_ep *receive = NULL;
    if (settings.share != RECEIVE) {
        own.info->ep_attr->tx_ctx_cnt = FI_SHARED_CONTEXT;
        PROVIDER(fi_stx_context, own.domain, own.info->tx_attr, &transmit, NULL);
        close_later(&transmit->fid);
    }
    if (settings.share != TRANSMIT) {
        own.info->ep_attr->rx_ctx_cnt = FI_SHARED_CONTEXT;
        PROVIDER(fi_srx_context, own.domain, own.info->rx_attr, &receive, NULL);
        close_later(&receive->fid);
    }
    for (int i = 0; i < settings.contexts; i++) {
        struct fid_ep *endpoint;
        fi_addr_t addresses[2];
        PROVIDER(fi_endpoint, own.domain, own.info, &endpoint, NULL);
        close_later(&endpoint->fid);
        if (transmit)
            PROVIDER(fi_ep_bind, endpoint, &transmit->fid, 0);
        if (receive)
            PROVIDER(fi_ep_bind, endpoint, &receive->fid, 0);
        PROVIDER(fi_ep_bind, endpoint, &own.av->fid, 0);
        PROVIDER(fi_ep_bind, endpoint, &queue->fid, FI_TRANSMIT | FI_RECV);
        PROVIDER(fi_enable, endpoint);
        swap_names(endpoint, addresses);
        attach((pk_fabric_endpoint){.transmit = endpoint,
                                    .receive = receive ? receive : endpoint,
                                    .transmit_queue = queue,
                                    .receive_queue = queue,
                                    .addresses = addresses});
    }
    time_and_close();
}

static struct fid_cq *enable_with_queue(struct fid_ep *context, uint64_t direction)
{
    struct fid_cq *queue = open_queue();
    close_later(&context->fid);
    PROVIDER(fi_ep_bind, context, &queue->fid, direction);
    PROVIDER(fi_enable, context);
    return queue;
}

/* Each context has a queue of its own, and each receive context an address. */
void run_scalable_endpoint(void)
{
    enum { CONTEXT_BITS = 7 };
    check(pk_fabric_find(&fabric_options, &own.info));
    const struct fi_domain_attr *domain = own.info->domain_attr;
    if (is_skipped(MIN(domain->max_ep_tx_ctx, domain->max_ep_rx_ctx),
                   "contexts on a scalable endpoint"))
        return;
    own.info->caps |= FI_NAMED_RX_CTX;
    own.info->ep_attr->tx_ctx_cnt = own.info->ep_attr->rx_ctx_cnt = (size_t)settings.contexts;
    open_domain(&(struct fi_av_attr){FI_AV_TABLE, CONTEXT_BITS, .count = 2});

    struct fid_ep *scalable;
    pk_fabric_endpoint endpoints[MAX_CONTEXTS] = {0};
    PROVIDER(fi_scalable_ep, own.domain, own.info, &scalable, NULL);
    close_later(&scalable->fid);
    PROVIDER(fi_scalable_ep_bind, scalable, &own.av->fid, 0);
    for (int i = 0; i < settings.contexts; i++) {
        pk_fabric_endpoint *e = &endpoints[i];
        PROVIDER(fi_tx_context, scalable, i, NULL, &e->transmit, NULL);
        PROVIDER(fi_rx_context, scalable, i, NULL, &e->receive, NULL);
        e->transmit_queue = enable_with_queue(e->transmit, FI_TRANSMIT);
        e->receive_queue = enable_with_queue(e->receive, FI_RECV);
    }
    PROVIDER(fi_enable, scalable);

    fi_addr_t both[2];
    swap_names(scalable, both);
    for (int i = 0; i < settings.contexts; i++) {
        fi_addr_t addresses[] = {fi_rx_addr(both[0], i, CONTEXT_BITS),
                                 fi_rx_addr(both[1], i, CONTEXT_BITS)};
        endpoints[i].addresses = addresses;
        attach(endpoints[i]);
    }
    time_and_close();
}
