/* Layouts that each take a path of their own through the kernels. */
#ifndef TEST_FAMILIES_H
#define TEST_FAMILIES_H

#include "dtpools/rng.h"
#include "support/suite.h"

/* `count` distinct displacements below `count * spread`: shuffled, or ascending unevenly. */
static inline int64_t *scattered_displs(int64_t count, int64_t spread, bool shuffled)
{
    struct dtp_rng rng = {(uint64_t)count};
    int64_t *displs = dtp_numbers(&test_pool, count);
    for (int64_t i = 0; i < count; i++)
        displs[i] = i * spread + dtp_between(&rng, 0, spread / 2);
    if (shuffled)
        dtp_shuffle(&rng, displs, count);
    return displs;
}

static inline pk_type *list_of(int64_t count, pk_type *element)
{
    pk_type *type;
    REQUIRE_OK(pk_type_indexed_block(count, 1, scattered_displs(count, 8, true), element, &type));
    return keep(type);
}

static inline pk_type *ragged_of(int64_t count, int64_t longest, pk_type *element)
{
    struct dtp_rng rng = {(uint64_t)longest};
    int64_t *lengths = dtp_numbers(&test_pool, count);
    for (int64_t i = 0; i < count; i++)
        lengths[i] = dtp_between(&rng, 1, dtp_one_in(&rng, 4) ? longest : 2);
    pk_type *type;
    REQUIRE_OK(pk_type_indexed(count, lengths, scattered_displs(count, 2 * longest + 2, false),
                               element, &type));
    return keep(type);
}

/* A struct of `count` different vectors. */
static inline pk_type *fields_of(int64_t count)
{
    int64_t *ones = dtp_numbers(&test_pool, count), *displs = dtp_numbers(&test_pool, count);
    pk_type **members = dtp_allocate(&test_pool, count, sizeof(void *)), *type;
    for (int64_t i = 0; i < count; i++) {
        members[i] = type_of("vector(%" PRId64 ",3,%" PRId64 ",float)", 400 + i, 4 + i % 5);
        ones[i] = 1, displs[i] = i * 32 * (400 + count);
    }
    REQUIRE_OK(pk_type_struct(count, ones, displs, members, &type));
    return keep(type);
}

/* `depth` loops of two around an int, of which no two fuse. */
static inline pk_type *nest_of(int depth)
{
    pk_type *type = PK_INT;
    for (int i = 0; i < depth; i++) {
        REQUIRE_OK(pk_type_hvector(2, 1, bounds_of(type).extent + 4 + 4 * (int64_t)i, type, &type));
        keep(type);
    }
    return type;
}

#endif
