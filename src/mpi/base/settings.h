/* What the environment asks for; docs/limits.md lists the variables. */
#ifndef PKM_SETTINGS_H
#define PKM_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum pkm_appetite { PKM_TAKE_AUTO, PKM_TAKE_ALL, PKM_TAKE_NONE };
enum pkm_awareness { PKM_UNAWARE, PKM_AWARE, PKM_ASK_MPI };

extern struct pkm_settings {
    bool reports, is_everywhere;
    enum pkm_appetite appetite;
    enum pkm_awareness awareness;
    int64_t pool_bytes;
} pkm_settings;

/* Exits if a variable has a value that means nothing. */
void pkm_read_settings(void);

#endif
