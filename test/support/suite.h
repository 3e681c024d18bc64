/* What every Check suite shares. */
#ifndef TEST_SUITE_H
#define TEST_SUITE_H

#include <check.h>
#include <inttypes.h>
#include <libpack.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "dtpools/pool.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

/* A test that runs `rounds` times, with _i from 0 up; once if that is 0. */
struct test {
    const TTest *body;
    int rounds;
};

int run_suite(const char *name, const struct test *tests, int count);

#define SUITE(name, ...)                                                                           \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct test tests[] = {__VA_ARGS__};                                                 \
        return run_suite(name, tests, LENGTH(tests));                                              \
    }

/* Unlike ck_assert_msg(), this costs nothing when it holds, so it suits inner loops. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#define REQUIRE_OK(call) REQUIRE((call) == PK_OK, "%s: %s", #call, pk_last_error())

/* Ends a test that this machine cannot run, with the reason. Only Check's runner can report it. */
#define SKIP_DIRECTIVE "# SKIP "
#define SKIP(...)      ck_abort_msg(SKIP_DIRECTIVE __VA_ARGS__)

/* The call must fail with this status, and its message must hold this text. */
#define REQUIRE_ERROR(call, status, text) require_error(__LINE__, call, status, text)
void require_error(int line, int64_t result, pk_status status, const char *text);

#define OPTIONS(...) (&(pk_options){.size = sizeof(pk_options), __VA_ARGS__})

/* What these functions return is freed by free_kept(), which the runner calls after each test. */
extern struct dtp_pool test_pool;
pk_type *keep(pk_type *type);
__attribute__((format(printf, 1, 2))) pk_type *type_of(const char *format, ...);
const char *text_of(pk_type *type);
uint8_t *noise(int64_t bytes, uint64_t seed); /* random bytes */
void free_kept(void);

struct bounds {
    int64_t size, lb, extent, true_lb, true_extent;
};

struct bounds bounds_of(pk_type *type);
void require_bounds(pk_type *type, struct bounds wanted);

#endif
