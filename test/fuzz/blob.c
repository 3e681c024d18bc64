/* Fuzzes pk_type_deserialize(). Each input is tried as it is. Then, since a fuzzer would never find
 * a checksum, it is tried as the record count and the body of a blob that is otherwise in order. */
#include <stdlib.h>
#include <string.h>

#include "exercise.h"
#include "frontend/format/blob.h"

static void try_blob(const uint8_t *blob, size_t length)
{
    pk_type *type;
    if (pk_type_deserialize(blob, (int64_t)length, &type) == PK_OK)
        exercise(type);
    pk_type_unref(type);
}

static void put_fixed(uint8_t *at, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_blob(data, size);
    if (size == 0)
        return 0;
    size_t end = PKI_BLOB_HEADER_BYTES + size - 1, length = end + PKI_BLOB_CHECKSUM_BYTES;
    uint8_t *blob = malloc(length);
    for (int i = 0; i < PKI_BLOB_MAGIC_BYTES; i++)
        blob[i] = (uint8_t)PKI_BLOB_MAGIC[i];
    put_fixed(blob + PKI_BLOB_VERSION_AT, PKI_BLOB_VERSION, PKI_BLOB_VERSION_BYTES);
    put_fixed(blob + PKI_BLOB_LENGTH_AT, length, PKI_BLOB_LENGTH_BYTES);
    put_fixed(blob + PKI_BLOB_RECORDS_AT, data[0], PKI_BLOB_RECORDS_BYTES);
    put_fixed(blob + PKI_BLOB_HEADER_CHECKSUM_AT,
              pki_blob_checksum(blob, PKI_BLOB_HEADER_CHECKSUM_AT), PKI_BLOB_CHECKSUM_BYTES);
    memcpy(blob + PKI_BLOB_HEADER_BYTES, data + 1, size - 1);
    put_fixed(blob + end, pki_blob_checksum(blob, (int64_t)end), PKI_BLOB_CHECKSUM_BYTES);
    try_blob(blob, length);
    free(blob);
    return 0;
}
