/* Runs a suite under Check, each round of each test in a process of its own. Check has no skipped
 * tests, so the TAP report is written here. The variable CK_RUN_CASE may name one test. */
#include <stdio.h>

#include "suite.h"

/* A generous limit: it catches only a hang, or work that grows with a count when it should not. */
enum { SECONDS_PER_TEST = 300 };

/* Returns whether the round failed. */
static bool report(int number, int round, TestResult *result)
{
    const char *message = tr_msg(result);
    bool is_skipped = strncmp(message, SKIP_DIRECTIVE, strlen(SKIP_DIRECTIVE)) == 0;
    bool has_failed = tr_rtype(result) != CK_PASS && !is_skipped;
    printf("%s %d - %s[%d]", has_failed ? "not ok" : "ok", number, tr_tcname(result), round);
    if (has_failed)
        printf(" at %s:%d: %s", tr_lfile(result), tr_lno(result), message);
    else if (is_skipped)
        printf(" %s", message);
    putchar('\n');
    fflush(stdout); /* or the next fork would inherit the line, and print it again */
    return has_failed;
}

static SRunner *run_test(const char *suite_name, const struct test *test)
{
    TCase *rounds = tcase_create(test->body->name);
    tcase_set_timeout(rounds, SECONDS_PER_TEST);
    tcase_add_checked_fixture(rounds, NULL, free_kept);
    tcase_add_loop_test(rounds, test->body, 0, test->rounds ? test->rounds : 1);

    Suite *suite = suite_create(suite_name);
    suite_add_tcase(suite, rounds);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    return runner;
}

int run_suite(const char *name, const struct test *tests, int count)
{
    int reported = 0, failed = 0;
    for (int i = 0; i < count; i++) {
        SRunner *runner = run_test(name, &tests[i]);
        TestResult **results = srunner_results(runner);
        for (int round = 0; round < srunner_ntests_run(runner); round++)
            failed += report(++reported, round, results[round]);
        free(results);
        srunner_free(runner);
    }
    printf("1..%d\n", reported);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
