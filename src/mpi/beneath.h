/* The MPI beneath this library, and how one of its functions is intercepted.
 *
 * Nothing here links against an MPI. The program's own is found at run time, so that preloading
 * brings no second one into a process, and none into a shell or a launcher. */
#ifndef PKM_BENEATH_H
#define PKM_BENEATH_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

#define PKM_LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#define PKM_HAS_LARGE_COUNTS (MPI_VERSION >= 4)
#define PKM_HAS_SESSIONS     (MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5)

/* clang-format off */
#define PKM_PLAIN_FUNCTIONS(X)                                                                     \
    X(Init) X(Init_thread) X(Finalize) X(Error_class) X(Get_elements_x) X(Test_cancelled)          \
    X(Type_commit) X(Type_dup) X(Type_free) X(Type_contiguous) X(Type_indexed)                     \
    X(Type_create_keyval) X(Type_free_keyval) X(Type_set_attr) X(Type_get_attr)                    \
    X(Type_get_envelope) X(Type_get_contents)                                                      \
    X(Type_size_x) X(Type_get_extent_x) X(Type_get_true_extent_x)                                  \
    X(Comm_rank) X(Comm_size) X(Comm_remote_size) X(Comm_test_inter) X(Topo_test)                  \
    X(Cartdim_get) X(Cart_shift) X(Graph_neighbors_count)                                          \
    X(Dist_graph_neighbors_count) X(Dist_graph_neighbors)                                          \
    X(Start) X(Startall) X(Request_free) X(Request_get_status)                                     \
    X(Barrier) X(Probe) X(Iprobe) X(Mprobe) X(Improbe) X(Win_fence) X(Win_wait)                    \
    X(Wait) X(Waitall) X(Waitany) X(Waitsome) X(Test) X(Testall) X(Testany) X(Testsome)

/* These also have a large-count form, where the MPI has those. */
#define PKM_SIZED_FUNCTIONS(X)                                                                     \
    X(Pack) X(Unpack) X(Sendrecv) X(Sendrecv_replace)                                              \
    X(Allreduce) X(Reduce) X(Scan) X(Exscan) X(Reduce_scatter) X(Reduce_scatter_block)             \
    X(Send) X(Bsend) X(Rsend) X(Ssend) X(Recv) X(Mrecv)                                            \
    X(Isend) X(Ibsend) X(Irsend) X(Issend) X(Irecv) X(Imrecv)                                      \
    X(Send_init) X(Bsend_init) X(Rsend_init) X(Ssend_init) X(Recv_init)                            \
    X(Bcast) X(Gather) X(Gatherv) X(Scatter) X(Scatterv) X(Allgather) X(Allgatherv)                \
    X(Ibcast) X(Igather) X(Igatherv) X(Iscatter) X(Iscatterv) X(Iallgather) X(Iallgatherv)         \
    X(Alltoall) X(Alltoallv) X(Alltoallw) X(Ialltoall) X(Ialltoallv) X(Ialltoallw)                 \
    X(Neighbor_allgather) X(Neighbor_allgatherv) X(Ineighbor_allgather) X(Ineighbor_allgatherv)    \
    X(Neighbor_alltoall) X(Neighbor_alltoallv) X(Neighbor_alltoallw)                               \
    X(Ineighbor_alltoall) X(Ineighbor_alltoallv) X(Ineighbor_alltoallw)

#if PKM_HAS_SESSIONS
#define PKM_SESSION_FUNCTIONS(X)                                                                   \
    X(Session_init) X(Session_finalize) X(Isendrecv) X(Isendrecv_replace)
#else
#define PKM_SESSION_FUNCTIONS(X)
#endif

#if PKM_HAS_LARGE_COUNTS
#define PKM_LARGE_FUNCTIONS(X, LARGE_X)                                                            \
    PKM_SIZED_FUNCTIONS(LARGE_X) X(Isendrecv_c) X(Isendrecv_replace_c)                             \
    X(Type_get_envelope_c) X(Type_get_contents_c)                                                  \
    X(Request_get_status_all) X(Request_get_status_any) X(Request_get_status_some)
#else
#define PKM_LARGE_FUNCTIONS(X, LARGE_X)
#endif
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

enum { PKM_MOST_PREDEFINED = 80 };

#define PKM_MEMBER(name)       __typeof__(PMPI_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define PKM_LARGE_MEMBER(name) PKM_MEMBER(name##_c)

extern struct pkm_beneath {
    PKM_PLAIN_FUNCTIONS(PKM_MEMBER)
    PKM_SIZED_FUNCTIONS(PKM_MEMBER)
    PKM_SESSION_FUNCTIONS(PKM_MEMBER)
    PKM_LARGE_FUNCTIONS(PKM_MEMBER, PKM_LARGE_MEMBER)
    int (*query_cuda_support)(void); /* may be NULL */

    /* What Open MPI 4 and 5 have behind MPI_Type_get_contents; NULL under any other MPI. */
    int (*get_args)(MPI_Datatype type, int which, int *integer_count, int *integers,
                    int *address_count, MPI_Aint *addresses, int *type_count, MPI_Datatype *types,
                    int *combiner);

    /* Open MPI's constants are addresses in its library. */
    MPI_Datatype packed, long_double, no_type, predefined[PKM_MOST_PREDEFINED];
    MPI_Request no_request;
    MPI_Message no_sender;
    MPI_Comm world, no_comm;

    bool is_open_mpi;
    int release; /* its major version; 0 for a relative of MPICH, which numbers its own */
} mpi;

/* Fills that in. If the program's MPI is not the one of this build, it says so and exits. */
void pkm_find_mpi(void);

/* For a failure after which a call can neither be done nor handed on. */
__attribute__((noreturn, format(printf, 1, 2))) void pkm_die(const char *format, ...);

/* Begins the definition of PMPI_name, which Fortran bindings and profilers call, and of MPI_name.
 */
#define INTERCEPT(name) PKM_INTERCEPT(name)
#define PKM_INTERCEPT(name)                                                                        \
    extern __typeof__(PMPI_##name) MPI_##name __attribute__((alias("PMPI_" #name)));               \
    int PMPI_##name

/* The files of calls that have a large-count form are compiled once for each form. */
#ifdef PKM_LARGE_FORM
#define SIZED(name) name##_c
typedef MPI_Count count_t;
typedef MPI_Aint displacement_t;
#else
#define SIZED(name) name
typedef int count_t;
typedef int displacement_t;
#endif

#endif
