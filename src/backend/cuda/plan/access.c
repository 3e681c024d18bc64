#include "access.h"

#include "tuning.h"

enum {
    LONGEST_PERIOD = 64,   /* the bits of a mask */
    WIDEST_IN_RECORDS = 2, /* with wider words, a warp that goes by position wastes little */
    SPARSEST_RECORDS = 8,  /* bytes of memory for each of data */
};

uint64_t pki_own_width(const struct pki_subtree *subtree)
{
    const struct pki_window *window = &subtree->window;
    bool is_run = window->node->kind == PK_NODE_RUN;
    return pki_lowest_bit(PKI_MAX_WORD | (is_run ? 0 : window->node->alignment | window->user));
}

struct record {
    uint64_t mask;
    uintptr_t end;
    bool ascends;
};

static void add_to_record(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct record *record = context;
    record->ascends &= user >= record->end;
    record->end = user + (uintptr_t)bytes;
    record->mask |= UINT64_MAX >> (LONGEST_PERIOD - bytes) << user;
}

/* The data bytes of one item, if the node is a loop of small records whose bytes lie in the order
 * of the stream. Otherwise 0. */
static uint64_t record_mask_of(const struct pki_subtree *subtree)
{
    const struct pki_node *loop = subtree->window.node, *item = loop->child;
    if (loop->kind != PK_NODE_LOOP || subtree->is_expanded || loop->stride > LONGEST_PERIOD ||
        item->shape.low < 0 || item->shape.high > loop->stride || item->size > loop->stride ||
        item->size * SPARSEST_RECORDS < loop->stride)
        return 0;
    struct record record = {.ascends = true};
    pki_visit_runs(pki_whole(item, 0), add_to_record, &record);
    return record.ascends ? record.mask : 0;
}

/* A period is as many records as the mask holds, so that no word spans more than two. */
static struct pki_access by_records(const struct pki_window *window, uint64_t mask, uint64_t width)
{
    int64_t stride = window->node->stride;
    struct pki_access access = {
        .width = (uint8_t)pki_lowest_bit(width | (uint64_t)(window->offset | window->bytes))};
    for (; access.period + stride <= LONGEST_PERIOD; access.period += (uint8_t)stride)
        access.mask |= mask << access.period;
    access.reciprocal = UINT32_MAX / access.period + 1;
    return access;
}

struct pki_access pki_choose_access(const struct pki_subtree *subtree, const struct pki_job *job,
                                    const struct pki_map *map)
{
    uint64_t width = pki_own_width(subtree);
    if ((int64_t)width >= pki_tuning.narrowest_word)
        return (struct pki_access){.width = (uint8_t)width};
    const struct pki_level *last = &job->levels[map->first_level + map->depth - 1];
    if (last->kind != PK_NODE_RAGGED && last->item.value >= pki_tuning.shortest_row)
        return (struct pki_access){.width = PKI_MAX_WORD, .has_rows = true};
    uint64_t mask = width <= WIDEST_IN_RECORDS ? record_mask_of(subtree) : 0;
    return mask ? by_records(&subtree->window, mask, width)
                : (struct pki_access){.width = (uint8_t)width};
}
