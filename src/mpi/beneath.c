#include "beneath.h"

#include <dlfcn.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pkm_beneath mpi;

static void *library;

#ifdef OPEN_MPI
#define FAMILY      "Open MPI"
#define FAMILY_MARK "ompi_mpi_comm_world"
#define OTHER_BUILD "MPICH and its relatives need libpack-mpich.so"

/* A program may hold its own copy of such an object, and then that is the one in use. */
static void *constant_named(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    return address ? address : dlsym(library, name);
}

#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)constant_named(#global))
#else
#define FAMILY      "MPICH"
#define FAMILY_MARK "MPIR_Dup_fn"
#define OTHER_BUILD "Open MPI needs libpack-openmpi.so"
#endif

void pkm_die(const char *format, ...)
{
    char text[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "libpack: %s\n", text);
    exit(EXIT_FAILURE);
}

/* Python loads its MPI privately, so every loaded object is asked. */
static void *open_loaded_mpi(Dl_info *found)
{
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        void *object = dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD);
        void *function = object ? dlsym(object, "PMPI_Get_library_version") : NULL;
        bool has_it = function && dladdr(function, found);
        if (object)
            dlclose(object);
        if (has_it)
            return dlopen(found->dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    }
    return NULL;
}

/* A library that was preloaded after this one comes first. */
static bool look_up(const char *name, void *member)
{
    void *function = dlsym(RTLD_NEXT, name);
    function = function ? function : dlsym(library, name);
    memcpy(member, &function, sizeof function);
    return function != NULL;
}

/* A program cannot call what its MPI lacks, so only the calls of MPI 3.1 are required. */
static const char *look_up_functions(void)
{
    const char *missing = NULL;
#define REQUIRED(name)       missing = look_up("PMPI_" #name, &mpi.name) ? missing : "MPI_" #name;
#define OPTIONAL(name)       look_up("PMPI_" #name, &mpi.name);
#define OPTIONAL_LARGE(name) OPTIONAL(name##_c)
    PKM_PLAIN_FUNCTIONS(REQUIRED)
    PKM_SIZED_FUNCTIONS(REQUIRED)
    PKM_SESSION_FUNCTIONS(OPTIONAL)
    PKM_LARGE_FUNCTIONS(OPTIONAL, OPTIONAL_LARGE)
    look_up("MPIX_Query_cuda_support", &mpi.query_cuda_support);
    return missing;
}

static void look_up_constants(void)
{
    /* clang-format off */
    const MPI_Datatype predefined[] = {
        MPI_BYTE, MPI_PACKED, MPI_CHAR, MPI_WCHAR, MPI_C_BOOL, MPI_CXX_BOOL, MPI_AINT, MPI_OFFSET,
        MPI_COUNT, MPI_SIGNED_CHAR, MPI_SHORT, MPI_INT, MPI_LONG, MPI_LONG_LONG, MPI_UNSIGNED_CHAR,
        MPI_UNSIGNED_SHORT, MPI_UNSIGNED, MPI_UNSIGNED_LONG, MPI_UNSIGNED_LONG_LONG, MPI_INT8_T,
        MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_UINT8_T, MPI_UINT16_T, MPI_UINT32_T,
        MPI_UINT64_T, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_C_FLOAT_COMPLEX,
        MPI_C_DOUBLE_COMPLEX, MPI_C_LONG_DOUBLE_COMPLEX, MPI_CXX_FLOAT_COMPLEX,
        MPI_CXX_DOUBLE_COMPLEX, MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_LONG_INT, MPI_2INT,
        MPI_SHORT_INT, MPI_LONG_DOUBLE_INT, MPI_CHARACTER, MPI_LOGICAL, MPI_INTEGER, MPI_REAL,
        MPI_DOUBLE_PRECISION, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_2INTEGER, MPI_2REAL,
        MPI_2DOUBLE_PRECISION,
#if defined(MPI_INTEGER8) && defined(MPI_COMPLEX16) /* Open MPI has them if it has Fortran */
        MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8, MPI_REAL4, MPI_REAL8, MPI_COMPLEX8,
        MPI_COMPLEX16,
#endif
    };
    /* clang-format on */
    _Static_assert(sizeof predefined <= sizeof mpi.predefined, "they must all fit");
    memcpy(mpi.predefined, predefined, sizeof predefined);
    mpi.packed = MPI_PACKED;
    mpi.long_double = MPI_LONG_DOUBLE;
    mpi.no_type = MPI_DATATYPE_NULL;
    mpi.no_request = MPI_REQUEST_NULL;
    mpi.no_sender = MPI_MESSAGE_NO_PROC;
    mpi.world = MPI_COMM_WORLD;
    mpi.no_comm = MPI_COMM_NULL;
#ifdef OPEN_MPI
    mpi.is_open_mpi = true;
#endif
}

static int release_of_mpi(void)
{
    __typeof__(PMPI_Get_library_version) *get_version;
    char text[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length;
    if (look_up("PMPI_Get_library_version", &get_version))
        get_version(text, &length);
    if (!mpi.is_open_mpi && strncmp(text, "MPICH Version", strlen("MPICH Version")) != 0)
        return 0;
    return (int)strtol(text + strcspn(text, "0123456789"), NULL, 10);
}

static void find_mpi(bool is_needed)
{
    Dl_info found;
    library = open_loaded_mpi(&found);
    bool fits = library && dlsym(library, FAMILY_MARK);
    const char *missing = fits ? look_up_functions() : NULL;
    if (fits && !missing) {
        look_up_constants();
        mpi.release = release_of_mpi();
        if (mpi.is_open_mpi && (mpi.release == 4 || mpi.release == 5))
            look_up("ompi_datatype_get_args", &mpi.get_args);
    } else if (is_needed && !library) {
        pkm_die("this program has loaded no MPI library");
    } else if (is_needed && !fits) {
        pkm_die("the preloaded library is for " FAMILY ", but this program uses %s; " OTHER_BUILD,
                found.dli_fname);
    } else if (is_needed) {
        pkm_die("%s lacks %s; MPI 3.1 is needed", found.dli_fname, missing);
    }
    dlerror();
}

void pkm_find_mpi(void)
{
    if (!mpi.packed)
        find_mpi(true);
}

/* So that a call which comes before MPI_Init gets the MPI's own complaint. */
__attribute__((constructor)) static void find_linked_mpi(void)
{
    if (dlsym(RTLD_NEXT, "PMPI_Init"))
        find_mpi(false);
    dlerror();
}
