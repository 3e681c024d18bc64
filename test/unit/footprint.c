/* Plans are no larger than the descriptions of their types, what repeats is stored once, and a call
 * keeps to its share of the stack. */
#include <malloc.h>
#include <pthread.h>

#include "dtpools/buffer.h"
#include "dtpools/rng.h"
#include "support/suite.h"

enum { BUFFER_BYTES = 1 << 20 };

/* With malloc's own overhead. */
static int64_t heap_bytes(void)
{
    struct mallinfo2 info = mallinfo2();
    if (info.uordblks == 0)
        SKIP("malloc is a sanitizer's, and keeps no statistics");
    return (int64_t)(info.uordblks + info.hblkhd);
}

/* Often enough that it has both its plans, and its best kernels for both directions. */
static void use_fully(pk_type *type, uint8_t *data, uint8_t *packed)
{
    for (int use = 0; use < 4; use++) {
        int64_t count = 1 + use % 2, bytes = count * pk_type_size(type);
        REQUIRE(pk_pack(data, count, type, 0, packed, bytes) == bytes &&
                    pk_unpack(packed, bytes, data, count, type, 0) == bytes,
                "%s", pk_last_error());
    }
}

/* %d varies from one type to the next. */
static const char *const small_types[] = {
    "vector(%d,1,2,double)",
    "vector(64,1,%d,char)",
    "subarray([99,99],[%d,3],[1,1],float)",
    "struct([1,2,1],[0,8,%d0],[char,int,double])",
    "indexed([3,1,2,5],[0,5,9,%d0],short)",
    "indexed_block(1,[7,0,3,12,%d0],int)",
};

START_TEST(a_small_type_and_its_plans_fit_in_a_kibibyte)
{
    enum { TYPES = 20000 };
    static pk_type *types[TYPES];
    uint8_t *data = noise(BUFFER_BYTES, 1), *packed = noise(BUFFER_BYTES, 2);
    int64_t before = heap_bytes();
    for (int i = 0; i < TYPES; i++) {
        char text[100];
        snprintf(text, sizeof text, small_types[_i], 3 + i % 90);
        REQUIRE_OK(pk_type_parse(text, -1, &types[i]));
        use_fully(types[i], data, packed);
    }
    ck_assert_int_le((heap_bytes() - before) / TYPES, 1024);
    for (int i = 0; i < TYPES; i++)
        pk_type_unref(types[i]);
    ck_assert_int_lt(heap_bytes() - before, TYPES); /* what malloc caches */
}
END_TEST

START_TEST(members_that_repeat_share_their_plans)
{
    enum { MEMBERS = 4000, BLOCKS = 4000, SPAN = 3 * BLOCKS };
    static int64_t places[BLOCKS], lengths[MEMBERS], starts[MEMBERS];
    static pk_type *members[MEMBERS];
    struct dtp_rng rng = {1};
    for (int i = 0; i < MEMBERS; i++) {
        for (int64_t j = 0; i < 2 && j < BLOCKS; j++)
            places[j] = 3 * j + dtp_between(&rng, 0, 1);
        if (i < 2)
            REQUIRE_OK(pk_type_indexed_block(BLOCKS, 1, places, PK_CHAR, &members[i]));
        members[i] = i < 2 ? keep(members[i]) : members[i % 2];
        lengths[i] = 1 + _i, starts[i] = (int64_t)SPAN * (i % 50);
    }
    uint8_t *data = noise(2 * (int64_t)BUFFER_BYTES, 1);
    uint8_t *packed = dtp_allocate(&test_pool, 2 * lengths[0] * MEMBERS * BLOCKS, 1);

    pk_type *type;
    int64_t before = heap_bytes();
    REQUIRE_OK(pk_type_struct(MEMBERS, lengths, starts, members, &type));
    int64_t description = heap_bytes() - before + 2 * (int64_t)sizeof places;
    before = heap_bytes();
    use_fully(keep(type), data, packed);
    ck_assert_int_le(heap_bytes() - before, description);
}
END_TEST

/* Each of these has tables of its own, and together they outgrow the pool of shared ones. */
START_TEST(tables_past_the_shared_pool_are_right_and_are_freed)
{
    enum { TYPES = 60000, COUNT = 9, EXTENT = 512 };
    uint8_t *data = noise((int64_t)COUNT * EXTENT, 1), packed[COUNT * 7], right[sizeof packed];
    int64_t before = heap_bytes();
    for (int i = 0; i < TYPES; i++) {
        const int64_t lengths[] = {1, 2, 4}, places[] = {0, 2 + i % 250, 256 + i / 250};
        pk_type *fields, *type;
        REQUIRE_OK(pk_type_indexed(3, lengths, places, PK_CHAR, &fields));
        REQUIRE_OK(pk_type_resized(fields, 0, EXTENT, &type));
        REQUIRE_OK(pk_type_prepare(type, NULL));
        uint8_t *next = right;
        for (int64_t field = 0; field < 3 * (int64_t)COUNT; field++)
            next = mempcpy(next, data + field / 3 * EXTENT + places[field % 3],
                           (size_t)lengths[field % 3]);
        REQUIRE(pk_pack(data, COUNT, type, 0, packed, sizeof packed) == sizeof packed &&
                    !memcmp(packed, right, sizeof packed),
                "type %d", i);
        pk_type_unref(type);
        pk_type_unref(fields);
    }
    ck_assert_int_lt(heap_bytes() - before, TYPES); /* what malloc caches */
}
END_TEST

/* These take the most: both operands' buffers, with a transpose's own or the making of a routine.
 */
static const struct {
    const char *from, *to;
    pk_op op;
    uint64_t flags;
} deep_calls[] = {
    {"ndarray([63,63],[8,2048],2int)", "ndarray([63,63],[8,4096],2int)", PK_MAXLOC},
    {"ndarray([255,63],[1,2048],int8)", "ndarray([255,63],[1,4096],int8)", PK_SUM},
    {"ndarray([63,63],[4,2048],float)", "ndarray([63,63],[4,4096],float)", PK_REPLACE},
    {"vector(300,1,3,short)", "contiguous(300,short)", PK_REPLACE},
    {"contiguous(3000,short_int)", "vector(3000,1,2,short_int)", PK_MAXLOC},
    {"contiguous(3000,short_int)", "vector(3000,1,2,short_int)", PK_MAXLOC, PK_BIG_ENDIAN},
    {"contiguous(3000,short_int)", "vector(3000,1,2,short_int)", PK_REPLACE, PK_BIG_ENDIAN},
    {"ndarray([63,63],[4,2048],float)", "ndarray([63,63],[4,4096],float)", PK_REPLACE,
     PK_BIG_ENDIAN},
    {"vector(99,1,2,struct([70,9],[0,300],[int,short]))",
     "vector(99,1,3,struct([70,9],[0,300],[int,short]))", PK_REPLACE, PK_BIG_ENDIAN},
};

struct deep_call {
    pk_job job;
    pk_options options;
    const char *top_of_stack;
};

static void *make_deep_call(void *argument)
{
    struct deep_call *call = argument;
    const pk_job *job = &call->job;
    call->top_of_stack = __builtin_frame_address(0);
    pk_request *request;
    REQUIRE_OK(pk_start(job, 1, &call->options, NULL, &request));
    ck_assert_int_gt(pk_pack(job->from, 1, job->from_type, 0, job->to, BUFFER_BYTES), 0);
    return NULL;
}

START_TEST(a_call_keeps_to_its_stack)
{
    enum { PAINT = 0x5A };
    heap_bytes(); /* skips under a sanitizer, whose frames are larger */
    setenv("PACK_HOT_CALLS", "1", 1);
    struct deep_call call = {{noise(BUFFER_BYTES, 1), 1, type_of("%s", deep_calls[_i].from), 0,
                              noise(BUFFER_BYTES, 2), 1, type_of("%s", deep_calls[_i].to)},
                             {sizeof(pk_options), deep_calls[_i].flags, deep_calls[_i].op}};
    char *stack = memset(noise(BUFFER_BYTES, 3), PAINT, BUFFER_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    ck_assert_int_eq(pthread_attr_setstack(&attributes, stack, BUFFER_BYTES), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, make_deep_call, &call), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    while (*stack == PAINT)
        stack++;
    ck_assert_int_le(call.top_of_stack - stack, (32 + 1) << 10);
}
END_TEST

SUITE("footprint", {a_call_keeps_to_its_stack, LENGTH(deep_calls)},
      {a_small_type_and_its_plans_fit_in_a_kibibyte, LENGTH(small_types)},
      {members_that_repeat_share_their_plans, 2},
      {tables_past_the_shared_pool_are_right_and_are_freed})
