/* What a file's view says about an access. */
#ifndef PKM_FILE_VIEW_H
#define PKM_FILE_VIEW_H

#include "mpi/base/beneath.h"

struct pkm_view {
    bool is_native; /* to convert the data, the MPI would need its real type */
    int64_t displacement, etype_size;
    int64_t size, extent, true_ub; /* of the filetype */
};

struct pkm_view pkm_view_of(MPI_File file);

/* Where an access starts that has no offset of its own. */
enum { PKM_AT_POINTER = -1, PKM_AT_SHARED_POINTER = -2 };

/* True only if these bytes all lie before the end of the file. `start` counts etypes. */
bool pkm_file_holds(MPI_File file, const struct pkm_view *view, MPI_Offset start, int64_t bytes);

#endif
