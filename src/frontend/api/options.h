/* Options from programs that were built against any version of libpack.h. */
#ifndef PKI_OPTIONS_H
#define PKI_OPTIONS_H

#include "libpack.h"

/* The plain flags leave a copy on the fast path. */
#define PKI_PLAIN_FLAGS (PK_WHOLE_ELEMENTS | PK_DISJOINT | PK_NO_WAIT | PK_UNORDERED)
#define PKI_KNOWN_FLAGS (PKI_PLAIN_FLAGS | PK_BIG_ENDIAN)

/* Checks `given`, which may be NULL, and copies it into this version's struct. */
pk_status pki_read_options(const char *function, const pk_options *given, pk_options *options);

#endif
