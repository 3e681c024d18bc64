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

struct chosen {
    pk_type *type;
    int64_t count;
};

static inline struct chosen family(int number)
{
    /* clang-format off */
    switch (number) {
    case 0: return (struct chosen){type_of("contiguous(70001,byte)"), 1};
    case 1: return (struct chosen){type_of("vector(9000,3,4,char)"), 1};
    case 2: return (struct chosen){type_of("vector(300,32,50,double)"), 2};
    case 3: return (struct chosen){type_of("vector(9000,1,-1,double)"), 1};
    case 4: return (struct chosen){type_of("subarray([9,10,11,12],[7,8,9,10],[1,1,1,1],float)"), 3};
    case 5: return (struct chosen){type_of("resized(vector(70,1,130,char),0,1)"), 130};
    case 6: return (struct chosen){type_of("resized(vector(33,1,95,short),0,2)"), 95};
    case 7: return (struct chosen){type_of("resized(vector(100,1,67,float),0,4)"), 67};
    case 8: return (struct chosen){type_of("resized(vector(65,2,128,double),0,16)"), 64};
    case 9: return (struct chosen){type_of("resized(vector(40,3,150,float),0,12)"), 50};
    case 10: return (struct chosen){type_of("resized(vector(5000,1,3,char),0,1)"), 3};
    case 11: return (struct chosen){type_of("resized(vector(3,1,5000,double),0,8)"), 5000};
    case 12: return (struct chosen){type_of("ndarray([20,30,17],[8,160,4800],double)"), 1};
    case 13: return (struct chosen){type_of("ndarray([5,40,41],[7000,-4,160],int)"), 1};
    case 14: return (struct chosen){type_of("struct([1,1,1],[0,4,16],[char,int,double])"), 3000};
    case 15: return (struct chosen){type_of("resized(struct([1,1,1],[0,9000,20000],[int,int,int]),0,4)"), 2000};
    case 16: return (struct chosen){PK_SHORT_INT, 5000};
    case 17: return (struct chosen){list_of(5000, type_of("contiguous(3,float)")), 2};
    case 18: return (struct chosen){list_of(300, type_of("vector(7,2,5,double)")), 1};
    case 19: return (struct chosen){ragged_of(3000, 15, PK_INT), 1};
    case 20: return (struct chosen){ragged_of(200, 900, PK_CHAR), 3};
    case 21: return (struct chosen){ragged_of(500, 9, PK_DOUBLE_INT), 1};
    case 22: return (struct chosen){fields_of(9), 1};
    case 23: return (struct chosen){fields_of(40), 2};
    case 24: return (struct chosen){nest_of(5), 300};
    case 25: return (struct chosen){nest_of(15), 1};
    case 26: return (struct chosen){type_of("vector(300,131,197,byte)"), 2};
    case 27: return (struct chosen){type_of("subarray([9,10,1500],[7,3,1001],[1,1,3],char)"), 1};
    case 28: return (struct chosen){list_of(200, type_of("contiguous(77,short)")), 1};
    case 29: return (struct chosen){type_of("hvector(300,140,-171,byte)"), 1};
    case 30: return (struct chosen){type_of("resized(struct([5,1,3],[0,8,57],[char,double,short]),0,64)"), 2000};
    case 31: return (struct chosen){type_of("resized(short,0,6)"), 20000};
    case 32: return (struct chosen){type_of("ndarray([3000,5],[40,56],double)"), 1}; /* past the proof */
    default: return (struct chosen){type_of("hvector(700,3,4,int)"), 2}; /* which overlaps itself */
    }
    /* clang-format on */
}

enum { FAMILIES = 34 };

#endif
