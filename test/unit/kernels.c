/* Every kernel of the tier in use, on random input between guard pages, against the portable one.
 * Where the kernel is the portable one, or has none, the reference is a loop over bytes. */
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend/seq/strategy/strategy.h"
#include "frontend/plan/planner.h"
#include "support/guarded.h"
#include "support/sample.h"

enum { ROOM = 1 << 19, MAX_ITEMS = 400 };

static struct dtp_rng rng;
static struct pki_kernels portable;
static const struct pki_kernels *tier;
static struct guarded arenas[2];

static void set_up(int seed)
{
    ck_assert_ptr_nonnull(pk_isa());
    rng.state = (uint64_t)seed;
    tier = &pki_kernels;
    pki_install_tiers(&portable, "portable");
    for (int i = 0; i < 2; i++)
        arenas[i] = map_guarded(ROOM, false);
}

static int64_t between(int64_t low, int64_t high)
{
    return dtp_between(&rng, low, high);
}

/* A source and a destination that each touch a guard page, and a copy of the destination. */
struct stage {
    uintptr_t to, from, reference;
    uint8_t *written, *right;
    int64_t bytes;
};

static uint8_t *place(int arena, int64_t bytes)
{
    REQUIRE(bytes <= ROOM, "the test needs %" PRId64 " bytes", bytes);
    return arenas[arena].pages + (dtp_one_in(&rng, 2) ? 0 : arenas[arena].page_bytes - bytes);
}

static struct stage set_stage(struct pki_stepping to, struct pki_stepping from)
{
    enum { MARGIN = 128 };
    static uint8_t right[ROOM];
    int64_t to_bytes = to.high - to.low, from_bytes = from.high - from.low;
    uint8_t *source = place(0, from_bytes), *target = place(1, to_bytes);
    struct stage stage = {.bytes = pki_min(to_bytes + MARGIN, ROOM), .right = right};
    stage.written = target == arenas[1].pages ? target : target + to_bytes - stage.bytes;
    dtp_fill(source, from_bytes, dtp_random(&rng));
    dtp_fill(stage.written, stage.bytes, dtp_random(&rng));
    /* Without this bit no float is a NaN, whose sums may differ in their payload. */
    for (int64_t i = 0; i < from_bytes; i++)
        source[i] &= 0xBF;
    for (int64_t i = 0; i < stage.bytes; i++)
        right[i] = stage.written[i] &= 0xBF;

    stage.from = (uintptr_t)source - (uintptr_t)from.low;
    stage.to = (uintptr_t)target - (uintptr_t)to.low;
    stage.reference = stage.to - (uintptr_t)stage.written + (uintptr_t)right;
    return stage;
}

static void require_same(const struct stage *stage, const char *name)
{
    REQUIRE(dtp_first_difference(stage->written, stage->right, stage->bytes) < 0, "%s differs",
            name);
}

static void copy_bytes(const struct stage *stage, int64_t to, int64_t from, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i++)
        *(uint8_t *)(stage->reference + (uintptr_t)(to + i)) =
            *(uint8_t *)(stage->from + (uintptr_t)(from + i));
}

static struct pki_stepping rows_at(int64_t stride, int64_t bytes, int64_t count)
{
    return pki_widen((struct pki_stepping){stride, 0, bytes}, count);
}

/* ---- Kernels for a node ---- */

/* The runs that items `first` onwards of a node stand for. */
struct items {
    struct pki_node node;
    int64_t first, run_count;
    struct dtp_run runs[MAX_ITEMS];
};

static void check_pair(const struct pki_kernel_pair *kernel,
                       const struct pki_kernel_pair *reference, const struct items *items)
{
    struct pki_stepping user = {0, INT64_MAX, INT64_MIN}, packed = {0};
    for (const struct dtp_run *run = items->runs; run < items->runs + items->run_count; run++) {
        user = (struct pki_stepping){0, pki_min(user.low, run->offset),
                                     pki_max(user.high, run->offset + run->bytes)};
        packed.high += run->bytes;
    }
    for (int packs = 0; packs < 2; packs++) {
        struct stage s = set_stage(packs ? packed : user, packs ? user : packed);
        enum pki_direction direction = packs ? PKI_PACK : PKI_UNPACK;
        int64_t first = items->first, count = items->node.count - first, at = 0;
        const struct pki_binding *own = &kernel->bindings[direction];
        const struct pki_binding *other = &reference->bindings[direction];
        own->kernel(&items->node, packs ? s.from : s.to, packs ? s.to : s.from, first, count, own);
        if (own->kernel != other->kernel)
            other->kernel(&items->node, packs ? s.from : s.reference, packs ? s.reference : s.from,
                          first, count, other);
        else
            for (int64_t i = 0; i < items->run_count; at += items->runs[i++].bytes)
                copy_bytes(&s, packs ? at : items->runs[i].offset,
                           packs ? items->runs[i].offset : at, items->runs[i].bytes);
        require_same(&s, own->name);
    }
}

static int64_t max_items(void)
{
    return dtp_one_in(&rng, 3) ? MAX_ITEMS : 20;
}

static void start_items(struct items *items, pk_node_kind kind, const struct pki_node *child,
                        int64_t most)
{
    items->node = (struct pki_node){.kind = kind, .count = between(1, most), .child = child};
    items->first = dtp_one_in(&rng, 2) ? 0 : between(0, items->node.count - 1);
    items->run_count = 0;
}

/* Strides may be negative, and make blocks overlap. */
static void check_loops(int64_t width, bool nested)
{
    struct items items;
    struct pki_node run = {.size = width}, row = {.kind = PK_NODE_LOOP,
                                                  .child = &run,
                                                  .count = nested ? between(1, 11) : 1};
    row.stride = between(-width - 9, width + 9);
    row.size = row.count * width;
    start_items(&items, PK_NODE_LOOP, nested ? &row : &run, nested ? 4 : max_items());
    items.node.stride = between(-width - 9, width + 9);
    for (int64_t i = items.first; i < items.node.count; i++)
        for (int64_t j = 0; j < row.count; j++)
            items.runs[items.run_count++] =
                (struct dtp_run){i * items.node.stride + j * row.stride, width};

    const struct pki_block_kernels *kernels = &tier->blocks[pki_width_class(width)];
    const struct pki_block_kernels *reference = &portable.blocks[pki_width_class(width)];
    check_pair(nested ? &kernels->nested : &kernels->strided,
               nested ? &reference->nested : &reference->strided, &items);
}

static void check_list(int64_t width, bool ragged, bool wide)
{
    struct items items;
    int64_t offsets[MAX_ITEMS], starts[MAX_ITEMS + 1] = {0};
    int32_t short_offsets[MAX_ITEMS], short_starts[MAX_ITEMS + 1] = {0};
    struct pki_node run = {.size = width};
    start_items(&items, ragged ? PK_NODE_RAGGED : PK_NODE_LIST, &run, max_items());
    items.node.wide = wide;
    for (int64_t i = 0; i < items.node.count; i++) {
        int64_t bytes = ragged ? between(1, width) : width;
        short_offsets[i] = (int32_t)(offsets[i] = between(-9 * width, 9 * width));
        short_starts[i + 1] = (int32_t)(starts[i + 1] = starts[i] + bytes);
        if (i >= items.first)
            items.runs[items.run_count++] = (struct dtp_run){offsets[i], bytes};
    }
    items.node.shape.high = dtp_one_in(&rng, 2) ? 0 : INT32_MAX; /* for the loops that prefetch */
    items.node.offsets = wide ? (void *)offsets : short_offsets;
    items.node.starts = wide ? (void *)starts : short_starts;
    if (ragged)
        check_pair(&(width % 2 ? tier->ragged : tier->ragged_rows)[wide], &portable.ragged[wide],
                   &items);
    else
        check_pair(&tier->blocks[pki_width_class(width)].list[wide],
                   &portable.blocks[pki_width_class(width)].list[wide], &items);
}

START_TEST(blocks_of_every_width)
{
    set_up(_i);
    for (int64_t width = 1; width < 1200; width += width < 300 ? 1 : 29)
        for (int variant = 0; variant < 4; variant++) {
            check_loops(width, variant % 2);
            check_list(width, variant / 2, variant % 2);
        }
}
END_TEST

/* A kernel for blocks of 8 bytes gets blocks of 12, or more items than its node has. Either is
 * harmless here, so a release build goes on. */
START_TEST(a_broken_contract_aborts_if_assertions_are_on)
{
    set_up(0);
    uint8_t user[64] = {0}, packed[64];
    struct pki_node run = {.size = _i ? 8 : 12};
    struct pki_node loop = {.kind = PK_NODE_LOOP, .count = 2, .stride = 16, .child = &run};
    const struct pki_binding *binding = tier->blocks[pki_width_class(8)].strided.bindings;
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        signal(SIGABRT, SIG_DFL);
        _exit(binding->kernel(&loop, (uintptr_t)user, (uintptr_t)packed, 0, 2 + _i, binding));
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(LIBRARY_ASSERTS ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT : status == 0);
}
END_TEST

/* ---- Kernels for a pass ---- */

START_TEST(moves_of_every_shape)
{
    set_up(0);
    bool seen[PKI_MOVE_SHAPES] = {true}; /* shape 0 has no moves */
    for (int round = 0; round < 20000; round++) {
        struct pki_pass pass = {
            .step = 1, .to_step = between(-99, 99), .from_step = between(-99, 99)};
        int64_t widths[PKI_PASS_MOVES], count = between(1, 9), end = 0;
        for (int64_t i = 0, rank = 5; i < PKI_PASS_MOVES; end += widths[i++]) {
            rank = between(i == 0, rank);
            widths[i] = 1 << rank >> 1;
            pass.to[i] = end;
        }
        for (int i = 0; i < PKI_PASS_MOVES; i++)
            pass.from[i] = end - pass.to[i] - widths[i];

        struct stage s =
            set_stage(rows_at(pass.to_step, end, count), rows_at(pass.from_step, end, count));
        struct pki_pass_entry kernel = tier->moves[pki_move_shape(widths)];
        pass.kernel = kernel.kernel;
        ck_assert_int_eq(kernel.kernel(&pass, s.to, s.from, count), 0);
        for (int64_t step = 0; step < count; step++)
            for (int i = 0; i < PKI_PASS_MOVES; i++)
                copy_bytes(&s, step * pass.to_step + pass.to[i],
                           step * pass.from_step + pass.from[i], widths[i]);
        require_same(&s, kernel.name);
        seen[pki_move_shape(widths)] = true;
    }
    ck_assert_ptr_null(memchr(seen, false, sizeof seen));
}
END_TEST

/* ---- Kernels for a pattern, through their strategies ---- */

/* A node with its pattern, in one direction. */
struct patterned {
    struct pki_node node;
    struct pki_pattern pattern;
    struct pki_problem problem;
    int32_t offsets[MAX_ITEMS];
};

/* Items of a few short runs in any order, made of groups of `granule` bytes, and at most `gap` of
 * those apart. A list has them at a stride too. False if they form no pattern. */
static bool any_pattern(struct patterned *p, pk_node_kind kind, int64_t granule, int64_t gap)
{
    int64_t count = between(1, 4), lengths[4], displacements[4], order[4] = {0, 1, 2, 3}, end = 0;
    dtp_shuffle(&rng, order, count);
    for (int64_t i = 0; i < count; i++) {
        displacements[order[i]] = end + granule * between(0, i ? gap : 0);
        lengths[order[i]] = granule * between(1, 3);
        end = displacements[order[i]] + lengths[order[i]];
    }
    int64_t stride = (end + granule * between(-1, 6)) * (dtp_one_in(&rng, 3) ? -1 : 1);
    pk_type *item;
    const struct pki_plan *plan;
    REQUIRE_OK(pk_type_hindexed(count, lengths, displacements, PK_BYTE, &item));
    REQUIRE_OK(pki_get_plan(pki_object(keep(item)), PKI_ONE_COPY, &plan));
    p->node = (struct pki_node){.kind = kind, .count = 200, .child = plan->root};
    p->node.stride = kind == PK_NODE_LOOP ? stride : 0;
    p->node.offsets = kind == PK_NODE_LOOP ? NULL : p->offsets;
    for (int i = 0; i < p->node.count; i++)
        p->offsets[i] = i * (int32_t)stride;
    p->problem = (struct pki_problem){&p->node, (enum pki_direction)between(0, 1),
                                      PKI_NEEDS_PATTERN, &p->pattern};
    return pki_pattern_of_items(&p->node, p->problem.direction, &p->pattern);
}

static void any_planes(struct patterned *p, int64_t width)
{
    static struct pki_node run;
    int64_t planes = between(2, PKI_MAX_PLANES), rows = between(8, 200);
    run.size = width;
    p->node = (struct pki_node){.kind = PK_NODE_LOOP,
                                .size = rows * width,
                                .count = rows,
                                .stride = planes * width,
                                .child = &run};
    p->problem = (struct pki_problem){&p->node, (enum pki_direction)between(0, 1),
                                      PKI_NEEDS_PATTERN, &p->pattern};
    pki_pattern_of_planes(&p->node, planes, p->problem.direction, &p->pattern);
}

static struct stage stage_for(const struct pki_pattern *pattern, int64_t count)
{
    return set_stage(pki_widen(pattern->to, count), pki_widen(pattern->from, count));
}

static void check_binding(const struct patterned *p, const struct pki_binding *binding)
{
    struct pki_pattern pattern = p->pattern;
    bool packs = p->problem.direction == PKI_PACK;
    if (p->node.offsets)
        (packs ? &pattern.from : &pattern.to)->stride = p->offsets[1];
    int64_t count = between(1, p->node.count);
    struct stage s = stage_for(&pattern, count);
    binding->kernel(&p->node, packs ? s.from : s.to, packs ? s.to : s.from, 0, count, binding);
    for (int64_t i = 0; i < count; i++)
        for (const struct pki_field *f = pattern.fields; f < pattern.fields + pattern.field_count;
             f++)
            copy_bytes(&s, i * pattern.to.stride + f->to, i * pattern.from.stride + f->from,
                       f->bytes);
    require_same(&s, binding->name);
}

START_TEST(shuffles_against_bytes)
{
    set_up(0);
    int seen[PKI_PASS_MOVES] = {0};
    for (int round = 0; round < 10000; round++) {
        struct patterned p;
        if (!any_pattern(&p, PK_NODE_LOOP, 1 << round % 3, 4))
            continue;
        p.pattern.may_read_gaps = true; /* which a build with a sanitizer would forgo */
        if (pki_shuffles_cost(&p.problem, HUGE_VAL) == HUGE_VAL)
            continue;
        const struct pki_binding *binding = pki_shuffles_bind(&p.problem);
        check_binding(&p, binding);
        for (int i = 0; i < PKI_PASS_MOVES; i++)
            seen[i] += tier->shuffles[i].name == binding->name;
        pki_release(&binding->attachment);
    }
    for (int i = 0; i < PKI_PASS_MOVES; i++)
        ck_assert_msg(seen[i] || !tier->shuffles[i].kernel, "%s never ran", tier->shuffles[i].name);
}
END_TEST

/* A copy that the test may change, or NULL if permutes do not apply. The next call reuses it. */
static struct pki_permutation *permutation_of(const struct patterned *p)
{
    static PKI_DRAFT(struct pki_permutation, struct pki_permute, 8) copy;
    if (pki_permutes_cost(&p->problem, HUGE_VAL) == HUGE_VAL)
        return NULL;
    const struct pki_permutation *bound = (const void *)pki_permutes_bind(&p->problem);
    REQUIRE(bound, "permutes have a cost, but no binding");
    memcpy(&copy, bound, sizeof *bound + (size_t)bound->count * sizeof *bound->permutes);
    pki_release(&bound->binding.attachment);
    return &copy.table;
}

START_TEST(permutes_against_bytes)
{
    set_up(0);
    enum { SEVERAL, SINGLE, LISTED, FORMS };
    int seen[PKI_MAX_LOADS][PKI_GROUP_SIZES][FORMS] = {0};
    for (int round = 0; round < 40000 && tier->permutes[0][0].several.kernel; round++) {
        struct patterned p;
        if (round % 12 == 0)
            any_planes(&p, between(1, 9));
        else if (!any_pattern(&p, round % 3 == 2 ? PK_NODE_LIST : PK_NODE_LOOP, 1 << between(0, 2),
                              round % 2 ? 4 : 100))
            continue;
        struct pki_permutation *permutation = permutation_of(&p);
        if (!permutation)
            continue;
        permutation->beyond_cache = between(0, 400); /* for the loops that prefetch */
        check_binding(&p, &permutation->binding);
        seen[permutation->loads - 1][pki_log2(pki_min(permutation->granule, 4))]
            [permutation->count > 1 ? SEVERAL
             : p.node.offsets       ? LISTED
                                    : SINGLE]++;
    }
    const int *counts = **seen;
    for (size_t i = 0; i < sizeof seen / sizeof(int) && tier->permutes[0][0].several.kernel; i++)
        ck_assert_msg(counts[i], "form %zu of permute %zu never ran", i % FORMS, i / FORMS);
}
END_TEST

/* ---- Transposes ---- */

START_TEST(transposes_of_every_width)
{
    set_up(_i);
    struct pki_transpose_entry kernel = tier->transposes[_i];
    ck_assert(kernel.kernel || strcmp(pk_isa(), "portable") == 0);
    for (int64_t round = 0, width = 1 << _i; kernel.kernel && round < 300; round++) {
        int64_t least = PKI_TILE_BYTES / width;
        int64_t rows = between(least, 3 * least + 2), columns = between(least, 3 * least + 2);
        int64_t to_stride = (rows * width + between(0, 9)) * (round % 2 ? -1 : 1);
        int64_t from_stride = between(-columns * width - 9, columns * width + 9);
        struct stage s = set_stage(rows_at(to_stride, rows * width, columns),
                                   rows_at(from_stride, columns * width, rows));
        kernel.kernel(s.to, to_stride, s.from, from_stride, rows, columns, NULL);
        for (int64_t i = 0; i < rows; i++)
            for (int64_t j = 0; j < columns; j++)
                copy_bytes(&s, j * to_stride + i * width, i * from_stride + j * width, width);
        require_same(&s, kernel.name);
    }
}
END_TEST

/* ---- Reducers. The suite of reductions holds the portable ones to its oracle. ---- */

static void check_rows(const struct pki_reducer *reducer, const struct pki_reducer *reference)
{
    int64_t width = reducer->width, bytes = width * between(1, dtp_one_in(&rng, 2) ? 4 : 150);
    struct pki_rows rows = {.to_stride = (bytes + between(0, 9)) * (dtp_one_in(&rng, 3) ? -1 : 1),
                            .from_stride = between(-bytes - 9, bytes + 9),
                            .bytes = bytes,
                            .count = between(1, 11)};
    struct stage s = set_stage(rows_at(rows.to_stride, bytes, rows.count),
                               rows_at(rows.from_stride, bytes, rows.count));
    rows.from = s.from;
    rows.to = s.to;
    reducer->rows(&rows);
    rows.to = s.reference;
    reference->rows(&rows);
    require_same(&s, reducer->name);
}

static void check_permuted(const struct pki_reducer *reducer, const struct pki_reducer *reference)
{
    struct patterned loop;
    const struct pki_permutation *p =
        any_pattern(&loop, PK_NODE_LOOP, reducer->width, 4) ? permutation_of(&loop) : NULL;
    if (!p || p->count > 1 || p->loads > 2)
        return;
    const struct pki_pattern pattern = loop.pattern;
    int64_t count = between(1, 50);
    struct stage s = stage_for(&pattern, count);
    reducer->permuted[p->loads - 1](p, s.to, s.from, count);
    for (const struct pki_field *f = pattern.fields; f < pattern.fields + pattern.field_count; f++)
        reference->rows(&(struct pki_rows){s.reference + (uintptr_t)f->to,
                                           s.from + (uintptr_t)f->from, pattern.to.stride,
                                           pattern.from.stride, f->bytes, count});
    require_same(&s, reducer->name);
}

START_TEST(reducers_of_every_operation)
{
    set_up(_i);
    for (int element = 0; element < PKI_BUILTIN_COUNT; element++) {
        const struct pki_reducer *reducer = &tier->reducers[element][_i + 1];
        for (int round = 0; reducer->rows && round < 100; round++) {
            check_rows(reducer, &portable.reducers[element][_i + 1]);
            if (reducer->permuted[0])
                check_permuted(reducer, &portable.reducers[element][_i + 1]);
        }
    }
}
END_TEST

SUITE("kernels", {blocks_of_every_width, 12}, {a_broken_contract_aborts_if_assertions_are_on, 2},
      {moves_of_every_shape}, {shuffles_against_bytes}, {permutes_against_bytes},
      {transposes_of_every_width, PKI_TILE_WIDTHS},
      {reducers_of_every_operation, PKI_OPERATIONS - 1})
