#include "settings.h"

#include <libpack.h>
#include <stdlib.h>
#include <string.h>

#include "beneath.h"

enum { USUAL_POOL_MIB = 256, MOST_POOL_MIB = 1 << 20 };

struct pkm_settings pkm_settings;

/* The number of the variable's word in a list such as "0|1". */
static int choice_of(const char *variable, const char *words, int usual)
{
    const char *value = getenv(variable);
    if (!value || !*value)
        return usual;
    int number = 0;
    for (const char *word = words; *word; number++) {
        size_t length = strcspn(word, "|");
        if (strlen(value) == length && strncasecmp(value, word, length) == 0)
            return number;
        word += length + (word[length] != 0);
    }
    pkm_die("%s is \"%s\"; it must be %s", variable, value, words);
}

static int64_t pool_mib(void)
{
    const char *value = getenv("PACK_MPI_POOL_MIB");
    if (!value || !*value)
        return USUAL_POOL_MIB;
    char *end;
    int64_t mib = strtoll(value, &end, 10);
    if (*end || mib < 1 || mib > MOST_POOL_MIB)
        pkm_die("PACK_MPI_POOL_MIB is \"%s\"; it must be a whole number from 1 to %d", value,
                MOST_POOL_MIB);
    return mib;
}

void pkm_read_settings(void)
{
    if (!pk_isa())
        pkm_die("%s", pk_last_error());
    pkm_settings = (struct pkm_settings){
        .reports = choice_of("PACK_REPORT", "0|1", 0),
        .is_everywhere = choice_of("PACK_MPI_EVERYWHERE", "0|1", 0),
        .appetite = (enum pkm_appetite)choice_of("PACK_MPI_TAKE", "auto|all|none", PKM_TAKE_AUTO),
        .awareness = (enum pkm_awareness)choice_of("PACK_MPI_CUDA_AWARE", "0|1", PKM_ASK_MPI),
        .pool_bytes = pool_mib() << 20};
}
