/* The processes of a run. Until a program fills this in, it is rank 0 of 1. */
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include <stdint.h>

enum { PAGE = 4096 };

extern struct world {
    int rank, ranks;
    const char *program;   /* starts each message of fail(); NULL for the name that it was run by */
    const char *transport; /* the name of the MPI or libfabric provider; NULL for one process */
    void (*allgather)(const void *own, int64_t bytes, void *all);
    void (*barrier)(void);
} world;

/* Returns every rank's `bytes`, in the order of the ranks. The caller frees them. */
void *allgather(const void *own, int64_t bytes);
void barrier(void);

/* Prints the message and exits. The launcher then ends the other ranks. */
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

/* Fails if a call to libpack has returned an error. */
void require(int64_t result);

/* Both fail if there is no memory. The first zeroes it, and the second aligns it to a page. */
void *allocate(int64_t bytes);
void *allocate_pages(int64_t bytes);
#define ALLOCATE(type, count) ((type *)allocate((int64_t)(count) * (int64_t)sizeof(type)))

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#endif
