#include "estimate.h"

#include "contents.h"

/* Past these, a look would cost about as much as the translation that it is to avoid. */
enum { MOST_ARGUMENTS = 32, MOST_CONSTRUCTORS = 16 };

struct walk {
    int constructors;
    int64_t arguments;
};

static double blocks_in(struct walk *walk, MPI_Datatype type);

/* So many neighbouring copies of an element. Those of one block are taken to join. */
static double repeated(int64_t copies, double element)
{
    return element > 1 ? (double)copies * element : 1;
}

static double blocks_in_struct(struct walk *walk, struct pkm_contents *c)
{
    int64_t count = *pkm_next_counts(c, 1);
    const int64_t *lengths = pkm_next_counts(c, count);
    double blocks = 0;
    for (int64_t i = 0; i < count; i++)
        blocks += repeated(lengths[i], blocks_in(walk, c->types[i]));
    return blocks;
}

static double blocks_in_subarray(struct pkm_contents *c, double blocks)
{
    int64_t axes = *pkm_next_integers(c, 1);
    const int64_t *sizes = pkm_next_counts(c, 3 * axes), *subsizes = sizes + axes;
    bool is_fortran = *pkm_next_integers(c, 1) == MPI_ORDER_FORTRAN, joins = blocks <= 1;
    for (int64_t i = 0; i < axes; i++) {
        int64_t axis = is_fortran ? i : axes - 1 - i;
        blocks *= joins ? 1 : (double)subsizes[axis];
        joins &= subsizes[axis] == sizes[axis];
    }
    return blocks;
}

static double blocks_around(struct pkm_contents *c, double element)
{
    switch (c->combiner) {
    case MPI_COMBINER_CONTIGUOUS:
        return repeated(*pkm_next_counts(c, 1), element);
    case MPI_COMBINER_VECTOR:
    case MPI_COMBINER_HVECTOR: {
        const int64_t *count_and_length = pkm_next_counts(c, 2);
        if (c->combiner == MPI_COMBINER_VECTOR && *pkm_next_counts(c, 1) == count_and_length[1])
            return repeated(count_and_length[0], repeated(count_and_length[1], element));
        return (double)count_and_length[0] * repeated(count_and_length[1], element);
    }
    case MPI_COMBINER_INDEXED:
    case MPI_COMBINER_HINDEXED:
    case MPI_COMBINER_INDEXED_BLOCK:
    case MPI_COMBINER_HINDEXED_BLOCK:
        return (double)*pkm_next_counts(c, 1) * element;
    case MPI_COMBINER_SUBARRAY:
        return blocks_in_subarray(c, element);
    default:
        return element;
    }
}

static double blocks_in(struct walk *walk, MPI_Datatype type)
{
    struct pkm_envelope e;
    if (!pkm_read_envelope(type, &e) || e.types == 0)
        return 1;
    int64_t arguments = e.integers + e.addresses + e.counts + e.types;
    walk->arguments += arguments;

    /* A list has from one to three arguments for each block. */
    if (arguments > MOST_ARGUMENTS || ++walk->constructors > MOST_CONSTRUCTORS)
        return (double)arguments / 2;
    struct pkm_contents contents;
    double blocks = !pkm_open_contents(type, &contents) ? 1
                    : contents.combiner == MPI_COMBINER_STRUCT
                        ? blocks_in_struct(walk, &contents)
                        : blocks_around(&contents, blocks_in(walk, *contents.types));
    pkm_close_contents(&contents);
    return blocks;
}

struct pkm_estimate pkm_estimate(MPI_Datatype type)
{
    struct walk walk = {0};
    double blocks = blocks_in(&walk, type);
    return (struct pkm_estimate){blocks, walk.arguments};
}
