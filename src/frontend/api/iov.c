/* I/O vectors: the entries of a stream, as struct iovec. */
#include "frontend/base/arithmetic.h"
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

struct listing {
    struct iovec *next, *first_of_part;
};

static void add_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct listing *listing = context;
    struct iovec *next = listing->next;
    if (next > listing->first_of_part && (uintptr_t)next[-1].iov_base + next[-1].iov_len == user)
        next[-1].iov_len += (size_t)bytes;
    else
        *listing->next++ = (struct iovec){(void *)user, (size_t)bytes};
}

/* Returns the number of entries. */
static int64_t list_entries(const struct parts *parts, int64_t bytes, struct iovec *entries)
{
    struct listing listing = {entries, entries};
    struct pki_window window = pki_operand_window(&parts->operand, 0, 0, 0);
    window.node = parts->node;
    window.user += (uintptr_t)(window.offset / parts->size * parts->stride);
    window.offset %= parts->size;

    for (; bytes > 0; bytes -= window.bytes, window.offset = 0) {
        window.bytes = pki_min(bytes, parts->size - window.offset);
        listing.first_of_part = listing.next;
        pki_visit_runs(window, add_run, &listing);
        window.user += (uintptr_t)parts->stride;
    }
    return listing.next - entries;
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
