/* A program that knows nothing of libpack, and writes down all that it can observe. Its transcripts
 * must be the same whichever ranks have the library preloaded. Where the oracle knows the right
 * bytes, it checks them too. */
#ifndef TEST_TRANSCRIPT_H
#define TEST_TRANSCRIPT_H

#include "cuda/mirror.h"
#include "datatypes.h"
#include "dtpools/generate.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#if defined(MPICH) && MPICH_NUMVERSION < 40100000
#define IS_MPICH_4_0 true
#else
#define IS_MPICH_4_0 false
#endif

extern int rank, ranks;

/* Of the files that it may write. */
extern const char *prefix;

/* Every rank rolls alike. */
extern struct dtp_rng rng;
extern struct dtp_pool pool;

static inline int between(int low, int high)
{
    return (int)dtp_between(&rng, low, high);
}

__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
__attribute__((format(printf, 2, 3))) void expect(bool condition, const char *format, ...);

/* The MPIs alone get a few of the trials wrong, so this is no reason to stop. */
void say_if_wrong(bool is_right);

int class_of(int error);
uint64_t digest(const void *bytes, int64_t count);

/* Counts as the type has them, the source and the tag. */
void say_status(const MPI_Status *status, MPI_Datatype type);

/* Some copies of a type, in noise. */
struct data {
    const struct dtp_layout *layout; /* of all of them; NULL if the oracle does not know it */
    MPI_Datatype type;
    int count;
    void *base;
    struct mirror memory;
    int64_t low;
};

/* Where make_data() puts them. */
extern pk_memory data_memory;

struct dtp_signature random_signature(void);

/* Up to 2^bits. MPICH 4.0 cannot receive long contiguous messages whose elements differ in size, so
 * `copies` of those stay short there. */
int random_repeats(const struct dtp_signature *signature, int bits, int copies);

/* It takes over the type. The noise differs from rank to rank. */
struct data make_data(MPI_Datatype type, int count, uint64_t seed);

struct data every_other(MPI_Datatype element, int count);

enum { MAY_OVERLAP = 1, MAY_BE_WILD = 2 };
struct data random_data(const struct dtp_signature *signature, int64_t repeats, int freedoms);

/* Turns the type into one of addresses, and the base into MPI_BOTTOM. */
void move_to_bottom(struct data *data);

/* The packed stream by the oracle, in the pool. */
uint8_t *stream_of(const struct data *data);

/* All its bytes and gaps go into the transcript. Then it is freed. */
void say_and_free(struct data *data);

void test_packing(int trials);
void test_external_layouts(int trials);
void test_external_types(int trials);
void test_messages(int trials);
void test_collectives(int trials);
void test_edges(int trials);
void test_exchanges(int trials);
void test_threads(int trials);
void test_files(int trials);
void test_short_files(int trials);
void test_long_reads(int trials);
void test_records(int trials);
void test_windows(int trials);
void test_reductions(int trials);

#endif
