/* Writes a type's recipes, each once, the elements before the types made of them. */
#include <search.h>
#include <stdlib.h>

#include "blob.h"

/* A derived type that has its number in the blob. */
struct record {
    pk_type *type;
    int64_t number;
    struct record *next;
};

struct writer {
    void *by_type; /* a tree for tsearch() */
    struct record *first, **end;
    int64_t record_count;
    uint8_t *blob; /* NULL while only counting */
    int64_t length;
};

static int compare_records(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct record *)a)->type;
    uintptr_t right = (uintptr_t)((const struct record *)b)->type;
    return (left > right) - (left < right);
}

static const struct record *find_record(const struct writer *writer, pk_type *type)
{
    struct record **found =
        tfind(&(struct record){.type = type}, &writer->by_type, compare_records);
    return found ? *found : NULL;
}

static pk_status number_types(struct writer *writer, pk_type *type)
{
    if (!pki_is_derived(type) || find_record(writer, type))
        return PK_OK;
    for (int64_t i = 0; i < pki_recipe_type_count(&type->recipe); i++)
        PKI_TRY(number_types(writer, pki_recipe_type(&type->recipe, i)));

    struct record *record = pki_allocate(1, sizeof *record);
    if (!record)
        return PK_ERR_NO_MEMORY;
    *record = (struct record){type, writer->record_count++, NULL};
    if (!tsearch(record, &writer->by_type, compare_records)) {
        free(record);
        return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room to number the type's elements");
    }
    *writer->end = record;
    writer->end = &record->next;
    return PK_OK;
}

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

/* The sign goes to the lowest bit; then seven bits per byte, lowest first. */
static void put_number(struct writer *writer, int64_t number)
{
    uint64_t bits = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);
    for (; bits >= 0x80; bits >>= 7)
        put_byte(writer, bits | 0x80);
    put_byte(writer, bits);
}

static void put_type(struct writer *writer, pk_type *type)
{
    const struct record *record = find_record(writer, type);
    put_number(writer, record ? record->number : -(int64_t)(uintptr_t)type);
}

static int64_t difference(int64_t value, int64_t previous)
{
    return (int64_t)((uint64_t)value - (uint64_t)previous);
}

static void put_recipe(struct writer *writer, const struct pki_recipe *recipe)
{
    const struct pki_signature *signature = &pki_signatures[recipe->constructor];
    put_number(writer, recipe->constructor);
    if (signature->count_name)
        put_number(writer, recipe->count);
    for (int i = 0; i < signature->scalar_count; i++)
        put_number(writer, recipe->scalars[i]);
    for (int a = 0; a < signature->array_count; a++)
        for (int64_t i = 0; i < recipe->count; i++)
            put_number(writer, difference(recipe->arrays[a][i], i ? recipe->arrays[a][i - 1] : 0));
    for (int64_t i = 0; i < pki_recipe_type_count(recipe); i++)
        put_type(writer, pki_recipe_type(recipe, i));
}

static void put_blob(struct writer *writer, pk_type *type, int64_t length)
{
    writer->length = 0;
    for (int i = 0; i < PKI_BLOB_MAGIC_BYTES; i++)
        put_byte(writer, (uint8_t)PKI_BLOB_MAGIC[i]);
    put_fixed(writer, PKI_BLOB_VERSION, PKI_BLOB_VERSION_BYTES);
    put_fixed(writer, (uint64_t)length, PKI_BLOB_LENGTH_BYTES);

    put_number(writer, writer->record_count);
    for (const struct record *record = writer->first; record; record = record->next)
        put_recipe(writer, &record->type->recipe);
    put_type(writer, type);
    put_fixed(writer, writer->blob ? pki_blob_checksum(writer->blob, writer->length) : 0,
              PKI_BLOB_CHECKSUM_BYTES);
}

int64_t pk_type_serialize(pk_type *type, void *blob, int64_t room)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_require_natural(__func__, "room", room));
    if (room > 0)
        PKI_TRY(pki_require_pointer(__func__, "blob", blob));

    struct writer writer = {.end = &writer.first};
    pk_status status = number_types(&writer, type);
    if (status == PK_OK) {
        put_blob(&writer, type, 0);
        writer.blob = blob;
        if (writer.length <= room)
            put_blob(&writer, type, writer.length);
    }
    tdestroy(writer.by_type, free);
    return status == PK_OK ? writer.length : status;
}
