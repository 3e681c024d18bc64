/* Preloaded before libpack, this makes MPICH seem to keep another state for a transfer through UCX.
 * MPICH itself goes on working. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

/* ucp_generic_dt_ops_t */
struct callbacks {
    void *(*start_pack)(void *context, const void *base, size_t count);
    void *(*start_unpack)(void *context, void *base, size_t count);
    size_t (*packed_size)(void *state);
    size_t (*pack)(void *state, size_t offset, void *to, size_t room);
    int8_t (*unpack)(void *state, size_t offset, const void *from, size_t bytes);
    void (*finish)(void *state);
};

int8_t ucp_dt_create_generic(const struct callbacks *callbacks, void *context, void *made);

static struct callbacks mpich;

/* MPICH's own has the first two the other way round. */
struct state {
    size_t count;
    const void *base;
    void *real;
};

static void *wrap(void *real, const void *base, size_t count)
{
    struct state *state = malloc(sizeof *state);
    *state = (struct state){count, base, real};
    return state;
}

static void *start_pack(void *context, const void *base, size_t count)
{
    return wrap(mpich.start_pack(context, base, count), base, count);
}

static void *start_unpack(void *context, void *base, size_t count)
{
    return wrap(mpich.start_unpack(context, base, count), base, count);
}

static size_t packed_size(void *state)
{
    return mpich.packed_size(((struct state *)state)->real);
}

static size_t pack(void *state, size_t offset, void *to, size_t room)
{
    return mpich.pack(((struct state *)state)->real, offset, to, room);
}

static int8_t unpack(void *state, size_t offset, const void *from, size_t bytes)
{
    return mpich.unpack(((struct state *)state)->real, offset, from, bytes);
}

static void finish(void *state)
{
    mpich.finish(((struct state *)state)->real);
    free(state);
}

int8_t ucp_dt_create_generic(const struct callbacks *callbacks, void *context, void *made)
{
    static const struct callbacks doctored = {start_pack, start_unpack, packed_size,
                                              pack,       unpack,       finish};
    __typeof__(ucp_dt_create_generic) *next = dlsym(RTLD_NEXT, __func__);
    mpich = *callbacks;
    return next(&doctored, context, made);
}
