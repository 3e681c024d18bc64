/* Preloaded after libpack, this makes Open MPI seem to be another build, in the way that DOCTORED
 * names. Open MPI itself goes on working. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The head of opal_convertor_t. */
struct convertor {
    const void *class;
    int64_t references;
    uint32_t remote_architecture, flags;
    size_t local_size, remote_size;
};

enum { ON_GPU = 1 << 22 };

int32_t opal_convertor_prepare_for_send(struct convertor *convertor, void *type, size_t count,
                                        const void *base);
int32_t opal_convertor_set_position_nocheck(struct convertor *convertor, size_t *position);

#define NEXT(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static int is_doctored(const char *way)
{
    const char *value = getenv("DOCTORED");
    return value && strcmp(value, way) == 0;
}

/* The first convertor is that of libpack's check. */
int32_t opal_convertor_prepare_for_send(struct convertor *convertor, void *type, size_t count,
                                        const void *base)
{
    static int prepared;
    int32_t result = NEXT(opal_convertor_prepare_for_send)(convertor, type, count, base);
    if (is_doctored("layout") && prepared == 0)
        convertor->remote_size = 0;
    if (is_doctored("device") && prepared > 0)
        convertor->flags |= ON_GPU;
    prepared = 1;
    return result;
}

/* Open MPI ignores this result. */
int32_t opal_convertor_set_position_nocheck(struct convertor *convertor, size_t *position)
{
    return NEXT(opal_convertor_set_position_nocheck)(convertor, position) +
           is_doctored("behaviour");
}
