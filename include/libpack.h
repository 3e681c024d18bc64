/* libpack: packs and unpacks noncontiguous data, on CPUs and NVIDIA GPUs.
 *
 * A *type* says where data lies relative to a base address, as an MPI derived datatype does. Its
 * *packed stream* is that data with no gaps, in the order that the constructors name it, in native
 * byte order unless PK_BIG_ENDIAN is asked for. The stream of `count` copies of a type takes copy i
 * at `base + i * extent`.
 *
 * There is nothing to initialise and nothing to commit. Every function may be called from any
 * number of threads at once. The library never prints, aborts or exits. Outputs come last,
 * and must not lie in a buffer that the call moves.
 *
 * Environment: PACK_ISA caps the instruction set of the kernels; see pk_isa(). PACK_HOT_CALLS
 * says after how many calls a small type gets machine code of its own; see docs/limits.md. */
#ifndef LIBPACK_H
#define LIBPACK_H

#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ------------------------------------------------------------------------------------
 *
 * A function returns a pk_status, or an int64_t that is a status when negative. A call that fails
 * keeps no memory, and has moved no byte unless the status is PK_ERR_DRIVER. It sets an output
 * handle to NULL and an output count of bytes to 0. Later versions may add statuses. */

typedef enum pk_status {
    PK_OK = 0,
    PK_ERR_ARGUMENT = -1,    /* an argument, or a variable, has a value that means nothing */
    PK_ERR_OVERFLOW = -2,    /* a size, a bound or count * extent does not fit in int64_t */
    PK_ERR_NO_MEMORY = -3,   /* no memory or no thread was to be had; the call may be repeated */
    PK_ERR_LIMIT = -4,       /* past a limit that the message states */
    PK_ERR_UNSUPPORTED = -5, /* it needs a later version of libpack, or a build with CUDA */
    PK_ERR_CORRUPT = -6,     /* a serialised type is cut short or damaged */
    PK_ERR_SYNTAX = -7,      /* a text describes no type */
    PK_ERR_OPERATION = -8,   /* a reduction means nothing for one of the elements */
    PK_ERR_DRIVER = -9,      /* the CUDA driver failed; the message has its words */
    PK_ERR_CAPTURE = -10,    /* the work cannot be captured into a CUDA graph */

    /* See libpack/fabric.h. */
    PK_ERR_FABRIC = -11,
    PK_ERR_TIMEOUT = -12,
    PK_ERR_TRUNCATED = -13
} pk_status;

/* Describes the calling thread's latest failure: the function, the argument and its value. The text
 * is empty before the first failure, and valid until the thread fails again or ends. */
const char *pk_last_error(void);

/* ---- Version and processor ------------------------------------------------------------------ */

#define PK_VERSION_MAJOR 0
#define PK_VERSION_MINOR 2
#define PK_VERSION_PATCH 0
#define PK_VERSION       (PK_VERSION_MAJOR * 10000 + PK_VERSION_MINOR * 100 + PK_VERSION_PATCH)

/* PK_VERSION of the library that is running, which may be later than this header's. */
int pk_version(void);

/* Names the tier of kernels in use: "portable", "neon", "avx2", "avx512bw" or "avx512vbmi2". It is
 * the last of those that the processor has, up to the one that PACK_ISA names. The variable is read
 * once. If it names no tier, this returns NULL and calls that need a kernel fail with
 * PK_ERR_ARGUMENT. */
const char *pk_isa(void);

/* ---- Built-in types ----------------------------------------------------------------------------
 *
 * A type is immutable, so threads share it without locks. The built-in ones are constants that may
 * initialise static data. Packing copies their bits exactly, whatever they mean. */

typedef const struct pk_type_object pk_type;

#define PK_BUILTIN_(id) ((pk_type *)(uintptr_t)(id))

#define PK_EMPTY PK_BUILTIN_(1) /* no data; every bound is 0 */
#define PK_BYTE  PK_BUILTIN_(2)
#define PK_CHAR  PK_BUILTIN_(3)
#define PK_WCHAR PK_BUILTIN_(4)
#define PK_BOOL  PK_BUILTIN_(5)
#define PK_I8    PK_BUILTIN_(6)
#define PK_I16   PK_BUILTIN_(7)
#define PK_I32   PK_BUILTIN_(8)
#define PK_I64   PK_BUILTIN_(9)
#define PK_U8    PK_BUILTIN_(10)
#define PK_U16   PK_BUILTIN_(11)
#define PK_U32   PK_BUILTIN_(12)
#define PK_U64   PK_BUILTIN_(13)
#define PK_F16   PK_BUILTIN_(14) /* IEEE 754 binary16 */
#define PK_BF16  PK_BUILTIN_(15) /* bfloat16 */
#define PK_F32   PK_BUILTIN_(16)
#define PK_F64   PK_BUILTIN_(17)

#define PK_LONG_DOUBLE         PK_BUILTIN_(18)
#define PK_FLOAT_COMPLEX       PK_BUILTIN_(19)
#define PK_DOUBLE_COMPLEX      PK_BUILTIN_(20)
#define PK_LONG_DOUBLE_COMPLEX PK_BUILTIN_(21)

/* struct { T value; int index; }, whose padding is not packed. */
#define PK_FLOAT_INT       PK_BUILTIN_(22)
#define PK_DOUBLE_INT      PK_BUILTIN_(23)
#define PK_LONG_INT        PK_BUILTIN_(24)
#define PK_2INT            PK_BUILTIN_(25)
#define PK_SHORT_INT       PK_BUILTIN_(26)
#define PK_LONG_DOUBLE_INT PK_BUILTIN_(27)

/* The type of any C integer of up to 64 bits: PK_SIGNED_OF(ptrdiff_t), PK_UNSIGNED_OF(size_t). */
#define PK_SIGNED_OF(T)   PK_BUILTIN_(6 + (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4))
#define PK_UNSIGNED_OF(T) PK_BUILTIN_(10 + (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4))

/* C's names for the same types. */
#define PK_SIGNED_CHAR        PK_I8
#define PK_SHORT              PK_SIGNED_OF(short)
#define PK_INT                PK_SIGNED_OF(int)
#define PK_LONG               PK_SIGNED_OF(long)
#define PK_LONG_LONG          PK_SIGNED_OF(long long)
#define PK_UNSIGNED_CHAR      PK_U8
#define PK_UNSIGNED_SHORT     PK_UNSIGNED_OF(short)
#define PK_UNSIGNED           PK_UNSIGNED_OF(int)
#define PK_UNSIGNED_LONG      PK_UNSIGNED_OF(long)
#define PK_UNSIGNED_LONG_LONG PK_UNSIGNED_OF(long long)
#define PK_FLOAT              PK_F32
#define PK_DOUBLE             PK_F64

/* ---- Constructors ------------------------------------------------------------------------------
 *
 * They take MPI's arguments in MPI's order. A *block* is `length` elements, one extent apart.
 * Strides and displacements count bytes, except in vector, indexed and indexed_block, where they
 * count the element's extents. They may be negative or zero, and blocks may overlap, be empty and
 * come in any order. Counts and lengths must not be negative.
 *
 * Arrays are copied, and may be NULL when their count is 0. The new type keeps its elements alive.
 * The caller owns *out and releases it with pk_type_unref().
 *
 * Bounds follow MPICH. A type's lb and ub (lb + extent) are the least lb and the greatest ub among
 * its elements, and likewise its true bounds, which pk_type_resized() does not change. Blocks of
 * length 0 do not count. A type without data has all bounds 0, except for the lb and extent that
 * pk_type_resized(), pk_type_subarray() or pk_type_darray() gives it.
 *
 * Errors: PK_ERR_ARGUMENT, PK_ERR_OVERFLOW, PK_ERR_LIMIT, PK_ERR_NO_MEMORY. */

/* Constructors around a built-in type. A call may use up to 1 KiB of stack for each, and 32 KiB
 * more. */
#define PK_MAX_DEPTH 1024

/* One block of `count` elements. */
pk_status pk_type_contiguous(int64_t count, pk_type *element, pk_type **out);

/* `count` blocks whose starts are `stride` apart. */
pk_status pk_type_vector(int64_t count, int64_t length, int64_t stride, pk_type *element,
                         pk_type **out);
pk_status pk_type_hvector(int64_t count, int64_t length, int64_t stride, pk_type *element,
                          pk_type **out);

/* `count` blocks, each with its own length and displacement. */
pk_status pk_type_indexed(int64_t count, const int64_t *lengths, const int64_t *displacements,
                          pk_type *element, pk_type **out);
pk_status pk_type_hindexed(int64_t count, const int64_t *lengths, const int64_t *displacements,
                           pk_type *element, pk_type **out);

/* `count` blocks of one length, each with its own displacement. */
pk_status pk_type_indexed_block(int64_t count, int64_t length, const int64_t *displacements,
                                pk_type *element, pk_type **out);
pk_status pk_type_hindexed_block(int64_t count, int64_t length, const int64_t *displacements,
                                 pk_type *element, pk_type **out);

/* `count` blocks, each with its own type too. As a C compiler would, it raises the extent to a
 * multiple of the strictest alignment among the members, unless they are all the same handle.
 * A member without data still counts in the bounds, true ones included, if its length is not 0. */
pk_status pk_type_struct(int64_t count, const int64_t *lengths, const int64_t *displacements,
                         pk_type *const *members, pk_type **out);

typedef enum pk_order {
    PK_ORDER_C = 0,      /* the last index varies fastest */
    PK_ORDER_FORTRAN = 1 /* the first index varies fastest */
} pk_order;

/* The box of `subsizes` at `starts` in an array of `sizes`; it must lie inside the array. The lb is
 * 0 and the extent is that of the whole array. */
pk_status pk_type_subarray(int64_t ndims, const int64_t *sizes, const int64_t *subsizes,
                           const int64_t *starts, pk_order order, pk_type *element, pk_type **out);

typedef enum pk_distribution {
    PK_DISTRIBUTE_NONE =
        0, /* the axis is not split: its grid must be 1, and its block is ignored */
    PK_DISTRIBUTE_BLOCK = 1, /* one block each; by default, the shortest that covers the axis */
    PK_DISTRIBUTE_CYCLIC = 2 /* blocks are dealt out in turn; by default, of one element */
} pk_distribution;

#define PK_DEFAULT_BLOCK (-1)

/* What process `rank` of `size` owns of an array of `sizes`. Axis i is cut into blocks of blocks[i]
 * elements, of which the last may be short, and they go to grid[i] processes as distributions[i]
 * says. The grid must have `size` processes, and ranks go through it in C's order whatever `order`
 * is. A process may own nothing. The lb is 0 and the extent is that of the whole array. */
pk_status pk_type_darray(int64_t size, int64_t rank, int64_t ndims, const int64_t *sizes,
                         const int64_t *distributions, const int64_t *blocks, const int64_t *grid,
                         pk_order order, pk_type *element, pk_type **out);

/* An array view as NumPy describes it: element (i, j, ...) is at byte i * strides[0] +
 * j * strides[1] + ..., and the last index varies fastest. With ndims 0 it is one element. */
pk_status pk_type_ndarray(int64_t ndims, const int64_t *shape, const int64_t *strides,
                          pk_type *element, pk_type **out);

/* The same data with another lb and extent. The extent may be negative or zero. */
pk_status pk_type_resized(pk_type *element, int64_t lb, int64_t extent, pk_type **out);

/* Takes one more reference to a type, and returns the type. */
pk_type *pk_type_ref(pk_type *type);

/* Releases one reference; the last frees the type. Types built from it and requests in flight are
 * not affected. Both functions accept NULL and built-in types, and do nothing to them. */
void pk_type_unref(pk_type *type);

/* ---- Queries -------------------------------------------------------------------------------- */

/* The packed bytes of one copy. */
int64_t pk_type_size(pk_type *type);

/* The extent is the distance from one copy to the next. Either output may be NULL. */
pk_status pk_type_extent(pk_type *type, int64_t *lb, int64_t *extent);

/* One copy's data lies in [true_lb, true_lb + true_extent). Either output may be NULL. */
pk_status pk_type_true_extent(pk_type *type, int64_t *true_lb, int64_t *true_extent);

/* Rounds an offset in the packed stream of any number of copies down to the start of the built-in
 * element that holds it. A complex number or a pair is one element. 0 for a type without data. */
int64_t pk_type_element_start(pk_type *type, int64_t offset);

/* ---- Packing and unpacking ---------------------------------------------------------------------
 *
 * Each call moves one *window* of the packed stream of `count` copies of `type`: the bytes from
 * `offset` on, as many as the packed buffer has, or up to the end of the stream. The packed buffer
 * holds just that window, from its own first byte. A window may start and end anywhere, inside an
 * element too; an offset past the end of the stream is an error. Windows may be moved in any order
 * and by any threads, and the cost of reaching one does not grow with its offset.
 *
 * - Only the window's bytes are written. The gaps between them are never stored to, so that other
 *   threads may use them meanwhile.
 * - Packing may read a gap between two of the window's bytes that are less than 4 KiB apart, and
 *   discards what it read. Nothing else is read.
 * - A type may name a byte twice. Unpacking then leaves the window's last value for it.
 * - No buffer needs any alignment. The base may be NULL if the displacements are addresses.
 * - The packed buffer must not overlap the data.
 *
 * A type is compiled on its first use, which can fail with PK_ERR_NO_MEMORY; see pk_type_prepare().
 * Other errors: PK_ERR_ARGUMENT, PK_ERR_OVERFLOW. */

/* Blocking, for host memory. They return the number of bytes moved. */
int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room);
int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset);

/* Copies the whole stream of one typed buffer into the start of another's, which must be at least
 * as long, with no temporary of that size. The two must not overlap. Returns the bytes moved. */
int64_t pk_copy(const void *from, int64_t from_count, pk_type *from_type, void *to,
                int64_t to_count, pk_type *to_type);

/* ---- Reductions --------------------------------------------------------------------------------
 *
 * With an operation in the options, each built-in element of the destination becomes
 * `destination op source`, in packing and unpacking alike. The members of a struct each follow
 * their own type, and an element that the destination names twice is updated twice.
 *
 *                            SUM PROD   MIN MAX   LAND LOR LXOR   BAND BOR BXOR   MINLOC MAXLOC
 *     integers                  x          x            x               x
 *     real floating point       x          x
 *     complex                   x
 *     PK_BOOL                                           x
 *     PK_BYTE                                                           x
 *     pairs                     each member as above, if both have the operation        x
 *
 * PK_CHAR and PK_WCHAR are text, and have none. If a type holds an element that lacks the
 * operation, the call fails with PK_ERR_OPERATION.
 *
 * - Integers wrap around, and compare with their own signedness. Logical results are 0 or 1.
 * - MIN and MAX keep the destination only if it is strictly less or greater, so if either value is
 *   a NaN, the source wins. So too in MINLOC and MAXLOC, where a tie takes the lower index.
 * - Results follow the calling thread's rounding mode, on workers too. PK_F16, PK_BF16 and all work
 *   that involves a GPU assume the default mode, which rounds to nearest, ties to even.
 * - A complex product is (ac - bd) + (ad + bc)i, each step rounded, with no care for infinities.
 * - The window must start on an element. Its end is cut back as by PK_WHOLE_ELEMENTS. */

typedef enum pk_op {
    PK_REPLACE = 0, /* a plain copy */
    PK_SUM = 1,
    PK_PROD = 2,
    PK_MIN = 3,
    PK_MAX = 4,
    PK_LAND = 5,
    PK_LOR = 6,
    PK_LXOR = 7,
    PK_BAND = 8,
    PK_BOR = 9,
    PK_BXOR = 10,
    PK_MINLOC = 11,
    PK_MAXLOC = 12
} pk_op;

/* ---- Kinds of memory ---------------------------------------------------------------------------
 *
 * The calls that take options, except pk_cooperate(), work on any memory and across devices. They
 * ask the CUDA driver where each buffer lies, if the program has loaded it; libpack never loads or
 * initialises it. The blocks of one buffer may lie in different kinds. To keep host calls cheap, a
 * list of blocks that are under 2 MiB apart on average is taken to have no device memory if its
 * lowest and highest bytes are none, unless the base is NULL.
 *
 * Until the program loads the driver, each call without hints asks the dynamic loader whether it
 * has. That stops on a machine that has no driver to load: neither libcuda.so.1 on the loader's
 * search path, nor NVIDIA's device files.
 *
 * docs/gpu.md says how each pairing is moved, and what has run on real hardware. */

typedef enum pk_memory_kind {
    PK_MEMORY_ANY = 0,     /* not known, or of several kinds */
    PK_MEMORY_HOST = 1,    /* pageable; as a hint, any that the CPU can use */
    PK_MEMORY_PINNED = 2,  /* host memory that kernels can use at the same address */
    PK_MEMORY_MANAGED = 3, /* unified memory */
    PK_MEMORY_DEVICE = 4
} pk_memory_kind;

/* As a hint, device memory belongs to the current context if that is on its device, and otherwise
 * to the device's primary context. */
typedef struct pk_memory {
    pk_memory_kind kind;
    int device; /* the ordinal, for device and managed memory */
} pk_memory;

#define PK_CURRENT_DEVICE (-1) /* in a hint: that of the calling thread's current context */

/* Finds out where a buffer lies. The answer is valid as a hint until the memory is freed. After a
 * failure *out is PK_MEMORY_ANY, and the buffer may be a device's. */
pk_status pk_memory_of(const void *base, int64_t count, pk_type *type, pk_memory *out);

typedef enum pk_gpu_state {
    PK_GPU_NOT_BUILT = 0, /* this libpack was built without CUDA, and takes all memory for host's */
    PK_GPU_NO_DRIVER = 1, /* the program has not loaded the driver, so all memory is the host's */
    PK_GPU_DRIVER_LOADED = 2
} pk_gpu_state;

/* Cheap enough to ask before every call. */
pk_gpu_state pk_gpu(void);

/* ---- Options and requests ----------------------------------------------------------------------
 *
 * Options are read during the call and not kept. NULL, like a field of 0, means the default:
 *
 *     pk_options options = {.size = sizeof options, .op = PK_SUM};
 *
 * Later versions only append fields. A library that is older than the program accepts those while
 * they are 0, and otherwise fails with PK_ERR_UNSUPPORTED, as it does on a flag or op it lacks.
 *
 * With `threads` of 1 or more, work of PK_THREADED_BYTES or more runs behind the caller, on at most
 * that many threads at a time; one that waits for it counts, and helps. The workers are started on
 * first need, stay inside the submitting thread's affinity mask, prefer the processors near the
 * memory, and block all signals. fork() first lets them finish. With 0, no thread is ever started.
 *
 * On a machine with several NUMA nodes, the first such call loads hwloc. Unlike libpack, hwloc may
 * end the process if an allocation fails then.
 *
 * Threads, and a GPU's too, share a destination only if no byte of it is named twice. The library
 * proves that for nested strides, and for lists and structs of up to 4 million runs or whose blocks
 * keep clear of each other; where the copies of one interleave, of up to 256 runs. For a GPU it
 * then looks at every run. Without a proof or PK_DISJOINT the job is done in stream order, by one
 * thread or one block of a GPU's threads. */
typedef struct pk_options {
    size_t size; /* sizeof(pk_options) */
    uint64_t flags;
    pk_op op;
    int threads;

    /* Hints that save asking the driver: where all the sources lie, and all the destinations. */
    pk_memory from, to;
} pk_options;

/* Cuts the end of the window back to a whole built-in element, which may leave no bytes. */
#define PK_WHOLE_ELEMENTS ((uint64_t)1)

/* The caller's word that the destination names no byte twice. */
#define PK_DISJOINT ((uint64_t)2)

/* For pk_cooperate(): return without waiting for the others' chunks. */
#define PK_NO_WAIT ((uint64_t)4)

/* A request does not wait for the legacy default stream: the caller knows that the buffers are
 * ready, and a kernel in that stream may be waiting for this very work. */
#define PK_UNORDERED ((uint64_t)8)

/* The packed stream is big-endian, as in netCDF, XDR and MPI's external32. Each number's bytes are
 * reversed on the way; the two parts of a complex number or a pair are two numbers. No format is
 * converted: a long double is all its bytes, reversed. As in a reduction, the window must start on
 * an element, and its end is cut back to one. In a job, the big-endian side is the destination if
 * that is PK_BYTE, and otherwise the source; two typed sides must hold the same elements. */
#define PK_BIG_ENDIAN ((uint64_t)16)

#define PK_THREADED_BYTES 131072

/* Work in flight. A NULL request is complete. */
typedef struct pk_request pk_request;

/* Start what pk_pack() and pk_unpack() do, and store the window's length in *actual (if not NULL)
 * before they return. The buffers belong to the library until *request is complete; the type may be
 * released at once. Work that the calling thread has done itself gives a NULL request.
 *
 * A plain copy without `threads` costs what pk_pack() does, if the hints say that both buffers are
 * the host's or the machine has no CUDA driver. Otherwise it first has to ask where they lie.
 *
 * A call that involves device or managed memory does not use `threads`. It starts after what is
 * queued in the legacy default stream of that memory's context, and for managed memory of the
 * current one too. It is not ordered with other streams or requests. */
pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *options, int64_t *actual, pk_request **request);
pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *options, int64_t *actual,
                     pk_request **request);

/* The general transfer: from the stream of one typed buffer to that of another, starting at an
 * offset in each, until either ends. A packed buffer is a count of PK_BYTE. The elements are those
 * of the side that is not PK_BYTE; to reduce between two such sides, both windows must hold the
 * same elements in the same order, or the call fails with PK_ERR_OPERATION. */
typedef struct pk_job {
    const void *from;
    int64_t from_count;
    pk_type *from_type;
    int64_t from_offset;

    void *to;
    int64_t to_count;
    pk_type *to_type;
    int64_t to_offset;
} pk_job;

/* Starts `count` jobs as one request, and stores each one's bytes in `actuals` (if not NULL). If
 * any job is invalid, none is started. They may run in any order or at once, so none may write what
 * another reads or writes. The array is copied, and the types may be released at once. */
pk_status pk_start(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                   pk_request **request);

/* Queues the jobs on a CUstream or cudaStream_t, of which NULL is the legacy default stream. All of
 * them, host memory too, run in the stream's order, and the buffers belong to the library until
 * then. It waits for nothing in the stream, unless the driver's queue is full; but see
 * pk_type_prepare() for what a first use costs.
 *
 * While the stream is being captured, the types must have been prepared for its device, and its
 * kernels must be able to reach the memory; otherwise the call fails with PK_ERR_CAPTURE and leaves
 * the capture intact. The graph keeps alive what it needs of the types. */
pk_status pk_enqueue(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                     void *stream);

/* If the work is complete or has failed, these free the request, set *request to NULL and return
 * the work's status. Otherwise pk_test() returns PK_OK and leaves *request as it is, and pk_wait()
 * blocks. One thread at a time may use a request. */
pk_status pk_test(pk_request **request);
pk_status pk_wait(pk_request **request);

/* Compiles a type now, with the proof of disjointness if the options would need it (pk_cooperate()
 * needs what `threads` of 2 does). Moving it in host memory then allocates only for a request and
 * its workers, or for a batch of more than 32 jobs; and for what it can do without: a hot
 * type's code, and whatever speeds up PK_BIG_ENDIAN. Optional, except before a capture.
 *
 * If a hint names device or managed memory, it also does what a first use there would wait for: it
 * loads the kernels, uploads the type's tables and, if the other hint is host memory, pinned
 * or not, or another device, pins the bounce buffers. */
pk_status pk_type_prepare(pk_type *type, const pk_options *options);

/* ---- Cooperative copy --------------------------------------------------------------------------
 *
 * The caller's own threads, or processes that share a mapping, move one job together. Each passes
 * the same team, and the same job and options in its own addresses and types. It claims chunk after
 * chunk by an atomic add. Any number may take part, and may arrive at any time. */

/* In memory that all of them can write. Zero it before each job, when none is using it. */
typedef struct pk_team {
    uint64_t state[8];
} pk_team;

/* Returns the bytes that this caller moved, once the whole job is done. The `threads` option is not
 * used, and another length or op than the team's is an error. A member that dies holding a chunk
 * would keep the others waiting: to set a deadline, pass PK_NO_WAIT and poll pk_team_left(). */
int64_t pk_cooperate(const pk_job *job, const pk_options *options, pk_team *team);

/* The bytes still to be moved, for a team that the caller has joined. At 0, all are visible. */
int64_t pk_team_left(const pk_team *team);

/* ---- I/O vectors -------------------------------------------------------------------------------
 *
 * An *entry* is a longest stretch of one copy's stream that is also contiguous in memory. Entries
 * do not join across copies, unless each copy is one entry and the extent equals the size: then the
 * whole stream is one. None is empty. Counting and seeking do not enumerate them.
 *
 * These compile the type, and need no other memory. */

/* The entries in `count` copies. */
int64_t pk_iov_count(int64_t count, pk_type *type);

/* The number of the entry that holds byte `offset` of the stream, which is also how many whole
 * entries come before it. At the end of the stream, that is all of them. */
int64_t pk_iov_entry_at(int64_t count, pk_type *type, int64_t offset);

/* The offset in the stream at which an entry starts; the stream's length for one past the last. */
int64_t pk_iov_offset_of(int64_t count, pk_type *type, int64_t entry);

/* Lists the stream from `offset` on, up to `bytes` bytes and `room` entries; the first and the last
 * may be parts of entries. Returns how many it stored, and their bytes in *actual (if not NULL).
 * The base is never read, and may be NULL to get displacements. */
int64_t pk_iov(const void *base, int64_t count, pk_type *type, int64_t offset, int64_t bytes,
               struct iovec *entries, int64_t room, int64_t *actual);

/* ---- Serialised types --------------------------------------------------------------------------
 *
 * A blob holds a type's constructors, for another process or a file. It is the same on every
 * machine, needs no alignment, and every later version reads it. docs/format.md has the format. */

/* Returns the blob's length, and writes the blob only if that is at most `room`. To learn the
 * length, pass NULL and 0. */
int64_t pk_type_serialize(pk_type *type, void *blob, int64_t room);

/* Builds the type in a blob, of which at most `bytes` may be read; the blob states its own length.
 * The blob need not be trusted: it is checked in full, in memory proportional to its length.
 * Errors: PK_ERR_CORRUPT, PK_ERR_UNSUPPORTED, PK_ERR_ARGUMENT, PK_ERR_NO_MEMORY. */
pk_status pk_type_deserialize(const void *blob, int64_t bytes, pk_type **out);

/* ---- Types as text -----------------------------------------------------------------------------
 *
 *     vector(1024, 3, 4, float)
 *     subarray([64,64,64], [62,62,2], [1,1,1], MPI_DOUBLE)
 *     pair = struct([1,2], [0,8], [char,double]); contiguous(100, pair)   # a named part
 *
 * Spaces, line ends and letter case do not matter. docs/text.md has the grammar and the names. */

#define PK_MAX_TEXT 268435456 /* bytes */

/* Builds the type that `length` bytes of text describe; with a `length` of -1, the text ends at its
 * NUL. An error gives the line, the column and the text there. Errors: PK_ERR_SYNTAX, and those of
 * the constructors. */
pk_status pk_type_parse(const char *text, int64_t length, pk_type **out);

/* Returns the length of a text that pk_type_parse() turns into the same type, and writes it with a
 * NUL only if `room` is greater than that. To learn the length, pass NULL and 0. Past PK_MAX_TEXT,
 * it fails with PK_ERR_LIMIT. */
int64_t pk_type_describe(pk_type *type, char *text, int64_t room);

/* ---- Looking inside ----------------------------------------------------------------------------
 *
 * A struct that starts with its size may grow in later versions. Set that field before the call:
 *
 *     pk_contents contents = {.size = sizeof contents};
 *
 * All but pk_type_contents() compile the type, as packing would. pack-info shows what they say. */

typedef enum pk_constructor {
    PK_CONSTRUCTOR_NONE = 0, /* a built-in type */
    PK_CONSTRUCTOR_CONTIGUOUS = 1,
    PK_CONSTRUCTOR_VECTOR = 2,
    PK_CONSTRUCTOR_HVECTOR = 3,
    PK_CONSTRUCTOR_INDEXED = 4,
    PK_CONSTRUCTOR_HINDEXED = 5,
    PK_CONSTRUCTOR_INDEXED_BLOCK = 6,
    PK_CONSTRUCTOR_HINDEXED_BLOCK = 7,
    PK_CONSTRUCTOR_STRUCT = 8,
    PK_CONSTRUCTOR_SUBARRAY = 9,
    PK_CONSTRUCTOR_NDARRAY = 10,
    PK_CONSTRUCTOR_RESIZED = 11,
    PK_CONSTRUCTOR_DARRAY = 12
} pk_constructor;

/* The call that made a type, like MPI_Type_get_contents(). Each argument is in the field of its own
 * name, and the other fields are 0. Nothing is copied: the arrays and types are valid as long as
 * the type is, and are not the caller's to release. */
typedef struct pk_contents {
    size_t size; /* sizeof(pk_contents) */
    pk_constructor constructor;
    pk_order order;
    const char *name; /* of the constructor or the built-in type, as pk_type_describe() writes it */
    int64_t count;    /* or ndims */
    int64_t length, stride, lb, extent;
    const int64_t *lengths, *displacements, *sizes, *subsizes, *starts, *shape, *strides;
    pk_type *element;
    pk_type *const *members;
    int64_t processes, rank; /* `processes` is the `size` of pk_type_darray() */
    const int64_t *distributions, *blocks, *grid;
} pk_contents;

/* A blob may hold an evenly spaced list as a vector, and the type that is read from it says so. */
pk_status pk_type_contents(pk_type *type, pk_contents *out);

/* A *run* is a stretch of the stream that is contiguous in memory too. */
typedef enum pk_regularity {
    PK_CONTIGUOUS = 0, /* one run, or no data */
    PK_STRIDED = 1,    /* equal runs in nested loops, the shortest stride innermost: a face */
    PK_TRANSPOSED = 2, /* the same, but some loop has a shorter stride than one inside it */
    PK_IRREGULAR = 3   /* it takes a list, or its runs differ in length */
} pk_regularity;

typedef struct pk_plan_summary {
    size_t size;      /* sizeof(pk_plan_summary) */
    int64_t runs;     /* those that touch count as one, across copies too */
    int64_t mean_run; /* in bytes, rounded down; 0 without data */
    pk_regularity regularity;

    /* The innermost loop of a strided or transposed layout; otherwise 0. */
    int64_t inner_count, inner_stride;
} pk_plan_summary;

/* Summarises the plan for `count` copies, in a time that does not grow with the number of runs. */
pk_status pk_type_summarize(pk_type *type, int64_t count, pk_plan_summary *out);

/* A plan is a tree. Each node is `count` *items*, and its children say what they are. */
typedef enum pk_node_kind {
    PK_NODE_RUN = 0,      /* contiguous bytes; no child */
    PK_NODE_LOOP = 1,     /* copies of the child, `stride` bytes apart */
    PK_NODE_LIST = 2,     /* copies of the child, at listed offsets */
    PK_NODE_RAGGED = 3,   /* prefixes of the child that differ in length, at listed offsets */
    PK_NODE_SEQUENCE = 4, /* a child for each item, at listed offsets */
    PK_NODE_OMITTED = 5   /* stands for the last `count` children of a node, in a large plan */
} pk_node_kind;

typedef struct pk_plan_node {
    pk_node_kind kind;
    int depth; /* 0 at the root */
    int64_t count, stride;

    /* Static names, for people; they may change. NULL if the parent's kernel does the work. */
    const char *pack_kernel, *unpack_kernel;
} pk_plan_node;

/* Lists the plan for `count` copies, each node before its children. Returns the length of the list,
 * and stores as much of it as `room` allows. To learn the length, pass NULL and 0. A plan is cut
 * short after 100 nodes, and a sequence after 12 children. Later versions may plan otherwise. */
int64_t pk_type_plan(pk_type *type, int64_t count, pk_plan_node *nodes, int64_t room);

/* Writes the same list as text, in the way of pk_type_describe(). Each line is one node, indented
 * by two spaces for each level; then a tab and the kernel that packs it, and a tab and the one that
 * unpacks it. The words are for people, and may change. */
int64_t pk_type_explain(pk_type *type, int64_t count, char *text, int64_t room);

/* Sets *is_proved to 1 if the library can prove that `count` copies name no byte twice, and
 * otherwise to 0, as it does on a failure. pk_options says how far the proof reaches. */
pk_status pk_type_prove_disjoint(pk_type *type, int64_t count, int *is_proved);

#ifdef __cplusplus
}
#endif

#endif
