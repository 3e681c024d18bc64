#ifndef DOUBLE_ALLOCATION_H
#define DOUBLE_ALLOCATION_H

#include "internal.h"

enum kind { DEVICE, POOLED, MANAGED, PINNED, REGISTERED };

struct allocation {
    uint64_t address;
    size_t bytes;
    enum kind kind;
    CUcontext context;
    char *backing, *reserved;
    bool is_pending; /* cuMemAllocAsync() has not yet run in its stream */
    bool is_aliased, prefers_host;
    unsigned long long identity;
    struct allocation *next;
};

/* NULL for pageable memory. */
struct allocation *allocation_at(uint64_t address);

bool is_accessible(CUcontext context, const struct allocation *allocation);

#endif
