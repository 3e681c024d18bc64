#include "census.h"

#include <search.h>
#include <stdlib.h>

static int compare_entries(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct pki_census_entry *)a)->type;
    uintptr_t right = (uintptr_t)((const struct pki_census_entry *)b)->type;
    return (left > right) - (left < right);
}

struct pki_census_entry *pki_census_find(const struct pki_census *census, pk_type *type)
{
    struct pki_census_entry **found =
        tfind(&(struct pki_census_entry){.type = type}, &census->by_type, compare_entries);
    return found ? *found : NULL;
}

static pk_status count_use(struct pki_census *census, pk_type *type)
{
    if (!pki_is_derived(type))
        return PK_OK;
    struct pki_census_entry *entry = pki_census_find(census, type);
    if (entry) {
        entry->uses++;
        return PK_OK;
    }
    for (int64_t i = 0; i < pki_recipe_type_count(&type->recipe); i++)
        PKI_TRY(count_use(census, pki_recipe_type(&type->recipe, i)));

    entry = pki_allocate(1, sizeof *entry);
    if (!entry)
        return PK_ERR_NO_MEMORY;
    *entry = (struct pki_census_entry){.type = type, .uses = 1};
    if (!tsearch(entry, &census->by_type, compare_entries)) {
        free(entry);
        return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room to list the type's elements");
    }
    *(census->last ? &census->last->next : &census->first) = entry;
    census->last = entry;
    return PK_OK;
}

pk_status pki_census_take(struct pki_census *census, pk_type *type)
{
    *census = (struct pki_census){0};
    return count_use(census, type);
}

void pki_census_free(struct pki_census *census)
{
    tdestroy(census->by_type, free);
}
