/* The MPI's functions that this library intercepts or calls. */
#ifndef PKM_FUNCTIONS_H
#define PKM_FUNCTIONS_H

#include <mpi.h>

#define PKM_HAS_LARGE_COUNTS (MPI_VERSION >= 4)

/* Sessions, persistent collectives and more. Open MPI 5 has them, but claims MPI 3.1. */
#define PKM_HAS_MPI_4 (MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5)

/* clang-format off */
#define PKM_PLAIN_FUNCTIONS(X)                                                                     \
    X(Init) X(Init_thread) X(Initialized) X(Finalized) X(Query_thread) X(Error_class) X(Cancel)    \
    X(Get_elements_x) X(Test_cancelled) X(Grequest_start) X(Grequest_complete)                     \
    X(Comm_call_errhandler) X(File_call_errhandler) X(Comm_free)                                   \
    X(File_get_view) X(File_get_position) X(File_get_size)                                         \
    X(Type_commit) X(Type_dup) X(Type_free) X(Type_contiguous) X(Type_indexed)                     \
    X(Type_create_struct)                                                                          \
    X(Type_create_keyval) X(Type_free_keyval) X(Type_set_attr) X(Type_get_attr) X(Type_delete_attr)\
    X(Type_get_envelope) X(Type_get_contents)                                                      \
    X(Type_size_x) X(Type_get_extent_x) X(Type_get_true_extent_x)                                  \
    X(Comm_create_keyval) X(Comm_free_keyval) X(Comm_set_attr) X(Comm_get_attr) X(Iprobe)          \
    X(Comm_rank) X(Comm_size) X(Comm_remote_size) X(Comm_test_inter) X(Topo_test)                  \
    X(Cartdim_get) X(Cart_shift) X(Graph_neighbors_count)                                          \
    X(Dist_graph_neighbors_count) X(Dist_graph_neighbors)                                          \
    X(Start) X(Startall) X(Request_free) X(Request_get_status)                                     \
    X(Wait) X(Waitall) X(Waitany) X(Waitsome) X(Test) X(Testall) X(Testany) X(Testsome)            \
    X(File_read_all_end) X(File_read_at_all_end) X(File_read_ordered_end)                          \
    X(File_write_all_end) X(File_write_at_all_end) X(File_write_ordered_end)

/* These also have a large-count form, where the MPI has those. */
#define PKM_SIZED_FUNCTIONS(X)                                                                     \
    X(Pack) X(Unpack) X(Pack_external) X(Unpack_external) X(Sendrecv) X(Sendrecv_replace)          \
    X(Send) X(Bsend) X(Rsend) X(Ssend) X(Recv) X(Mrecv)                                            \
    X(Isend) X(Ibsend) X(Irsend) X(Issend) X(Irecv) X(Imrecv)                                      \
    X(Send_init) X(Bsend_init) X(Rsend_init) X(Ssend_init) X(Recv_init)                            \
    X(Bcast) X(Gather) X(Gatherv) X(Scatter) X(Scatterv) X(Allgather) X(Allgatherv)                \
    X(Ibcast) X(Igather) X(Igatherv) X(Iscatter) X(Iscatterv) X(Iallgather) X(Iallgatherv)         \
    X(Alltoall) X(Alltoallv) X(Alltoallw) X(Ialltoall) X(Ialltoallv) X(Ialltoallw)                 \
    X(Neighbor_allgather) X(Neighbor_allgatherv) X(Ineighbor_allgather) X(Ineighbor_allgatherv)    \
    X(Neighbor_alltoall) X(Neighbor_alltoallv) X(Neighbor_alltoallw)                               \
    X(Ineighbor_alltoall) X(Ineighbor_alltoallv) X(Ineighbor_alltoallw)                            \
    X(Allreduce) X(Reduce) X(Scan) X(Exscan) X(Reduce_scatter_block)                               \
    X(Iallreduce) X(Ireduce) X(Iscan) X(Iexscan) X(Ireduce_scatter_block)                          \
    X(Put) X(Get) X(Accumulate) X(Get_accumulate)                                                  \
    X(Rput) X(Rget) X(Raccumulate) X(Rget_accumulate)                                              \
    PKM_FILE_FUNCTIONS(X, read) PKM_FILE_FUNCTIONS(X, write)

#define PKM_FILE_FUNCTIONS(X, verb)                                                                \
    X(File_##verb) X(File_##verb##_all) X(File_##verb##_at) X(File_##verb##_at_all)                \
    X(File_i##verb) X(File_i##verb##_all) X(File_i##verb##_at) X(File_i##verb##_at_all)            \
    X(File_##verb##_shared) X(File_i##verb##_shared) X(File_##verb##_ordered)                      \
    X(File_##verb##_all_begin) X(File_##verb##_at_all_begin) X(File_##verb##_ordered_begin)

#if PKM_HAS_MPI_4
#define PKM_MPI_4_PLAIN_FUNCTIONS(X) X(Session_init) X(Session_finalize)
#define PKM_MPI_4_SIZED_FUNCTIONS(X)                                                               \
    X(Isendrecv) X(Isendrecv_replace)                                                              \
    X(Bcast_init) X(Gather_init) X(Gatherv_init) X(Scatter_init) X(Scatterv_init)                  \
    X(Allgather_init) X(Allgatherv_init) X(Alltoall_init) X(Alltoallv_init) X(Alltoallw_init)      \
    X(Neighbor_allgather_init) X(Neighbor_allgatherv_init)                                         \
    X(Neighbor_alltoall_init) X(Neighbor_alltoallv_init) X(Neighbor_alltoallw_init)
#else
#define PKM_MPI_4_PLAIN_FUNCTIONS(X)
#define PKM_MPI_4_SIZED_FUNCTIONS(X)
#endif

#if PKM_HAS_LARGE_COUNTS
#define PKM_LARGE_FUNCTIONS(X, LARGE_X)                                                            \
    PKM_SIZED_FUNCTIONS(LARGE_X) PKM_MPI_4_SIZED_FUNCTIONS(LARGE_X)                                \
    X(Type_get_envelope_c) X(Type_get_contents_c)                                                  \
    X(Request_get_status_all) X(Request_get_status_any) X(Request_get_status_some)
#else
#define PKM_LARGE_FUNCTIONS(X, LARGE_X)
#endif

/* A program cannot call what its MPI lacks, so only the calls of MPI 3.1 are required. */
#define PKM_REQUIRED_FUNCTIONS(X) PKM_PLAIN_FUNCTIONS(X) PKM_SIZED_FUNCTIONS(X)
#define PKM_OPTIONAL_FUNCTIONS(X, LARGE_X)                                                         \
    PKM_MPI_4_PLAIN_FUNCTIONS(X) PKM_MPI_4_SIZED_FUNCTIONS(X) PKM_LARGE_FUNCTIONS(X, LARGE_X)
/* clang-format on */

/* A build for MPI 4.0 may meet a later library, and must not miss a completion there. */
#if MPI_VERSION == 4 && MPI_SUBVERSION == 0
int PMPI_Request_get_status_all(int count, const MPI_Request requests[], int *flag,
                                MPI_Status statuses[]);
int PMPI_Request_get_status_any(int count, const MPI_Request requests[], int *index, int *flag,
                                MPI_Status *status);
int PMPI_Request_get_status_some(int count, const MPI_Request requests[], int *found, int indices[],
                                 MPI_Status statuses[]);
#endif

#endif
