/* The cost for each block of building a list, of compiling it and of packing it, and that of one
 * seek, as the list grows. */
#include "driver.h"

enum kind { STRIDE, SCATTERED, UNEQUAL, STRUCT, KINDS };
static const char *const names[KINDS] = {"listed stride", "scattered", "ragged", "struct"};

enum { MAX_BLOCKS = 10000000, ROUNDS = 3, SEEKS = 100000, SEEK_BYTES = 8 };
static int64_t lengths[MAX_BLOCKS], displacements[MAX_BLOCKS];
static pk_type *members[MAX_BLOCKS];

static void list_blocks(enum kind kind, int64_t count)
{
    for (int64_t i = 0, end = 0; i < count; end = displacements[i] + 4 * lengths[i], i++) {
        lengths[i] = kind < UNEQUAL ? 2 : 1 + lrand48() % 3;
        displacements[i] = kind == SCATTERED ? lrand48() % (2 * count) * 8
                                             : end + (kind == STRIDE ? 8 : 4 + lrand48() % 3 * 4);
        members[i] = i % 2 ? PK_INT : PK_FLOAT;
    }
}

/* A type is compiled only once, so measure() cannot repeat a step. Each round builds a new type. */
static void time_list(enum kind kind, int64_t count, const char *data, char *packed)
{
    enum { STEPS = 4 };
    double seconds[STEPS][ROUNDS], at[STEPS + 1];
    list_blocks(kind, count);
    for (int round = 0; round < ROUNDS; round++) {
        pk_type *type;
        at[0] = now();
        require(kind == STRUCT ? pk_type_struct(count, lengths, displacements, members, &type)
                               : pk_type_hindexed(count, lengths, displacements, PK_INT, &type));
        int64_t size = pk_type_size(type);
        at[1] = now();
        require(pk_type_prepare(type, NULL));
        at[2] = now();
        require(pk_pack(data, 1, type, 0, packed, size));
        at[3] = now();
        for (int64_t i = 0; i < SEEKS; i++)
            require(pk_pack(data, 1, type, i * 2654435761 % size, packed, SEEK_BYTES));
        at[4] = now();
        pk_type_unref(type);
        for (int i = 0; i < STEPS; i++)
            seconds[i][round] = (at[i + 1] - at[i]) / (double)(i < STEPS - 1 ? count : SEEKS);
    }
    printf("%-14s %9ld", names[kind], count);
    for (int i = 0; i < STEPS; i++)
        printf(i < STEPS - 1 ? " %8.1f" : " %8.0f\n", summarise(seconds[i], ROUNDS).median * 1e9);
}

int main(void)
{
    char *data = make_buffer((int64_t)24 * MAX_BLOCKS, NULL),
         *packed = make_buffer((int64_t)12 * MAX_BLOCKS, NULL);
    print_machine();
    printf("%-14s %9s %8s %8s %8s %8s\n", "Nanoseconds", "Blocks", "Build", "Compile", "Pack",
           "A seek");
    for (enum kind kind = 0; kind < KINDS; kind++)
        for (int64_t count = 100000; count <= MAX_BLOCKS; count *= 10)
            time_list(kind, count, data, packed);
    return EXIT_SUCCESS;
}
