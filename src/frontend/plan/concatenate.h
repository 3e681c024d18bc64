/* Plans blocks of different types that follow each other in the stream. */
#ifndef PKI_CONCATENATE_H
#define PKI_CONCATENATE_H

#include "node.h"

/* `count` > 0 copies of a node, `stride` apart. */
struct pki_block {
    const struct pki_node *node;
    int64_t offset, count, stride;
};

/* Takes `count` > 0 blocks. The node is NULL if memory ran out. */
struct pki_placed pki_concatenate(struct pki_builder *builder, const struct pki_block *blocks,
                                  int64_t count);

#endif
