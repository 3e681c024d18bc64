/* Reads a blob that may be hostile. Each record goes through the constructors' own checks, and no
 * count is believed before the blob is seen to have a byte for each entry. */
#include <stdlib.h>
#include <string.h>

#include "blob.h"

#define CORRUPT(format, ...)                                                                       \
    PKI_FAIL(PK_ERR_CORRUPT, "pk_type_deserialize: blob " format, __VA_ARGS__)

struct reader {
    const uint8_t *blob;
    int version;
    int64_t at, end;
    pk_type **types; /* the records read so far */
    int64_t type_count;
};

static uint64_t get_fixed(const uint8_t *bytes, int count)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static pk_status get_varint(struct reader *reader, int64_t *number)
{
    int64_t start = reader->at;
    uint64_t bits = 0;
    for (int shift = 0; reader->at < reader->end; shift += 7) {
        uint8_t byte = reader->blob[reader->at++];
        if (shift == 63 && byte > 1)
            break;
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *number = (int64_t)(bits >> 1 ^ -(bits & 1));
            return PK_OK;
        }
    }
    return CORRUPT("has no valid number at byte %" PRId64, start);
}

static pk_status check_entries(const struct reader *reader, int64_t count)
{
    if (count >= 0 && count <= reader->end - reader->at)
        return PK_OK;
    return CORRUPT("announces %" PRId64 " entries at byte %" PRId64 ", but has %" PRId64
                   " bytes left",
                   count, reader->at, reader->end - reader->at);
}

static pk_status get_type(struct reader *reader, pk_type **type)
{
    int64_t number;
    PKI_TRY(get_varint(reader, &number));
    if (number <= -PKI_BUILTIN_COUNT || number >= reader->type_count)
        return CORRUPT("refers to type %" PRId64 " before byte %" PRId64
                       ", which is neither built in nor defined yet",
                       number, reader->at);
    *type = number < 0 ? PK_BUILTIN_(-number) : reader->types[number];
    return PK_OK;
}

/* The constructor, the count and the scalars. */
static pk_status get_contents_head(struct reader *reader, struct pki_contents *contents)
{
    int64_t constructor;
    PKI_TRY(get_varint(reader, &constructor));
    if (constructor <= PK_CONSTRUCTOR_NONE || constructor >= PKI_CONSTRUCTORS ||
        pki_blob_version_for((pk_constructor)constructor) > reader->version)
        return CORRUPT("has the unknown constructor %" PRId64 " before byte %" PRId64, constructor,
                       reader->at);
    const struct pki_prototype *prototype = &pki_prototypes[constructor];
    *contents = (struct pki_contents){.constructor = (pk_constructor)constructor};

    if (prototype->count_name)
        PKI_TRY(get_varint(reader, &contents->count));
    for (int i = 0; i < prototype->scalar_count; i++)
        PKI_TRY(get_varint(reader, &contents->scalars[i]));
    return prototype->array_count > 0 ? check_entries(reader, contents->count) : PK_OK;
}

/* The arrays and the types, into memory that has room for them. */
static pk_status get_contents_tail(struct reader *reader, struct pki_contents *contents,
                                   int64_t *values, pk_type **types)
{
    for (int a = 0; a < pki_prototypes[contents->constructor].array_count; a++) {
        contents->arrays[a] = values;
        uint64_t value = 0;
        for (int64_t i = 0; i < contents->count; i++) {
            int64_t difference;
            PKI_TRY(get_varint(reader, &difference));
            value += (uint64_t)difference;
            *values++ = (int64_t)value;
        }
    }
    if (contents->constructor != PK_CONSTRUCTOR_STRUCT)
        return get_type(reader, &contents->element);
    contents->members = types;
    for (int64_t i = 0; i < contents->count; i++)
        PKI_TRY(get_type(reader, &types[i]));
    return PK_OK;
}

static pk_status get_record(struct reader *reader, pk_type **type)
{
    struct pki_contents contents;
    PKI_TRY(get_contents_head(reader, &contents));
    size_t value_count =
        (size_t)contents.count * (size_t)pki_prototypes[contents.constructor].array_count;
    int64_t *values = pki_allocate(value_count + 1, sizeof *values);
    pk_type **types = pki_allocate((size_t)pki_contents_type_count(&contents) + 1, sizeof(void *));

    pk_status status =
        values && types ? get_contents_tail(reader, &contents, values, types) : PK_ERR_NO_MEMORY;
    if (status == PK_OK) {
        status = pki_type_create(&contents, type);
        if (status != PK_OK && status != PK_ERR_NO_MEMORY)
            status = CORRUPT("holds an invalid type: %s", pk_last_error());
    }
    free(types);
    free(values);
    return status;
}

static pk_status get_records(struct reader *reader, int64_t count, pk_type **out)
{
    for (; reader->type_count < count; reader->type_count++)
        PKI_TRY(get_record(reader, &reader->types[reader->type_count]));
    pk_type *root;
    PKI_TRY(get_type(reader, &root));
    if (reader->at != reader->end)
        return CORRUPT("has %" PRId64 " bytes after its type", reader->end - reader->at);
    *out = pk_type_ref(root);
    return PK_OK;
}

static bool has_checksum_at(const uint8_t *blob, int64_t at)
{
    return get_fixed(blob + at, PKI_BLOB_CHECKSUM_BYTES) == pki_blob_checksum(blob, at);
}

/* Checks the header and the checksums, and leaves the reader on what lies between them. */
static pk_status open_blob(struct reader *reader, const uint8_t *blob, int64_t bytes)
{
    if (bytes < PKI_BLOB_HEADER_BYTES)
        return CORRUPT("is cut short: bytes is %" PRId64 ", less than a header", bytes);
    if (memcmp(blob, PKI_BLOB_MAGIC, PKI_BLOB_MAGIC_BYTES) != 0)
        return CORRUPT("does not start with \"%s\", so it is no serialised type", PKI_BLOB_MAGIC);

    uint64_t version = get_fixed(blob + PKI_BLOB_VERSION_AT, PKI_BLOB_VERSION_BYTES);
    if (version < PKI_BLOB_FIRST_VERSION || version > PKI_BLOB_VERSION)
        return PKI_FAIL(version > PKI_BLOB_VERSION ? PK_ERR_UNSUPPORTED : PK_ERR_CORRUPT,
                        "pk_type_deserialize: blob has format version %" PRIu64
                        "; this library reads versions 1 to %d",
                        version, PKI_BLOB_VERSION);

    /* yaksa's callers give no length, so a damaged one must not be followed. */
    if (!has_checksum_at(blob, PKI_BLOB_HEADER_CHECKSUM_AT))
        return CORRUPT("is damaged: the checksum of its %d-byte header does not match",
                       PKI_BLOB_HEADER_BYTES);
    uint64_t length = get_fixed(blob + PKI_BLOB_LENGTH_AT, PKI_BLOB_LENGTH_BYTES);
    if (length > (uint64_t)bytes)
        return CORRUPT("is cut short: it states %" PRIu64 " bytes, and bytes is %" PRId64, length,
                       bytes);
    int64_t end = (int64_t)length - PKI_BLOB_CHECKSUM_BYTES;
    if (end < PKI_BLOB_HEADER_BYTES || !has_checksum_at(blob, end))
        return CORRUPT("is damaged: the checksum of its %" PRIu64 " bytes does not match", length);

    *reader = (struct reader){
        .blob = blob, .version = (int)version, .at = PKI_BLOB_HEADER_BYTES, .end = end};
    return PK_OK;
}

pk_status pk_type_deserialize(const void *blob, int64_t bytes, pk_type **out)
{
    PKI_TRY(pki_require_pointer(__func__, "out", out));
    *out = NULL;
    PKI_TRY(pki_require_pointer(__func__, "blob", blob));
    PKI_TRY(pki_require_natural(__func__, "bytes", bytes));

    struct reader reader;
    PKI_TRY(open_blob(&reader, blob, bytes));
    int64_t count = (int64_t)get_fixed(reader.blob + PKI_BLOB_RECORDS_AT, PKI_BLOB_RECORDS_BYTES);
    PKI_TRY(check_entries(&reader, count));
    reader.types = pki_allocate((size_t)count + 1, sizeof(void *));
    if (!reader.types)
        return PK_ERR_NO_MEMORY;

    pk_status status = get_records(&reader, count, out);
    for (int64_t i = 0; i < reader.type_count; i++)
        pk_type_unref(reader.types[i]);
    free(reader.types);
    return status;
}
