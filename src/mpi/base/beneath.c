#include "beneath.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pkm_mpi pkm_mpi;

static void *library;

/* The binary interfaces, and the library for each. */
enum interface { OPEN_MPI_ABI, MPICH_ABI, STANDARD_ABI };
static const struct {
    const char *name, *library;
} interfaces[] = {{"Open MPI", "libpack-openmpi.so"},
                  {"MPICH", "libpack-mpich.so"},
                  {"the standard ABI", "libpack-mpi-abi.so"}};

#if defined(MPI_ABI_VERSION)
static const enum interface own_interface = STANDARD_ABI;
#elif !defined(OPEN_MPI)
static const enum interface own_interface = MPICH_ABI;
#else
static const enum interface own_interface = OPEN_MPI_ABI;

/* A program may hold its own copy of such an object, and then that is the one in use. */
static void *constant_named(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    return address ? address : dlsym(library, name);
}

#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)constant_named(#global))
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

int pkm_copy_nothing(MPI_Datatype type, int key, void *state, void *value, void *copy,
                     int *is_copied)
{
    *is_copied = 0;
    return MPI_SUCCESS;
}

int pkm_copy_nothing_of_comm(MPI_Comm comm, int key, void *state, void *value, void *copy,
                             int *is_copied)
{
    *is_copied = 0;
    return MPI_SUCCESS;
}

/* Python loads its MPI privately, so every loaded object is asked. */
static void *search_loaded_objects(const char *name, Dl_info *found)
{
    Dl_info own;
    dladdr(&pkm_mpi, &own);
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        void *object = dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD);
        void *symbol = object ? dlsym(object, name) : NULL;
        bool has_it = symbol && dladdr(symbol, found) && found->dli_fbase != own.dli_fbase;
        if (object)
            dlclose(object);
        if (has_it)
            return symbol;
    }
    return NULL;
}

void *pkm_next_symbol(const char *name)
{
    void *symbol = dlsym(RTLD_NEXT, name);
    if (!symbol)
        symbol = library ? dlsym(library, name) : search_loaded_objects(name, &(Dl_info){0});
    dlerror();
    return symbol;
}

static bool look_up(const char *name, void *member)
{
    void *function = pkm_next_symbol(name);
    memcpy(member, &function, sizeof function);
    return function != NULL;
}

/* Returns the name of a required one that is missing, or NULL. */
static const char *look_up_functions(void)
{
    const char *missing = NULL;
#define REQUIRED(name)       missing = look_up("PMPI_" #name, &pkm_mpi.name) ? missing : "MPI_" #name;
#define OPTIONAL(name)       look_up("PMPI_" #name, &pkm_mpi.name);
#define OPTIONAL_LARGE(name) OPTIONAL(name##_c)
    PKM_REQUIRED_FUNCTIONS(REQUIRED)
    PKM_OPTIONAL_FUNCTIONS(OPTIONAL, OPTIONAL_LARGE)
    return missing;
}

/* Each with what external32 makes of it, which is a mere swap if that has the type's own size. It
 * narrows long and wchar_t, and converts long double; the MPIs convert logical values too. */
static void look_up_external_types(void)
{
    /* MPICH 4 swaps Fortran's complex numbers whole, and its users' files hold them so. */
    const bool splits_complex = pkm_mpi.is_open_mpi || pkm_mpi.release >= 5;
    /* clang-format off */
    const struct pkm_external external[] = {
        {MPI_BYTE, PK_BYTE}, {MPI_PACKED, PK_BYTE}, {MPI_CHAR, PK_BYTE}, {MPI_CHARACTER, PK_BYTE},
        {MPI_SIGNED_CHAR, PK_BYTE}, {MPI_UNSIGNED_CHAR, PK_BYTE},
        {MPI_INT8_T, PK_BYTE}, {MPI_UINT8_T, PK_BYTE},
        {MPI_SHORT, PK_U16}, {MPI_UNSIGNED_SHORT, PK_U16}, {MPI_INT16_T, PK_U16}, {MPI_UINT16_T, PK_U16},
        {MPI_INT, PK_U32}, {MPI_UNSIGNED, PK_U32}, {MPI_INT32_T, PK_U32}, {MPI_UINT32_T, PK_U32},
        {MPI_FLOAT, PK_U32}, {MPI_INTEGER, PK_U32}, {MPI_REAL, PK_U32},
        {MPI_LONG_LONG, PK_U64}, {MPI_UNSIGNED_LONG_LONG, PK_U64}, {MPI_INT64_T, PK_U64},
        {MPI_UINT64_T, PK_U64}, {MPI_AINT, PK_U64}, {MPI_OFFSET, PK_U64}, {MPI_COUNT, PK_U64},
        {MPI_DOUBLE, PK_U64}, {MPI_DOUBLE_PRECISION, PK_U64},
        {MPI_C_FLOAT_COMPLEX, PK_FLOAT_COMPLEX}, {MPI_CXX_FLOAT_COMPLEX, PK_FLOAT_COMPLEX},
        {MPI_C_DOUBLE_COMPLEX, PK_DOUBLE_COMPLEX}, {MPI_CXX_DOUBLE_COMPLEX, PK_DOUBLE_COMPLEX},
        {MPI_COMPLEX, splits_complex ? PK_FLOAT_COMPLEX : PK_EMPTY},
        {MPI_DOUBLE_COMPLEX, splits_complex ? PK_DOUBLE_COMPLEX : PK_EMPTY},
#ifdef OPEN_MPI /* MPICH refuses pairs. A complex number stands for any two of one width. */
        {MPI_2INT, PK_FLOAT_COMPLEX}, {MPI_FLOAT_INT, PK_FLOAT_COMPLEX}, {MPI_SHORT_INT, PK_SHORT_INT},
        {MPI_DOUBLE_INT, PK_DOUBLE_INT}, {MPI_2INTEGER, PK_FLOAT_COMPLEX}, {MPI_2REAL, PK_FLOAT_COMPLEX},
        {MPI_2DOUBLE_PRECISION, PK_DOUBLE_COMPLEX},
#endif
#if defined(MPI_INTEGER8) && defined(MPI_COMPLEX16)
        {MPI_INTEGER1, PK_BYTE}, {MPI_INTEGER2, PK_U16}, {MPI_INTEGER4, PK_U32}, {MPI_INTEGER8, PK_U64},
        {MPI_REAL4, PK_U32}, {MPI_REAL8, PK_U64}, {MPI_COMPLEX8, PK_FLOAT_COMPLEX},
        {MPI_COMPLEX16, PK_DOUBLE_COMPLEX},
#endif
    };
    /* clang-format on */
    _Static_assert(sizeof external < sizeof pkm_mpi.external, "they must all fit");
    memcpy(pkm_mpi.external, external, sizeof external);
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
    _Static_assert(sizeof predefined <= sizeof pkm_mpi.predefined, "they must all fit");
    memcpy(pkm_mpi.predefined, predefined, sizeof predefined);
    look_up_external_types();
    pkm_mpi.byte = MPI_BYTE;
    pkm_mpi.packed = MPI_PACKED;
    pkm_mpi.long_double = MPI_LONG_DOUBLE;
    pkm_mpi.no_type = MPI_DATATYPE_NULL;
    pkm_mpi.no_request = MPI_REQUEST_NULL;
    pkm_mpi.no_sender = MPI_MESSAGE_NO_PROC;
    pkm_mpi.world = MPI_COMM_WORLD;
    pkm_mpi.self = MPI_COMM_SELF;
    pkm_mpi.no_comm = MPI_COMM_NULL;
    pkm_mpi.no_file = MPI_FILE_NULL;
}

static void identify_release(void)
{
    __typeof__(PMPI_Get_library_version) *get_version;
    char text[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length;
    if (look_up("PMPI_Get_library_version", &get_version))
        get_version(text, &length);
    pkm_mpi.names_ucx = strstr(text, "ucx") != NULL;
    pkm_mpi.is_open_mpi = own_interface == OPEN_MPI_ABI || strstr(text, "Open MPI") == text;
    if (pkm_mpi.is_open_mpi || strstr(text, "MPICH Version") == text)
        pkm_mpi.release = (int)strtol(text + strcspn(text, "0123456789"), NULL, 10);
    if (own_interface == OPEN_MPI_ABI && (pkm_mpi.release == 4 || pkm_mpi.release == 5))
        look_up("ompi_datatype_get_args", &pkm_mpi.get_args);
}

/* An MPI 5 that does not have the standard ABI gives its version as -1. */
static enum interface interface_of_library(void)
{
    int (*get_abi_version)(int *, int *), major = -1, minor;
    if (look_up("PMPI_Abi_get_version", &get_abi_version))
        get_abi_version(&major, &minor);
    return major > 0                               ? STANDARD_ABI
           : dlsym(library, "ompi_mpi_comm_world") ? OPEN_MPI_ABI
                                                   : MPICH_ABI;
}

static void find_mpi(void)
{
    Dl_info found = {0};
    if (search_loaded_objects("PMPI_Get_library_version", &found))
        library = dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        pkm_die("this program has loaded no MPI library");
    enum interface interface = interface_of_library();
    if (interface != own_interface)
        pkm_die("the preloaded library is for %s, but this program uses %s; %s needs %s",
                interfaces[own_interface].name, found.dli_fname, interfaces[interface].name,
                interfaces[interface].library);
    const char *missing = look_up_functions();
    if (missing)
        pkm_die("%s lacks %s; MPI 3.1 is needed", found.dli_fname, missing);
    identify_release();
    look_up_constants();
    dlerror();
    pkm_mpi.is_found = true;
}

void pkm_find_mpi(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_mpi);
}
