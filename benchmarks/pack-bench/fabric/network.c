#include "network.h"

const struct buffer empty_message = {{PK_BYTE}};
pk_fabric *fabric;
pk_fabric_options fabric_options;

void check(int64_t result)
{
    if (result < 0)
        fail("%s", pk_fabric_last_error());
}

static void fabric_allgather(const void *own, int64_t bytes, void *all)
{
    check(pk_fabric_allgather(fabric, own, bytes, all));
}

static void fabric_barrier(void)
{
    check(pk_fabric_barrier(fabric));
}

void use_settings(const char *usual_provider)
{
    settings.provider = settings.provider ? settings.provider : usual_provider;
    fabric_options = (pk_fabric_options){
        sizeof fabric_options, (double)settings.timeout, settings.chunk, settings.provider, NULL,
        settings.fabric,       settings.domain};
}

/* libpack asks a provider for device memory only if the driver is loaded by then. */
void open_fabric(pk_fabric_address *own)
{
    if (settings.on_device)
        open_device();
    check(pk_fabric_open(&fabric_options, own, &fabric));
}

void use_fabric(void)
{
    world.transport = pk_fabric_provider(fabric);
    world.allgather = fabric_allgather;
    world.barrier = fabric_barrier;
}

void make_progress(void)
{
    check(pk_fabric_progress(fabric));
}

pk_fabric_method chosen_method(void)
{
    return settings.method == ALL ? PK_FABRIC_AUTO : (pk_fabric_method)settings.method;
}

pk_fabric_request *start_send(pk_fabric *group, const struct buffer *from, int to, int64_t tag,
                              pk_fabric_method method)
{
    pk_fabric_request *request;
    check(pk_fabric_send(group, from->base, from->pattern.count, from->pattern.type, to, tag,
                         method, &request));
    return request;
}

pk_fabric_request *start_receive(pk_fabric *group, const struct buffer *to, int from, int64_t tag,
                                 pk_fabric_method method)
{
    pk_fabric_request *request;
    check(pk_fabric_receive(group, to->base, to->pattern.count, to->pattern.type, from, tag, method,
                            &request));
    return request;
}

void finish(pk_fabric_request *request)
{
    check(pk_fabric_wait(&request, NULL));
}

void finish_all(pk_fabric_request **requests, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        finish(requests[i]);
}
