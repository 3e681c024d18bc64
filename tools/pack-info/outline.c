#include "outline.h"

#include <inttypes.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"

enum { MAX_NUMBERS = 6, MAX_MEMBERS = 12 };

/* NULL once the outline is full. */
static struct line *add_line(struct outline *outline, int depth)
{
    outline->is_cut = outline->count == MAX_LINES;
    if (outline->is_cut)
        return NULL;
    outline->lines[outline->count] = (struct line){depth};
    return &outline->lines[outline->count++];
}

__attribute__((format(printf, 2, 3))) static void append(struct line *line, const char *format, ...)
{
    size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, LINE_BYTES - used, format, arguments);
    va_end(arguments);
}

void outline_plan(struct outline *outline, pk_type *type, int64_t count)
{
    static const char *const words[][2] = {
        [PK_NODE_RUN] = {"run of ", " bytes"},
        [PK_NODE_LOOP] = {"loop of ", ", stride "},
        [PK_NODE_LIST] = {"list of ", " offsets"},
        [PK_NODE_RAGGED] = {"ragged list of ", " prefixes"},
        [PK_NODE_SEQUENCE] = {"sequence of ", " members"},
        [PK_NODE_OMITTED] = {"(", " more)"},
    };
    pk_plan_node nodes[MAX_LINES];
    int64_t length = checked(pk_type_plan(type, count, nodes, MAX_LINES));
    struct line *line;
    for (int64_t i = 0; i < length && (line = add_line(outline, 0)); i++) {
        const pk_plan_node *node = &nodes[i];
        bool is_one_byte = node->kind == PK_NODE_RUN && node->count == 1;
        *line = (struct line){node->depth, .kernels = {node->pack_kernel, node->unpack_kernel}};
        append(line, "%s%" PRId64 "%s", words[node->kind][0], node->count,
               is_one_byte ? " byte" : words[node->kind][1]);
        if (node->kind == PK_NODE_LOOP)
            append(line, "%" PRId64, node->stride);
    }
}

/* ---- Finding the types that are used more than once ---- */

struct part {
    pk_type *type;
    int64_t uses, number; /* the number in its name, or 0 */
    struct part *next;
};

/* The derived types in a type, each after those that it is made of. */
struct parts {
    void *by_type; /* a tree of tsearch() */
    struct part *first, *last;
};

static pk_contents contents_of(pk_type *type)
{
    pk_contents contents = {sizeof contents};
    checked(pk_type_contents(type, &contents));
    return contents;
}

static int64_t child_count(const pk_contents *c)
{
    return c->constructor == PK_CONSTRUCTOR_STRUCT ? c->count : c->element != NULL;
}

static pk_type *child_of(const pk_contents *c, int64_t i)
{
    return c->element ? c->element : c->members[i];
}

static int by_type(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct part *)a)->type;
    uintptr_t right = (uintptr_t)((const struct part *)b)->type;
    return (left > right) - (left < right);
}

static struct part *find_part(const struct parts *parts, pk_type *type)
{
    struct part **found = tfind(&(struct part){type}, &parts->by_type, by_type);
    return found ? *found : NULL;
}

static void count_use(struct parts *parts, pk_type *type)
{
    pk_contents c = contents_of(type);
    struct part *part = find_part(parts, type);
    if (part)
        part->uses++;
    if (part || c.constructor == PK_CONSTRUCTOR_NONE)
        return;
    for (int64_t i = 0; i < child_count(&c); i++)
        count_use(parts, child_of(&c, i));
    part = allocated(malloc(sizeof *part));
    *part = (struct part){type, 1};
    allocated(tsearch(part, &parts->by_type, by_type));
    *(parts->last ? &parts->last->next : &parts->first) = part;
    parts->last = part;
}

/* ---- Writing the constructors ---- */

/* The word for a value, or NULL if it is written as a number. */
typedef const char *word_for(int64_t value);

static const char *distribution_word(int64_t value)
{
    return value == PK_DISTRIBUTE_NONE ? "none" : value == PK_DISTRIBUTE_BLOCK ? "block" : "cyclic";
}

static const char *block_word(int64_t value)
{
    return value == PK_DEFAULT_BLOCK ? "default" : NULL;
}

static void append_spelt(struct line *line, const char *before, const int64_t *values,
                         int64_t count, word_for *spell)
{
    append(line, "%s[", before);
    for (int64_t i = 0; i < count && i < MAX_NUMBERS; i++) {
        const char *word = spell ? spell(values[i]) : NULL;
        if (word)
            append(line, "%s%s", i ? "," : "", word);
        else
            append(line, "%s%" PRId64, i ? "," : "", values[i]);
    }
    if (count > MAX_NUMBERS)
        append(line, ",... %" PRId64 " in all", count);
    append(line, "]");
}

static void append_list(struct line *line, const char *before, const int64_t *numbers,
                        int64_t count)
{
    append_spelt(line, before, numbers, count, NULL);
}

/* All but the types, in the order of docs/text.md. */
static void append_arguments(struct line *line, const pk_contents *c)
{
    switch (c->constructor) {
    case PK_CONSTRUCTOR_NONE:
        return;
    case PK_CONSTRUCTOR_CONTIGUOUS:
        append(line, "(%" PRId64, c->count);
        break;
    case PK_CONSTRUCTOR_VECTOR:
    case PK_CONSTRUCTOR_HVECTOR:
        append(line, "(%" PRId64 ", %" PRId64 ", %" PRId64, c->count, c->length, c->stride);
        break;
    case PK_CONSTRUCTOR_INDEXED:
    case PK_CONSTRUCTOR_HINDEXED:
    case PK_CONSTRUCTOR_STRUCT:
        append_list(line, "(", c->lengths, c->count);
        append_list(line, ", ", c->displacements, c->count);
        append(line, "%s", child_count(c) == 0 ? ", []" : "");
        break;
    case PK_CONSTRUCTOR_INDEXED_BLOCK:
    case PK_CONSTRUCTOR_HINDEXED_BLOCK:
        append(line, "(%" PRId64, c->length);
        append_list(line, ", ", c->displacements, c->count);
        break;
    case PK_CONSTRUCTOR_SUBARRAY:
        append_list(line, "(", c->sizes, c->count);
        append_list(line, ", ", c->subsizes, c->count);
        append_list(line, ", ", c->starts, c->count);
        break;
    case PK_CONSTRUCTOR_DARRAY:
        append(line, "(%" PRId64 ", %" PRId64, c->processes, c->rank);
        append_list(line, ", ", c->sizes, c->count);
        append_spelt(line, ", ", c->distributions, c->count, distribution_word);
        append_spelt(line, ", ", c->blocks, c->count, block_word);
        append_list(line, ", ", c->grid, c->count);
        break;
    case PK_CONSTRUCTOR_NDARRAY:
        append_list(line, "(", c->shape, c->count);
        append_list(line, ", ", c->strides, c->count);
        break;
    case PK_CONSTRUCTOR_RESIZED:
        append(line, "(%" PRId64 ", %" PRId64, c->lb, c->extent);
    }
    append(line, "%s)", c->order == PK_ORDER_FORTRAN ? ", fortran" : "");
}

/* A named type is spelt out only at depth 0, where it is defined. */
static void add_type(struct outline *outline, const struct parts *parts, pk_type *type, int depth)
{
    const struct part *part = find_part(parts, type);
    struct line *line = add_line(outline, depth);
    bool is_named = part && part->number > 0;
    if (line && is_named)
        append(line, "t%" PRId64 "%s", part->number, depth == 0 ? "=" : "");
    if (!line || (is_named && depth > 0))
        return;

    pk_contents c = contents_of(type);
    append(line, "%s", c.name);
    append_arguments(line, &c);
    for (int64_t i = 0; i < child_count(&c) && i < MAX_MEMBERS; i++)
        add_type(outline, parts, child_of(&c, i), depth + 1);
    if (child_count(&c) > MAX_MEMBERS && (line = add_line(outline, depth + 1)))
        append(line, "(%" PRId64 " more)", child_count(&c) - MAX_MEMBERS);
}

void outline_type(struct outline *outline, pk_type *type)
{
    struct parts parts = {0};
    int64_t names = 0;
    count_use(&parts, type);
    for (struct part *part = parts.first; part; part = part->next) {
        if (part->uses > 1) {
            part->number = ++names;
            add_type(outline, &parts, part->type, 0);
        }
    }
    add_type(outline, &parts, type, 0);
    tdestroy(parts.by_type, free);
}
