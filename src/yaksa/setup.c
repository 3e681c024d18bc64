/* Initialisation and hints. libpack needs no set-up, so only the first init's hints have to last.
 */
#include <stdlib.h>
#include <string.h>

#include "info.h"

static atomic_int inits;
static const pk_options anywhere = {sizeof anywhere, PKY_FLAGS};
const pk_options *_Atomic pky_default_options = &anywhere;
const pk_options pky_on_host = {sizeof pky_on_host, PKY_FLAGS, .from = {PK_MEMORY_HOST},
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
    if (hints && hints->is_foreign)
        return YAKSA_ERR__NOT_SUPPORTED;
    if (inits++ > 0)
        return YAKSA_SUCCESS;
    pky_default_options = hints && hints->no_gpu ? &pky_on_host : &anywhere;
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
        pky_default_options = &anywhere;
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

/* Reads a struct cudaPointerAttributes, which begins with the type of memory. Only "unregistered"
 * can be relied on. A buffer may be pinned in part, and a peer's memory comes with the number of
 * its own device, not of the one on which it is mapped. */
static pk_memory memory_in(const void *value, unsigned length)
{
    enum { UNREGISTERED };
    int type = !UNREGISTERED;
    if (value && length >= sizeof type)
        memcpy(&type, value, sizeof type);
    return (pk_memory){type == UNREGISTERED ? PK_MEMORY_HOST : PK_MEMORY_ANY};
}

static int name_driver(struct info *hints, const void *value, unsigned length)
{
    hints->no_gpu = says(value, length, "nogpu");
    hints->is_foreign =
        !hints->no_gpu && (!says(value, length, "cuda") || pk_gpu() == PK_GPU_NOT_BUILT);
    return hints->is_foreign ? YAKSA_ERR__NOT_SUPPORTED : YAKSA_SUCCESS;
}

/* For some keys `val` is a number cast to a pointer, so it must not be read without knowing. */
int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *val,
                             unsigned int vallen)
{
    struct info *hints = info;
    if (!info || !key)
        return YAKSA_ERR__INTERNAL;
    if (strcmp(key, "yaksa_gpu_driver") == 0)
        return name_driver(hints, val, vallen);
    if (strcmp(key, "yaksa_cuda_inbuf_ptr_attr") == 0)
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
