/* Initialisation and hints. libpack needs no set-up, so there is nothing to count or tear down. */
#include "handle.h"

int yaksa_init(yaksa_info_t info)
{
    return pk_isa() ? YAKSA_SUCCESS : YAKSA_ERR__INTERNAL;
}

int yaksa_finalize(void)
{
    return YAKSA_SUCCESS;
}

/* Every key that yaksa knows concerns GPUs or its own tuning, so on the host none has an effect.
 * All infos are therefore one object, which also makes it harmless that MPICH leaks some. */
static char no_hints;

int yaksa_info_create(yaksa_info_t *info)
{
    if (!info)
        return YAKSA_ERR__INTERNAL;
    *info = &no_hints;
    return YAKSA_SUCCESS;
}

int yaksa_info_free(yaksa_info_t info)
{
    return YAKSA_SUCCESS;
}

/* For some keys `val` is a number cast to a pointer, so it must not be read without knowing. */
int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *val,
                             unsigned int vallen)
{
    return info && key ? YAKSA_SUCCESS : YAKSA_ERR__INTERNAL;
}
