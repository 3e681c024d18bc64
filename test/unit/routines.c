/* The machine code that is made for hot small types: its bytes, and what becomes of its pages. The
 * linker routes mmap(), munmap() and mprotect() through this file. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "support/guarded.h"
#include "support/islands.h"

enum { MOST_ROUTINES = 1024, TOO_MANY = MOST_ROUTINES + 50 };

static atomic_int routines_made, refusals;
static atomic_long mapped_bytes;
static atomic_bool was_writable_and_executable;
static int refuse_code_with; /* an errno */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_mmap64(void *address, size_t bytes, int protection, int flags, int file, off_t offset);
void *__wrap_mmap64(void *address, size_t bytes, int protection, int flags, int file, off_t offset);
int __real_munmap(void *address, size_t bytes);
int __wrap_munmap(void *address, size_t bytes);
int __real_mprotect(void *address, size_t bytes, int protection);
int __wrap_mprotect(void *address, size_t bytes, int protection);

static void note_protection(int protection)
{
    if ((protection & PROT_WRITE) && (protection & PROT_EXEC))
        was_writable_and_executable = true;
}

void *__wrap_mmap64(void *address, size_t bytes, int protection, int flags, int file, off_t offset)
{
    note_protection(protection);
    mapped_bytes += (long)bytes;
    return __real_mmap64(address, bytes, protection, flags, file, offset);
}

int __wrap_munmap(void *address, size_t bytes)
{
    mapped_bytes -= (long)bytes;
    return __real_munmap(address, bytes);
}

int __wrap_mprotect(void *address, size_t bytes, int protection)
{
    note_protection(protection);
    if ((protection & PROT_EXEC) && refuse_code_with) {
        refusals++;
        errno = refuse_code_with;
        return -1;
    }
    routines_made += (protection & PROT_EXEC) != 0;
    return __real_mprotect(address, bytes, protection);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Each test is a process of its own, so the variable has not been read yet. Returns whether the
 * tier makes routines. */
static bool set_hot_calls(const char *calls)
{
    setenv("PACK_HOT_CALLS", calls, 1);
    return strncmp(pk_isa(), "avx", 3) == 0;
}

/* ---- Bytes ---- */

/* The first call makes the routine, and the others run it by either entry. */
static void check_hot(struct dtp_rng *rng, struct sample *s)
{
    for (int call = 0; call < 4; call++) {
        check_pack(rng, s, (struct dtp_run){0, s->size});
        check_unpack(rng, s, (struct dtp_run){0, s->size});
    }
    check_pack(rng, s, any_window(rng, s->size));
    check_unpack(rng, s, any_window(rng, s->size));
}

START_TEST(random_layouts_among_unmapped_pages)
{
    bool makes_routines = set_hot_calls("1");
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 300; i++) {
        struct dtp_signature signature = dtp_random_signature(&rng);
        struct sample sample = sample_of(&rng, &signature, dtp_between(&rng, 1, 60), i % 3 == 0);
        check_hot(&rng, &sample);
        free_sample(&sample);
    }
    ck_assert(makes_routines ? routines_made > 100 : routines_made == 0);
    ck_assert(!was_writable_and_executable);
}
END_TEST

/* Short runs that lie close, in order or not, are gathered by vectors. Some lie pages apart. */
START_TEST(close_runs_among_unmapped_pages)
{
    static const char *const elements[] = {"char", "short", "int", "double"};
    bool makes_routines = set_hot_calls("1");
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 200; round++) {
        enum { MOST = 120 };
        int64_t count = dtp_between(&rng, 2, MOST), lengths[MOST], places[MOST], order[MOST];
        int64_t longest = dtp_between(&rng, 1, round % 2 ? 2 : 12), gap = dtp_between(&rng, 1, 9);
        for (int64_t i = 0; i < count; i++)
            order[i] = round % 4 == 1 ? count - 1 - i : i;
        if (round % 4 == 2)
            dtp_shuffle(&rng, order, count);
        for (int64_t i = 0, end = -70; i < count; i++) {
            lengths[order[i]] = dtp_between(&rng, 1, longest);
            places[order[i]] = end + (dtp_one_in(&rng, 60) ? 2 * page_size() : 0);
            end = places[order[i]] + lengths[order[i]] + dtp_between(&rng, 0, gap);
        }
        struct sample s = {.count = 1, .text = "close runs"};
        s.layout = DTP_MAKE(&s.pool, DTP_INDEXED, .count = count, .lengths = lengths,
                            .displacements = places, .element = dtp_basic(elements[_i]));
        s.type = dtp_build(s.layout);
        s.size = s.layout->size;
        s.expected_base = (uintptr_t)noise(s.layout->true_extent, dtp_random(&rng)) -
                          (uintptr_t)s.layout->true_lb;
        check_hot(&rng, &s);
        free_sample(&s);
    }
    ck_assert(makes_routines ? routines_made > 50 : routines_made == 0);
}
END_TEST

/* ---- Pages ---- */

static pk_type *new_column(void)
{
    pk_type *type;
    REQUIRE_OK(pk_type_vector(3, 1, 4, PK_DOUBLE, &type));
    return type;
}

static bool packs_right(pk_type *column, int calls)
{
    static const double grid[] = {1, 0, 0, 0, 2, 0, 0, 0, 3};
    bool is_right = true;
    for (int i = 0; i < calls; i++) {
        double packed[3] = {0};
        is_right &= pk_pack(grid, 1, column, 0, packed, sizeof packed) == sizeof packed &&
                    packed[0] == 1 && packed[1] == 2 && packed[2] == 3;
    }
    return is_right;
}

START_TEST(only_hot_types_get_code)
{
    static const char *const settings[] = {"", "10", "0"};
    bool makes_routines = set_hot_calls(settings[_i]) && _i < 2;
    pk_type *column = keep(new_column());
    ck_assert(packs_right(column, _i == 1 ? 9 : 4095));
    ck_assert_int_eq(routines_made, 0);
    ck_assert(packs_right(column, 1));
    ck_assert_int_eq(routines_made, makes_routines);
    ck_assert(packs_right(column, 70000));
    ck_assert_int_eq(routines_made, makes_routines);
}
END_TEST

START_TEST(a_routine_serves_only_its_own_call)
{
    set_hot_calls("1");
    pk_type *column = keep(new_column());
    ck_assert(packs_right(column, 3));
    double grid[18] = {[0] = 1, [4] = 2, [8] = 3, [9] = 4, [13] = 5, [17] = 6}, packed[6] = {0};
    ck_assert_int_eq(pk_pack(grid, 0, column, 0, packed, 48), 0);
    ck_assert_int_eq(pk_pack(grid, 1, column, 0, packed, 16), 16);
    ck_assert(packed[1] == 2 && packed[2] == 0);
    ck_assert_int_eq(pk_pack(grid, 2, column, 0, packed, 48), 48);
    ck_assert(packed[2] == 3 && packed[5] == 6);
    pk_request *request;
    REQUIRE_OK(pk_ipack(grid, 1, column, 0, packed, 24, OPTIONS(.op = PK_SUM), NULL, &request));
    ck_assert(packed[0] == 2 && packed[2] == 6);
    REQUIRE_ERROR(pk_pack(grid, 1, column, 0, NULL, 24), PK_ERR_ARGUMENT, "NULL");
}
END_TEST

START_TEST(pages_are_bounded_and_given_back)
{
    bool makes_routines = set_hot_calls("1");
    for (int round = 1; round <= 2; round++) {
        pk_type *columns[TOO_MANY];
        for (int i = 0; i < TOO_MANY; i++)
            REQUIRE(packs_right(columns[i] = new_column(), 3), "column %d is wrong", i);
        ck_assert_int_eq(routines_made, makes_routines ? round * MOST_ROUTINES : 0);
        ck_assert_int_le(mapped_bytes, 8 << 20);
        for (int i = 0; i < TOO_MANY; i++)
            pk_type_unref(columns[i]);
        ck_assert_int_eq(mapped_bytes, 0);
    }
}
END_TEST

/* A policy is asked once, since each refusal may be logged. A lack of memory may pass. */
START_TEST(kernels_serve_where_the_system_refuses_code)
{
    bool makes_routines = set_hot_calls("1");
    refuse_code_with = _i ? ENOMEM : EACCES;
    for (int i = 0; i < 3; i++) {
        pk_type *column = keep(new_column());
        errno = 0;
        REQUIRE(packs_right(column, 5) && errno == 0, "wrong bytes, or errno has changed");
    }
    ck_assert_int_eq(refusals, !makes_routines ? 0 : _i ? 3 : 1);
    ck_assert_int_eq(mapped_bytes, 0);
}
END_TEST

enum { RACED_TYPES = 300 };

static void *pack_each(void *columns)
{
    bool is_right = true;
    for (int i = 0; i < RACED_TYPES; i++)
        is_right &= packs_right(((pk_type **)columns)[i], 50);
    return is_right ? columns : NULL;
}

START_TEST(threads_race_to_make_a_routine)
{
    set_hot_calls("20");
    pk_type *columns[RACED_TYPES];
    for (int i = 0; i < RACED_TYPES; i++)
        columns[i] = new_column();
    pthread_t threads[3];
    for (int i = 0; i < LENGTH(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, pack_each, columns), 0);
    for (int i = 0; i < LENGTH(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        ck_assert_ptr_nonnull(result);
    }
    for (int i = 0; i < RACED_TYPES; i++)
        pk_type_unref(columns[i]);
    ck_assert_int_eq(mapped_bytes, 0);
}
END_TEST

START_TEST(a_meaningless_setting_is_refused)
{
    static const char *const settings[] = {"-1", "65536", "often", "12x"};
    char packed;
    setenv("PACK_HOT_CALLS", settings[_i], 1);
    REQUIRE_ERROR(pk_pack("a", 1, PK_CHAR, 0, &packed, 1), PK_ERR_ARGUMENT, "PACK_HOT_CALLS is");
}
END_TEST

SUITE("routines", {random_layouts_among_unmapped_pages, 3}, {close_runs_among_unmapped_pages, 4},
      {only_hot_types_get_code, 3}, {a_routine_serves_only_its_own_call},
      {pages_are_bounded_and_given_back}, {kernels_serve_where_the_system_refuses_code, 2},
      {threads_race_to_make_a_routine}, {a_meaningless_setting_is_refused, 4})
