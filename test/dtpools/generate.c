/* Layouts are disjoint by construction: copies go into slots at least one true extent apart. Where
 * overlap is allowed, some of those distances are then drawn at random instead. */
#include "generate.h"

#include <stdlib.h>

enum { MAX_DEPTH = 5, MAX_AXES = 4, MAX_MEMBERS = 40, ATTEMPTS = 20 };

struct generator {
    struct dtp_pool *pool;
    struct dtp_rng *rng;
    struct dtp_request request;
    int64_t wide_gaps_left; /* few, since nesting multiplies them into huge buffers */
};

typedef const struct dtp_layout layout;

static layout *nest(struct generator *g, int64_t repeats, int depth);

/* ---- Choices ---- */

static int64_t between(struct generator *g, int64_t low, int64_t high)
{
    return dtp_between(g->rng, low, high);
}

static bool one_in(struct generator *g, int64_t n)
{
    return dtp_one_in(g->rng, n);
}

static bool overlaps_here(struct generator *g)
{
    return g->request.may_overlap && one_in(g, 6);
}

static int64_t divisor_of(struct generator *g, int64_t n)
{
    int64_t chosen = 1, seen = 0;
    for (int64_t d = 1; d * d <= n; d++)
        if (n % d == 0 && one_in(g, ++seen))
            chosen = d;
    return one_in(g, 2) ? chosen : n / chosen;
}

/* Mostly none or a few bytes; sometimes more than a page. */
static int64_t gap_bytes(struct generator *g)
{
    if (one_in(g, 12) && g->wide_gaps_left-- > 0)
        return between(g, 1, 1 << between(g, 6, 14));
    return one_in(g, 3) ? 0 : between(g, 1, 4) << between(g, 0, 3);
}

static int64_t sign(struct generator *g)
{
    return one_in(g, 5) ? -1 : 1;
}

/* The order in which `count` things lie in memory. */
static int64_t *placement(struct generator *g, int64_t count)
{
    int64_t *order = dtp_numbers(g->pool, count), direction = sign(g);
    for (int64_t i = 0; i < count; i++)
        order[i] = direction > 0 ? i : count - 1 - i;
    if (one_in(g, 3))
        dtp_shuffle(g->rng, order, count);
    return order;
}

/* ---- Constructors around an element ---- */

static layout *resize(struct generator *g, layout *element)
{
    int64_t extent = overlaps_here(g) ? between(g, 0, element->true_extent)
                                      : element->true_extent + gap_bytes(g);
    extent *= sign(g);
    return DTP_MAKE(g->pool, DTP_RESIZED, .element = element, .lb = between(g, -16, 16),
                    .extent = extent);
}

/* An element whose copies, one extent apart, keep clear of each other. */
static layout *stackable(struct generator *g, layout *element)
{
    return labs(element->extent) >= element->true_extent ? element : resize(g, element);
}

static int64_t away_from_zero(int64_t extent, int64_t bytes)
{
    return extent < 0 ? -bytes : bytes;
}

static layout *vector(struct generator *g, layout *element, int64_t copies)
{
    int64_t length = one_in(g, 2) ? 1 : divisor_of(g, copies);
    int64_t stride = overlaps_here(g) ? between(g, 0, length) : length + between(g, 0, 3);
    enum dtp_kind kind = one_in(g, 2) ? DTP_VECTOR : DTP_HVECTOR;
    if (kind == DTP_HVECTOR)
        stride = stride * labs(element->extent) + gap_bytes(g);
    stride *= sign(g);
    return DTP_MAKE(g->pool, kind, .count = copies / length, .length = length, .stride = stride,
                    .element = element);
}

/* Displacements for a list. The gaps either repeat with a short period, which the planner should
 * turn into a loop, or are all random. */
static int64_t *displace_blocks(struct generator *g, const struct dtp_layout *list, bool in_bytes)
{
    int64_t *displacements = dtp_numbers(g->pool, list->count), *order = placement(g, list->count);
    int64_t period = one_in(g, 2) ? between(g, 1, 4) : list->count, widest = between(g, 0, 5);
    int64_t *gaps = dtp_numbers(g->pool, period), next = between(g, -8, 8);
    int64_t extent = list->element->extent;
    bool overlap = overlaps_here(g);
    for (int64_t i = 0; i < period; i++)
        gaps[i] = between(g, overlap ? -widest : 0, widest);

    for (int64_t i = 0; i < list->count; i++) {
        int64_t length = list->lengths ? list->lengths[order[i]] : list->length;
        displacements[order[i]] = next;
        next += in_bytes ? length * extent + away_from_zero(extent, gaps[i % period])
                         : length + gaps[i % period];
    }
    return displacements;
}

static layout *indexed_block(struct generator *g, layout *element, int64_t copies)
{
    bool in_bytes = one_in(g, 2);
    struct dtp_layout list = {.kind = in_bytes ? DTP_HINDEXED_BLOCK : DTP_INDEXED_BLOCK,
                              .length = one_in(g, 2) ? 1 : divisor_of(g, copies),
                              .element = element};
    list.count = copies / list.length;
    list.displacements = displace_blocks(g, &list, in_bytes);
    return dtp_make(g->pool, list);
}

static layout *indexed(struct generator *g, layout *element, int64_t copies)
{
    bool in_bytes = one_in(g, 2);
    int64_t *lengths = dtp_numbers(g->pool, 2 * copies), count = 0;
    int64_t longest = 1 << between(g, 0, 8), period = one_in(g, 3) ? between(g, 1, 4) : 2 * copies;
    for (int64_t left = copies; left > 0; left -= lengths[count++]) {
        bool may_be_empty = count > 0 && lengths[count - 1] > 0;
        int64_t length =
            count >= period ? lengths[count - period] : between(g, may_be_empty ? 0 : 1, longest);
        lengths[count] = length < left ? length : left;
    }

    struct dtp_layout list = {.kind = in_bytes ? DTP_HINDEXED : DTP_INDEXED,
                              .count = count,
                              .lengths = lengths,
                              .element = element};
    list.displacements = displace_blocks(g, &list, in_bytes);
    return dtp_make(g->pool, list);
}

static int64_t *shape_of(struct generator *g, int64_t axes, int64_t copies)
{
    int64_t *shape = dtp_numbers(g->pool, axes);
    for (int64_t d = 0; d < axes; copies /= shape[d++])
        shape[d] = d == axes - 1 ? copies : divisor_of(g, copies);
    return shape;
}

static layout *subarray(struct generator *g, layout *element, int64_t copies)
{
    int64_t axes = between(g, 1, MAX_AXES), *subsizes = shape_of(g, axes, copies);
    int64_t *sizes = dtp_numbers(g->pool, axes), *starts = dtp_numbers(g->pool, axes);
    for (int64_t d = 0; d < axes; d++) {
        sizes[d] = subsizes[d] + (one_in(g, 2) ? 0 : between(g, 1, 3));
        starts[d] = between(g, 0, sizes[d] - subsizes[d]);
    }
    return DTP_MAKE(g->pool, DTP_SUBARRAY, .count = axes, .sizes = sizes, .subsizes = subsizes,
                    .starts = starts, .order = one_in(g, 2) ? PK_ORDER_C : PK_ORDER_FORTRAN,
                    .element = element);
}

/* The axes lie in memory in any order, which makes transposes. Half of them are written as nested
 * loops over elements whose extent is shrunk or stretched to the stride. */
static layout *permuted_axes(struct generator *g, layout *element, int64_t copies)
{
    int64_t axes = between(g, 1, MAX_AXES), *shape = shape_of(g, axes, copies);
    int64_t *strides = dtp_numbers(g->pool, axes), *order = placement(g, axes);
    int64_t stride = element->true_extent;
    for (int64_t i = 0; i < axes; stride *= shape[order[i++]]) {
        stride += one_in(g, 3) ? gap_bytes(g) : 0;
        strides[order[i]] = overlaps_here(g) ? between(g, 0, stride) : stride;
        strides[order[i]] *= sign(g);
    }
    if (one_in(g, 2))
        return DTP_MAKE(g->pool, DTP_NDARRAY, .count = axes, .shape = shape, .strides = strides,
                        .element = element);
    for (int64_t d = axes - 1; d >= 0; d--) {
        element = DTP_MAKE(g->pool, DTP_RESIZED, .element = element, .extent = strides[d]);
        element = DTP_MAKE(g->pool, DTP_CONTIGUOUS, .count = shape[d], .element = element);
    }
    return element;
}

static layout *contiguous(struct generator *g, layout *element, int64_t copies)
{
    return DTP_MAKE(g->pool, DTP_CONTIGUOUS, .count = copies, .element = element);
}

/* ---- Structs ---- */

static layout *place_members(struct generator *g, int64_t count, const int64_t *lengths,
                             layout *const *members)
{
    int64_t *displacements = dtp_numbers(g->pool, count), *order = placement(g, count);
    int64_t next = one_in(g, 2) ? 0 : between(g, -40, 40);
    bool aligned = one_in(g, 2);
    for (int64_t i = 0; i < count; i++) {
        layout *block = contiguous(g, members[order[i]], lengths[order[i]]);
        while (aligned && (next - block->true_lb) % block->alignment != 0)
            next++;
        displacements[order[i]] = next - block->true_lb;
        next += overlaps_here(g) ? between(g, 0, block->true_extent) : block->true_extent;
        next += one_in(g, 2) ? 0 : gap_bytes(g);
    }
    return DTP_MAKE(g->pool, DTP_STRUCT, .count = count, .lengths = lengths,
                    .displacements = displacements, .members = members);
}

/* A struct that splits the repeats among its members: new types, repeats of the last, or empty. */
static layout *mixed_struct(struct generator *g, int64_t repeats, int depth)
{
    int64_t max_count = one_in(g, 8) ? between(g, 5, MAX_MEMBERS) : between(g, 1, 4), count = 0;
    int64_t *lengths = dtp_numbers(g->pool, max_count);
    layout **members = dtp_allocate(g->pool, max_count, sizeof(void *));

    for (int64_t each = 0; repeats > 0 && count < max_count; repeats -= each * lengths[count++]) {
        bool is_last = count == max_count - 1;
        if (!is_last && one_in(g, 10)) {
            members[count] = contiguous(g, g->request.signature->basics[0], 0);
            lengths[count] = between(g, 0, 2);
            each = 0;
        } else if (!is_last && each > 0 && each <= repeats && one_in(g, 3)) {
            members[count] = members[count - 1];
            lengths[count] = 1;
        } else {
            int64_t share =
                is_last ? repeats : between(g, 1, 1 + (repeats - 1) / (max_count - count));
            lengths[count] = divisor_of(g, share);
            each = share / lengths[count];
            members[count] = stackable(g, nest(g, each, max_count > 4 ? depth / 3 : depth));
        }
    }
    return place_members(g, count, lengths, members);
}

/* ---- Whole layouts ---- */

static layout *one_signature(struct generator *g)
{
    const struct dtp_signature *signature = g->request.signature;
    if (signature->terms == 1 && signature->lengths[0] == 1)
        return signature->basics[0];

    int64_t *lengths = dtp_numbers(g->pool, signature->terms);
    layout **members = dtp_allocate(g->pool, signature->terms, sizeof(void *));
    for (int64_t i = 0; i < signature->terms; i++) {
        lengths[i] = signature->lengths[i];
        members[i] = signature->basics[i];
    }
    return place_members(g, signature->terms, lengths, members);
}

static layout *nest(struct generator *g, int64_t repeats, int depth)
{
    static layout *(*const constructors[])(struct generator *, layout *, int64_t) = {
        contiguous, vector, vector, indexed, indexed_block, subarray, permuted_axes};
    enum { CONSTRUCTORS = sizeof constructors / sizeof *constructors };

    if (depth == 0 && repeats == 1)
        return one_signature(g);
    if (depth > 0 && one_in(g, 8))
        return resize(g, nest(g, repeats, depth - 1));
    if (depth > 0 && one_in(g, 4))
        return mixed_struct(g, repeats, depth - 1);

    int64_t copies = depth == 0 ? repeats : divisor_of(g, repeats);
    layout *element = stackable(g, nest(g, repeats / copies, depth > 0 ? depth - 1 : 0));
    return constructors[between(g, 0, CONSTRUCTORS - 1)](g, element, copies);
}

/* The terms one after the other, without alignment. */
static layout *tightest(struct dtp_pool *pool, const struct dtp_signature *signature)
{
    int64_t *displacements = dtp_numbers(pool, signature->terms), next = 0;
    for (int64_t i = 0; i < signature->terms; i++) {
        displacements[i] = next;
        next += signature->lengths[i] * signature->basics[i]->extent;
    }
    layout *terms =
        DTP_MAKE(pool, DTP_STRUCT, .count = signature->terms, .lengths = signature->lengths,
                 .displacements = displacements, .members = signature->basics);
    return DTP_MAKE(pool, DTP_RESIZED, .element = terms, .extent = next);
}

int64_t dtp_least_bytes(const struct dtp_signature *signature, int64_t repeats)
{
    struct dtp_pool pool = {0};
    int64_t extent = tightest(&pool, signature)->extent;
    dtp_empty(&pool);
    return extent * repeats;
}

layout *dtp_generate(struct dtp_pool *pool, struct dtp_rng *rng, struct dtp_request request)
{
    struct generator g = {pool, rng, request, 0};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g.wide_gaps_left = attempt < ATTEMPTS / 4 ? 2 : 0;
        int64_t count = one_in(&g, 2) ? 1 : divisor_of(&g, request.repeats);
        int depth = (int)between(&g, 0, MAX_DEPTH * (ATTEMPTS - attempt) / ATTEMPTS);
        layout *element = nest(&g, request.repeats / count, depth);
        layout *whole = contiguous(&g, count > 1 ? stackable(&g, element) : element, count);
        if (whole->true_extent <= request.max_bytes)
            return whole;
    }
    return contiguous(&g, tightest(pool, request.signature), request.repeats);
}

const struct dtp_layout *dtp_generate_darray(struct dtp_pool *pool, struct dtp_rng *rng,
                                             const struct dtp_layout *element, int64_t most)
{
    int64_t axes = dtp_one_in(rng, 50) ? 0 : dtp_between(rng, 1, 4), processes = 1;
    int64_t *sizes = dtp_numbers(pool, axes), *distributions = dtp_numbers(pool, axes);
    int64_t *blocks = dtp_numbers(pool, axes), *grid = dtp_numbers(pool, axes);
    for (int64_t i = 0; i < axes; i++) {
        /* One axis is often long, so that it has too many blocks for a plan to list. */
        int64_t longest = dtp_one_in(rng, axes - i) || most < 14 ? most : 14;
        sizes[i] = dtp_one_in(rng, 100) ? 0 : dtp_between(rng, 1, longest);
        most /= sizes[i] ? sizes[i] : 1;
    }
    dtp_shuffle(rng, sizes, axes);
    for (int64_t i = 0; i < axes; processes *= grid[i++]) {
        distributions[i] = dtp_one_in(rng, 2) ? PK_DISTRIBUTE_CYCLIC : dtp_between(rng, 0, 1);
        grid[i] = distributions[i] == PK_DISTRIBUTE_NONE ? 1 : dtp_between(rng, 1, 3);
        int64_t least = 1;
        while (distributions[i] == PK_DISTRIBUTE_BLOCK && least * grid[i] < sizes[i])
            least++;
        blocks[i] = dtp_one_in(rng, 4) ? PK_DEFAULT_BLOCK : least + dtp_between(rng, 0, 4);
    }
    int64_t rank = dtp_one_in(rng, 3) ? 0 : dtp_between(rng, 0, processes - 1);
    return DTP_MAKE(pool, DTP_DARRAY, .processes = processes, .rank = rank, .count = axes,
                    .sizes = sizes, .distributions = distributions, .blocks = blocks, .grid = grid,
                    .order = dtp_one_in(rng, 2) ? PK_ORDER_C : PK_ORDER_FORTRAN,
                    .element = element);
}
