/* Writes a type as text. A part that is used more than once gets a name. */
#include <stdio.h>
#include <string.h>

#include "frontend/type/names.h"
#include "topological.h"

struct writer {
    struct pki_type_list sorted;
    char *text; /* NULL while only counting */
    int64_t length;
};

static void put(struct writer *writer, const char *part)
{
    size_t length = strlen(part);
    if (writer->text)
        memcpy(writer->text + writer->length, part, length + 1);
    writer->length += (int64_t)length;
}

static void put_number(struct writer *writer, const char *before, int64_t number, const char *after)
{
    char part[32];
    snprintf(part, sizeof part, "%s%" PRId64 "%s", before, number, after);
    put(writer, part);
}

static void put_list(struct writer *writer, const int64_t *values, int64_t count,
                     enum pki_spelling spelling)
{
    put(writer, "[");
    for (int64_t i = 0; i < count && writer->length <= PK_MAX_TEXT; i++) {
        put(writer, i ? "," : "");
        if (spelling == PKI_AS_DISTRIBUTION)
            put(writer, pki_distribution_name((pk_distribution)values[i]));
        else if (spelling == PKI_AS_BLOCK && values[i] == PK_DEFAULT_BLOCK)
            put(writer, PKI_DEFAULT_BLOCK_NAME);
        else
            put_number(writer, "", values[i], "");
    }
    put(writer, "],");
}

static void put_call(struct writer *writer, const struct pki_contents *contents);

static void put_type(struct writer *writer, pk_type *type)
{
    const struct pki_listed_type *entry = pki_type_list_find(&writer->sorted, type);
    if (!entry)
        put(writer, pki_builtin_name(type));
    else if (entry->uses > 1)
        put_number(writer, "t", entry->number, "");
    else
        put_call(writer, &type->contents);
}

static void put_before_element(struct writer *writer, const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    if (prototype->array_count == 0)
        put_number(writer, "", contents->count, ",");
    for (int i = prototype->has_order ? 1 : 0; i < prototype->scalar_count; i++)
        put_number(writer, "", contents->scalars[i], ",");
    for (int i = 0; i < prototype->array_count; i++) {
        int slot = pki_array_in_position(prototype, i);
        put_list(writer, contents->arrays[slot], contents->count, prototype->arrays[slot].spelling);
    }
    if (prototype->has_order && contents->order == PK_ORDER_FORTRAN)
        put(writer, "fortran,");
}

static void put_call(struct writer *writer, const struct pki_contents *contents)
{
    bool is_struct = contents->constructor == PK_CONSTRUCTOR_STRUCT;
    put(writer, pki_constructor_name(contents->constructor));
    put(writer, "(");
    if (contents->constructor != PK_CONSTRUCTOR_RESIZED)
        put_before_element(writer, contents);

    put(writer, is_struct ? "[" : "");
    for (int64_t i = 0; i < pki_contents_type_count(contents); i++) {
        put(writer, i ? "," : "");
        put_type(writer, pki_contents_type(contents, i));
    }
    if (contents->constructor == PK_CONSTRUCTOR_RESIZED) {
        put_number(writer, ",", contents->lb, "");
        put_number(writer, ",", contents->extent, "");
    }
    put(writer, is_struct ? "])" : ")");
}

static void put_text(struct writer *writer, pk_type *type)
{
    int64_t names = 0;
    writer->length = 0;
    for (struct pki_listed_type *entry = writer->sorted.first; entry; entry = entry->next)
        if (entry->uses > 1) {
            entry->number = ++names;
            put_number(writer, "t", entry->number, "=");
            put_call(writer, &entry->type->contents);
            put(writer, ";");
        }
    put_type(writer, type);
}

int64_t pk_type_describe(pk_type *type, char *text, int64_t room)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_require_room(__func__, "text", text, room));

    struct writer writer = {0};
    pk_status status = pki_sort_types(&writer.sorted, type);
    if (status == PK_OK)
        put_text(&writer, type);
    if (writer.length > PK_MAX_TEXT)
        status = PKI_FAIL(PK_ERR_LIMIT, "%s: the text would be longer than PK_MAX_TEXT, %d bytes",
                          __func__, PK_MAX_TEXT);
    writer.text = text;
    if (status == PK_OK && writer.length < room)
        put_text(&writer, type);
    pki_type_list_free(&writer.sorted);
    return status == PK_OK ? writer.length : status;
}
