#include "file_view.h"

#include <strings.h>

#include "mpi/type/contents.h"

struct pkm_view pkm_view_of(MPI_File file)
{
    MPI_Offset displacement;
    MPI_Datatype etype, filetype;
    char representation[MPI_MAX_DATAREP_STRING];
    if (mpi()->File_get_view(file, &displacement, &etype, &filetype, representation) != MPI_SUCCESS)
        return (struct pkm_view){.is_native = false};

    MPI_Count etype_size, size, lb, extent, true_extent;
    mpi()->Type_size_x(etype, &etype_size);
    mpi()->Type_size_x(filetype, &size);
    mpi()->Type_get_extent_x(filetype, &lb, &extent);
    mpi()->Type_get_true_extent_x(filetype, &lb, &true_extent);
    pkm_free_if_derived(etype);
    pkm_free_if_derived(filetype);
    return (struct pkm_view){strcasecmp(representation, "native") == 0,
                             displacement,
                             etype_size,
                             size,
                             extent,
                             lb + true_extent};
}

/* Negative if another thread or process could move the pointer before the access starts. */
static MPI_Offset resolve(MPI_File file, MPI_Offset start)
{
    int threads = MPI_THREAD_MULTIPLE;
    if (start == PKM_AT_POINTER)
        mpi()->Query_thread(&threads);
    if (threads != MPI_THREAD_MULTIPLE && mpi()->File_get_position(file, &start) != MPI_SUCCESS)
        return PKM_AT_POINTER;
    return start;
}

/* It takes the access to reach the end of the last copy of the filetype that it touches. */
bool pkm_file_holds(MPI_File file, const struct pkm_view *view, MPI_Offset start, int64_t bytes)
{
    start = resolve(file, start);
    int64_t last_byte, end;
    MPI_Offset file_size;
    return start >= 0 && view->size > 0 && view->extent > 0 && view->displacement >= 0 &&
           !__builtin_mul_overflow(start, view->etype_size, &last_byte) &&
           !__builtin_add_overflow(last_byte, bytes - 1, &last_byte) &&
           !__builtin_mul_overflow(last_byte / view->size, view->extent, &end) &&
           !__builtin_add_overflow(end, view->true_ub, &end) &&
           mpi()->File_get_size(file, &file_size) == MPI_SUCCESS &&
           end <= file_size - view->displacement;
}
