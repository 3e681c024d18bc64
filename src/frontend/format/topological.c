#include "topological.h"

#include <search.h>
#include <stdlib.h>

static int compare_entries(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct pki_listed_type *)a)->type;
    uintptr_t right = (uintptr_t)((const struct pki_listed_type *)b)->type;
    return (left > right) - (left < right);
}

struct pki_listed_type *pki_type_list_find(const struct pki_type_list *sorted, pk_type *type)
{
    struct pki_listed_type **found =
        tfind(&(struct pki_listed_type){.type = type}, &sorted->by_type, compare_entries);
    return found ? *found : NULL;
}

static pk_status count_use(struct pki_type_list *sorted, pk_type *type)
{
    if (!pki_is_derived(type))
        return PK_OK;
    struct pki_listed_type *entry = pki_type_list_find(sorted, type);
    if (entry) {
        entry->uses++;
        return PK_OK;
    }
    for (int64_t i = 0; i < pki_contents_type_count(&type->contents); i++)
        PKI_TRY(count_use(sorted, pki_contents_type(&type->contents, i)));

    entry = pki_allocate(1, sizeof *entry);
    if (!entry)
        return PK_ERR_NO_MEMORY;
    *entry = (struct pki_listed_type){.type = type, .uses = 1};
    if (!tsearch(entry, &sorted->by_type, compare_entries)) {
        free(entry);
        return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room to list the type's elements");
    }
    *(sorted->last ? &sorted->last->next : &sorted->first) = entry;
    sorted->last = entry;
    return PK_OK;
}

pk_status pki_sort_types(struct pki_type_list *sorted, pk_type *type)
{
    *sorted = (struct pki_type_list){0};
    return count_use(sorted, type);
}

void pki_type_list_free(struct pki_type_list *sorted)
{
    tdestroy(sorted->by_type, free);
}
