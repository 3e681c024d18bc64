/* The interface of yaksa 0.4, provided by libpack. Link with -lyaksa.
 *
 * New programs should use libpack.h, which documents the layouts and the bounds. Every function
 * here returns YAKSA_SUCCESS or a YAKSA_ERR__ code, and after a failure pk_last_error() usually
 * gives the cause. docs/yaksa.md lists what is offered and where it differs from yaksa. */
#ifndef YAKSA_H_INCLUDED
#define YAKSA_H_INCLUDED

/* Programs that were written for yaksa rely on all four. */
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define YAKSA_RELEASE_TYPE_ALPHA 0
#define YAKSA_RELEASE_TYPE_BETA  1
#define YAKSA_RELEASE_TYPE_RC    2
#define YAKSA_RELEASE_TYPE_PATCH 3

#define YAKSA_CALC_VERSION(major, minor, rev, type, patch)                                         \
    ((major)*10000000 + (minor)*100000 + (rev)*1000 + (type)*100 + (patch))

/* The version of the interface, not of libpack. */
#define YAKSA_VERSION    "0.4"
#define YAKSA_NUMVERSION 400300

#define YAKSA_SUCCESS            0
#define YAKSA_ERR__OUT_OF_MEM    1
#define YAKSA_ERR__INTERNAL      2 /* also an invalid argument, or an overflow */
#define YAKSA_ERR__NOT_SUPPORTED 3

typedef uint64_t yaksa_type_t;

#define YAKSA_TYPE__NULL                  ((yaksa_type_t)0)
#define YAKSA_TYPE___BOOL                 ((yaksa_type_t)1)
#define YAKSA_TYPE__CHAR                  ((yaksa_type_t)2)
#define YAKSA_TYPE__SIGNED_CHAR           ((yaksa_type_t)3)
#define YAKSA_TYPE__UNSIGNED_CHAR         ((yaksa_type_t)4)
#define YAKSA_TYPE__WCHAR_T               ((yaksa_type_t)5)
#define YAKSA_TYPE__INT8_T                ((yaksa_type_t)6)
#define YAKSA_TYPE__INT16_T               ((yaksa_type_t)7)
#define YAKSA_TYPE__INT32_T               ((yaksa_type_t)8)
#define YAKSA_TYPE__INT64_T               ((yaksa_type_t)9)
#define YAKSA_TYPE__UINT8_T               ((yaksa_type_t)10)
#define YAKSA_TYPE__UINT16_T              ((yaksa_type_t)11)
#define YAKSA_TYPE__UINT32_T              ((yaksa_type_t)12)
#define YAKSA_TYPE__UINT64_T              ((yaksa_type_t)13)
#define YAKSA_TYPE__INT                   ((yaksa_type_t)14)
#define YAKSA_TYPE__UNSIGNED              ((yaksa_type_t)15)
#define YAKSA_TYPE__SHORT                 ((yaksa_type_t)16)
#define YAKSA_TYPE__UNSIGNED_SHORT        ((yaksa_type_t)17)
#define YAKSA_TYPE__LONG                  ((yaksa_type_t)18)
#define YAKSA_TYPE__UNSIGNED_LONG         ((yaksa_type_t)19)
#define YAKSA_TYPE__LONG_LONG             ((yaksa_type_t)20)
#define YAKSA_TYPE__UNSIGNED_LONG_LONG    ((yaksa_type_t)21)
#define YAKSA_TYPE__INT_FAST8_T           ((yaksa_type_t)22)
#define YAKSA_TYPE__INT_FAST16_T          ((yaksa_type_t)23)
#define YAKSA_TYPE__INT_FAST32_T          ((yaksa_type_t)24)
#define YAKSA_TYPE__INT_FAST64_T          ((yaksa_type_t)25)
#define YAKSA_TYPE__UINT_FAST8_T          ((yaksa_type_t)26)
#define YAKSA_TYPE__UINT_FAST16_T         ((yaksa_type_t)27)
#define YAKSA_TYPE__UINT_FAST32_T         ((yaksa_type_t)28)
#define YAKSA_TYPE__UINT_FAST64_T         ((yaksa_type_t)29)
#define YAKSA_TYPE__INT_LEAST8_T          ((yaksa_type_t)30)
#define YAKSA_TYPE__INT_LEAST16_T         ((yaksa_type_t)31)
#define YAKSA_TYPE__INT_LEAST32_T         ((yaksa_type_t)32)
#define YAKSA_TYPE__INT_LEAST64_T         ((yaksa_type_t)33)
#define YAKSA_TYPE__UINT_LEAST8_T         ((yaksa_type_t)34)
#define YAKSA_TYPE__UINT_LEAST16_T        ((yaksa_type_t)35)
#define YAKSA_TYPE__UINT_LEAST32_T        ((yaksa_type_t)36)
#define YAKSA_TYPE__UINT_LEAST64_T        ((yaksa_type_t)37)
#define YAKSA_TYPE__BYTE                  ((yaksa_type_t)38)
#define YAKSA_TYPE__INTMAX_T              ((yaksa_type_t)39)
#define YAKSA_TYPE__UINTMAX_T             ((yaksa_type_t)40)
#define YAKSA_TYPE__SIZE_T                ((yaksa_type_t)41)
#define YAKSA_TYPE__INTPTR_T              ((yaksa_type_t)42)
#define YAKSA_TYPE__UINTPTR_T             ((yaksa_type_t)43)
#define YAKSA_TYPE__PTRDIFF_T             ((yaksa_type_t)44)
#define YAKSA_TYPE__FLOAT                 ((yaksa_type_t)45)
#define YAKSA_TYPE__DOUBLE                ((yaksa_type_t)46)
#define YAKSA_TYPE__LONG_DOUBLE           ((yaksa_type_t)47)
#define YAKSA_TYPE__C_COMPLEX             ((yaksa_type_t)48)
#define YAKSA_TYPE__C_DOUBLE_COMPLEX      ((yaksa_type_t)49)
#define YAKSA_TYPE__C_LONG_DOUBLE_COMPLEX ((yaksa_type_t)50)
#define YAKSA_TYPE__FLOAT_INT             ((yaksa_type_t)51)
#define YAKSA_TYPE__DOUBLE_INT            ((yaksa_type_t)52)
#define YAKSA_TYPE__LONG_INT              ((yaksa_type_t)53)
#define YAKSA_TYPE__2INT                  ((yaksa_type_t)54)
#define YAKSA_TYPE__SHORT_INT             ((yaksa_type_t)55)
#define YAKSA_TYPE__LONG_DOUBLE_INT       ((yaksa_type_t)56)

typedef uint64_t yaksa_op_t;

#define YAKSA_OP__MAX     ((yaksa_op_t)0)
#define YAKSA_OP__MIN     ((yaksa_op_t)1)
#define YAKSA_OP__SUM     ((yaksa_op_t)2)
#define YAKSA_OP__PROD    ((yaksa_op_t)3)
#define YAKSA_OP__LAND    ((yaksa_op_t)4)
#define YAKSA_OP__BAND    ((yaksa_op_t)5)
#define YAKSA_OP__LOR     ((yaksa_op_t)6)
#define YAKSA_OP__BOR     ((yaksa_op_t)7)
#define YAKSA_OP__LXOR    ((yaksa_op_t)8)
#define YAKSA_OP__BXOR    ((yaksa_op_t)9)
#define YAKSA_OP__REPLACE ((yaksa_op_t)10)
#define YAKSA_OP__LAST    ((yaksa_op_t)11)

typedef uint64_t yaksa_request_t;

#define YAKSA_REQUEST__NULL ((yaksa_request_t)0)

typedef void *yaksa_info_t;

#define YAKSA_INFO_MAX_KEYLEN 256

typedef enum {
    YAKSA_SUBARRAY_ORDER__C = 0,
    YAKSA_SUBARRAY_ORDER__FORTRAN = 1
} yaksa_subarray_order_e;

/* ---- Set-up. Calls may nest and repeat; yaksa_init() fails if a variable is invalid. ---- */

int yaksa_init(yaksa_info_t info);
int yaksa_finalize(void);

/* ---- Hints. An info may be made before yaksa_init(), and NULL means none. ---- */

int yaksa_info_create(yaksa_info_t *info);
int yaksa_info_free(yaksa_info_t info);
int yaksa_info_keyval_append(yaksa_info_t info, const char *key, const void *val,
                             unsigned int vallen);

/* ---- Types. A constructor gives a new handle, or YAKSA_TYPE__NULL if there is no data (but dup
 * and resized always give a handle). Freeing a built-in type does nothing. ---- */

int yaksa_type_create_contig(intptr_t count, yaksa_type_t oldtype, yaksa_info_t info,
                             yaksa_type_t *newtype);
int yaksa_type_create_dup(yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_vector(intptr_t count, intptr_t blocklength, intptr_t stride,
                             yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_hvector(intptr_t count, intptr_t blocklength, intptr_t stride,
                              yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_indexed_block(intptr_t count, intptr_t blocklength,
                                    const intptr_t *displacements, yaksa_type_t oldtype,
                                    yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_hindexed_block(intptr_t count, intptr_t blocklength,
                                     const intptr_t *displacements, yaksa_type_t oldtype,
                                     yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_indexed(intptr_t count, const intptr_t *blocklengths,
                              const intptr_t *displacements, yaksa_type_t oldtype,
                              yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_hindexed(intptr_t count, const intptr_t *blocklengths,
                               const intptr_t *displacements, yaksa_type_t oldtype,
                               yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_resized(yaksa_type_t oldtype, intptr_t lb, intptr_t extent, yaksa_info_t info,
                              yaksa_type_t *newtype);
int yaksa_type_create_struct(intptr_t count, const intptr_t *blocklengths,
                             const intptr_t *displacements, const yaksa_type_t *types,
                             yaksa_info_t info, yaksa_type_t *newtype);
int yaksa_type_create_subarray(int ndims, const intptr_t *sizes, const intptr_t *subsizes,
                               const intptr_t *starts, yaksa_subarray_order_e order,
                               yaksa_type_t oldtype, yaksa_info_t info, yaksa_type_t *newtype);

int yaksa_type_get_size(yaksa_type_t type, uintptr_t *size);
int yaksa_type_get_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent);
int yaksa_type_get_true_extent(yaksa_type_t type, intptr_t *lb, intptr_t *extent);
int yaksa_type_free(yaksa_type_t type);

/* ---- Flattened types. A blob states its own length, and any libpack reads it. ---- */

int yaksa_flatten_size(yaksa_type_t type, uintptr_t *size);
int yaksa_flatten(yaksa_type_t type, void *blob);
int yaksa_unflatten(yaksa_type_t *newtype, const void *blob);

/* ---- I/O vectors, with the entries that libpack.h defines. ---- */

int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *iov_len);
int yaksa_iov_len_max(uintptr_t count, yaksa_type_t type, uintptr_t max_bytes, uintptr_t *iov_len,
                      uintptr_t *actual_bytes);
int yaksa_iov(const char *buf, uintptr_t count, yaksa_type_t type, uintptr_t first_entry,
              struct iovec *iov, uintptr_t max_entries, uintptr_t *actual_entries);

/* ---- Packing and unpacking, in any memory. The window is cut back to a whole built-in element,
 * and its length is in *actual on return. An op that means nothing for an element of the type gives
 * YAKSA_ERR__NOT_SUPPORTED and changes nothing. `stream` points to a cudaStream_t. ---- */

int yaksa_pack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
               void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
               yaksa_op_t op);
int yaksa_unpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                 yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual, yaksa_info_t info,
                 yaksa_op_t op);
int yaksa_ipack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
                yaksa_op_t op, yaksa_request_t *request);
int yaksa_iunpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                  yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual, yaksa_info_t info,
                  yaksa_op_t op, yaksa_request_t *request);
int yaksa_pack_stream(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                      void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
                      yaksa_op_t op, void *stream);
int yaksa_unpack_stream(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                        yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual,
                        yaksa_info_t info, yaksa_op_t op, void *stream);

/* Both accept YAKSA_REQUEST__NULL, and release a request that is complete. */
int yaksa_request_test(yaksa_request_t request, int *completed);
int yaksa_request_wait(yaksa_request_t request);

#ifdef __cplusplus
}
#endif

#endif
