/* A stand-in for the few macros of Check that some suites use, so that they also run where Check
 * is not installed: in a cross build, or on a machine with a GPU. */
#ifndef TEST_UNCHECKED_H
#define TEST_UNCHECKED_H

#include <err.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*run)(int round);
} TTest;

#define START_TEST(name)                                                                           \
    static void name##_body(int _i);                                                               \
    static const TTest name[] = {{#name, name##_body}};                                            \
    static void name##_body(int _i __attribute__((unused)))

#define END_TEST
#define ck_abort_msg(...) errx(1, __VA_ARGS__)

#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition)          ck_assert_msg(condition, "line %d: %s", __LINE__, #condition)
#define ck_assert_int_eq(a, b)        ck_assert((a) == (b))
#define ck_assert_int_gt(a, b)        ck_assert((a) > (b))
#define ck_assert_int_lt(a, b)        ck_assert((a) < (b))
#define ck_assert_str_eq(a, b)        ck_assert(strcmp(a, b) == 0)
#define ck_assert_mem_eq(a, b, bytes) ck_assert(memcmp(a, b, bytes) == 0)
#define ck_assert_ptr_null(a)         ck_assert(!(a))
#define ck_assert_ptr_nonnull(a)      ck_assert(a)

#endif
