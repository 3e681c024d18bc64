/* Shows callers a type's contents and its plan. */
#include <stdio.h>
#include <string.h>

#include "backend/seq/seq.h"
#include "frontend/exec/operand.h"
#include "frontend/plan/overlap.h"
#include "frontend/plan/shape.h"
#include "frontend/type/names.h"

/* Nodes are shared, so a small plan may stand for a tree of any size. */
enum { MAX_NODES_LISTED = 100, MAX_MEMBERS_LISTED = 12 };

/* Copies `answer` into a struct of the caller's version, all but the size with which both start.
 * Fields that this version lacks become 0. No version's struct is shorter than `first_bytes`. */
static pk_status deliver(const char *function, void *out, const void *answer, size_t answer_bytes,
                         size_t first_bytes)
{
    PKI_TRY(pki_require_pointer(function, "out", out));
    size_t size = *(size_t *)out;
    if (size < first_bytes || size > PKI_MAX_STRUCT_BYTES)
        return PKI_FAIL(PK_ERR_ARGUMENT, "%s: out->size is %zu; set it to sizeof(*out)", function,
                        size);
    size_t shared = size < answer_bytes ? size : answer_bytes;
    memset(mempcpy(out, answer, shared), 0, size - shared);
    *(size_t *)out = size;
    return PK_OK;
}

pk_status pk_type_contents(pk_type *type, pk_contents *out)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    const struct pki_contents *c = &pki_object(type)->contents;
    pk_contents answer = {.constructor = c->constructor,
                          .name = pki_is_derived(type) ? pki_constructor_name(c->constructor)
                                                       : pki_builtin_name(type),
                          .count = c->count,
                          .element = c->element,
                          .members = c->members};
    if (c->constructor == PK_CONSTRUCTOR_SUBARRAY) {
        answer.sizes = c->sizes, answer.subsizes = c->subsizes, answer.starts = c->starts;
        answer.order = (pk_order)c->order;
    } else if (c->constructor == PK_CONSTRUCTOR_DARRAY) {
        answer.processes = c->processes, answer.rank = c->rank, answer.order = (pk_order)c->order;
        answer.sizes = c->sizes, answer.distributions = c->distributions;
        answer.blocks = c->blocks, answer.grid = c->grid;
    } else if (c->constructor == PK_CONSTRUCTOR_NDARRAY) {
        answer.shape = c->shape, answer.strides = c->strides;
    } else if (c->constructor == PK_CONSTRUCTOR_RESIZED) {
        answer.lb = c->lb, answer.extent = c->extent;
    } else {
        answer.length = c->length, answer.stride = c->stride;
        answer.lengths = c->lengths, answer.displacements = c->displacements;
    }
    return deliver(__func__, out, &answer, sizeof answer, offsetof(pk_contents, processes));
}

/* ---- Plans ---- */

/* Of a node's first `count` items. */
static pk_plan_summary summary_of(const struct pki_node *node, int64_t count, int64_t bytes)
{
    int64_t runs = (node->offsets ? node->shape : pki_prefix_shape(node, count)).entries;
    pk_plan_summary summary = {.runs = runs, .mean_run = bytes / runs};
    pk_regularity regularity = PK_CONTIGUOUS;
    int64_t inner_count = 0, inner_stride = 0;
    for (; node->kind == PK_NODE_LOOP; node = node->child, count = node->count) {
        bool is_reordered =
            inner_count > 0 && pki_magnitude(inner_stride) < pki_magnitude(node->stride);
        regularity = is_reordered || regularity == PK_TRANSPOSED ? PK_TRANSPOSED : PK_STRIDED;
        inner_count = count, inner_stride = node->stride;
    }
    summary.regularity = node->kind == PK_NODE_RUN ? regularity : PK_IRREGULAR;
    if (node->kind == PK_NODE_RUN)
        summary.inner_count = inner_count, summary.inner_stride = inner_stride;
    return summary;
}

pk_status pk_type_summarize(pk_type *type, int64_t count, pk_plan_summary *out)
{
    struct pki_operand operand = {&pki_buffer_names, 0, count, type};
    PKI_TRY(pki_operand_open(__func__, &operand));
    pk_plan_summary answer = {0};
    if (operand.plan)
        answer = summary_of(operand.plan->root, pki_operand_items(&operand), operand.left);
    return deliver(__func__, out, &answer, sizeof answer, sizeof answer);
}

struct listing {
    pk_plan_node *nodes;
    int64_t room, length;
};

static void append(struct listing *listing, pk_plan_node node)
{
    if (listing->length < listing->room)
        listing->nodes[listing->length] = node;
    listing->length++;
}

/* `is_called` says whether the node's own kernel runs, or one above it does its work. */
static void list_nodes(struct listing *listing, const struct pki_node *node, int64_t count,
                       int depth, const bool is_called[PKI_DIRECTIONS])
{
    const char *kernels[PKI_DIRECTIONS];
    bool calls_items[PKI_DIRECTIONS];
    for (enum pki_direction d = 0; d < PKI_DIRECTIONS; d++) {
        const struct pki_binding *binding = pki_seq_bind(node, d);
        kernels[d] = is_called[d] ? binding->name : NULL;
        calls_items[d] = is_called[d] && binding->kind == PKI_CALLS_ITEMS;
    }
    append(listing, (pk_plan_node){node->kind, depth, count, node->stride, kernels[PKI_PACK],
                                   kernels[PKI_UNPACK]});

    int64_t children = node->members ? node->count : node->child != NULL, i = 0;
    for (; i < children && i < MAX_MEMBERS_LISTED && listing->length < MAX_NODES_LISTED; i++)
        list_nodes(listing, pki_item_node(node, i), pki_item_node(node, i)->count, depth + 1,
                   calls_items);
    if (i < children)
        append(listing, (pk_plan_node){PK_NODE_OMITTED, depth + 1, children - i});
}

static int64_t list_plan(const char *function, pk_type *type, int64_t count, pk_plan_node *nodes,
                         int64_t room)
{
    struct pki_operand operand = {&pki_buffer_names, 0, count, type};
    struct listing listing = {nodes, room};
    PKI_TRY(pki_operand_open(function, &operand));
    if (operand.plan)
        list_nodes(&listing, operand.plan->root, pki_operand_items(&operand), 0,
                   (bool[]){true, true});
    return listing.length;
}

int64_t pk_type_plan(pk_type *type, int64_t count, pk_plan_node *nodes, int64_t room)
{
    PKI_TRY(pki_require_room(__func__, "nodes", nodes, room));
    return list_plan(__func__, type, count, nodes, room);
}

/* Returns the length of the line, as snprintf() does. */
static int print_node(char *text, size_t room, const pk_plan_node *node)
{
    static const char *const words[][2] = {
        [PK_NODE_RUN] = {"run of ", " bytes"},
        [PK_NODE_LOOP] = {"loop of ", ", stride "},
        [PK_NODE_LIST] = {"list of ", " offsets"},
        [PK_NODE_RAGGED] = {"ragged list of ", " prefixes"},
        [PK_NODE_SEQUENCE] = {"sequence of ", " members"},
        [PK_NODE_OMITTED] = {"(", " more)"},
    };
    char stride[24] = "";
    if (node->kind == PK_NODE_LOOP)
        snprintf(stride, sizeof stride, "%" PRId64, node->stride);
    return snprintf(text, room, "%*s%s%" PRId64 "%s%s\t%s\t%s\n", 2 * node->depth, "",
                    words[node->kind][0], node->count,
                    node->kind == PK_NODE_RUN && node->count == 1 ? " byte" : words[node->kind][1],
                    stride, node->pack_kernel ? node->pack_kernel : "",
                    node->unpack_kernel ? node->unpack_kernel : "");
}

int64_t pk_type_explain(pk_type *type, int64_t count, char *text, int64_t room)
{
    pk_plan_node nodes[2 * MAX_NODES_LISTED] = {0}; /* each may have omitted children */
    PKI_TRY(pki_require_room(__func__, "text", text, room));
    int64_t listed = list_plan(__func__, type, count, nodes, sizeof nodes / sizeof *nodes);
    if (listed < 0)
        return listed;
    int64_t length = 0;
    for (int64_t i = 0; i < listed; i++)
        length += print_node(NULL, 0, &nodes[i]);
    if (length < room) {
        *text = 0;
        for (int64_t i = 0, at = 0; i < listed; i++)
            at += print_node(text + at, (size_t)(room - at), &nodes[i]);
    }
    return length;
}

pk_status pk_type_prove_disjoint(pk_type *type, int64_t count, int *is_proved)
{
    struct pki_operand operand = {&pki_buffer_names, 0, count, type};
    PKI_TRY(pki_require_pointer(__func__, "is_proved", is_proved));
    *is_proved = 0;
    PKI_TRY(pki_operand_open(__func__, &operand));
    enum pki_overlap overlap =
        operand.plan ? pki_check_overlap(operand.plan->root, pki_operand_items(&operand))
                     : PKI_PROVED_DISJOINT;
    *is_proved = overlap == PKI_PROVED_DISJOINT;
    return overlap == PKI_UNCHECKED ? PK_ERR_NO_MEMORY : PK_OK;
}
