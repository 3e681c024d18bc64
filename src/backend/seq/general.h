/* Kernels that work for any node, by calling its items' kernels in stream order. */
#ifndef PKI_GENERAL_H
#define PKI_GENERAL_H

#include "kernels.h"

const struct pki_leaf *pki_general_kernels(pk_node_kind kind);

/* Defines pack_NAME and unpack_NAME from an inline NAME that takes the direction first. */
#define PKI_BOTH_DIRECTIONS(name)                                                                  \
    static void pack_##name(const struct pki_node *node, uintptr_t user, uintptr_t packed,         \
                            int64_t first, int64_t count)                                          \
    {                                                                                              \
        name(PKI_PACK, node, user, packed, first, count);                                          \
    }                                                                                              \
    static void unpack_##name(const struct pki_node *node, uintptr_t user, uintptr_t packed,       \
                              int64_t first, int64_t count)                                        \
    {                                                                                              \
        name(PKI_UNPACK, node, user, packed, first, count);                                        \
    }

#endif
