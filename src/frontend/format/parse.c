/* Reads a type from text, by recursive descent. docs/text.md has the grammar. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/type/type.h"
#include "scanner.h"

#define QUOTED(text)   #text
#define TEXT_OF(macro) QUOTED(macro)

struct definition {
    struct pki_word name;
    pk_type *type;
};

struct parser {
    struct pki_scanner scanner;
    void *definitions; /* a tree for tsearch() */
    int depth;
};

/* A list that grows: of numbers, or of types that it owns. */
struct list {
    union value {
        int64_t number;
        pk_type *type;
    } * entries;
    int64_t count, capacity;
    const char *place;
};

_Static_assert(sizeof(union value) == sizeof(void *), "a list is an array of either kind");

/* One constructor call as far as it has been read. */
struct call {
    struct pki_contents contents;
    struct list arrays[PKI_MAX_ARRAYS], members;
    bool has_count; /* written out before the lists */
};

static pk_status parse_type(struct parser *parser, pk_type **type);

static pk_status syntax_error(const struct parser *parser, const char *place, const char *cause)
{
    return PKI_FAIL_AT(PK_ERR_SYNTAX, &parser->scanner, place, cause);
}

/* ---- Lists ---- */

static pk_status make_room(struct list *list)
{
    if (list->count < list->capacity)
        return PK_OK;
    int64_t capacity = 2 * list->capacity + 8;
    union value *entries = realloc(list->entries, (size_t)capacity * sizeof *entries);
    if (!entries)
        return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room for a list of %" PRId64,
                        capacity);
    list->entries = entries;
    list->capacity = capacity;
    return PK_OK;
}

/* A distribution is never a number, since each MPI numbers them in its own way. */
static pk_status parse_value(struct parser *parser, enum pki_spelling spelling, int64_t *value)
{
    if (spelling == PKI_AS_NUMBER ||
        (spelling == PKI_AS_BLOCK && pki_is_number(parser->scanner.token)))
        return pki_scan_number(&parser->scanner, value);
    struct pki_word word = pki_next_token(&parser->scanner);
    if (spelling == PKI_AS_BLOCK) {
        *value = PK_DEFAULT_BLOCK;
        return pki_names_default_block(word)
                   ? PK_OK
                   : syntax_error(parser, word.start, "expected a whole number or default");
    }
    *value = pki_distribution_named(word);
    return *value >= 0 ? PK_OK : syntax_error(parser, word.start, "expected none, block or cyclic");
}

/* The values of a parameter; without one, types. */
static pk_status parse_list(struct parser *parser, struct list *list,
                            const struct pki_parameter *parameter)
{
    struct pki_scanner *scanner = &parser->scanner;
    list->place = scanner->token.start;
    char closer = pki_accept(scanner, '{') ? '}' : ']';
    if (closer == ']')
        PKI_TRY(pki_expect(scanner, '['));

    while (!pki_accept(scanner, closer)) {
        PKI_TRY(make_room(list));
        union value *entry = &list->entries[list->count];
        PKI_TRY(parameter ? parse_value(parser, parameter->spelling, &entry->number)
                          : parse_type(parser, &entry->type));
        list->count++;
        if (pki_accept(scanner, closer))
            break;
        if (!pki_accept(scanner, ','))
            return syntax_error(parser, scanner->token.start,
                                closer == ']' ? "expected ',' or ']'" : "expected ',' or '}'");
    }
    return PK_OK;
}

static pk_status check_length(const struct parser *parser, const struct call *call,
                              const struct list *list, const char *name)
{
    if (list->count == call->contents.count)
        return PK_OK;
    char cause[120];
    snprintf(cause, sizeof cause, "%s has %" PRId64 " entries, but %s %" PRId64, name, list->count,
             call->has_count ? "the count is" : "the first list has", call->contents.count);
    return syntax_error(parser, list->place, cause);
}

/* ---- Arguments ---- */

static pk_status number_and_comma(struct parser *parser, int64_t *number)
{
    PKI_TRY(pki_scan_number(&parser->scanner, number));
    return pki_expect(&parser->scanner, ',');
}

/* Before lists, MPI has a count. It is optional, and is there if a number is to spare. */
static pk_status parse_leading_numbers(struct parser *parser, struct call *call, int scalars)
{
    struct pki_scanner ahead = parser->scanner;
    for (int i = 0; i < 2 * scalars; i++)
        pki_next_token(&ahead);
    if (pki_is_number(ahead.token)) {
        call->has_count = true;
        PKI_TRY(number_and_comma(parser, &call->contents.count));
    }
    return scalars > 0 ? number_and_comma(parser, &call->contents.length) : PK_OK;
}

static pk_status parse_arrays(struct parser *parser, struct call *call)
{
    const struct pki_prototype *prototype = &pki_prototypes[call->contents.constructor];
    for (int i = 0; i < prototype->array_count; i++) {
        int slot = pki_array_in_position(prototype, i);
        struct list *list = &call->arrays[slot];
        PKI_TRY(parse_list(parser, list, &prototype->arrays[slot]));
        if (i == 0 && !call->has_count)
            call->contents.count = list->count;
        PKI_TRY(check_length(parser, call, list, prototype->arrays[slot].name));
        PKI_TRY(pki_expect(&parser->scanner, ','));
        call->contents.arrays[slot] = (const int64_t *)list->entries;
    }
    return PK_OK;
}

/* An order is told from an element of the same name by the comma after it. */
static void parse_order(struct parser *parser, struct pki_contents *contents)
{
    struct pki_scanner ahead = parser->scanner;
    int order = pki_order_named(pki_next_token(&ahead));
    if (order >= 0 && pki_accept(&ahead, ',')) {
        contents->order = order;
        parser->scanner = ahead;
    }
}

static pk_status parse_before_element(struct parser *parser, struct call *call)
{
    struct pki_contents *contents = &call->contents;
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    if (contents->constructor == PK_CONSTRUCTOR_DARRAY) {
        PKI_TRY(number_and_comma(parser, &contents->processes));
        PKI_TRY(number_and_comma(parser, &contents->rank));
    }
    if (prototype->array_count > 0) {
        PKI_TRY(parse_leading_numbers(parser, call,
                                      prototype->lists_blocks ? prototype->scalar_count : 0));
        PKI_TRY(parse_arrays(parser, call));
        if (prototype->has_order)
            parse_order(parser, contents);
    } else if (contents->constructor != PK_CONSTRUCTOR_RESIZED) {
        PKI_TRY(number_and_comma(parser, &contents->count));
        for (int i = 0; i < prototype->scalar_count; i++)
            PKI_TRY(number_and_comma(parser, &contents->scalars[i]));
    }
    return PK_OK;
}

static pk_status parse_arguments(struct parser *parser, struct call *call)
{
    struct pki_contents *contents = &call->contents;
    PKI_TRY(parse_before_element(parser, call));
    if (contents->constructor == PK_CONSTRUCTOR_STRUCT) {
        PKI_TRY(parse_list(parser, &call->members, NULL));
        PKI_TRY(check_length(parser, call, &call->members, "members"));
        contents->members = (pk_type *const *)call->members.entries;
    } else {
        PKI_TRY(parse_type(parser, &contents->element));
    }
    if (contents->constructor == PK_CONSTRUCTOR_RESIZED) {
        PKI_TRY(pki_expect(&parser->scanner, ','));
        PKI_TRY(number_and_comma(parser, &contents->lb));
        PKI_TRY(pki_scan_number(&parser->scanner, &contents->extent));
    }
    return pki_expect(&parser->scanner, ')');
}

/* ---- Types ---- */

static pk_status parse_call(struct parser *parser, struct pki_word name, pk_type **type)
{
    struct call call = {.contents = {.constructor = pki_constructor_named(name)}};
    if (call.contents.constructor == PK_CONSTRUCTOR_NONE)
        return syntax_error(parser, name.start, "no constructor has this name");
    if (parser->depth == PK_MAX_DEPTH)
        return PKI_FAIL_AT(
            PK_ERR_LIMIT, &parser->scanner, name.start,
            "constructors are nested deeper than PK_MAX_DEPTH, " TEXT_OF(PK_MAX_DEPTH));

    parser->depth++;
    pk_status status = parse_arguments(parser, &call);
    parser->depth--;
    if (status == PK_OK && (status = pki_type_create(&call.contents, type)) != PK_OK)
        pki_describe_position(&parser->scanner, name.start, pk_last_error());

    pk_type_unref(call.contents.element);
    for (int64_t i = 0; i < call.members.count; i++)
        pk_type_unref(call.members.entries[i].type);
    free(call.members.entries);
    for (int i = 0; i < PKI_MAX_ARRAYS; i++)
        free(call.arrays[i].entries);
    return status;
}

static int compare_names(const void *a, const void *b)
{
    struct pki_word left = ((const struct definition *)a)->name;
    struct pki_word right = ((const struct definition *)b)->name;
    int difference = (left.length > right.length) - (left.length < right.length);
    for (size_t i = 0; difference == 0 && i < left.length; i++)
        difference = pki_lower(left.start[i]) - pki_lower(right.start[i]);
    return difference;
}

static pk_type *defined_as(const struct parser *parser, struct pki_word name)
{
    struct definition **found =
        tfind(&(struct definition){name}, &parser->definitions, compare_names);
    return found ? (*found)->type : NULL;
}

/* Definitions come first, so that a text keeps its meaning when later versions add names. */
static pk_status parse_type(struct parser *parser, pk_type **type)
{
    struct pki_word name = pki_next_token(&parser->scanner);
    if (!pki_is_name(name))
        return syntax_error(parser, name.start, "expected a type");
    if (pki_accept(&parser->scanner, '('))
        return parse_call(parser, name, type);

    pk_type *defined = defined_as(parser, name);
    *type = defined ? pk_type_ref(defined) : pki_builtin_named(name);
    if (*type)
        return PK_OK;
    return syntax_error(parser, name.start,
                        pki_constructor_named(name) == PK_CONSTRUCTOR_NONE
                            ? "no type has this name"
                            : "expected '(' after this constructor");
}

static void free_definition(void *definition)
{
    pk_type_unref(((struct definition *)definition)->type);
    free(definition);
}

static pk_status parse_definition(struct parser *parser, struct pki_word name)
{
    if (defined_as(parser, name))
        return syntax_error(parser, name.start, "this name is defined already");
    struct definition *definition = pki_allocate(1, sizeof *definition);
    if (!definition)
        return PK_ERR_NO_MEMORY;
    *definition = (struct definition){name, NULL};

    pk_status status = parse_type(parser, &definition->type);
    if (status == PK_OK && !tsearch(definition, &parser->definitions, compare_names))
        status = PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room for another definition");
    if (status != PK_OK)
        free_definition(definition);
    return status;
}

static pk_status parse_text(struct parser *parser, pk_type **type)
{
    for (;;) {
        struct pki_scanner ahead = parser->scanner;
        struct pki_word name = pki_next_token(&ahead);
        if (!pki_is_name(name) || !pki_accept(&ahead, '='))
            break;
        parser->scanner = ahead;
        PKI_TRY(parse_definition(parser, name));
        pki_accept(&parser->scanner, ';');
    }
    PKI_TRY(parse_type(parser, type));
    pki_accept(&parser->scanner, ';');
    if (parser->scanner.token.length > 0)
        return syntax_error(parser, parser->scanner.token.start, "expected the end of the text");
    return PK_OK;
}

pk_status pk_type_parse(const char *text, int64_t length, pk_type **out)
{
    PKI_TRY(pki_require_pointer(__func__, "out", out));
    *out = NULL;
    PKI_TRY(pki_require_pointer(__func__, "text", text));
    if (length == -1)
        length = (int64_t)strnlen(text, (size_t)PK_MAX_TEXT + 1);
    PKI_TRY(pki_require_natural(__func__, "length", length));
    if (length > PK_MAX_TEXT)
        return PKI_FAIL(PK_ERR_LIMIT, "%s: text is longer than PK_MAX_TEXT, %d bytes", __func__,
                        PK_MAX_TEXT);

    struct parser parser = {pki_scan(text, length)};
    pk_type *type = NULL;
    pk_status status = parse_text(&parser, &type);
    tdestroy(parser.definitions, free_definition);
    if (status == PK_OK)
        *out = type;
    else
        pk_type_unref(type);
    return status;
}
