/* I/O vectors against the oracle's runs, joined where they touch. */
#include "support/sample.h"

struct entries {
    struct dtp_run *runs;
    int64_t *starts; /* in the stream; one more than there are runs */
    int64_t count, copy_size;
};

static void add_run(void *context, struct dtp_run run)
{
    struct entries *all = context;
    int64_t position = all->starts[all->count];
    struct dtp_run *next = &all->runs[all->count];
    if (position % all->copy_size != 0 && next[-1].offset + next[-1].bytes == run.offset) {
        next[-1].bytes += run.bytes;
    } else {
        *next = run;
        all->count++;
    }
    all->starts[all->count] = position + run.bytes;
}

static struct entries entries_of(struct sample *sample)
{
    const struct dtp_layout *one = sample->layout->element;
    struct entries all = {dtp_allocate(&sample->pool, sample->size, sizeof *all.runs),
                          dtp_numbers(&sample->pool, sample->size + 1), 0, one->size};
    dtp_walk(sample->layout, add_run, &all);
    if (all.count == sample->count && one->extent == one->size) {
        all.count = 1;
        all.starts[1] = all.runs->bytes = sample->size;
    }
    return all;
}

static void check_seeking(const struct sample *s, const struct entries *all)
{
    REQUIRE(pk_iov_count(s->count, s->type) == all->count, "wrong count for %s", s->text);
    for (int64_t i = 0; i <= all->count; i++)
        REQUIRE(pk_iov_offset_of(s->count, s->type, i) == all->starts[i] &&
                    pk_iov_entry_at(s->count, s->type, all->starts[i]) == i &&
                    (i == 0 || pk_iov_entry_at(s->count, s->type, all->starts[i] - 1) == i - 1),
                "wrong entry %" PRId64 " of %s", i, s->text);
}

static void check_listing(struct dtp_rng *rng, struct sample *s, const struct entries *all)
{
    struct dtp_run window = any_window(rng, s->size);
    int64_t room = dtp_between(rng, 0, 2 * all->count), actual, listed = 0, at = window.offset;
    struct iovec *got = dtp_allocate(&s->pool, room + 1, sizeof *got);
    int64_t count = pk_iov(s->base, s->count, s->type, at, window.bytes, got, room, &actual);

    for (int64_t i = 0, end = at + window.bytes; at < end && listed < room; i++) {
        int64_t stop = all->starts[i + 1] < end ? all->starts[i + 1] : end;
        if (stop <= at)
            continue;
        uintptr_t address =
            (uintptr_t)s->base + (uintptr_t)(all->runs[i].offset + at - all->starts[i]);
        REQUIRE((uintptr_t)got[listed].iov_base == address &&
                    got[listed].iov_len == (size_t)(stop - at),
                "wrong entry %" PRId64 " from byte %" PRId64 " of %s", listed, window.offset,
                s->text);
        listed++;
        at = stop;
    }
    REQUIRE(count == listed && actual == at - window.offset && got[listed].iov_len == 0,
            "wrong totals for %s", s->text);
}

START_TEST(random_layouts)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 400; i++) {
        struct sample sample = any_sample(&rng, true);
        struct entries all = entries_of(&sample);
        check_seeking(&sample, &all);
        for (int j = 0; j < 4; j++)
            check_listing(&rng, &sample, &all);
        free_sample(&sample);
    }
}
END_TEST

START_TEST(a_dense_stream_is_one_entry_at_its_true_lb)
{
    struct iovec entries[2];
    ck_assert_int_eq(
        pk_iov(NULL, 2, type_of("indexed_block(16,[4],int)"), 0, 999, entries, 2, NULL), 1);
    ck_assert_int_eq((intptr_t)entries[0].iov_base, 16);
    ck_assert_uint_eq(entries[0].iov_len, 128);
}
END_TEST

START_TEST(no_data_is_no_entries)
{
    ck_assert_int_eq(pk_iov_count(0, PK_INT), 0);
    ck_assert_int_eq(pk_iov_count(5, PK_EMPTY), 0);
    ck_assert_int_eq(pk_iov_entry_at(5, PK_EMPTY, 0), 0);
    ck_assert_int_eq(pk_iov_offset_of(5, PK_EMPTY, 0), 0);
    ck_assert_int_eq(pk_iov(NULL, 5, PK_EMPTY, 0, 9, NULL, 9, NULL), 0);
}
END_TEST

START_TEST(misuse_is_refused)
{
    REQUIRE_ERROR(pk_iov_offset_of(2, PK_SHORT_INT, 5), PK_ERR_ARGUMENT,
                  "entry is 5, but there are only 4");
    REQUIRE_ERROR(pk_iov_entry_at(2, PK_INT, 9), PK_ERR_ARGUMENT, "offset is 9");
    REQUIRE_ERROR(pk_iov(NULL, 1, PK_INT, 0, 4, NULL, 1, NULL), PK_ERR_ARGUMENT, "entries is NULL");
    REQUIRE_ERROR(pk_iov(NULL, 1, PK_INT, 0, 4, NULL, -1, NULL), PK_ERR_ARGUMENT, "room is -1");
    REQUIRE_ERROR(pk_iov_count(INT64_MAX, PK_INT), PK_ERR_OVERFLOW, "count is");
}
END_TEST

SUITE("iov", {random_layouts, 4}, {a_dense_stream_is_one_entry_at_its_true_lb},
      {no_data_is_no_entries}, {misuse_is_refused})
