/* Moving data inside the MPI. The MPI keeps its requests, protocols and pipeline, and has libpack
 * move each fragment of a type that has a layout. That takes a private interface: the convertor of
 * Open MPI (convertor.h), or the generic datatypes that MPICH gives to UCX (ucx.c). */
#ifndef PKM_INSIDE_H
#define PKM_INSIDE_H

#include "mpi/base/device.h"
#include "mpi/type/layouts.h"

/* Until this is set, all that the hooks get goes straight on. */
extern atomic_bool pkm_is_inside;

/* Checks the interface against a known type, and steps in if its layout and its behaviour are as
 * expected. Returns what stood in the way, or NULL. `is_world_idle` says that MPI_COMM_WORLD
 * exists, and that the program has not used it yet. */
const char *pkm_step_inside(bool is_world_idle);

/* Whether MPICH would give UCX a receive from this rank; true too if that cannot be told. For one
 * thread only. */
bool pkm_may_receive_by_ucx(MPI_Comm comm, int sender);

/* ---- For the hooks ---- */

/* A buffer of the program's, as the MPI has it. */
struct pkm_buffer {
    void *base;
    int64_t count;
    pk_type *type;
    bool may_be_on_gpu;
};

/* They move the window of the stream that starts at `offset`, which the stream must hold. A hook
 * has no way to fail a call. So if the driver fails, these give false, and the MPI must move the
 * fragment itself: it was given this buffer because it can. */
bool pkm_pack_fragment(const struct pkm_buffer *from, int64_t offset, void *to, int64_t bytes);
bool pkm_unpack_fragment(const void *from, int64_t bytes, const struct pkm_buffer *to,
                         int64_t offset);

/* The MPI's own definition of a hook's name. */
#define PKM_REAL(name)                                                                             \
    __extension__({                                                                                \
        static _Atomic(void *) real;                                                               \
        if (!real)                                                                                 \
            real = pkm_real_function(#name);                                                       \
        (__typeof__(name) *)atomic_load(&real);                                                    \
    })

void *pkm_real_function(const char *name);

#endif
