/* Unpacking must not store to a gap, even its old value: another thread may own that byte. Checking
 * the bytes afterwards cannot show such a store. So a second thread keeps incrementing every gap
 * during the calls, and counts the increments that are lost. */
#include <pthread.h>
#include <stdatomic.h>

#include "support/suite.h"

/* On one core, or a busy machine, all the sweeps and calls might be made without ever overlapping.
 * So a trial also lasts until MIN_OVERLAPS calls have had a sweep end while they ran. */
enum { MIN_SWEEPS = 3000, MIN_CALLS = 3000, MIN_OVERLAPS = 16 };

/* One for each family of kernels. None has a negative displacement. */
static const char *const layouts[] = {
    "vector(200,1,2,int8)",
    "vector(100,3,4,int8)",
    "vector(100,1,3,short)",
    "vector(50,3,4,int)",
    "vector(50,1,2,long)",
    "vector(10,37,40,int8)",
    "vector(4,200,203,int8)",
    "contiguous(60,short_int)",
    "contiguous(20,struct([3,2],[0,16],[int,long]))",
    "contiguous(20,struct([1,1,1],[0,4,16],[int8,int,long]))",
    "indexed_block(3,[40,8,20,0,33,12,27],int)",
    "indexed([5,17,3,40,9,70],[0,6,24,30,71,82],int8)",
    "struct([1,1],[0,300],[vector(99,1,3,int8),vector(70,2,3,int8)])",
    "indexed_block(1,[9,2,5,0,14],short_int)",
    "contiguous(20,resized(struct([3,1,1],[0,48,80],[long,int,short]),0,96))",
    "ndarray([16,16],[4,68],int)",
    "ndarray([3,64],[1,4],int8)",
};

struct trial {
    pk_type *type;
    pk_op op;
    uint8_t *data, *packed;
    volatile uint8_t **gaps;
    int64_t gap_count, lost_updates;

    /* Accessed in relaxed order: any stronger one would hide races from ThreadSanitizer. */
    _Atomic int64_t sweeps;
    atomic_bool is_over;
};

static int64_t sweeps_of(struct trial *trial)
{
    return atomic_load_explicit(&trial->sweeps, memory_order_relaxed);
}

static void *increment_gaps(void *argument)
{
    struct trial *trial = argument;
    for (uint8_t count = 0; !atomic_load_explicit(&trial->is_over, memory_order_relaxed); count++) {
        for (int64_t i = 0; i < trial->gap_count; i++) {
            trial->lost_updates += *trial->gaps[i] != count;
            *trial->gaps[i] = (uint8_t)(count + 1);
        }
        atomic_fetch_add_explicit(&trial->sweeps, 1, memory_order_relaxed);
    }
    return NULL;
}

/* The gaps are the bytes that stay zero when ones are unpacked, and the 64 after the data. */
static void find_gaps(struct trial *trial)
{
    int64_t size = pk_type_size(trial->type), span = bounds_of(trial->type).true_extent + 64;
    trial->data = dtp_allocate(&test_pool, span, 1);
    trial->packed = memset(dtp_allocate(&test_pool, size, 1), 1, (size_t)size);
    ck_assert_int_eq(pk_unpack(trial->packed, size, trial->data, 1, trial->type, 0), size);

    trial->gaps = dtp_allocate(&test_pool, span, sizeof(void *));
    for (int64_t i = 0; i < span; i++)
        if (trial->data[i] == 0)
            trial->gaps[trial->gap_count++] = &trial->data[i];
    ck_assert_int_eq(trial->gap_count, span - size);
}

static int64_t count_lost_updates(const char *layout, pk_op op, void (*unpack)(struct trial *))
{
    struct trial trial = {type_of("%s", layout), op};
    find_gaps(&trial);

    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, increment_gaps, &trial), 0);
    for (int64_t calls = 0, overlaps = 0;
         calls < MIN_CALLS || overlaps < MIN_OVERLAPS || sweeps_of(&trial) < MIN_SWEEPS; calls++) {
        int64_t before = sweeps_of(&trial);
        unpack(&trial);
        overlaps += sweeps_of(&trial) != before;
    }
    atomic_store_explicit(&trial.is_over, true, memory_order_relaxed);
    pthread_join(thread, NULL);
    return trial.lost_updates;
}

static void unpack_with_libpack(struct trial *trial)
{
    pk_request *request;
    REQUIRE_OK(pk_iunpack(trial->packed, pk_type_size(trial->type), trial->data, 1, trial->type, 0,
                          OPTIONS(.op = trial->op), NULL, &request));
}

/* The bug to be caught, as in a kernel that loads a vector, blends data in and stores it all back.
 * ThreadSanitizer is kept from it, so that the count is what catches it in every build. */
__attribute__((no_sanitize("thread"))) static void unpack_and_rewrite_a_gap(struct trial *trial)
{
    uint8_t old = *trial->gaps[0];
    unpack_with_libpack(trial);
    *trial->gaps[0] = old;
}

START_TEST(another_thread_owns_the_gaps)
{
    pk_op op = _i % 3 == 1 ? PK_SUM : PK_REPLACE;
    setenv("PACK_HOT_CALLS", _i % 3 == 2 ? "1" : "0", 1); /* by a routine, or by kernels */
    ck_assert_int_eq(count_lost_updates(layouts[_i / 3], op, unpack_with_libpack), 0);
}
END_TEST

/* The positive control. */
START_TEST(a_store_to_a_gap_is_caught)
{
    ck_assert_int_gt(count_lost_updates(layouts[_i], PK_REPLACE, unpack_and_rewrite_a_gap), 0);
}
END_TEST

SUITE("gaps", {another_thread_owns_the_gaps, 3 * LENGTH(layouts)}, {a_store_to_a_gap_is_caught, 4})
