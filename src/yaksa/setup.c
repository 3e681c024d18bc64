/* Initialisation and hints. libpack needs no set-up, so only the first init's hints have to last.
 */
#include <stdlib.h>
#include <string.h>

#include "info.h"

static atomic_int inits;
const pk_options *_Atomic pky_default_options;
const pk_options pky_on_host = {sizeof pky_on_host, PK_WHOLE_ELEMENTS, .from = {PK_MEMORY_HOST},
                                .to = {PK_MEMORY_HOST}};

/* Loading kernels or pinning memory waits for the GPU, which would deadlock while one of MPICH's
 * kernels waits for this very message. So it is done now, for the current context if there is one.
 */
static void prepare_gpu(void)
{
    pk_type_prepare(PK_BYTE, &(pk_options){.size = sizeof(pk_options),
                                           .from = {PK_MEMORY_DEVICE, PK_CURRENT_DEVICE},
                                           .to = {PK_MEMORY_HOST}});
}

int yaksa_init(yaksa_info_t info)
{
    const struct info *hints = info;
    if (!pk_isa())
        return YAKSA_ERR__INTERNAL;
    if (inits++ > 0)
        return YAKSA_SUCCESS;
    pky_default_options = hints && hints->no_gpu ? &pky_on_host : NULL;
    if (hints && hints->has_wait_kernel && !hints->no_gpu)
        prepare_gpu();
    return YAKSA_SUCCESS;
}

int yaksa_finalize(void)
{
    int count = inits;
    while (count > 0 && !atomic_compare_exchange_weak(&inits, &count, count - 1))
        ;
    if (count == 1)
        pky_default_options = NULL;
    return YAKSA_SUCCESS;
}

int yaksa_info_create(yaksa_info_t *info)
{
    if (!info)
        return YAKSA_ERR__INTERNAL;
    *info = calloc(1, sizeof(struct info));
    return *info ? YAKSA_SUCCESS : YAKSA_ERR__OUT_OF_MEM;
}

int yaksa_info_free(yaksa_info_t info)
{
    free(info);
    return YAKSA_SUCCESS;
}

static bool says(const void *value, unsigned length, const char *word)
{
    return value && strnlen(value, length) == strlen(word) &&
           memcmp(value, word, strlen(word)) == 0;
}

/* Reads a struct cudaPointerAttributes, whose first fields are the same since CUDA 11. */
static pk_memory memory_in(const void *value, unsigned length)
{
    enum { UNREGISTERED, HOST, DEVICE, MANAGED };
    struct {
        int type, device;
        void *device_pointer, *host_pointer;
    } attributes;
    if (!value || length < sizeof attributes)
        return (pk_memory){PK_MEMORY_ANY};
    memcpy(&attributes, value, sizeof attributes);

    switch (attributes.type) {
    case UNREGISTERED:
        return (pk_memory){PK_MEMORY_HOST};
    case DEVICE:
        return (pk_memory){PK_MEMORY_DEVICE, attributes.device};
    case MANAGED:
        return (pk_memory){PK_MEMORY_MANAGED, attributes.device};
    default:
        /* Of pinned memory they vouch for one address, but a buffer may be registered in part. */
        return (pk_memory){PK_MEMORY_ANY};
    }
}

/* For some keys `val` is a number cast to a pointer, so it must not be read without knowing. */
int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *val,
                             unsigned int vallen)
{
    struct info *hints = info;
    if (!info || !key)
        return YAKSA_ERR__INTERNAL;
    if (strcmp(key, "yaksa_gpu_driver") == 0)
        hints->no_gpu = says(val, vallen, "nogpu");
    else if (strcmp(key, "yaksa_cuda_inbuf_ptr_attr") == 0)
        hints->in = memory_in(val, vallen);
    else if (strcmp(key, "yaksa_cuda_outbuf_ptr_attr") == 0)
        hints->out = memory_in(val, vallen);
    else if (strcmp(key, "yaksa_mapped_device") == 0)
        hints->is_mapped = true;
    else if (strcmp(key, "yaksa_has_wait_kernel") == 0)
        hints->has_wait_kernel =
            says(val, vallen, "1") || says(val, vallen, "true") || says(val, vallen, "yes");
    return YAKSA_SUCCESS;
}
