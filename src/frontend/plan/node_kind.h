/* The kinds of node in a plan; see plan.h. GPU kernels follow the same ones. */
#ifndef PKI_NODE_KIND_H
#define PKI_NODE_KIND_H

/* clang-format off */
enum pk_node_kind { /* item i is                     at           and starts in the stream at */
    PK_NODE_RUN,         /* one byte                      i            i                           */
    PK_NODE_LOOP,        /* child                         i * stride   i * child->size             */
    PK_NODE_LIST,        /* child                         offsets[i]   i * child->size             */
    PK_NODE_RAGGED,      /* the first items of child      offsets[i]   starts[i]                   */
    PK_NODE_SEQUENCE,    /* members[i]                    offsets[i]   starts[i]                   */
};
/* clang-format on */

/* The most that a GPU's thread moves at once, and so the coarsest alignment that is worth knowing.
 */
enum { PKI_WIDEST_WORD = 16 };

#endif
