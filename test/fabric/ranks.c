#include "ranks.h"

#include <pthread.h>

enum { MAX_RANKS = 8 };

static void (*rank_body)(const struct rank *rank);

pk_fabric_options test_options(void)
{
    const char *provider = getenv("PROVIDER");
    return (pk_fabric_options){sizeof(pk_fabric_options), 60, 1024, provider ? provider : "shm"};
}

bool is_on_shm(void)
{
    const char *provider = test_options().provider;
    return strcmp(provider, "tcp") != 0 && strcmp(provider, "sockets") != 0;
}

static void *be_rank(void *argument)
{
    const struct rank *rank = argument;
    rank_body(rank);
    if (pk_fabric_progress(rank->fabric) == PK_OK)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    return NULL;
}

void run_ranks(int count, void (*body)(const struct rank *rank), int round,
               pk_fabric_options options)
{
    struct rank ranks[MAX_RANKS];
    pk_fabric_address addresses[MAX_RANKS];
    pthread_t threads[MAX_RANKS];
    rank_body = body;
    for (int i = 0; i < count; i++) {
        ranks[i] = (struct rank){NULL, i, count, round};
        FABRIC_OK(pk_fabric_open(&options, &addresses[i], &ranks[i].fabric));
    }
    for (int i = 0; i < count; i++)
        FABRIC_OK(pk_fabric_join(ranks[i].fabric, i, count, addresses));
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, be_rank, &ranks[i]);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < count; i++)
        FABRIC_OK(pk_fabric_close(ranks[i].fabric));
}
