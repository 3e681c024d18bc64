/* A *segment* is memory that the other ranks may reach. Each rank has one part of it. */
#ifndef PKF_SEGMENT_H
#define PKF_SEGMENT_H

#include "buffer.h"

/* What a rank tells the others of its part. */
struct pkf_part {
    int64_t bytes;
    uint64_t address, key; /* as the provider wants them */
    int32_t status;
    int16_t is_registered; /* otherwise puts and gets are emulated */
    int16_t misalignment;  /* its address modulo 8 */
};

struct pk_fabric_segment {
    pk_fabric *fabric;
    pk_fabric_segment *next;
    int64_t number; /* the same on all ranks */
    char *memory;
    int64_t bytes;
    bool is_mapped_here;
    struct fid_mr *region;
    struct pkf_part parts[];
};

/* Fails unless all the data of a type's copies, from `offset`, lies in a part of `bytes`. */
pk_status pkf_require_inside(int rank, int64_t bytes, int64_t offset, int64_t count, pk_type *type);

void pkf_free_segment(pk_fabric_segment *segment);

#endif
