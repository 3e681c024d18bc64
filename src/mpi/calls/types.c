/* The calls by which a datatype becomes usable, and by which the program lets go of it. */
#include "life.h"
#include "mpi/type/contents.h"
#include "mpi/type/layouts.h"

/* Under MPICH the hook is set within the commit, so libpack must have begun before. */
INTERCEPT(Type_commit)(MPI_Datatype *type)
{
    pkm_catch_up();
    int result = mpi()->Type_commit(type);
    if (result == MPI_SUCCESS)
        pkm_enter_type(*type);
    return result;
}

INTERCEPT(Type_dup)(MPI_Datatype type, MPI_Datatype *copy)
{
    int result = mpi()->Type_dup(type, copy);
    if (result == MPI_SUCCESS && pkm_entry_of(type))
        pkm_enter_type(*copy);
    return result;
}

/* MPICH gives out the very handles of the members, which the program then frees once more. */
static int alias_members(MPI_Datatype type, const MPI_Datatype *members, int result)
{
    struct pkm_envelope envelope;
    if (result == MPI_SUCCESS && pkm_read_envelope(type, &envelope))
        for (MPI_Count i = 0; i < envelope.types; i++)
            pkm_alias_type(members[i]);
    return result;
}

INTERCEPT(Type_get_contents)(MPI_Datatype type, int integer_count, int address_count,
                             int type_count, int integers[], MPI_Aint addresses[],
                             MPI_Datatype members[])
{
    return alias_members(type, members,
                         mpi()->Type_get_contents(type, integer_count, address_count, type_count,
                                                  integers, addresses, members));
}

#if PKM_HAS_LARGE_COUNTS
INTERCEPT(Type_get_contents_c)(MPI_Datatype type, MPI_Count integer_count, MPI_Count address_count,
                               MPI_Count count_count, MPI_Count type_count, int integers[],
                               MPI_Aint addresses[], MPI_Count counts[], MPI_Datatype members[])
{
    return alias_members(type, members,
                         mpi()->Type_get_contents_c(type, integer_count, address_count, count_count,
                                                    type_count, integers, addresses, counts,
                                                    members));
}
#endif

INTERCEPT(Type_free)(MPI_Datatype *type)
{
    if (type)
        pkm_drop_type(*type);
    return mpi()->Type_free(type);
}
