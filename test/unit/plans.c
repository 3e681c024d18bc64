/* Equal layouts get equal plans, and each family of layouts gets its kernel. */
#include "backend/seq/seq.h"
#include "frontend/plan/node.h"
#include "frontend/plan/overlap.h"
#include "frontend/plan/planner.h"
#include "support/sample.h"

static const struct pki_plan *plan_of(pk_type *type)
{
    const struct pki_plan *plan;
    REQUIRE_OK(pki_get_plan(pki_object(type), PKI_ONE_COPY, &plan));
    return plan;
}

static bool plans_are_equal(pk_type *a, pk_type *b)
{
    return plan_of(a)->origin == plan_of(b)->origin &&
           pki_node_equal(plan_of(a)->root, plan_of(b)->root, INT64_MAX);
}

static const char *const synonyms[][6] = {
    {"contiguous(24,char)", "vector(3,2,2,int)", "indexed([1,0,2],[0,7,1],double)",
     "struct([1,2],[0,8],[double,2int])", "subarray([5,6],[1,6],[0,0],float)"},
    {"vector(4,2,6,int)", "hindexed([8,8,8,8],[0,24,48,72],char)", "ndarray([2,2],[48,24],double)",
     "contiguous(4,resized(long,-5,24))", "subarray([4,3],[4,1],[0,0],double)",
     "struct([1,1],[0,24],[2int,vector(3,1,3,long)])"},
    {"ndarray([3,4],[4,12],float)", "contiguous(3,resized(vector(4,1,3,int),0,4))",
     "indexed_block(1,[0,3,6,9,1,4,7,10,2,5,8,11],int)"},
    {"contiguous(3,short_int)", "hindexed([2,6,6,4],[0,4,12,20],char)",
     "hvector(3,1,8,struct([2,1],[0,4],[char,float]))"},
    {"vector(1000,1,2,int)", "struct([1,1],[0,2400],[vector(300,1,2,int),vector(700,1,2,float)])"},
};

START_TEST(synonyms_share_a_plan)
{
    pk_type *first = type_of("%s", synonyms[_i][0]);
    for (int i = 1; i < LENGTH(synonyms[_i]) && synonyms[_i][i]; i++)
        ck_assert_msg(plans_are_equal(first, type_of("%s", synonyms[_i][i])), "%s",
                      synonyms[_i][i]);
    ck_assert(!plans_are_equal(first, type_of("%s", synonyms[(_i + 1) % LENGTH(synonyms)][0])));
}
END_TEST

struct runs {
    int64_t *lengths, *displacements, count;
};

static void note_run(void *context, struct dtp_run run)
{
    struct runs *runs = context;
    runs->lengths[runs->count] = run.bytes;
    runs->displacements[runs->count++] = run.offset;
}

static struct runs runs_of(struct sample *sample)
{
    struct runs runs = {dtp_numbers(&sample->pool, sample->size),
                        dtp_numbers(&sample->pool, sample->size)};
    dtp_walk(sample->layout, note_run, &runs);
    return runs;
}

/* A large struct of unlike members keeps them as they were written. */
static bool has_sequence(const struct pki_node *node)
{
    return node && (node->kind == PK_NODE_SEQUENCE || has_sequence(node->child));
}

START_TEST(any_layout_has_the_plan_of_its_runs_written_out)
{
    struct dtp_rng rng = {(uint64_t)_i};
    int compared = 0;
    for (int i = 0; i < 1000; i++) {
        struct sample sample = any_sample(&rng, i % 2);
        struct runs runs = runs_of(&sample);
        pk_type *nested, *flat;
        REQUIRE_OK(pk_type_contiguous(sample.count, sample.type, &nested));
        REQUIRE_OK(pk_type_hindexed(runs.count, runs.lengths, runs.displacements, PK_BYTE, &flat));
        if (!has_sequence(plan_of(nested)->root)) {
            REQUIRE(plans_are_equal(nested, flat), "%s", sample.text);
            compared++;
        }
        pk_type_unref(nested);
        pk_type_unref(flat);
        free_sample(&sample);
    }
    ck_assert_int_gt(compared, 800);
}
END_TEST

static bool names_a_byte_twice(struct sample *sample)
{
    struct runs runs = runs_of(sample);
    uint8_t *seen = dtp_allocate(&sample->pool, sample->layout->true_extent, 1);
    for (int64_t i = 0; i < runs.count; i++)
        for (int64_t j = 0; j < runs.lengths[i]; j++)
            if (seen[runs.displacements[i] + j - sample->layout->true_lb]++)
                return true;
    return false;
}

START_TEST(a_proof_of_disjointness_is_never_wrong_and_seldom_missing)
{
    struct dtp_rng rng = {1};
    int proved = 0, disjoint = 0, overlapping = 0;
    for (int i = 0; i < 3000; i++) {
        struct sample sample = any_sample(&rng, true);
        const struct pki_plan *plan;
        REQUIRE_OK(pki_get_plan(pki_object(sample.type), pki_slot_for(sample.count), &plan));
        bool has_proof = pki_check_overlap(plan->root, sample.count * plan->items_per_copy) ==
                         PKI_PROVED_DISJOINT;
        bool overlaps = names_a_byte_twice(&sample);
        REQUIRE(!has_proof || !overlaps, "%s", sample.text);
        proved += has_proof;
        *(overlaps ? &overlapping : &disjoint) += 1;
        free_sample(&sample);
    }
    ck_assert_int_gt(overlapping, 300);
    ck_assert_int_gt(proved, disjoint * 99 / 100);
}
END_TEST

/* The strides of the element interleave, so only sorting the list's runs can show it. */
START_TEST(a_list_is_proved_disjoint_though_its_element_is_not)
{
    int is_proved;
    for (int last = 28; last <= 29; last++) { /* the second copy ends with byte 28 */
        pk_type *list = type_of("hindexed_block(1,[0,21,%d],ndarray([2,3],[3,2],char))", last);
        REQUIRE_OK(pk_type_prove_disjoint(list, 1, &is_proved));
        ck_assert_int_eq(is_proved, last == 29);
    }
}
END_TEST

#define SAME(name)                                                                                 \
    {                                                                                              \
        name, name, name, name, name                                                               \
    }

/* The start of the name of the kernel that packs it, by tier. */
static const char *const tiers[] = {"portable", "neon", "avx2", "avx512bw", "avx512vbmi2"};
static const struct {
    const char *text, *kernels[LENGTH(tiers)];
} families[] = {
    {"vector(999,1,1,double)", SAME("memcpy")},
    {"vector(999,3,4,char)",
     {"strided_x2_1", "shuffle_1x16_neon", "shuffle_1x16", "permute_1x64_x1_avx512bw",
      "permute_1x64_x1_avx512vbmi2"}},
    {"vector(999,1,2,float)",
     {"strided_x4", "shuffle_2x16", "shuffle_2x16", "permute_2x64_x4", "permute_2x64_x4"}},
    {"vector(999,1,3,short)",
     {"strided_x2", "shuffle_3x16", "shuffle_3x16", "permute_3x64_x2", "permute_3x64_x2"}},
    {"vector(999,1,50,double)", SAME("strided_x8")},
    {"vector(999,5,9,double)", SAME("strided_x32_16")},
    {"vector(999,40,50,double)",
     {"strided_row", "strided_row", "strided_row_avx2", "strided_row_avx2", "strided_row_avx512"}},
    {"vector(9,400,500,double)", SAME("strided_long_row")},
    {"subarray([40,40,40],[30,30,2],[1,1,1],double)", SAME("nested_x16")},
    {"contiguous(999,short_int)",
     {"moves_x4_2", "shuffle_1x16", "shuffle_1x16", "permute_1x64_x2", "permute_1x64_x2"}},
    {"contiguous(999,struct([1,2],[0,400],[int,long]))", SAME("moves_x16_4")},
    {"contiguous(99,struct([40,9,1],[0,400,600],[double,int,char]))", SAME("fields")},
    {"indexed_block(3,[40,8,20,0,33],int)", SAME("list32_x8_4")},
    {"indexed_block(1,[40,8,20,0,33],short_int)",
     {"fields", "fields", "fields", "listed_permute_1x64_x2", "listed_permute_1x64_x2"}},
    {"indexed([5,17,3],[24,6,0],int)",
     {"ragged32_portable", "ragged32_portable", "ragged32_avx2", "ragged32_avx512bw",
      "ragged32_avx512bw"}},
    {"indexed([50,170,30],[240,60,0],int)",
     {"ragged32_portable", "ragged32_portable", "ragged32_avx2", "ragged32_avx2",
      "ragged32_avx512vbmi2"}},
    {"indexed([5,17,3,9,4],[0,6,24,30,41],char)",
     {"ragged32", "ragged32", "ragged32", "ragged32", "bitmap"}},
    {"struct([1,1],[0,300],[vector(99,1,3,char),vector(70,2,3,char)])",
     {"each_item", "each_item", "each_item", "each_item", "bitmap"}},
    {"vector(20,1,2,char)",
     {"strided_x1", "shuffle_2x16", "shuffle_2x16", "permute_1x64_x1", "permute_1x64_x1"}},
    {"ndarray([200,200],[4,800],float)",
     {"transpose_elements", "transpose_x4_neon", "transpose_x4", "transpose_x4", "transpose_x4"}},
    {"ndarray([999,3],[4,4000],float)",
     {"moves_x4_4_4", "moves_x4_4_4", "moves_x4_4_4", "permutes_3x64_x4", "permutes_3x64_x4"}},
    {"ndarray([7,6],[4,56],float)", SAME("nested_x4")},
    {"ndarray([3,999],[1,3],char)",
     {"moves_x1_1_1", "shuffle_3x16", "shuffle_3x16", "permutes_3x64_x1", "permutes_3x64_x1"}},
};

START_TEST(each_family_gets_its_kernel)
{
    int tier = 0;
    while (strcmp(pk_isa(), tiers[tier]) != 0)
        tier++;
    pk_plan_node root;
    ck_assert_int_gt(pk_type_plan(type_of("%s", families[_i].text), 1, &root, 1), 0);
    const char *name = root.pack_kernel;
    const char *wanted = families[_i].kernels[tier];
#ifdef PKI_READ_EXACTLY /* shuffles read gaps, which planes have none of */
    if (strstr(wanted, "shuffle") && !strstr(families[_i].text, "ndarray"))
        wanted = families[_i].kernels[0];
#endif
    ck_assert_msg(strncmp(name, wanted, strlen(wanted)) == 0, "%s gets %s", families[_i].text,
                  name);
}
END_TEST

START_TEST(a_repeated_byte_is_packed_by_memset)
{
    pk_plan_node root;
    pk_type *type = type_of("vector(5,1,0,char)");
    char packed[] = "......";
    ck_assert_int_gt(pk_type_plan(type, 1, &root, 1), 0);
    ck_assert_str_eq(root.pack_kernel, "memset");
    ck_assert_int_eq(pk_pack("x", 1, type, 1, packed, 6), 4);
    ck_assert_str_eq(packed, "xxxx..");
}
END_TEST

START_TEST(only_unpacking_paces_aliased_blocks)
{
    pk_plan_node root;
    ck_assert_int_gt(pk_type_plan(type_of("vector(99,1,%d,double)", 511 + _i), 1, &root, 1), 0);
    ck_assert_int_eq(strcmp(root.unpack_kernel, "aliased") == 0, _i == 1);
    ck_assert(strcmp(root.pack_kernel, "aliased") != 0);
}
END_TEST

/* Only a long loop is worth a table on its first use. */
static const struct {
    const char *text;
    bool is_bound_at_once;
} first_uses[] = {
    {"vector(64,1,2,double)", false},
    {"indexed([5,17,3],[24,6,0],int)", false},
    {"contiguous(20,struct([1,2],[0,8],[char,double]))", false},
    {"vector(9999,1,2,double)", true},
    {"contiguous(999,short_int)", true},
};

START_TEST(a_kernel_is_chosen_once_that_pays_and_only_for_the_direction_in_use)
{
    pk_type *type = type_of("%s", first_uses[_i].text);
    int64_t size = pk_type_size(type);
    uint8_t *data = noise(bounds_of(type).true_extent, 1), *packed = noise(size, 2);
    for (int use = 0; use < 2; use++) {
        ck_assert_int_eq(pk_pack(data, 1, type, 0, packed, size), size);
        ck_assert_int_eq(pki_ready_binding(plan_of(type)->root, PKI_PACK) != NULL,
                         use > 0 || first_uses[_i].is_bound_at_once);
    }
    ck_assert_ptr_null(pki_ready_binding(plan_of(type)->root, PKI_UNPACK));
}
END_TEST

/* Lists of equal blocks have shortcuts past factoring, which one more, empty block rules out. The
 * lists are built from few distinct steps and with periods, so that many are on the border of being
 * regular. */
START_TEST(a_list_that_skips_factoring_gets_the_same_plan)
{
    enum { MAX_BLOCKS = 200 };
    struct dtp_rng rng = {7};
    int lists = 0;
    for (int round = 0; round < 20000; round++) {
        int64_t displacements[MAX_BLOCKS + 1] = {0}, lengths[MAX_BLOCKS + 1] = {0};
        int64_t count = dtp_between(&rng, 1, round % 8 ? 24 : MAX_BLOCKS);
        int64_t length = dtp_between(&rng, 1, 2), period = dtp_between(&rng, 1, count);
        int64_t max_step = dtp_between(&rng, 1, 6), odds = dtp_between(&rng, 1, 20);
        for (int64_t i = 1; i < count; i++) {
            int64_t step = dtp_one_in(&rng, (int)odds) ? dtp_between(&rng, -1, max_step) : max_step;
            if (i > period && i % period)
                step = displacements[i % period] - displacements[i % period - 1];
            displacements[i] = displacements[i - 1] + step;
        }
        for (int64_t i = 0; i < count; i++)
            lengths[i] = length;
        pk_type *element = round % 3 ? PK_INT : PK_SHORT_INT, *block, *indexed;
        REQUIRE_OK(pk_type_indexed_block(count, length, displacements, element, &block));
        REQUIRE_OK(pk_type_indexed(count + 1, lengths, displacements, element, &indexed));
        REQUIRE(plans_are_equal(block, indexed), "%s", text_of(block));
        lists += plan_of(block)->root->kind == PK_NODE_LIST;
        pk_type_unref(block);
        pk_type_unref(indexed);
    }
    ck_assert_int_gt(lists, 5000);
}
END_TEST

SUITE("plans", {synonyms_share_a_plan, LENGTH(synonyms)},
      {any_layout_has_the_plan_of_its_runs_written_out, 3},
      {a_proof_of_disjointness_is_never_wrong_and_seldom_missing},
      {a_list_is_proved_disjoint_though_its_element_is_not},
      {only_unpacking_paces_aliased_blocks, 2}, {a_repeated_byte_is_packed_by_memset},
      {each_family_gets_its_kernel, LENGTH(families)},
      {a_kernel_is_chosen_once_that_pays_and_only_for_the_direction_in_use, LENGTH(first_uses)},
      {a_list_that_skips_factoring_gets_the_same_plan})
