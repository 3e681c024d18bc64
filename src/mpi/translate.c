#include "translate.h"

#include <pthread.h>
#include <stdlib.h>

#include "contents.h"

/* An MPI may return copies of a type's members. Then a shared one is not recognised, and is walked
 * each time that it is used, so the walk needs a limit of its own. */
enum { DEEPEST = 256, MOST_PARTS = 1 << 20 };

struct traits {
    bool has_long_double, has_struct;
    int64_t sizes; /* of the predefined parts, ORed */
};

struct walk {
    int depth, parts;
    struct traits traits; /* of the derived type that is being built */
};

/* A derived type's translation is an attribute of that type. So all that share the type share its
 * translation, and a handle that the MPI reuses starts without one. */
struct cached {
    pk_type *type;
    struct traits traits;
};

static int cache_key = MPI_KEYVAL_INVALID;

struct bounds {
    MPI_Count size, lb, extent, true_lb, true_extent;
};

static pk_type *translate(struct walk *walk, MPI_Datatype type);

static struct bounds bounds_of(MPI_Datatype type)
{
    struct bounds b = {0};
    mpi.Type_size_x(type, &b.size);
    mpi.Type_get_extent_x(type, &b.lb, &b.extent);
    mpi.Type_get_true_extent_x(type, &b.true_lb, &b.true_extent);
    return b;
}

/* Only the places of the bytes matter, so most are known by their size. */
static pk_type *translate_predefined(struct walk *walk, MPI_Datatype type, struct bounds b)
{
    enum { WIDEST = 16 };
    static pk_type *const by_size[WIDEST + 1] = {
        [1] = PK_BYTE, [2] = PK_U16, [4] = PK_U32, [8] = PK_U64, [16] = PK_DOUBLE_COMPLEX};
    walk->traits.has_long_double |= type == mpi.long_double || b.extent > WIDEST;
    walk->traits.has_struct |= b.extent > b.size;
    walk->traits.sizes |= b.size;
    pk_type *built = b.size <= WIDEST ? by_size[b.size] : NULL;
    int64_t index = sizeof(int);
    if (b.true_extent > b.size) /* a pair with a gap */
        pk_type_hindexed(2, (int64_t[]){b.size - index, index},
                         (int64_t[]){0, b.true_extent - index}, PK_BYTE, &built);
    else if (!built)
        pk_type_contiguous(b.size, PK_BYTE, &built);
    return built;
}

static pk_type *build_struct(struct walk *walk, struct pkm_contents *c)
{
    int64_t count = *pkm_next_counts(c, 1), done = 0;
    int64_t *lengths = (int64_t *)pkm_next_counts(c, count);
    pk_type **members = malloc(((size_t)count + 1) * sizeof(void *)), *built = NULL;
    for (; members && done < count; done++) {
        bool repeats = done > 0 && c->types[done] == c->types[done - 1];
        walk->traits.has_struct |= done > 0 && !repeats;
        members[done] = repeats ? pk_type_ref(members[done - 1]) : translate(walk, c->types[done]);
        if (!members[done])
            break;
        if (pk_type_size(members[done]) == 0)
            lengths[done] = 0; /* so that it stays out of the true bounds */
    }
    if (members && done == count)
        pk_type_struct(count, lengths, pkm_next_addresses(c, count), members, &built);
    while (done > 0)
        pk_type_unref(members[--done]);
    free(members);
    return built;
}

static pk_type *build_subarray(struct pkm_contents *c, pk_type *element)
{
    pk_type *built;
    int64_t axes = *pkm_next_integers(c, 1);
    const int64_t *sizes = pkm_next_counts(c, 3 * axes);
    pk_order order = *pkm_next_integers(c, 1) == MPI_ORDER_C ? PK_ORDER_C : PK_ORDER_FORTRAN;
    pk_type_subarray(axes, sizes, sizes + axes, sizes + 2 * axes, order, element, &built);
    return built;
}

static pk_type *build_darray(struct pkm_contents *c, pk_type *element)
{
    const int64_t *head = pkm_next_integers(c, 3);
    struct pkm_darray array = {head[0], head[1], head[2]};
    array.sizes = pkm_next_counts(c, array.dimensions);
    array.distributions = pkm_next_integers(c, array.dimensions);
    array.blocks = pkm_next_integers(c, array.dimensions);
    array.grid = pkm_next_integers(c, array.dimensions);
    array.is_fortran = *pkm_next_integers(c, 1) == MPI_ORDER_FORTRAN;
    return pkm_build_darray(&array, element);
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

/* ---- The cache ---- */

static const struct cached *find_cached(MPI_Datatype type)
{
    struct cached *cached;
    int is_found = 0;
    if (cache_key != MPI_KEYVAL_INVALID)
        mpi.Type_get_attr(type, cache_key, (void *)&cached, &is_found);
    return is_found ? cached : NULL;
}

static int free_cached(MPI_Datatype type, int key, void *cached, void *state)
{
    pk_type_unref(((struct cached *)cached)->type);
    free(cached);
    return MPI_SUCCESS;
}

/* Setting the attribute twice would free a value that another thread is reading, hence the lock.
 * Nobody waits for it, since the caller may be a callback that holds one of the MPI's own. */
static void add_to_cache(MPI_Datatype type, pk_type *built, struct traits traits)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (cache_key == MPI_KEYVAL_INVALID || pthread_mutex_trylock(&lock) != 0)
        return;
    struct cached *cached = find_cached(type) ? NULL : malloc(sizeof *cached);
    if (cached) {
        *cached = (struct cached){pk_type_ref(built), traits};
        if (mpi.Type_set_attr(type, cache_key, cached) != MPI_SUCCESS)
            free_cached(type, cache_key, cached, NULL);
    }
    pthread_mutex_unlock(&lock);
}

void pkm_open_translations(MPI_Type_copy_attr_function *copy_nothing)
{
    mpi.Type_create_keyval(copy_nothing, free_cached, &cache_key, NULL);
}

void pkm_close_translations(void)
{
    if (cache_key != MPI_KEYVAL_INVALID)
        mpi.Type_free_keyval(&cache_key);
}

/* ---- The walk ---- */

static pk_type *translate(struct walk *walk, MPI_Datatype type)
{
    if (walk->depth > DEEPEST || ++walk->parts > MOST_PARTS)
        return NULL;
    struct bounds b = bounds_of(type);
    if (b.size == 0 || pkm_is_predefined(type))
        return with_extent(b.size == 0 ? PK_EMPTY : translate_predefined(walk, type, b), b);

    const struct cached *cached = find_cached(type);
    struct traits outer = walk->traits;
    walk->traits = cached ? cached->traits : (struct traits){0};
    pk_type *built =
        cached ? pk_type_ref(cached->type) : with_extent(translate_derived(walk, type), b);
    if (built && !cached)
        add_to_cache(type, built, walk->traits);
    walk->traits.has_long_double |= outer.has_long_double;
    walk->traits.has_struct |= outer.has_struct;
    walk->traits.sizes |= outer.sizes;
    return built;
}

struct pkm_translation pkm_translate(MPI_Datatype type)
{
    struct walk walk = {0};
    pk_type *built = translate(&walk, type);
    if (!built)
        return (struct pkm_translation){0};

    struct bounds b = bounds_of(type);
    int64_t low, span;
    pk_type_true_extent(built, &low, &span);
    bool lies_within = span == 0 || (low >= b.true_lb && low - b.true_lb <= b.true_extent - span);
    return (struct pkm_translation){built, walk.traits.has_long_double, walk.traits.has_struct,
                                    (walk.traits.sizes & (walk.traits.sizes - 1)) != 0,
                                    pk_type_size(built) == b.size && lies_within};
}
