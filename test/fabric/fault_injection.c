/* Preloaded under pack-bench, this injects the fault that INJECTED_FAULT names. */
#include <dlfcn.h>
#include <libpack/fabric.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static int injects(const char *fault)
{
    const char *chosen = getenv("INJECTED_FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

/* The buffers have room for one more byte. */
static void *shifted(const void *buffer)
{
    return (void *)((uintptr_t)buffer + (buffer && injects("wrong-bytes")));
}

pk_status pk_fabric_send(pk_fabric *fabric, const void *from, int64_t count, pk_type *type,
                         int destination, int64_t tag, pk_fabric_method method,
                         pk_fabric_request **request)
{
    return REAL(pk_fabric_send)(fabric, shifted(from), count, type, destination, tag, method,
                                request);
}

pk_status pk_fabric_receive(pk_fabric *fabric, void *to, int64_t count, pk_type *type, int source,
                            int64_t tag, pk_fabric_method method, pk_fabric_request **request)
{
    return REAL(pk_fabric_receive)(fabric, to, count - injects("short-buffer"), type, source, tag,
                                   method, request);
}

pk_status pk_fabric_put(const void *from, int64_t count, pk_type *type, const pk_fabric_target *to,
                        pk_fabric_method method, pk_fabric_request **request)
{
    pk_fabric_target target = *to;
    target.offset += injects("stray-put");
    return REAL(pk_fabric_put)(shifted(from), count, type, &target, method, request);
}

pk_status pk_fabric_put_notify(const void *from, int64_t count, pk_type *type,
                               const pk_fabric_target *to, int notice, uint32_t value,
                               pk_fabric_method method, pk_fabric_request **request)
{
    return REAL(pk_fabric_put_notify)(shifted(from), count, type, to, notice, value, method,
                                      request);
}

/* A get of one element is left alone: pack-bench makes one before it starts to measure. */
pk_status pk_fabric_get(const pk_fabric_target *from, void *to, int64_t count, pk_type *type,
                        pk_fabric_method method, pk_fabric_request **request)
{
    pk_fabric_target target = *from;
    target.offset += count > 1 && injects("wrong-source");
    return REAL(pk_fabric_get)(&target, to, count, type, method, request);
}

pk_status pk_fabric_compare_swap(const pk_fabric_segment *segment, int rank, int64_t offset,
                                 uint64_t expected, uint64_t desired, uint64_t *found)
{
    offset += injects("stray-swap");
    pk_status status =
        REAL(pk_fabric_compare_swap)(segment, rank, offset, expected, desired, found);
    *found = injects("wrong-bytes") ? 0 : *found;
    return status;
}

int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room)
{
    return REAL(pk_pack)((const char *)from + injects("wrong-pack"), count, type, offset, packed,
                         room);
}

int64_t pk_cooperate(const pk_job *job, const pk_options *options, pk_team *team)
{
    return injects("wrong-bytes") ? 0 : REAL(pk_cooperate)(job, options, team);
}
