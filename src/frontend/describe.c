/* Writes a type as text. A part that is used more than once gets a name. */
#include <stdio.h>
#include <string.h>

#include "census.h"
#include "names.h"

struct writer {
    struct pki_census census;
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

static void put_call(struct writer *writer, const struct pki_recipe *recipe);

static void put_type(struct writer *writer, pk_type *type)
{
    const struct pki_census_entry *entry = pki_census_find(&writer->census, type);
    if (!entry)
        put(writer, pki_builtin_name(type));
    else if (entry->uses > 1)
        put_number(writer, "t", entry->number, "");
    else
        put_call(writer, &type->recipe);
}

static void put_before_element(struct writer *writer, const struct pki_recipe *recipe)
{
    const struct pki_signature *signature = &pki_signatures[recipe->constructor];
    if (signature->array_count == 0)
        put_number(writer, "", recipe->count, ",");
    for (int i = 0; i < signature->scalar_count && recipe->constructor != PKI_SUBARRAY; i++)
        put_number(writer, "", recipe->scalars[i], ",");
    for (int a = 0; a < signature->array_count; a++) {
        put(writer, "[");
        for (int64_t i = 0; i < recipe->count && writer->length <= PK_MAX_TEXT; i++)
            put_number(writer, i ? "," : "", recipe->arrays[pki_array_in_position(signature, a)][i],
                       "");
        put(writer, "],");
    }
    if (recipe->constructor == PKI_SUBARRAY && recipe->order == PK_ORDER_FORTRAN)
        put(writer, "fortran,");
}

static void put_call(struct writer *writer, const struct pki_recipe *recipe)
{
    bool is_struct = recipe->constructor == PKI_STRUCT;
    put(writer, pki_constructor_name(recipe->constructor));
    put(writer, "(");
    if (recipe->constructor != PKI_RESIZED)
        put_before_element(writer, recipe);

    put(writer, is_struct ? "[" : "");
    for (int64_t i = 0; i < pki_recipe_type_count(recipe); i++) {
        put(writer, i ? "," : "");
        put_type(writer, pki_recipe_type(recipe, i));
    }
    for (int i = 0; recipe->constructor == PKI_RESIZED && i < PKI_MAX_SCALARS; i++)
        put_number(writer, ",", recipe->scalars[i], "");
    put(writer, is_struct ? "])" : ")");
}

static void put_text(struct writer *writer, pk_type *type)
{
    int64_t names = 0;
    writer->length = 0;
    for (struct pki_census_entry *entry = writer->census.first; entry; entry = entry->next)
        if (entry->uses > 1) {
            entry->number = ++names;
            put_number(writer, "t", entry->number, "=");
            put_call(writer, &entry->type->recipe);
            put(writer, ";");
        }
    put_type(writer, type);
}

int64_t pk_type_describe(pk_type *type, char *text, int64_t room)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_require_natural(__func__, "room", room));
    if (room > 0)
        PKI_TRY(pki_require_pointer(__func__, "text", text));

    struct writer writer = {0};
    pk_status status = pki_census_take(&writer.census, type);
    if (status == PK_OK)
        put_text(&writer, type);
    if (writer.length > PK_MAX_TEXT)
        status = PKI_FAIL(PK_ERR_LIMIT, "%s: the text would be longer than PK_MAX_TEXT, %d bytes",
                          __func__, PK_MAX_TEXT);
    writer.text = text;
    if (status == PK_OK && writer.length < room)
        put_text(&writer, type);
    pki_census_free(&writer.census);
    return status == PK_OK ? writer.length : status;
}
