/* The serialised form of a type. docs/format.md describes it in full. */
#ifndef PKI_BLOB_H
#define PKI_BLOB_H

#include "frontend/type/type.h"

#define PKI_BLOB_MAGIC "PKTY"

enum {
    PKI_BLOB_FIRST_VERSION = 1,
    PKI_BLOB_VERSION = 2, /* the latest */

    /* The header, and the checksum at the end. Their numbers are little-endian. */
    PKI_BLOB_MAGIC_BYTES = 4,
    PKI_BLOB_VERSION_AT = 4,
    PKI_BLOB_VERSION_BYTES = 4,
    PKI_BLOB_LENGTH_AT = 8,
    PKI_BLOB_LENGTH_BYTES = 8,
    PKI_BLOB_RECORDS_AT = 16,
    PKI_BLOB_RECORDS_BYTES = 4,
    PKI_BLOB_HEADER_CHECKSUM_AT = 20,
    PKI_BLOB_HEADER_BYTES = 24,
    PKI_BLOB_CHECKSUM_BYTES = 4,
};

/* The first version that has a constructor. A blob states the earliest version that can hold it, so
 * an older library reads all that it can, and says of the rest that it is too new. */
static inline int pki_blob_version_for(pk_constructor constructor)
{
    return constructor == PK_CONSTRUCTOR_DARRAY ? 2 : PKI_BLOB_FIRST_VERSION;
}

/* 32-bit FNV-1a: it changes whenever any one byte does. */
static inline uint32_t pki_blob_checksum(const uint8_t *bytes, int64_t count)
{
    uint32_t hash = 2166136261U;
    for (int64_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

#endif
