/* Cuts a window into whole items, which kernels move, and at most two partial ones per level. */
#include "frontend/arithmetic.h"
#include "frontend/backend.h"

void pki_seq_move(const struct pki_node *node, enum pki_direction direction, uintptr_t user,
                  uintptr_t packed, int64_t offset, int64_t bytes)
{
    pki_kernel *kernel = node->cpu[direction].kernel;
    if (node->kind == PKI_RUN) {
        kernel(node, user, packed, offset, bytes);
        return;
    }

    int64_t end = offset + bytes;
    int64_t first = offset > 0 ? pki_item_at(node, offset) : 0;
    int64_t skipped = offset - pki_item_start(node, first);
    if (skipped > 0) {
        int64_t head = pki_min(end, pki_item_start(node, first + 1)) - offset;
        pki_seq_move(pki_item_node(node, first), direction,
                     user + (uintptr_t)pki_item_offset(node, first), packed, skipped, head);
        if (head == bytes)
            return;
        first++;
    }

    uintptr_t stream = packed - (uintptr_t)offset;
    int64_t last = end < node->size ? pki_item_at(node, end) : node->count;
    if (last > first)
        kernel(node, user, stream + (uintptr_t)pki_item_start(node, first), first, last - first);

    int64_t tail_start = pki_item_start(node, last);
    if (end > tail_start)
        pki_seq_move(pki_item_node(node, last), direction,
                     user + (uintptr_t)pki_item_offset(node, last), stream + (uintptr_t)tail_start,
                     0, end - tail_start);
}
