#include "known.h"

#include "mpi/type/layouts.h"

bool pkm_open_known(struct pkm_known *known)
{
    static const int lengths[] = {7, 2, 4}, places[] = {9, 0, 19};
    *known = (struct pkm_known){mpi()->no_type};
    uint8_t done = 0;
    for (int copy = 0; copy < PKM_KNOWN_COUNT; copy++)
        for (int block = 0; block < PKM_LENGTH(lengths); block++)
            for (int i = 0; i < lengths[block]; i++, done++)
                known->data[copy * PKM_KNOWN_EXTENT + places[block] + i] = known->stream[done] =
                    done + 1;

    if (mpi()->Type_indexed(PKM_LENGTH(lengths), lengths, places, mpi()->byte, &known->type) !=
            MPI_SUCCESS ||
        mpi()->Type_commit(&known->type) != MPI_SUCCESS)
        return false;
    pkm_enter_type(known->type);
    return pkm_use(known->type, PKM_AT_ONCE)->doubt == PKM_TAKEN;
}

void pkm_close_known(struct pkm_known *known)
{
    if (known->type != mpi()->no_type)
        mpi()->Type_free(&known->type);
}
