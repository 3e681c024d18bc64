/* Usage: sharing CASE
 * Packs types whose members are shared, on one rank, and checks the bytes. A case whose translation
 * does not share what the program did runs out of its allowance of memory. */
#include <err.h>
#include <mpi.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    LIST = 4000,
    SPAN = 3 * LIST,
    USES = 1000,
    ALLOWANCE_KIB = 12 << 10,
    THREADS = 4,
    ROUNDS = 50
};

static uint8_t data[SPAN + USES], packed[USES * LIST];

/* Each seed gives an irregular list of its own, of the same size and bounds as the others. */
static int offset_in(int seed, int i)
{
    uint32_t hash = ((uint32_t)i * 2654435761U + (uint32_t)seed) * 2246822519U;
    return 3 * i + (i > 0 && i < LIST - 1 && (hash ^ hash << 13) >> 31);
}

static MPI_Datatype make_list(int seed)
{
    int offsets[LIST];
    MPI_Datatype list;
    for (int i = 0; i < LIST; i++)
        offsets[i] = offset_in(seed, i);
    MPI_Type_create_indexed_block(LIST, 1, offsets, MPI_BYTE, &list);
    return list;
}

static void require_list(const uint8_t *bytes, int seed, int start)
{
    for (int i = 0; i < LIST; i++)
        if (bytes[i] != data[start + offset_in(seed, i)])
            errx(EXIT_FAILURE, "byte %d of list %d at %d is wrong", i, seed, start);
}

static long peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void pack(MPI_Datatype type, uint8_t *to, int bytes)
{
    int position = 0;
    MPI_Pack(data, 1, type, to, bytes, &position, MPI_COMM_SELF);
    if (position != bytes)
        errx(EXIT_FAILURE, "%d bytes were packed, not %d", position, bytes);
}

/* The types must be committed already, since that takes much of an MPI's own memory. */
static void pack_each(MPI_Datatype *types, int count, int bytes)
{
    long before = peak_kib();
    for (int i = 0; i < count; i++)
        pack(types[i], packed + (size_t)i * (size_t)bytes, bytes);
    if (peak_kib() - before > ALLOWANCE_KIB)
        errx(EXIT_FAILURE, "packing took %ld KiB", peak_kib() - before);
    for (int i = 0; i < count; i++)
        MPI_Type_free(&types[i]);
}

/* Use i is one of two lists, at offset i. */
static void use_two_lists(bool is_wrapped, bool is_one_struct)
{
    MPI_Datatype lists[] = {make_list(0), make_list(1)}, uses[USES], all;
    MPI_Aint starts[USES];
    int ones[USES];
    for (int i = 0; i < USES; i++) {
        ones[i] = 1, starts[i] = is_wrapped ? 0 : i, uses[i] = lists[i % 2];
        if (is_wrapped)
            MPI_Type_create_hindexed_block(1, 1, &(MPI_Aint){i}, lists[i % 2], &uses[i]);
        if (!is_one_struct)
            MPI_Type_commit(&uses[i]);
    }
    if (is_one_struct) {
        MPI_Type_create_struct(USES, ones, starts, uses, &all);
        MPI_Type_commit(&all);
    }
    for (int i = 0; i < USES && is_wrapped && is_one_struct; i++)
        MPI_Type_free(&uses[i]);
    MPI_Type_free(&lists[0]), MPI_Type_free(&lists[1]);
    if (is_one_struct)
        pack_each(&all, 1, USES * LIST);
    else
        pack_each(uses, USES, LIST);
    for (int i = 0; i < USES; i++)
        require_list(packed + (size_t)i * LIST, i % 2, i);
}

/* T' = struct{T, dup(T)}, whose second block is empty so that the data stays small. */
static void double_up(int levels)
{
    MPI_Datatype type = make_list(0);
    for (int i = 0; i < levels; i++) {
        MPI_Datatype members[2] = {type};
        MPI_Type_dup(type, &members[1]);
        MPI_Type_create_struct(2, (int[]){1, 0}, (MPI_Aint[]){1, 0}, members, &type);
        MPI_Type_free(&members[0]), MPI_Type_free(&members[1]);
    }
    MPI_Type_commit(&type);
    pack_each(&type, 1, LIST);
    require_list(packed, 0, levels);
}

/* The MPI gives each round the handles of the last, and all threads race to translate `common`. */
static void *reuse_handles(void *common)
{
    uint8_t bytes[2 * LIST];
    for (int seed = 1; seed <= ROUNDS; seed++) {
        MPI_Datatype members[] = {make_list(seed), ((MPI_Datatype *)common)[seed - 1]}, both;
        MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 5}, members, &both);
        MPI_Type_commit(&both);
        if (seed % 2)
            MPI_Type_free(&members[0]);
        pack(both, bytes, sizeof bytes);
        require_list(bytes, seed, 0);
        require_list(bytes + LIST, -seed, 5);
        MPI_Type_free(&both);
        if (seed % 2 == 0)
            MPI_Type_free(&members[0]);
    }
    return NULL;
}

static void reuse_in_threads(int count)
{
    MPI_Datatype common[ROUNDS];
    pthread_t threads[THREADS];
    for (int i = 0; i < ROUNDS; i++)
        common[i] = make_list(-1 - i);
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, reuse_handles, common);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < ROUNDS; i++)
        MPI_Type_free(&common[i]);
}

/* Freeing what MPI_Type_get_contents gives leaves the member itself in use. */
static void free_an_alias(void)
{
    MPI_Datatype list = make_list(0), parent, alias;
    MPI_Type_commit(&list);
    MPI_Type_contiguous(2, list, &parent);
    for (int i = 0; i < 2; i++) {
        MPI_Type_get_contents(parent, 1, 0, 1, &(int){0}, NULL, &alias);
        MPI_Type_free(&alias);
        pack(list, packed, LIST);
        require_list(packed, 0, 0);
    }
    MPI_Type_free(&list), MPI_Type_free(&parent);
}

static int refuse(MPI_Datatype type, int key, void *value, void *state)
{
    return MPI_ERR_OTHER;
}

/* The first type's delete callback fails, and the second may get its handle all the same. */
static void reuse_after_a_refusal(void)
{
    int key;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, refuse, &key, NULL);
    for (int seed = 0; seed < 2; seed++) {
        MPI_Datatype list = make_list(seed);
        MPI_Type_commit(&list);
        pack(list, packed, LIST);
        require_list(packed, seed, 0);
        MPI_Type_set_attr(list, key, NULL);
        MPI_Type_free(&list);
    }
}

/* Each type is used once: one that is long enough to repay compiling, and one without gaps. */
static void use_once(void)
{
    enum { ROWS = 64, LONG_ROW = 8192, SHORT_ROW = 8 };
    for (int row = LONG_ROW; row >= SHORT_ROW; row /= LONG_ROW / SHORT_ROW) {
        int stride = row == LONG_ROW ? row + 1 : row;
        uint8_t *to = calloc(ROWS, (size_t)stride);
        MPI_Datatype rows;
        MPI_Type_vector(ROWS, row, stride, MPI_BYTE, &rows);
        MPI_Type_commit(&rows);
        MPI_Sendrecv(packed, ROWS * row, MPI_BYTE, 0, 0, to, 1, rows, 0, 0, MPI_COMM_SELF,
                     MPI_STATUS_IGNORE);
        MPI_Type_free(&rows);
        for (int i = 0; i < ROWS * stride; i++)
            if (to[i] != (i % stride < row))
                errx(EXIT_FAILURE, "byte %d of rows of %d is wrong", i, row);
        free(to);
    }
}

int main(int argc, char **argv)
{
    const char *name = argc == 2 ? argv[1] : "";
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
    for (uint32_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i * 2654435761U >> 24);
    memset(packed, 1, sizeof packed); /* so that its pages count before packing */

    if (strcmp(name, "members") == 0)
        use_two_lists(false, true);
    else if (strcmp(name, "wrapped") == 0)
        use_two_lists(true, true);
    else if (strcmp(name, "types") == 0)
        use_two_lists(true, false);
    else if (strcmp(name, "doubling") == 0)
        double_up(30);
    else if (strcmp(name, "reuse") == 0)
        reuse_in_threads(1);
    else if (strcmp(name, "threads") == 0)
        reuse_in_threads(provided == MPI_THREAD_MULTIPLE ? THREADS : 1);
    else if (strcmp(name, "alias") == 0)
        free_an_alias();
    else if (strcmp(name, "refusal") == 0)
        reuse_after_a_refusal();
    else if (strcmp(name, "once") == 0)
        use_once();
    else
        errx(EXIT_FAILURE, "there is no case \"%s\"", name);
    return MPI_Finalize();
}
