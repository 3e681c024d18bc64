/* Bad arguments, silent peers, and an endpoint that libpack shares with its owner. */
#include <rdma/fi_cm.h>
#include <rdma/fi_tagged.h>

#include "fabric/message.h"
#include "ranks.h"

static void make_mistakes(const struct rank *rank)
{
    pk_fabric *f = rank->fabric;
    pk_fabric_request *r;
    pk_fabric_segment *segment;
    int words[2] = {0};
    FABRIC_ERROR(pk_fabric_send(f, words, 1, PK_INT, 2, 0, 0, &r), PK_ERR_ARGUMENT,
                 "pk_fabric_send: destination is 2");
    FABRIC_ERROR(pk_fabric_send(f, words, 1, PK_INT, 0, -1, 0, &r), PK_ERR_ARGUMENT, "tag is -1");
    FABRIC_ERROR(pk_fabric_send(f, NULL, 99999, PK_INT, 0, 0, 0, &r), PK_ERR_ARGUMENT, "is NULL");
    FABRIC_ERROR(pk_fabric_receive(f, words, -1, PK_INT, 0, 0, 0, &r), PK_ERR_ARGUMENT,
                 "count is -1");
    FABRIC_ERROR(pk_fabric_receive(f, words, INT64_MAX, PK_INT, 0, 0, 0, &r), PK_ERR_OVERFLOW,
                 "overflow");
    FABRIC_ERROR(pk_fabric_receive(f, words, 1, PK_INT, 0, 0, 3, &r), PK_ERR_ARGUMENT,
                 "method is 3");
    FABRIC_ERROR(pk_fabric_join(f, 0, 1, &(pk_fabric_address){0}), PK_ERR_ARGUMENT, "already");
    FABRIC_ERROR(pk_fabric_allocate(f, rank->number * (INT64_MAX / 2), &segment), PK_ERR_NO_MEMORY,
                 "out of memory");

    FABRIC_OK(pk_fabric_allocate(f, 8, &segment));
    pk_fabric_target target = {segment, 0, 0, 1, PK_INT};
    FABRIC_ERROR(pk_fabric_put(words, 2, PK_INT, &target, 0, &r), PK_ERR_ARGUMENT,
                 "has 8 bytes, but the target has 4");
    FABRIC_ERROR(pk_fabric_put_notify(words, 1, PK_INT, &target, 0, 0, 0, &r), PK_ERR_ARGUMENT,
                 "value is 0");
    FABRIC_ERROR(pk_fabric_put_notify(words, 1, PK_INT, &target, 1024, 1, 0, &r), PK_ERR_ARGUMENT,
                 "notice is 1024");
    REQUIRE(!r, "a failed call gave a request");
}

START_TEST(mistakes_are_named_and_break_nothing)
{
    run_ranks(2, make_mistakes, 0, test_options());

    pk_fabric *fabric;
    pk_fabric_address address;
    pk_fabric_options options = {sizeof options, .provider = "pigeon"};
    FABRIC_ERROR(pk_fabric_open(&options, &address, &fabric), PK_ERR_UNSUPPORTED,
                 "no provider \"pigeon\"");
    FABRIC_ERROR(pk_fabric_open(&(pk_fabric_options){0}, &address, &fabric), PK_ERR_ARGUMENT,
                 "size is 0");
    options = test_options();
    FABRIC_OK(pk_fabric_open(&options, &address, &fabric));
    FABRIC_ERROR(pk_fabric_barrier(fabric), PK_ERR_ARGUMENT, "pk_fabric_join() must come first");
    FABRIC_OK(pk_fabric_close(fabric));
}
END_TEST

START_TEST(a_fabric_or_domain_must_exist)
{
    pk_fabric *fabric;
    pk_fabric_address address;
    pk_fabric_options options = test_options();
    struct fi_info *info;
    FABRIC_OK(pk_fabric_find(&options, &info));
    options.fabric = "nowhere";
    FABRIC_ERROR(pk_fabric_open(&options, &address, &fabric), PK_ERR_UNSUPPORTED,
                 "no fabric \"nowhere\"");
    options.fabric = info->fabric_attr->name;
    options.domain = "nowhere";
    FABRIC_ERROR(pk_fabric_open(&options, &address, &fabric), PK_ERR_UNSUPPORTED,
                 "domain \"nowhere\"; it has fabric");
    ck_assert(strstr(strchr(pk_fabric_last_error(), ';'), info->domain_attr->name));
    options.domain = info->domain_attr->name;
    FABRIC_OK(pk_fabric_open(&options, &address, &fabric));
    FABRIC_OK(pk_fabric_close(fabric));
    fi_freeinfo(info);
}
END_TEST

/* One thread drives both ranks, so a wait for one is a wait for a peer that is not there. */
START_TEST(every_wait_has_a_timeout)
{
    enum { BYTES = 1 << 20 };
    pk_fabric_options options = test_options();
    pk_fabric_address addresses[2];
    pk_fabric *fabrics[2];
    pk_fabric_request *send, *receive;
    uint8_t *from = noise(BYTES, 1), *to = noise(BYTES, 2);
    options.timeout_seconds = 0.05;
    for (int i = 0; i < 2; i++)
        FABRIC_OK(pk_fabric_open(&options, &addresses[i], &fabrics[i]));
    for (int i = 0; i < 2; i++)
        FABRIC_OK(pk_fabric_join(fabrics[i], i, 2, addresses));

    FABRIC_OK(pk_fabric_receive(fabrics[1], to, BYTES, PK_BYTE, 0, 0, 0, &receive));
    FABRIC_ERROR(pk_fabric_wait(&receive, NULL), PK_ERR_TIMEOUT,
                 "a receive from rank 0 has made no progress");
    FABRIC_OK(pk_fabric_send(fabrics[0], from, BYTES, PK_BYTE, 1, 0, 0, &send));
    FABRIC_ERROR(pk_fabric_wait(&send, NULL), PK_ERR_TIMEOUT, "a send to rank 1");
    FABRIC_ERROR(pk_fabric_await(fabrics[0], 3, &(uint32_t){0}), PK_ERR_TIMEOUT,
                 "notice 3 has not come");
    while (send || receive) {
        FABRIC_OK(pk_fabric_test(&send, NULL));
        FABRIC_OK(pk_fabric_test(&receive, NULL));
    }
    ck_assert_int_eq(dtp_first_change(to, BYTES, 1), -1);

    FABRIC_OK(
        pk_fabric_send(fabrics[0], from, 1, type_of("vector(99999,1,2,int)"), 1, 0, 0, &send));
    /* Within one process, shm's peers share a mapping that a close takes away. */
    int closed = !is_on_shm();
    FABRIC_OK(pk_fabric_close(closed ? fabrics[1] : NULL));
    pk_status status = pk_fabric_barrier(fabrics[0]);
    ck_assert(status == PK_ERR_TIMEOUT || status == PK_ERR_FABRIC);
    FABRIC_ERROR(pk_fabric_wait(&send, NULL), status, "rank 1");
    ck_assert_ptr_null(send);
    FABRIC_OK(pk_fabric_close(fabrics[0]));
    FABRIC_OK(pk_fabric_close(closed ? NULL : fabrics[1]));
}
END_TEST

/* ---- The caller's own endpoint, which talks to itself ---- */

struct own {
    struct fi_info *info;
    struct fid_fabric *provider;
    struct fid_av *av;
    pk_fabric_endpoint endpoint;
    fi_addr_t self;
    pk_fabric *fabric;
    int foreign_completions;
};

#define YES(call) ck_assert_int_eq(call, 0)

static void count_foreign(void *context, const struct fi_cq_err_entry *entry)
{
    ((struct own *)context)->foreign_completions += entry->err == 0;
}

static void open_own(struct own *own, int registration)
{
    pk_fabric_options options = test_options();
    pk_fabric_endpoint *e = &own->endpoint;
    pk_fabric_address name;
    *e = (pk_fabric_endpoint){sizeof *e, .ranks = 1, .addresses = &own->self,
                              .foreign = count_foreign, .context = own};
    FABRIC_OK(pk_fabric_find(&options, &own->info));
    YES(fi_fabric(own->info->fabric_attr, &own->provider, NULL));
    YES(fi_domain(own->provider, own->info, &e->domain, NULL));
    YES(fi_av_open(e->domain, &(struct fi_av_attr){FI_AV_TABLE}, &own->av, NULL));
    YES(fi_cq_open(e->domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_TAGGED},
                   &e->transmit_queue, NULL));
    YES(fi_cq_open(e->domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_TAGGED},
                   &e->receive_queue, NULL));
    YES(fi_endpoint(e->domain, own->info, &e->receive, NULL));
    YES(fi_ep_bind(e->receive, &own->av->fid, 0));
    YES(fi_ep_bind(e->receive, &e->transmit_queue->fid, FI_TRANSMIT));
    YES(fi_ep_bind(e->receive, &e->receive_queue->fid, FI_RECV));
    YES(fi_enable(e->receive));
    YES(fi_getname(&e->receive->fid, &name, &(size_t){sizeof name}));
    ck_assert_int_eq(fi_av_insert(own->av, &name, 1, &own->self, 0, NULL), 1);
    own->info->domain_attr->mr_mode |= registration;
    e->info = own->info;
    e->transmit = e->receive;
    FABRIC_OK(pk_fabric_attach(e, &options, &own->fabric));
}

static void close_own(const struct own *own)
{
    const pk_fabric_endpoint *e = &own->endpoint;
    FABRIC_OK(pk_fabric_close(own->fabric));
    YES(fi_close(&e->receive->fid));
    YES(fi_close(&e->receive_queue->fid));
    YES(fi_close(&e->transmit_queue->fid));
    YES(fi_close(&own->av->fid));
    YES(fi_close(&e->domain->fid));
    YES(fi_close(&own->provider->fid));
    fi_freeinfo(own->info);
}

static void send_raw(struct own *own, const void *bytes, size_t count, uint64_t tag)
{
    static struct fi_context2 context;
    while (fi_tsend(own->endpoint.transmit, bytes, count, NULL, own->self, tag, &context) ==
           -FI_EAGAIN)
        pk_fabric_progress(own->fabric);
}

/* In round 1 the endpoint claims that local memory must be registered, as a real card's would. */
START_TEST(the_owner_keeps_its_own_traffic)
{
    enum { COUNT = 30000 };
    struct own own = {0};
    struct fi_context2 context;
    pk_fabric_request *send, *receive;
    uint8_t *from = noise(COUNT, 1), *to = noise(COUNT, 2), word = 0;
    open_own(&own, _i ? FI_MR_LOCAL : 0);
    YES(fi_trecv(own.endpoint.receive, &word, 1, NULL, FI_ADDR_UNSPEC, 0, 0, &context));
    send_raw(&own, "x", 1, 0);
    FABRIC_OK(pk_fabric_send(own.fabric, from, COUNT, PK_BYTE, 0, 0, PK_FABRIC_IOV, &send));
    FABRIC_OK(pk_fabric_receive(own.fabric, to, COUNT, PK_BYTE, 0, 0, PK_FABRIC_IOV, &receive));
    FABRIC_OK(finish(receive));
    FABRIC_OK(finish(send));
    while (own.foreign_completions < 2)
        FABRIC_OK(pk_fabric_progress(own.fabric));
    ck_assert(word == 'x' && dtp_first_change(to, COUNT, 1) < 0);
    close_own(&own);
}
END_TEST

START_TEST(a_peer_that_breaks_the_protocol_breaks_the_fabric)
{
    const struct {
        struct pkf_header header;
        struct pkf_control control;
        const char *cause;
    } cases[] = {
        {{PKF_PROTOCOL + 1, PKF_USER, .bytes = 32}, .cause = "means nothing to this version"},
        {{PKF_PROTOCOL, PKF_USER, .bytes = 33}, .cause = "means nothing"},
        {{PKF_PROTOCOL, PKF_USER, .source = 1, .bytes = 32}, .cause = "means nothing"},
        {{PKF_PROTOCOL, PKF_CONTROL, .bytes = 32},
         {PKF_CREDIT, 77, 1, 1},
         "about nothing in flight"},
        {{PKF_PROTOCOL, PKF_USER, .number = 1, .bytes = 32}, .cause = "out of order"},
        {{PKF_PROTOCOL, PKF_USER, .bytes = 32, .refund = 1}, .cause = "more than it was sent"},
        {{PKF_PROTOCOL, PKF_CONTROL, .bytes = 32}, {PKF_NOTIFY, .slot = 1024}, "means nothing"},
        {{PKF_PROTOCOL, PKF_COMMAND, .bytes = 32}, .cause = "a command of 32 bytes"},
    };
    struct own own = {0};
    pk_fabric_request *receive;
    uint8_t *to = noise(64, 1);
    open_own(&own, 0);
    FABRIC_OK(
        pk_fabric_receive(own.fabric, to, 64, PK_BYTE, PK_FABRIC_ANY, PK_FABRIC_ANY, 0, &receive));
    send_raw(&own, &cases[_i], sizeof cases->header + sizeof cases->control,
             pkf_tag_of_headers(own.fabric));
    FABRIC_ERROR(finish(receive), PK_ERR_FABRIC, cases[_i].cause);
    ck_assert_int_eq(dtp_first_change(to, 64, 1), -1);
    close_own(&own);
}
END_TEST

/* The positive control: every profile has fewer entries in a receive's iov than this. */
START_TEST(the_strict_provider_refuses_what_breaks_its_rules)
{
    if (!is_on_shm() || strcmp(test_options().provider, "shm") == 0)
        SKIP("the provider is a real one");
    struct own own = {0};
    static struct iovec iov[5];
    open_own(&own, 0);
    ck_assert_int_eq(fi_trecvmsg(own.endpoint.receive, &(struct fi_msg_tagged){iov, NULL, 5}, 0),
                     -FI_EINVAL);
    close_own(&own);
}
END_TEST

SUITE("fabric faults", {mistakes_are_named_and_break_nothing}, {a_fabric_or_domain_must_exist},
      {every_wait_has_a_timeout}, {the_owner_keeps_its_own_traffic, 2},
      {a_peer_that_breaks_the_protocol_breaks_the_fabric, 8},
      {the_strict_provider_refuses_what_breaks_its_rules})
