/* Open MPI's convertor, as a release build of 4.1 or 5.0 has it.
 *
 * All typed data goes through one, which is prepared for a buffer and then advanced fragment by
 * fragment. Its libraries call the functions below through the dynamic loader, so the definitions
 * in this one come first. Datatypes are passed as their MPI handles. */
#ifndef PKM_CONVERTOR_H
#define PKM_CONVERTOR_H

#include <sys/uio.h>

#include "inside.h"

struct pkm_convertor;

/* Moves the next bytes of the stream between the buffer and `*count` fragments. Stores what it used
 * of each, how many it used and their bytes. Returns 1 at the end of the stream, and else 0. */
typedef int32_t pkm_advance_function(struct pkm_convertor *convertor, struct iovec *fragments,
                                     uint32_t *count, size_t *bytes);

/* The head of opal_convertor_t. The comments give Open MPI's names where they differ. */
struct pkm_convertor {
    const void *class;
    int64_t references;
    uint32_t remote_architecture, flags;
    size_t local_size, remote_size;
    MPI_Datatype type; /* pDesc */
    const void *description;
    size_t count;
    uint32_t stack_size;
    void *base; /* pBaseBuf */
    void *stack;
    pkm_advance_function *advance; /* fAdvance */
    void *master;
    uint32_t stack_top;
    size_t partial_length;
    size_t position; /* bConverted */
};

enum {
    PKM_CONVERTOR_RECEIVES = 1 << 17,
    PKM_CONVERTOR_SENDS = 1 << 18,
    PKM_CONVERTOR_HOMOGENEOUS = 1 << 19,
    PKM_CONVERTOR_NO_OP = 1 << 20, /* the data is contiguous, and `advance` is not called */
    PKM_CONVERTOR_CHECKSUM = 1 << 21,
    PKM_CONVERTOR_ON_GPU = 1 << 22,
    PKM_CONVERTOR_COMPLETED = 1 << 27
};

int32_t opal_convertor_prepare_for_send(struct pkm_convertor *convertor, MPI_Datatype type,
                                        size_t count, const void *base);
int32_t opal_convertor_prepare_for_recv(struct pkm_convertor *convertor, MPI_Datatype type,
                                        size_t count, const void *base);
int32_t opal_convertor_set_position_nocheck(struct pkm_convertor *convertor, size_t *position);

/* Lists the next runs, and moves nothing. */
pkm_advance_function opal_convertor_raw;

/* The local copies. Their counts have 32 bits, but later releases widen them: taken as whole
 * registers, they reach such a release unharmed. */
int32_t ompi_datatype_sndrcv(const void *from, uintptr_t from_count, MPI_Datatype from_type,
                             void *to, uintptr_t to_count, MPI_Datatype to_type);
int32_t opal_datatype_copy_content_same_ddt(MPI_Datatype type, uintptr_t count, void *to,
                                            const void *from);

/* Not intercepted: it calls `advance`. */
pkm_advance_function opal_convertor_pack, opal_convertor_unpack;

/* While the check runs, each convertor that its thread prepares is shown to this first. */
typedef void pkm_inspector(struct pkm_convertor *convertor);
extern _Atomic(pkm_inspector *) pkm_convertor_inspector;

#endif
