#include "image.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "divisor.h"
#include "frontend/plan/window.h"

enum { MAX_EXPANDED_WORDS = 1024, ALIGNMENT = _Alignof(struct pki_device_node) };

static int by_key(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct pki_image_node *)a)->key;
    uintptr_t right = (uintptr_t)((const struct pki_image_node *)b)->key;
    return (left > right) - (left < right);
}

const struct pki_image_node *pki_image_find(const struct pki_image *image, const void *key)
{
    struct pki_image_node **found = tfind(&(struct pki_image_node){key}, &image->index, by_key);
    return found ? *found : NULL;
}

void pki_image_free(struct pki_image *image)
{
    free(image->bytes);
    tdestroy(image->index, free);
}

/* ---- Writing. A node's `table` and `child` are offsets in the image until write_out(). ---- */

/* Appends zeroed bytes. This may reallocate the image. */
static pk_status reserve(struct pki_image *image, size_t bytes, uint64_t *at)
{
    *at = image->length;
    size_t length = image->length + (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (length > image->room) {
        char *grown = realloc(image->bytes, length + length / 2);
        if (!grown)
            return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room for %zu bytes of tables",
                            length);
        image->bytes = grown;
        image->room = length + length / 2;
    }
    memset(image->bytes + *at, 0, length - *at);
    image->length = length;
    return PK_OK;
}

static size_t entry_bytes(const struct pki_device_node *node)
{
    return node->wide ? sizeof(int64_t) : sizeof(int32_t);
}

static void *entry_at(struct pki_image *image, const struct pki_device_node *node, int64_t i)
{
    return image->bytes + node->table + (size_t)i * entry_bytes(node);
}

static void set_entry(struct pki_image *image, const struct pki_device_node *node, int64_t i,
                      int64_t value)
{
    memcpy(entry_at(image, node, i), node->wide ? (void *)&value : &(int32_t){(int32_t)value},
           entry_bytes(node));
}

static pk_status write_out(struct pki_image *image, struct pki_device_node *node, uint64_t *at)
{
    PKI_TRY(reserve(image, sizeof *node, at));
    uint64_t *members = (uint64_t *)(image->bytes + node->child);
    for (uint32_t i = 0; node->kind == PK_NODE_SEQUENCE && i < node->count; i++)
        members[i] = *at - members[i];
    node->child = *at - node->child;
    if (node->kind != PK_NODE_LOOP)
        node->table = *at - node->table;
    memcpy(image->bytes + *at, node, sizeof *node);
    return PK_OK;
}

static pk_status add_to_index(struct pki_image *image, struct pki_image_node own, uint64_t *at)
{
    PKI_TRY(write_out(image, &own.node, &own.at));
    *at = own.at;
    struct pki_image_node *kept = pki_allocate(1, sizeof *kept);
    if (!kept)
        return PK_ERR_NO_MEMORY;
    *kept = own;
    if (tsearch(kept, &image->index, by_key))
        return PK_OK;
    free(kept);
    return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room to list the type's tables");
}

static struct pki_device_node equal_items(pk_node_kind kind, int64_t item_bytes)
{
    struct pki_device_node node = {.kind = (uint8_t)kind, .item_bytes = (uint64_t)item_bytes};
    node.multiplier = pki_wide_multiplier(node.item_bytes);
    node.shift = (uint8_t)pki_ceiling_log(node.item_bytes);
    return node;
}

/* For a ragged node or a sequence. The shift gives about one guide entry per item, or fewer. */
static pk_status write_search_table(struct pki_image *image, const struct pki_node *from,
                                    struct pki_device_node *node)
{
    int64_t count = from->count;
    if (count > PKI_MAX_RAGGED_ITEMS)
        return PKI_FAIL(PK_ERR_LIMIT, "a list of %" PRId64 " unequal blocks; a GPU takes %d", count,
                        PKI_MAX_RAGGED_ITEMS);
    int shift = pki_ceiling_log((uint64_t)((from->size - 1) / count + 1));
    int64_t last_guide = ((from->size - 1) >> shift) + 1;
    *node = (struct pki_device_node){(uint8_t)from->kind, (uint8_t)shift, from->wide,
                                     .count = (uint32_t)count};
    PKI_TRY(reserve(image, (size_t)(2 * count + 2 + last_guide) * entry_bytes(node), &node->table));

    if (from->offsets)
        memcpy(entry_at(image, node, 0), from->offsets, (size_t)count * entry_bytes(node));
    memcpy(entry_at(image, node, count), from->starts, (size_t)(count + 1) * entry_bytes(node));
    for (int64_t k = 0, item = 0; k <= last_guide; k++) {
        while (item + 1 < count && (uint64_t)pki_item_start(from, item + 1) <= (uint64_t)k << shift)
            item++;
        set_entry(image, node, 2 * count + 1 + k, item);
    }
    return from->kind == PK_NODE_SEQUENCE
               ? reserve(image, (size_t)count * sizeof(uint64_t), &node->child)
               : PK_OK;
}

static void set_member(struct pki_image *image, const struct pki_device_node *sequence, int64_t i,
                       uint64_t at)
{
    ((uint64_t *)(image->bytes + sequence->child))[i] = at;
}

/* ---- The plan ---- */

static bool should_expand(const struct pki_node *node)
{
    const struct pki_node *below = node;
    for (int levels = 0; levels < 2 && below->child; levels++)
        below = below->child;
    return below->kind != PK_NODE_RUN && node->size / node->alignment <= MAX_EXPANDED_WORDS &&
           node->shape.low >= INT32_MIN && node->shape.high <= INT32_MAX;
}

struct expansion {
    struct pki_image *image;
    const struct pki_device_node *list;
};

static void expand_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    const struct expansion *expansion = context;
    int64_t word = (int64_t)expansion->list->item_bytes;
    for (int64_t done = 0; done < bytes; done += word)
        set_entry(expansion->image, expansion->list, ((int64_t)packed + done) / word,
                  (int64_t)user + done);
}

static pk_status write_expanded(struct pki_image *image, const struct pki_node *from,
                                struct pki_device_node *list)
{
    *list = equal_items(PK_NODE_LIST, from->alignment);
    PKI_TRY(
        reserve(image, (size_t)(from->size / from->alignment) * entry_bytes(list), &list->table));
    pki_visit_runs(pki_whole(from, 0), expand_run, &(struct expansion){image, list});
    return write_out(image, &(struct pki_device_node){PK_NODE_RUN}, &list->child);
}

static pk_status write_level(struct pki_image *image, const struct pki_node *from,
                             struct pki_device_node *node)
{
    if (from->starts)
        return write_search_table(image, from, node);
    *node = equal_items(from->kind, from->child->size);
    node->stride = from->stride;
    node->wide = from->wide;
    if (from->kind == PK_NODE_LIST) {
        size_t bytes = (size_t)from->count * entry_bytes(node);
        PKI_TRY(reserve(image, bytes, &node->table));
        memcpy(entry_at(image, node, 0), from->offsets, bytes);
    }
    return PK_OK;
}

static pk_status write_node(struct pki_image *image, const struct pki_node *from, uint64_t *at)
{
    const struct pki_image_node *known = pki_image_find(image, from);
    if (known) {
        *at = known->at;
        return PK_OK;
    }
    struct pki_image_node own = {from, .is_expanded = should_expand(from), .node = {PK_NODE_RUN}};
    if (own.is_expanded) {
        PKI_TRY(write_expanded(image, from, &own.node));
    } else if (from->kind != PK_NODE_RUN) {
        PKI_TRY(write_level(image, from, &own.node));
        if (from->child)
            PKI_TRY(write_node(image, from->child, &own.node.child));
        for (int64_t i = 0; from->members && i < from->count; i++) {
            PKI_TRY(write_node(image, from->members[i], at));
            set_member(image, &own.node, i, *at);
        }
    }
    return add_to_index(image, own, at);
}

/* ---- The signature, which reductions over mixed elements need ---- */

struct pki_element pki_element_of(pk_type *builtin)
{
    const struct pk_type_object *type = pki_object(builtin);
    uintptr_t id = (uintptr_t)builtin;
    if (type->value)
        return (struct pki_element){pki_element_of(type->value).scalar, (uint8_t)type->value_size,
                                    PKI_INDEX_PART};
    if (id >= (uintptr_t)PK_FLOAT_COMPLEX)
        return (struct pki_element){(uint8_t)(PKI_AS_FLOAT + id - (uintptr_t)PK_FLOAT_COMPLEX),
                                    (uint8_t)(type->size / 2), PKI_IMAGINARY_PART};
    /* The scalars are in the order of their handles. PK_BYTE and PK_BOOL come before them. */
    return (struct pki_element){
        id >= (uintptr_t)PK_I8 ? (uint8_t)(id - (uintptr_t)PK_I8) : PKI_AS_U8, (uint8_t)type->size};
}

static pk_status write_elements(struct pki_image *image, pk_type *type, uint64_t *at);

static pk_status write_members(struct pki_image *image, const struct pk_type_object *type,
                               uint64_t *at)
{
    int64_t count = type->contents.count;
    int64_t *starts = pki_allocate((size_t)count + 1, sizeof *starts);
    if (!starts)
        return PK_ERR_NO_MEMORY;
    memcpy(starts, type->member_starts, (size_t)count * sizeof *starts);
    starts[count] = type->size;

    /* The search takes the last member that starts at a byte, and so never an empty one. */
    struct pki_node members = {.kind = PK_NODE_SEQUENCE,
                               .wide = true,
                               .size = type->size,
                               .count = count,
                               .starts = starts};
    struct pki_device_node node;
    pk_status status = write_search_table(image, &members, &node);
    for (int64_t i = 0; status == PK_OK && i < count; i++) {
        if (starts[i + 1] == starts[i])
            continue;
        status = write_elements(image, type->contents.members[i], at);
        if (status == PK_OK)
            set_member(image, &node, i, *at);
    }
    free(starts);
    return status == PK_OK ? write_out(image, &node, at) : status;
}

/* Writes an unbounded loop over the element or struct that the type's stream repeats. */
static pk_status write_elements(struct pki_image *image, pk_type *type, uint64_t *at)
{
    const struct pk_type_object *object = pki_object(type);
    pk_type *part =
        pki_is_uniform(object) ? pki_first_builtin(object->builtins) : pki_repeated_part(type);
    const struct pki_image_node *known = pki_image_find(image, part);
    if (known) {
        *at = known->at;
        return PK_OK;
    }
    struct pki_image_node own = {part, .node = equal_items(PK_NODE_LOOP, pki_object(part)->size)};
    if (pki_is_derived(part))
        PKI_TRY(write_members(image, part, &own.node.child));
    else
        PKI_TRY(write_out(image,
                          &(struct pki_device_node){PK_NODE_RUN, .element = pki_element_of(part)},
                          &own.node.child));
    return add_to_index(image, own, at);
}

pk_status pki_image_build(struct pki_image *image, pk_type *type, const struct pki_node *root)
{
    uint64_t at;
    *image = (struct pki_image){0};
    PKI_TRY(write_node(image, root, &at));
    return pki_is_uniform(pki_object(type)) ? PK_OK : write_elements(image, type, &image->elements);
}
