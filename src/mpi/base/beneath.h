/* The MPI beneath this library, and how one of its functions is intercepted.
 *
 * Nothing here links against an MPI. The program's own is found at run time, so that preloading
 * brings no second one into a process, and none into a shell or a launcher. */
#ifndef PKM_BENEATH_H
#define PKM_BENEATH_H

#include <libpack.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "functions.h"

#define PKM_LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

enum { PKM_MOST_PREDEFINED = 80 };

#define PKM_MEMBER(name)       __typeof__(PMPI_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define PKM_LARGE_MEMBER(name) PKM_MEMBER(name##_c)

extern struct pkm_mpi {
    atomic_bool is_found;

    PKM_REQUIRED_FUNCTIONS(PKM_MEMBER)
    PKM_OPTIONAL_FUNCTIONS(PKM_MEMBER, PKM_LARGE_MEMBER)

    /* What Open MPI 4 and 5 have behind MPI_Type_get_contents; NULL under any other MPI. */
    int (*get_args)(MPI_Datatype type, int which, int *integer_count, int *integers,
                    int *address_count, MPI_Aint *addresses, int *type_count, MPI_Datatype *types,
                    int *combiner);

    /* Open MPI's constants are addresses in its library. */
    MPI_Datatype byte, packed, long_double, no_type, predefined[PKM_MOST_PREDEFINED];
    struct pkm_external {
        MPI_Datatype type;
        pk_type *numbers;
    } external[PKM_MOST_PREDEFINED]; /* the types that external32 only swaps; ends with zeros */
    MPI_Request no_request;
    MPI_Message no_sender;
    MPI_Comm world, self, no_comm;
    MPI_File no_file;

    bool is_open_mpi;
    bool names_ucx; /* in its version text */
    int release;    /* its major version; 0 for a relative of MPICH, which numbers its own */
} pkm_mpi;

/* Fills that in. If the program's MPI is not the one of this build, it says so and exits. */
__attribute__((cold)) void pkm_find_mpi(void);

/* Any call may be the first that this library sees, since MPI_Init can be reached past it. */
static inline const struct pkm_mpi *mpi(void)
{
    if (!atomic_load_explicit(&pkm_mpi.is_found, memory_order_acquire))
        pkm_find_mpi();
    return &pkm_mpi;
}

/* The definition of a symbol in the MPI or a library that it uses, past any in this one; or NULL.
 * It needs no MPI to have been found. */
void *pkm_next_symbol(const char *name);

/* The copy functions of attributes that a duplicate does not inherit. The MPI's own are symbols. */
MPI_Type_copy_attr_function pkm_copy_nothing;
MPI_Comm_copy_attr_function pkm_copy_nothing_of_comm;

/* For a failure after which a call can neither be done nor handed on. */
__attribute__((noreturn, format(printf, 1, 2))) void pkm_die(const char *format, ...);

/* Begins the definition of MPI_name and of PMPI_name, which Fortran bindings and profilers call. */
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

/* Takes the parentheses off a list that a macro was given as one argument. */
#define SPREAD(...) __VA_ARGS__

#endif
