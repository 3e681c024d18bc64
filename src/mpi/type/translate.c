#include "translate.h"

#include <stdlib.h>

#include "contents.h"

/* An MPI may return copies of a type's members. Then a shared one is not recognised, and is walked
 * each time that it is used, so the walk needs a limit of its own. */
enum { DEEPEST = 256, MOST_PARTS = 1 << 20 };

struct walk {
    int depth, parts;
    struct pkm_traits traits; /* of the derived type that is being built */
    struct pkm_holds *holds;
};

struct bounds {
    MPI_Count size, lb, extent, true_lb, true_extent;
};

static pk_type *translate(struct walk *walk, MPI_Datatype type);

/* A part of `sizes` is aligned at any multiple of the highest bit. */
static bool is_aligned(int64_t offset, int64_t sizes)
{
    return sizes == 0 || offset % ((int64_t)1 << (63 - __builtin_clzll((uint64_t)sizes))) == 0;
}

static void add_traits(struct pkm_traits *to, struct pkm_traits more)
{
    to->has_long_double |= more.has_long_double;
    to->is_misaligned |= more.is_misaligned;
    to->is_converted |= more.is_converted;
    to->sizes |= more.sizes;
}

static struct bounds bounds_of(MPI_Datatype type)
{
    struct bounds b = {0};
    mpi()->Type_size_x(type, &b.size);
    mpi()->Type_get_extent_x(type, &b.lb, &b.extent);
    mpi()->Type_get_true_extent_x(type, &b.true_lb, &b.true_extent);
    return b;
}

/* Only the places of the bytes matter, where an element ends, and for external32 where its numbers
 * lie. So the others are known by their size, and a pair with a gap by that of its value. */
static pk_type *translate_predefined(struct walk *walk, MPI_Datatype type, struct bounds b)
{
    enum { WIDEST = 16 };
    static pk_type *const by_size[WIDEST + 1] = {
        [1] = PK_BYTE,           [2] = PK_U16, [4] = PK_U32,
        [6] = PK_SHORT_INT,      [8] = PK_U64, [12] = PK_DOUBLE_INT,
        [16] = PK_DOUBLE_COMPLEX};
    walk->traits.has_long_double |= type == mpi()->long_double || b.extent > WIDEST;
    walk->traits.is_misaligned |= !is_aligned(b.size, b.size);
    walk->traits.sizes |= b.size;
    for (const struct pkm_external *known = mpi()->external; known->numbers; known++)
        if (known->type == type && pk_type_size(known->numbers) == b.size)
            return known->numbers;

    walk->traits.is_converted = true;
    pk_type *built = b.size <= WIDEST ? by_size[b.size] : NULL;
    if (!built)
        pk_type_contiguous(b.size, PK_BYTE, &built);
    return built;
}

static pk_type *build_struct(struct walk *walk, struct pkm_contents *c)
{
    int64_t count = *pkm_next_counts(c, 1), done = 0;
    int64_t *lengths = (int64_t *)pkm_next_counts(c, count);
    pk_type **members = malloc(((size_t)count + 1) * sizeof(void *)), *built = NULL;
    struct pkm_traits all = walk->traits;
    uint64_t size = 0; /* it may wrap, which keeps its alignment */
    for (; members && done < count; done++) {
        bool repeats = done > 0 && c->types[done] == c->types[done - 1];
        walk->traits = repeats ? walk->traits : (struct pkm_traits){0};
        members[done] = repeats ? pk_type_ref(members[done - 1]) : translate(walk, c->types[done]);
        if (!members[done])
            break;
        if (pk_type_size(members[done]) == 0)
            lengths[done] = 0; /* so that it stays out of the true bounds */
        if (lengths[done] == 0)
            continue;
        add_traits(&all, walk->traits);
        all.is_misaligned |= !is_aligned((int64_t)size, walk->traits.sizes);
        size += (uint64_t)lengths[done] * (uint64_t)pk_type_size(members[done]);
    }
    all.is_misaligned |= !is_aligned((int64_t)size, all.sizes);
    walk->traits = all;
    if (members && done == count)
        pk_type_struct(count, lengths, pkm_next_addresses(c, count), members, &built);
    while (done > 0)
        pk_type_unref(members[--done]);
    free(members);
    return built;
}

static pk_order next_order(struct pkm_contents *c)
{
    return *pkm_next_integers(c, 1) == MPI_ORDER_C ? PK_ORDER_C : PK_ORDER_FORTRAN;
}

static pk_type *build_subarray(struct pkm_contents *c, pk_type *element)
{
    pk_type *built;
    int64_t axes = *pkm_next_integers(c, 1);
    const int64_t *sizes = pkm_next_counts(c, 3 * axes);
    pk_type_subarray(axes, sizes, sizes + axes, sizes + 2 * axes, next_order(c), element, &built);
    return built;
}

static pk_type *build_darray(struct pkm_contents *c, pk_type *element)
{
    pk_type *built;
    const int64_t *head = pkm_next_integers(c, 3), axes = head[2];
    const int64_t *sizes = pkm_next_counts(c, axes);
    int64_t *distributions = (int64_t *)pkm_next_integers(c, 3 * axes);
    int64_t *blocks = distributions + axes, *grid = blocks + axes;
    for (int64_t i = 0; i < axes; i++) {
        distributions[i] = distributions[i] == MPI_DISTRIBUTE_BLOCK    ? PK_DISTRIBUTE_BLOCK
                           : distributions[i] == MPI_DISTRIBUTE_CYCLIC ? PK_DISTRIBUTE_CYCLIC
                                                                       : PK_DISTRIBUTE_NONE;
        blocks[i] = blocks[i] == MPI_DISTRIBUTE_DFLT_DARG ? PK_DEFAULT_BLOCK : blocks[i];
    }
    pk_type_darray(head[0], head[1], axes, sizes, distributions, blocks, grid, next_order(c),
                   element, &built);
    return built;
}

static pk_type *build_blocks(struct pkm_contents *c, pk_type *element)
{
    pk_type *built;
    int64_t count = *pkm_next_counts(c, 1);
    bool is_ragged = c->combiner == MPI_COMBINER_INDEXED || c->combiner == MPI_COMBINER_HINDEXED;
    const int64_t *lengths = pkm_next_counts(c, is_ragged ? count : 1);
    if (c->combiner == MPI_COMBINER_VECTOR)
        pk_type_vector(count, *lengths, *pkm_next_counts(c, 1), element, &built);
    else if (c->combiner == MPI_COMBINER_HVECTOR)
        pk_type_hvector(count, *lengths, *pkm_next_addresses(c, 1), element, &built);
    else if (c->combiner == MPI_COMBINER_INDEXED)
        pk_type_indexed(count, lengths, pkm_next_counts(c, count), element, &built);
    else if (c->combiner == MPI_COMBINER_HINDEXED)
        pk_type_hindexed(count, lengths, pkm_next_addresses(c, count), element, &built);
    else if (c->combiner == MPI_COMBINER_INDEXED_BLOCK)
        pk_type_indexed_block(count, *lengths, pkm_next_counts(c, count), element, &built);
    else
        pk_type_hindexed_block(count, *lengths, pkm_next_addresses(c, count), element, &built);
    return built;
}

static pk_type *build_around(struct pkm_contents *c, pk_type *element)
{
    pk_type *built;
    switch (c->combiner) {
    case MPI_COMBINER_DUP:
    case MPI_COMBINER_RESIZED:
        return pk_type_ref(element);
    case MPI_COMBINER_CONTIGUOUS:
        pk_type_contiguous(*pkm_next_counts(c, 1), element, &built);
        return built;
    case MPI_COMBINER_VECTOR:
    case MPI_COMBINER_HVECTOR:
    case MPI_COMBINER_INDEXED:
    case MPI_COMBINER_HINDEXED:
    case MPI_COMBINER_INDEXED_BLOCK:
    case MPI_COMBINER_HINDEXED_BLOCK:
        return build_blocks(c, element);
    case MPI_COMBINER_SUBARRAY:
        return build_subarray(c, element);
    case MPI_COMBINER_DARRAY:
        return build_darray(c, element);
    default:
        return NULL;
    }
}

static pk_type *translate_derived(struct walk *walk, MPI_Datatype type)
{
    struct pkm_contents contents;
    pk_type *element = NULL, *built = NULL;
    bool is_open = pkm_open_contents(type, &contents);
    walk->depth++;
    if (is_open && contents.combiner == MPI_COMBINER_STRUCT)
        built = build_struct(walk, &contents);
    else if (is_open && contents.type_count == 1 && (element = translate(walk, *contents.types)))
        built = build_around(&contents, element);
    walk->depth--;
    pk_type_unref(element);
    pkm_close_contents(&contents);
    return built;
}

/* The MPIs' rules for bounds differ, so every part gets the extent that this one gives it. */
static pk_type *with_extent(pk_type *built, struct bounds b)
{
    int64_t extent;
    if (!built || (pk_type_extent(built, NULL, &extent) == PK_OK && extent == b.extent))
        return built;
    pk_type *resized;
    pk_type_resized(built, b.lb, b.extent, &resized);
    pk_type_unref(built);
    return resized;
}

static pk_type *translate(struct walk *walk, MPI_Datatype type)
{
    if (walk->depth > DEEPEST || ++walk->parts > MOST_PARTS)
        return NULL;
    struct bounds b = bounds_of(type);
    if (b.size == 0 || pkm_is_predefined(type))
        return with_extent(b.size == 0 ? PK_EMPTY : translate_predefined(walk, type, b), b);

    const struct pkm_member *known = pkm_find_member(type, &walk->holds);
    struct pkm_traits outer = walk->traits;
    walk->traits = known ? known->traits : (struct pkm_traits){0};
    pk_type *built =
        known ? pk_type_ref(known->type) : with_extent(translate_derived(walk, type), b);
    if (built && !known && walk->depth > 0)
        pkm_share_member(type, (struct pkm_member){built, walk->traits}, &walk->holds);
    add_traits(&walk->traits, outer);
    return built;
}

struct pkm_translation pkm_translate(MPI_Datatype type)
{
    struct walk walk = {0};
    pk_type *built = translate(&walk, type);
    if (!built)
        return (struct pkm_translation){.holds = walk.holds};

    struct bounds b = bounds_of(type);
    int64_t low, span;
    pk_type_true_extent(built, &low, &span);
    bool lies_within = span == 0 || (low >= b.true_lb && low - b.true_lb <= b.true_extent - span);
    return (struct pkm_translation){built, walk.holds, walk.traits,
                                    pk_type_size(built) == b.size && lies_within};
}
