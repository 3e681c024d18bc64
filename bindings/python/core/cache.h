/* Keeps the recipes of recent calls, since making and compiling a type takes longer than a small
 * copy. A recipe that is evicted lives on until the calls that borrowed it have returned it. */
#ifndef PKP_CACHE_H
#define PKP_CACHE_H

#include "recipe.h"

const struct pkp_recipe *pkp_recipe_borrow(const struct pkp_request *request,
                                           const struct pkp_axes *axes);
void pkp_recipe_return(const struct pkp_recipe *recipe);

struct pkp_cache_counts {
    int64_t hits, misses, most, held;
};

struct pkp_cache_counts pkp_cache_counts(void);
void pkp_cache_clear(void);

#endif
