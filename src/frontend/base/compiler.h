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

/* Defines `name` from the inline function name_loop, once for any processor and once for AVX2,
 * which has the comparisons and products that such a loop needs to be vectorised. */
#ifdef __x86_64__
#define PKI_VECTORISED(result, name, arguments, ...)                                               \
    static __attribute__((target("avx2"))) result name##_avx2(__VA_ARGS__)                         \
    {                                                                                              \
        return name##_loop arguments;                                                              \
    }                                                                                              \
    static result name(__VA_ARGS__)                                                                \
    {                                                                                              \
        return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_loop arguments;     \
    }
#else
#define PKI_VECTORISED(result, name, arguments, ...)                                               \
    static result name(__VA_ARGS__)                                                                \
    {                                                                                              \
        return name##_loop arguments;                                                              \
    }
#endif

/* Out of line, and with its parameters left as they are, so that a call can be a mere jump. */
#ifdef __clang__
#define PKI_AS_DECLARED static __attribute__((noinline))
#else
#define PKI_AS_DECLARED static __attribute__((noipa))
#endif

#endif
