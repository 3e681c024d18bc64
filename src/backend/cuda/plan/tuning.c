#include "tuning.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT(name, value, ...)       value,
#define NAME(name, ...)                 #name,
#define RANGE(name, value, least, most) {&pki_tuning.name, least, most},

struct pki_tuning pki_tuning = {PKI_TUNING(DEFAULT)};

static char mistake[160];

static void read_setting(char **settings)
{
    static char *const names[] = {PKI_TUNING(NAME) NULL};
    static const struct {
        int64_t *value;
        int least, most;
    } ranges[] = {PKI_TUNING(RANGE)};

    char *text, *end;
    int i = getsubopt(settings, names, &text);
    if (i < 0) {
        snprintf(mistake, sizeof mistake, "\"%.60s\" names no constant", text);
        return;
    }
    int64_t value = strtoll(text ? text : "", &end, 10);
    if (text && end > text && !*end && value >= ranges[i].least && value <= ranges[i].most)
        *ranges[i].value = value;
    else
        snprintf(mistake, sizeof mistake, "%s must be a whole number from %d to %d", names[i],
                 ranges[i].least, ranges[i].most);
}

static void read_variable(void)
{
    const char *given = getenv("PACK_GPU_TUNING");
    char copy[1024], *settings = copy;
    if (snprintf(copy, sizeof copy, "%s", given ? given : "") >= (int)sizeof copy)
        snprintf(mistake, sizeof mistake, "it is longer than %zu bytes", sizeof copy - 1);
    while (*settings && !*mistake)
        read_setting(&settings);
}

pk_status pki_read_tuning(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_variable);
    return *mistake ? PKI_FAIL(PK_ERR_ARGUMENT, "PACK_GPU_TUNING: %s", mistake) : PK_OK;
}
