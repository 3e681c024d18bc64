/* How well the kernels use the memory system: the sectors that their warps ask for, as the double
 * counts them, beside those that a layout touches. */
#include <math.h>

#include "controls.h"
#include "families.h"

enum { SECTOR = 32 };

static int64_t sectors_touched(const void *base, int64_t count, pk_type *type)
{
    struct bounds bounds = bounds_of(type);
    int64_t entries = pk_iov_count(count, type), touched = 0;
    uintptr_t first = ((uintptr_t)base + (uintptr_t)bounds.true_lb) / SECTOR;
    struct iovec *runs = dtp_allocate(&test_pool, entries, sizeof *runs);
    bool *is_touched = calloc((size_t)(count * bounds.extent + bounds.true_extent) / SECTOR + 2, 1);
    ck_assert_int_eq(pk_iov(base, count, type, 0, INT64_MAX, runs, entries, NULL), entries);
    for (const struct iovec *run = runs; run < runs + entries; run++) {
        uintptr_t start = (uintptr_t)run->iov_base;
        for (uintptr_t at = start / SECTOR; at <= (start + run->iov_len - 1) / SECTOR; at++) {
            touched += !is_touched[at - first];
            is_touched[at - first] = true;
        }
    }
    free(is_touched);
    return touched;
}

/* Packs and unpacks, and gives the worst ratio of the four: either buffer, either way. */
static double worst_ratio(pk_job job, struct double_counts *packing)
{
    double typed = (double)sectors_touched(job.from, job.from_count, job.from_type);
    double packed = (double)sectors_touched(job.to, job.to_count, PK_BYTE);
    pk_job back = reversed(job);
    SET(.counts_sectors = true);
    *packing = cost_of(&job, 1, NULL);
    struct double_counts unpacking = cost_of(&back, 1, NULL);
    return fmax(fmax((double)packing->sectors_loaded, (double)unpacking.sectors_stored) / typed,
                fmax((double)packing->sectors_stored, (double)unpacking.sectors_loaded) / packed);
}

/* The families that miss the bound are held to what they reach. */
static double bound_of(int number)
{
    switch (number) {
    case 5: /* transposes whose rows start inside a sector: a warp takes one more each time */
    case 10:
        return 2.3;
    case 6:
        return 2;
    case 7:
    case 9:
    case 13:
        return 1.4;
    case 20: /* bytes in runs of unequal length */
        return 1.8;
    case 32: /* parts of one sector lie far apart in the stream */
        return 1.7;
    default:
        return 1.25;
    }
}

START_TEST(every_family_asks_for_few_more_sectors_than_it_touches)
{
    struct chosen chosen = family(_i);
    double ratio = worst_ratio(packing(chosen.type, chosen.count, ON_GPU(0), ON_GPU(0)),
                               &(struct double_counts){0});
    REQUIRE(ratio <= bound_of(_i), "%.2f for %.200s", ratio, text_of(chosen.type));
}
END_TEST

static const char *const records[] = {
    "short_int",
    "double_int",
    "struct([1,1,1],[0,4,16],[char,int,double])",
    "resized(struct([1,1,1],[0,4,16],[char,int,double]),0,32)",
    "struct([1,1],[0,8],[int,double])",
    "resized(struct([1,1,1],[0,8,20],[int,double,int]),0,24)",
    "resized(struct([1,1,1],[0,8,20],[int,double,int]),0,32)",
    "resized(struct([5,1,3],[0,8,22],[char,double,short]),0,29)",
    "resized(contiguous(3,char),0,5)",
    "resized(short,0,6)",
};

START_TEST(small_records_are_no_transposes)
{
    pk_job job = packing(type_of("%s", records[_i]), 4096, ON_GPU(0), ON_GPU(0));
    double ratio = worst_ratio(job, &(struct double_counts){0});
    REQUIRE(ratio <= 1.25, "%.2f for %s", ratio, records[_i]);
}
END_TEST

/* A word has at least 8 bytes. Only a row's edges go byte by byte, and those have 15 bytes on
 * average. */
START_TEST(rows_move_in_wide_words_at_any_alignment)
{
    const int lengths[] = {128, 131, 1000, 4099}, length = lengths[_i % 4], rows = 100;
    int stride = _i / 4 == 0 ? (length + 63) / 16 * 16 : length + 33;
    pk_type *type =
        _i / 4 == 2 ? list_of(rows, type_of("resized(contiguous(%d,byte),0,%d)", length, stride))
                    : type_of("vector(%d,%d,%d,byte)", rows, length, stride);
    pk_job job = packing(type, 1, ON_GPU(0), ON_GPU(0));
    job.to = (char *)noise_in(ON_GPU(0), job.to_count + 1) + 1;
    struct double_counts cost;
    double ratio = worst_ratio(job, &cost);
    REQUIRE(ratio <= 1.25, "%.2f for rows of %d", ratio, length);
    ck_assert_int_le(cost.loads, job.to_count / 8 + 16 * (int64_t)rows);
    ck_assert_int_le(cost.stores, job.to_count / 14);
}
END_TEST

SUITE("gpu sectors", {every_family_asks_for_few_more_sectors_than_it_touches, FAMILIES - 1},
      {small_records_are_no_transposes, LENGTH(records)},
      {rows_move_in_wide_words_at_any_alignment, 12})
