/* A fixed amount of memory for data that all types share, and that is never freed. It is part of
 * the library's image, so it costs nothing until it is used, and dlclose() gives it back. */
#ifndef PKI_STATIC_POOL_H
#define PKI_STATIC_POOL_H

#include <stddef.h>

/* Aligned to a cache line. NULL once the pool is used up, which is no error. */
void *pki_allocate_static(size_t bytes);

#endif
