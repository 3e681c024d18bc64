/* What the compiler needs to be told to keep a hot path short. */
#ifndef PKI_COMPILER_H
#define PKI_COMPILER_H

#define PKI_LIKELY(condition)   __builtin_expect(!!(condition), 1)
#define PKI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Like PKI_LIKELY, but 99.9%. At the default 90%, a long chain of tests looks unlikely to pass. */
#define PKI_USUALLY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)

#ifdef __CUDACC__
#define PKI_INLINE      static __device__ __forceinline__
#define PKI_OUT_OF_LINE static __device__ __noinline__
#else
#define PKI_INLINE      static inline __attribute__((always_inline))
#define PKI_OUT_OF_LINE static __attribute__((noinline))
#endif

#endif
