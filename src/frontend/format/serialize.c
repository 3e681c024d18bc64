/* Writes the contents of a type and its parts, each once, the elements before the types made of
 * them. */
#include "blob.h"
#include "frontend/base/arithmetic.h"
#include "topological.h"

/* A list of at least this many equal, evenly spaced blocks is *folded*: written as a vector. */
enum { SHORTEST_FOLDED_LIST = 16 };

struct writer {
    struct pki_type_list sorted;
    bool may_fold; /* folding can double the depth */
    int64_t version, records;
    uint8_t *blob; /* NULL while only counting */
    int64_t length;
};

static void put_byte(struct writer *writer, uint64_t byte)
{
    if (writer->blob)
        writer->blob[writer->length] = (uint8_t)byte;
    writer->length++;
}

static void put_fixed(struct writer *writer, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        put_byte(writer, value >> 8 * i);
}

/* A zigzag LEB128 varint. */
static void put_varint(struct writer *writer, int64_t number)
{
    uint64_t bits = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);
    for (; bits >= 0x80; bits >>= 7)
        put_byte(writer, bits | 0x80);
    put_byte(writer, bits);
}

static void put_type(struct writer *writer, pk_type *type)
{
    const struct pki_listed_type *entry = pki_type_list_find(&writer->sorted, type);
    put_varint(writer, entry ? entry->number : -(int64_t)(uintptr_t)type);
}

static int64_t difference(int64_t value, int64_t previous)
{
    return (int64_t)((uint64_t)value - (uint64_t)previous);
}

/* All of a record but its types. */
static void put_arguments(struct writer *writer, const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    put_varint(writer, contents->constructor);
    if (prototype->count_name)
        put_varint(writer, contents->count);
    for (int i = 0; i < prototype->scalar_count; i++)
        put_varint(writer, contents->scalars[i]);
    for (int a = 0; a < prototype->array_count; a++)
        for (int64_t i = 0; i < contents->count; i++)
            put_varint(writer,
                       difference(contents->arrays[a][i], i ? contents->arrays[a][i - 1] : 0));
    writer->version = pki_max(writer->version, pki_blob_version_for(contents->constructor));
    writer->records++;
}

/* Whether the blocks with data form a vector; if so, gives it and its offset. Not for structs. */
static bool fold(pk_type *type, struct pki_contents *vector, int64_t *first)
{
    const struct pki_contents *list = &type->contents;
    if (!pki_prototypes[list->constructor].lists_blocks || type->size == 0 ||
        list->count < SHORTEST_FOLDED_LIST)
        return false;

    *vector = (struct pki_contents){.constructor = PK_CONSTRUCTOR_HVECTOR};
    for (int64_t i = 0, previous = 0; i < list->count; i++) {
        if (pki_contents_length(list, i) == 0)
            continue;
        int64_t at = list->displacements[i] * type->unit;
        if (vector->count == 0) {
            *first = at;
            vector->length = pki_contents_length(list, i);
        } else if (vector->count == 1) {
            vector->stride = at - previous;
        }
        if (pki_contents_length(list, i) != vector->length ||
            (vector->count++ > 0 && at - previous != vector->stride))
            return false;
        previous = at;
    }
    return true;
}

/* Before it is moved, the vector might have bounds that overflow. This rules that out. */
static bool is_far_from_overflow(pk_type *type)
{
    const int64_t bounds[] = {type->bounds.low, type->bounds.high, type->true_bounds.low,
                              type->true_bounds.high};
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= pki_magnitude(bounds[i]);
    return bits >> 56 == 0;
}

static void put_records(struct writer *writer, pk_type *type)
{
    const struct pki_contents *contents = &type->contents;
    struct pki_contents vector;
    int64_t first = 0;
    bool folded = writer->may_fold && contents->element && is_far_from_overflow(type) &&
                  is_far_from_overflow(pki_object(contents->element)) &&
                  fold(type, &vector, &first);

    put_arguments(writer, folded ? &vector : contents);
    for (int64_t i = 0; i < pki_contents_type_count(contents); i++)
        put_type(writer, pki_contents_type(contents, i));
    if (folded && first != 0) {
        int64_t vector_number = writer->records - 1;
        put_arguments(writer, &(struct pki_contents){PK_CONSTRUCTOR_HINDEXED_BLOCK, .count = 1,
                                                     .length = 1, .displacements = &first});
        put_varint(writer, vector_number);
    }
}

static void put_checksum(struct writer *writer)
{
    put_fixed(writer, writer->blob ? pki_blob_checksum(writer->blob, writer->length) : 0,
              PKI_BLOB_CHECKSUM_BYTES);
}

/* The header has the version, length and number of records that the writer's last pass found. */
static void put_blob(struct writer *writer, pk_type *type)
{
    int64_t length = writer->length, records = writer->records;
    writer->length = writer->records = 0;
    for (int i = 0; i < PKI_BLOB_MAGIC_BYTES; i++)
        put_byte(writer, (uint8_t)PKI_BLOB_MAGIC[i]);
    put_fixed(writer, (uint64_t)writer->version, PKI_BLOB_VERSION_BYTES);
    put_fixed(writer, (uint64_t)length, PKI_BLOB_LENGTH_BYTES);
    put_fixed(writer, (uint64_t)records, PKI_BLOB_RECORDS_BYTES);
    put_checksum(writer);

    for (struct pki_listed_type *entry = writer->sorted.first; entry; entry = entry->next) {
        put_records(writer, entry->type);
        entry->number = writer->records - 1;
    }
    put_type(writer, type);
    put_checksum(writer);
}

int64_t pk_type_serialize(pk_type *type, void *blob, int64_t room)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_require_room(__func__, "blob", blob, room));

    struct writer writer = {.may_fold = pki_object(type)->depth <= PK_MAX_DEPTH / 2,
                            .version = PKI_BLOB_FIRST_VERSION};
    pk_status status = pki_sort_types(&writer.sorted, type);
    if (status == PK_OK) {
        put_blob(&writer, type);
        writer.blob = blob;
        if (writer.length <= room)
            put_blob(&writer, type);
    }
    pki_type_list_free(&writer.sorted);
    return status == PK_OK ? writer.length : status;
}
