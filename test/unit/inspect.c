/* What pk_type_contents(), pk_type_summarize() and pk_type_plan() say, against the oracle. */
#include "support/sample.h"

static void require_same_array(const int64_t *given, const int64_t *wanted, int64_t count)
{
    REQUIRE(count == 0 || (wanted ? !memcmp(given, wanted, (size_t)count * sizeof *given) : !given),
            "another array");
}

/* Returns a bit for each constructor that it met. */
static unsigned require_contents(pk_type *type, const struct dtp_layout *layout)
{
    pk_contents c = {.size = sizeof c};
    REQUIRE_OK(pk_type_contents(type, &c));
    REQUIRE((int)c.constructor == (int)layout->kind, "%s is of kind %d", c.name, layout->kind);
    unsigned met = 1U << c.constructor;
    if (layout->kind == DTP_BASIC) {
        REQUIRE(type_of("%s", c.name) == layout->builtin && !c.element, "%s", c.name);
        return met;
    }
    bool is_resized = layout->kind == DTP_RESIZED;
    REQUIRE(c.count == layout->count && c.length == layout->length && c.stride == layout->stride &&
                c.processes == layout->processes && c.rank == layout->rank &&
                c.order == layout->order && c.lb == (is_resized ? layout->lb : 0) &&
                c.extent == (is_resized ? layout->extent : 0),
            "other numbers in %s", text_of(type));
    require_same_array(c.lengths, layout->lengths, c.count);
    require_same_array(c.displacements, layout->displacements, c.count);
    require_same_array(c.sizes, layout->sizes, c.count);
    require_same_array(c.subsizes, layout->subsizes, c.count);
    require_same_array(c.starts, layout->starts, c.count);
    require_same_array(c.shape, layout->shape, c.count);
    require_same_array(c.strides, layout->strides, c.count);
    require_same_array(c.distributions, layout->distributions, c.count);
    require_same_array(c.blocks, layout->blocks, c.count);
    require_same_array(c.grid, layout->grid, c.count);
    if (layout->kind != DTP_STRUCT)
        return met | require_contents(c.element, layout->element);
    for (int64_t i = 0; i < c.count; i++)
        met |= require_contents(c.members[i], layout->members[i]);
    return met;
}

START_TEST(contents_are_the_arguments_of_the_constructor)
{
    struct dtp_rng rng = {1};
    unsigned met = 0;
    for (int i = 0; i < 1000; i++) {
        struct sample sample = any_sample(&rng, true);
        met |= require_contents(sample.type, sample.layout->element);
        const struct dtp_layout *darray = dtp_generate_darray(&sample.pool, &rng, dtp_basics, 100);
        met |= require_contents(keep(dtp_build(darray)), darray);
        free_sample(&sample);
    }
    ck_assert_int_eq(met, (1U << DTP_KINDS) - 1);
}
END_TEST

struct joined_runs {
    int64_t count, end;
};

static void join_run(void *context, struct dtp_run run)
{
    struct joined_runs *runs = context;
    runs->count += runs->count == 0 || run.offset != runs->end;
    runs->end = run.offset + run.bytes;
}

static pk_plan_summary summary_of(pk_type *type, int64_t count)
{
    pk_plan_summary summary = {.size = sizeof summary};
    REQUIRE_OK(pk_type_summarize(type, count, &summary));
    return summary;
}

START_TEST(a_summary_counts_the_runs)
{
    struct dtp_rng rng = {2};
    for (int i = 0; i < 3000; i++) {
        struct sample s = any_sample(&rng, true);
        struct joined_runs runs = {0};
        dtp_walk(s.layout, join_run, &runs);
        pk_plan_summary summary = summary_of(s.type, s.count);
        REQUIRE(summary.runs == runs.count && summary.mean_run == s.size / runs.count &&
                    (summary.regularity == PK_CONTIGUOUS) == (runs.count == 1),
                "%" PRId64 " runs, not %" PRId64 ", in %s", summary.runs, runs.count, s.text);
        free_sample(&s);
    }
}
END_TEST

static const struct {
    const char *text;
    int64_t count;
    pk_plan_summary summary;
} summaries[] = {
    {"empty", 3, {0}},
    {"vector(5,1,2,int)", 0, {0}},
    {"double", 1000, {0, 1, 8000, PK_CONTIGUOUS}},
    {"resized(int,0,12)", 7, {0, 7, 4, PK_STRIDED, 7, 12}},
    {"vector(5,2,-3,int)", 1, {0, 5, 8, PK_STRIDED, 5, -12}},
    {"indexed_block(1,[0,3,6,9],int)", 1, {0, 4, 4, PK_STRIDED, 4, 12}},
    {"subarray([9,9,9],[4,5,2],[1,1,1],double)", 1, {0, 20, 16, PK_STRIDED, 5, 72}},
    {"resized(vector(4,1,3,int),0,4)", 3, {0, 12, 4, PK_TRANSPOSED, 4, 12}},
    {"indexed_block(1,[0,7,2],int)", 1, {0, 3, 4, PK_IRREGULAR}},
    {"short_int", 2, {0, 3, 4, PK_IRREGULAR}},
    {"vector(1000000000000,1,2,char)", 1, {0, 1000000000000, 1, PK_STRIDED, 1000000000000, 2}},
};

START_TEST(a_summary_names_the_regularity)
{
    pk_plan_summary got = summary_of(type_of("%s", summaries[_i].text), summaries[_i].count);
    const pk_plan_summary *wanted = &summaries[_i].summary;
    ck_assert_int_eq(got.runs, wanted->runs);
    ck_assert_int_eq(got.mean_run, wanted->mean_run);
    ck_assert_int_eq(got.regularity, wanted->regularity);
    ck_assert_int_eq(got.inner_count, wanted->inner_count);
    ck_assert_int_eq(got.inner_stride, wanted->inner_stride);
}
END_TEST

START_TEST(a_plan_is_listed_as_far_as_there_is_room)
{
    pk_type *type = type_of("resized(vector(5,300,400,int),0,9000)");
    pk_plan_node nodes[3] = {[2].count = -1};
    ck_assert_int_eq(pk_type_plan(type, 0, NULL, 0), 0);
    ck_assert_int_eq(pk_type_plan(type, 7, NULL, 0), 3);
    ck_assert_int_eq(pk_type_plan(type, 7, nodes, 2), 3);
    ck_assert_int_eq(nodes[2].count, -1);
    ck_assert_int_eq(pk_type_plan(type, 7, nodes, 3), 3);
    const pk_plan_node wanted[] = {
        {PK_NODE_LOOP, 0, 7, 9000}, {PK_NODE_LOOP, 1, 5, 1600}, {PK_NODE_RUN, 2, 1200}};
    for (int i = 0; i < 3; i++) {
        ck_assert(nodes[i].kind == wanted[i].kind && nodes[i].depth == i &&
                  nodes[i].count == wanted[i].count && nodes[i].stride == wanted[i].stride);
        ck_assert((nodes[i].pack_kernel != NULL) == (i == 0)); /* one kernel has both loops */
    }
}
END_TEST

START_TEST(a_struct_may_be_larger_than_this_versions_but_not_smaller)
{
    struct {
        pk_plan_summary known;
        int64_t later;
    } future = {{.size = sizeof future}, 7};
    REQUIRE_OK(pk_type_summarize(PK_INT, 2, &future.known));
    ck_assert(future.known.size == sizeof future && future.known.mean_run == 8 && !future.later);

    REQUIRE_ERROR(pk_type_summarize(PK_INT, 1, &(pk_plan_summary){0}), PK_ERR_ARGUMENT,
                  "out->size is 0");
    REQUIRE_ERROR(pk_type_summarize(PK_INT, -1, &future.known), PK_ERR_ARGUMENT, "count is -1");
    REQUIRE_ERROR(pk_type_contents(PK_INT, &(pk_contents){8}), PK_ERR_ARGUMENT, "out->size is 8");
    REQUIRE_ERROR(pk_type_contents(PK_INT, NULL), PK_ERR_ARGUMENT, "out is NULL");
    REQUIRE_ERROR(pk_type_contents(NULL, NULL), PK_ERR_ARGUMENT, "type is NULL");
    REQUIRE_ERROR(pk_type_plan(PK_INT, 1, NULL, 1), PK_ERR_ARGUMENT, "nodes is NULL");
}
END_TEST

START_TEST(contents_fit_the_struct_of_a_program_that_knows_no_darray)
{
    pk_contents c = {.size = offsetof(pk_contents, processes), .processes = -7};
    REQUIRE_OK(pk_type_contents(type_of("struct([1],[0],[int])"), &c));
    ck_assert(c.size == offsetof(pk_contents, processes) && *c.members == PK_INT);
    REQUIRE_OK(pk_type_contents(type_of("darray(2,1,[9],[block],[5],[2],int)"), &c));
    ck_assert(*c.sizes == 9 && c.processes == -7 && !c.rank && !c.grid);
    c.size--;
    REQUIRE_ERROR(pk_type_contents(PK_INT, &c), PK_ERR_ARGUMENT, "set it to sizeof(*out)");
}
END_TEST

SUITE("inspect", {contents_are_the_arguments_of_the_constructor}, {a_summary_counts_the_runs},
      {a_summary_names_the_regularity, LENGTH(summaries)},
      {a_plan_is_listed_as_far_as_there_is_room},
      {a_struct_may_be_larger_than_this_versions_but_not_smaller},
      {contents_fit_the_struct_of_a_program_that_knows_no_darray})
