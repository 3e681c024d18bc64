/* I/O vectors: the entries of a stream, as struct iovec. */
#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
#include "frontend/exec/operand.h"
#include "frontend/plan/shape.h"

/* A stream, as equal parts whose entries never join: its copies, or all of it if it is contiguous.
 */
struct parts {
    struct pki_operand operand;
    const struct pki_node *node; /* one part is this, or a prefix of it; NULL if there is no data */
    int64_t count, size, stride, entries;
};

static pk_status open_parts(const char *function, const void *base, int64_t count, pk_type *type,
                            int64_t offset, struct parts *parts)
{
    *parts = (struct parts){{&pki_buffer_names, (uintptr_t)base, count, type, offset}};
    PKI_TRY(pki_operand_open(function, &parts->operand));
    const struct pki_plan *plan = parts->operand.plan;
    if (!plan)
        return PK_OK;

    bool is_contiguous = pki_operand_is_contiguous(&parts->operand);
    if (!is_contiguous)
        PKI_TRY(pki_get_plan(pki_object(type), PKI_ONE_COPY, &plan));
    parts->node = plan->root;
    parts->count = is_contiguous ? 1 : count;
    parts->size = is_contiguous ? offset + parts->operand.left : plan->root->size;
    parts->stride = pki_extent(pki_object(type));
    parts->entries = plan->root->shape.entries;
    return PK_OK;
}

static int64_t entry_at(const struct parts *parts, int64_t offset)
{
    if (!parts->node)
        return 0;
    return offset / parts->size * parts->entries + pki_entry_at(parts->node, offset % parts->size);
}

static int64_t offset_of(const struct parts *parts, int64_t entry)
{
    if (!parts->node)
        return 0;
    return entry / parts->entries * parts->size +
           pki_entry_start(parts->node, entry % parts->entries);
}

int64_t pk_iov_count(int64_t count, pk_type *type)
{
    struct parts parts;
    PKI_TRY(open_parts(__func__, NULL, count, type, 0, &parts));
    return parts.count * parts.entries;
}

int64_t pk_iov_entry_at(int64_t count, pk_type *type, int64_t offset)
{
    struct parts parts;
    PKI_TRY(open_parts(__func__, NULL, count, type, offset, &parts));
    return entry_at(&parts, offset);
}

int64_t pk_iov_offset_of(int64_t count, pk_type *type, int64_t entry)
{
    struct parts parts;
    PKI_TRY(open_parts(__func__, NULL, count, type, 0, &parts));
    PKI_TRY(pki_require_natural(__func__, "entry", entry));
    if (entry > parts.count * parts.entries)
        return PKI_FAIL(PK_ERR_ARGUMENT, "%s: entry is %" PRId64 ", but there are only %" PRId64,
                        __func__, entry, parts.count * parts.entries);
    return offset_of(&parts, entry);
}

/* ---- Listing ---- */

/* The last entry stays open, since the next run may continue it. */
struct listing {
    struct iovec *next;
    uintptr_t start, end; /* of the open entry; equal if there is none */
};

PKI_INLINE void close_entry(struct listing *listing)
{
    if (listing->start != listing->end)
        *listing->next++ = (struct iovec){(void *)listing->start, listing->end - listing->start};
    listing->start = listing->end;
}

PKI_INLINE void add_run(struct listing *listing, uintptr_t user, size_t bytes)
{
    if (user != listing->end) {
        close_entry(listing);
        listing->start = user;
    }
    listing->end = user + bytes;
}

/* An item with so few entries is walked once, and they are repeated for its other copies. */
enum { MOST_REPEATED = 16 };

static void add_items(void *context, const struct pki_node *node, uintptr_t user, uintptr_t packed,
                      int64_t first, int64_t count);

static struct iovec *list_window(struct pki_window window, struct iovec *entries)
{
    struct listing listing = {entries};
    pki_cut_window(&window, add_items, &listing);
    close_entry(&listing);
    return listing.next;
}

/* For a loop or a list. The listing is a copy, so that it stays in registers. */
PKI_INLINE struct listing add_copies(struct listing listing, const struct pki_node *node,
                                     uintptr_t user, int64_t first, int64_t count,
                                     const struct iovec *item, int64_t length)
{
    for (int64_t i = first; i < first + count; i++) {
        uintptr_t place = user + (uintptr_t)pki_item_offset(node, i);
        for (int64_t j = 0; j < length; j++)
            add_run(&listing, place + (uintptr_t)item[j].iov_base, item[j].iov_len);
    }
    return listing;
}

static void add_items(void *context, const struct pki_node *node, uintptr_t user, uintptr_t packed,
                      int64_t first, int64_t count)
{
    struct listing *listing = context;
    bool has_equal_items = node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST;
    if (node->kind == PK_NODE_RUN) {
        add_run(listing, user + (uintptr_t)first, (size_t)count);
    } else if (has_equal_items && node->child->kind == PK_NODE_RUN) {
        const struct iovec run = {NULL, (size_t)node->child->size};
        *listing = add_copies(*listing, node, user, first, count, &run, 1);
    } else if (has_equal_items && node->child->runs <= MOST_REPEATED) {
        struct iovec item[MOST_REPEATED];
        int64_t length = list_window(pki_whole(node->child, 0), item) - item;
        *listing = add_copies(*listing, node, user, first, count, item, length);
    } else if (node->kind == PK_NODE_RAGGED && node->child->kind == PK_NODE_RUN) {
        struct listing own = *listing;
        for (int64_t i = first; i < first + count; i++)
            add_run(&own, user + (uintptr_t)pki_item_offset(node, i),
                    (size_t)pki_item_size(node, i));
        *listing = own;
    } else {
        pki_visit_items(add_items, context, node, user, packed, first, count);
    }
}

/* Returns the number of entries. */
static int64_t list_entries(const struct parts *parts, int64_t bytes, struct iovec *entries)
{
    struct iovec *next = entries;
    struct pki_window window = pki_operand_window(&parts->operand, 0, 0, 0);
    window.node = parts->node;
    window.user += (uintptr_t)(window.offset / parts->size * parts->stride);
    window.offset %= parts->size;

    for (; bytes > 0; bytes -= window.bytes, window.offset = 0) {
        window.bytes = pki_min(bytes, parts->size - window.offset);
        next = list_window(window, next);

        /* The whole parts after a whole one have its entries, further on. */
        int64_t repeats = window.bytes == parts->size ? bytes / parts->size - 1 : 0;
        for (struct iovec *end = next + repeats * parts->entries; next < end; next++) {
            struct iovec earlier = next[-parts->entries];
            *next = (struct iovec){(void *)((uintptr_t)earlier.iov_base + (uintptr_t)parts->stride),
                                   earlier.iov_len};
        }
        bytes -= repeats * parts->size;
        window.user += (uintptr_t)(repeats + 1) * (uintptr_t)parts->stride;
    }
    return next - entries;
}

int64_t pk_iov(const void *base, int64_t count, pk_type *type, int64_t offset, int64_t bytes,
               struct iovec *entries, int64_t room, int64_t *actual)
{
    if (actual)
        *actual = 0;
    struct parts parts;
    PKI_TRY(open_parts(__func__, base, count, type, offset, &parts));
    PKI_TRY(pki_require_natural(__func__, "bytes", bytes));
    PKI_TRY(pki_require_natural(__func__, "room", room));
    bytes = pki_min(bytes, parts.operand.left);
    if (bytes == 0 || room == 0 || !parts.node)
        return 0;
    PKI_TRY(pki_require_pointer(__func__, "entries", entries));

    int64_t first = entry_at(&parts, offset);
    if (room < parts.count * parts.entries - first)
        bytes = pki_min(bytes, offset_of(&parts, first + room) - offset);
    if (actual)
        *actual = bytes;
    return list_entries(&parts, bytes, entries);
}
