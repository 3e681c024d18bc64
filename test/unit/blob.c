/* Serialised types. */
#include "support/guarded.h"
#include "support/sample.h"

enum { HEADER = 24, CHECKSUM = 4 };

/* Encoded from docs/format.md and not by the library. Every later version must read these, so never
 * change one: add to them. Release 0.1.0 wrote the same bytes for all that are of version 1. */
static const struct {
    const char *text, *hex;
} golden[] = {
    {"double", "504b5459010000001d00000000000000000000008f64c14121390f4679"},
    {"vector(1024,3,4,float)",
     "504b545901000000230000000000000001000000a0f991b504801006081f00be450169"},
    {"contiguous(7,hvector(2,1,-4294967296,char))",
     "504b545901000000290000000000000002000000791ce2a8060402ffffffff1f05020e0002e41615fd"},
    {"indexed([2,0,1],[5,-3,9],hindexed([1,4],[64,0],int16))",
     "504b5459010000002e0000000000000002000000ee881fbd0a0480017f02060d08060a0f180403020002f3d2"
     "3a54"},
    {"indexed_block(2,[4,0],hindexed_block(3,[0,100],uint8))",
     "504b5459010000002a00000000000000020000002ac8ed6e0e040600c801130c0404080700020498c3a1"},
    {"subarray([4,6],[2,3],[1,2],fortran,ndarray([2,2],[8,-32],bf16))",
     "504b5459010000002e0000000000000002000000ee881fbd14040400104f1d12040208040402020200025c1d"
     "f6d9"},
    {"t1=resized(int32,-1,5);struct([1,2],[0,9],[t1,t1])",
     "504b545901000000290000000000000002000000791ce2a816010a0f100400120202000002b0a50e34"},
    {"struct([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],[0,0,0,0,0,0,0,0,0,0,0,0,"
     "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[empty,byte,char,wchar,bool,int8,int16,int32,int64,uint8,"
     "uint16,uint32,uint64,fp16,bf16,float,double,long_double,float_complex,double_complex,lon"
     "g_double_complex,float_int,double_int,long_int,2int,short_int,long_double_int])",
     "504b54590100000070000000000000000100000043f759451036000000000000000000000000000000000000"
     "00000000000000000002000000000000000000000000000000000000000000000000000001030507090b0d0f"
     "11131517191b1d1f21232527292b2d2f31333500eec8cd88"},
    {"darray(6,4,[9,8],[block,cyclic],[default,2],[2,3],fortran,double)",
     "504b5459020000002b0000000000000001000000ab6327481804020c081201020201060402210079462783"},
};

struct blob {
    uint8_t *bytes;
    int64_t length;
};

static struct blob from_hex(const char *hex)
{
    struct blob blob = {.length = (int64_t)strlen(hex) / 2};
    blob.bytes = noise(blob.length, 0);
    for (int64_t i = 0; i < blob.length; i++)
        blob.bytes[i] = (uint8_t)strtol((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return blob;
}

/* At an odd address, since a blob needs no alignment. */
static struct blob blob_of(pk_type *type)
{
    struct blob blob = {.length = pk_type_serialize(type, NULL, 0)};
    REQUIRE(blob.length > 0, "%s", pk_last_error());
    blob.bytes = noise(blob.length + 1, 0) + 1;
    REQUIRE(pk_type_serialize(type, blob.bytes, blob.length) == blob.length, "another length");
    return blob;
}

static pk_type *read_blob(struct blob blob)
{
    pk_type *type;
    REQUIRE_OK(pk_type_deserialize(blob.bytes, blob.length, &type));
    return keep(type);
}

static void reseal(uint8_t *bytes, int64_t length)
{
    uint32_t hash = 2166136261U;
    for (int64_t i = 0; i < length - CHECKSUM; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    for (int i = 0; i < CHECKSUM; i++)
        bytes[length - CHECKSUM + i] = (uint8_t)(hash >> 8 * i);
}

START_TEST(golden_blobs_are_read_and_written)
{
    struct blob stored = from_hex(golden[_i].hex),
                written = blob_of(type_of("%s", golden[_i].text));
    ck_assert_str_eq(text_of(read_blob(stored)), golden[_i].text);
    ck_assert_int_eq(written.length, stored.length);
    ck_assert_mem_eq(written.bytes, stored.bytes, (size_t)stored.length);
}
END_TEST

START_TEST(random_types_come_back)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 500; i++) {
        struct sample sample = any_sample(&rng, true);
        struct blob blob = blob_of(sample.type);
        pk_type *copy = read_blob(blob);
        require_equivalent(&sample, copy);
        struct blob again = blob_of(copy);
        REQUIRE(again.length == blob.length &&
                    !memcmp(again.bytes, blob.bytes, (size_t)blob.length),
                "another blob for %s", sample.text);
        free_sample(&sample);
    }
}
END_TEST

START_TEST(a_stride_written_as_a_list_stays_small)
{
    enum { BLOCKS = 8192 };
    int64_t *lengths = dtp_numbers(&test_pool, BLOCKS), *places = dtp_numbers(&test_pool, BLOCKS);
    for (int64_t i = 0; i < BLOCKS; i++) {
        lengths[i] = i % 2 ? 0 : 2;
        places[i] = _i + i / 2 * 32 + i % 2 * 20;
    }
    pk_type *type;
    REQUIRE_OK(pk_type_indexed(BLOCKS, lengths, places, PK_INT, &type));
    struct blob blob = blob_of(keep(type));
    ck_assert_int_lt(blob.length, 64);
    require_bounds(read_blob(blob), bounds_of(type));
    ck_assert_ptr_nonnull(strstr(text_of(read_blob(blob)), "hvector(4096,2,128,int32)"));
}
END_TEST

START_TEST(too_little_room_is_left_untouched)
{
    pk_type *type = type_of("%s", golden[3].text);
    int64_t length = pk_type_serialize(type, NULL, 0);
    uint8_t *room = noise(length, 1);
    ck_assert_int_eq(pk_type_serialize(type, room, length - 1), length);
    ck_assert_int_eq(dtp_first_change(room, length, 1), -1);
}
END_TEST

START_TEST(every_truncation_and_every_flipped_bit_is_refused)
{
    struct blob blob = from_hex(golden[_i].hex);
    pk_type *type;
    for (int64_t length = 0; length < blob.length; length++) {
        struct guarded cut = map_guarded(length, true);
        memcpy(cut.start, blob.bytes, (size_t)length);
        REQUIRE_ERROR(pk_type_deserialize(cut.start, length, &type), PK_ERR_CORRUPT, "cut short");
        unmap_guarded(cut);
    }
    /* With no bound on the length, as yaksa's interface has none. */
    for (int64_t bit = 0; bit < 8 * blob.length; bit++) {
        blob.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        REQUIRE(pk_type_deserialize(blob.bytes, INT64_MAX, &type) < 0 && !type,
                "bit %" PRId64 " went unnoticed", bit);
        blob.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}
END_TEST

/* Changes to the blob of vector(1024,3,4,float), under checksums that match. */
static const struct {
    int at;
    uint8_t byte;
    pk_status status;
    const char *message;
} forgeries[] = {
    {0, 'Q', PK_ERR_CORRUPT, "no serialised type"},
    {4, 3, PK_ERR_UNSUPPORTED, "format version 3; this library reads versions 1 to 2"},
    {4, 0, PK_ERR_CORRUPT, "format version 0"},
    {19, 0x7F, PK_ERR_CORRUPT, "announces 2130706433 entries"},
    {HEADER, 24, PK_ERR_CORRUPT, "unknown constructor 12"},
    {HEADER, 8, PK_ERR_CORRUPT, "announces 1024 entries"},
    {HEADER + 3, 5, PK_ERR_CORRUPT, "length is -3"},
    {HEADER + 5, 0, PK_ERR_CORRUPT, "refers to type 0"},
    {HEADER + 5, 55, PK_ERR_CORRUPT, "refers to type -28"},
    {HEADER + 6, 0x80, PK_ERR_CORRUPT, "no valid number"},
};

START_TEST(forgeries_are_refused_with_their_cause)
{
    struct blob blob = from_hex(golden[1].hex);
    blob.bytes[forgeries[_i].at] = forgeries[_i].byte;
    reseal(blob.bytes, HEADER);
    reseal(blob.bytes, blob.length);
    pk_type *type;
    REQUIRE_ERROR(pk_type_deserialize(blob.bytes, blob.length, &type), forgeries[_i].status,
                  forgeries[_i].message);
}
END_TEST

SUITE("blob", {golden_blobs_are_read_and_written, LENGTH(golden)}, {random_types_come_back, 2},
      {a_stride_written_as_a_list_stays_small, 2}, {too_little_room_is_left_untouched},
      {every_truncation_and_every_flipped_bit_is_refused, LENGTH(golden)},
      {forgeries_are_refused_with_their_cause, LENGTH(forgeries)})
