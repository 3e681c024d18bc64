/* The life of a type: one allocation, counted references. */
#include "type.h"

#include <stdlib.h>
#include <string.h>

#include "bounds.h"
#include "frontend/base/arithmetic.h"

/* Everything behind the object is made of words of this size. */
enum { WORD = sizeof(int64_t) };

static int64_t max_axes(const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    if (prototype->lists_blocks || contents->constructor == PK_CONSTRUCTOR_DARRAY)
        return 0;
    return prototype->array_count > 0 ? contents->count : 2;
}

/* Hands out the next `words` of the allocation, filled from `source` if there is one. */
static void *carve(int64_t **next, int64_t words, const void *source)
{
    int64_t *start = *next;
    *next += words;
    if (source)
        memcpy(start, source, (size_t)words * WORD);
    return start;
}

static struct pk_type_object *allocate_with_contents(const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    bool is_struct = contents->constructor == PK_CONSTRUCTOR_STRUCT, overflow = false;
    int64_t count = contents->count, axes = max_axes(contents);
    int64_t words = pki_multiply(count, prototype->array_count + (is_struct ? 2 : 0), &overflow);
    words = pki_add(words, pki_multiply(axes, 2, &overflow), &overflow);
    words = pki_add(words, sizeof(struct pk_type_object) / WORD, &overflow);

    struct pk_type_object *type = pki_allocate(overflow ? SIZE_MAX : (size_t)words, WORD);
    if (!type)
        return NULL;
    *type = (struct pk_type_object){.references = 1, .contents = *contents};

    int64_t *next = (int64_t *)(type + 1);
    for (int i = 0; i < prototype->array_count; i++)
        type->contents.arrays[i] = carve(&next, count, contents->arrays[i]);
    if (is_struct) {
        type->contents.members = carve(&next, count, contents->members);
        type->member_starts = carve(&next, count, NULL);
    } else if (!prototype->lists_blocks) {
        type->axes = carve(&next, 2 * axes, NULL);
    }
    return type;
}

static int depth_of(const struct pki_contents *contents)
{
    int64_t deepest = 0;
    for (int64_t i = 0; i < pki_contents_type_count(contents); i++)
        deepest = pki_max(deepest, pki_object(pki_contents_type(contents, i))->depth);
    return (int)deepest + 1;
}

pk_status pki_type_create(const struct pki_contents *contents, pk_type **out)
{
    const char *function = pki_prototypes[contents->constructor].function;
    PKI_TRY(pki_require_pointer(function, "out", out));
    *out = NULL;
    PKI_TRY(pki_contents_check(contents));

    int depth = depth_of(contents);
    if (depth > PK_MAX_DEPTH)
        return PKI_FAIL(PK_ERR_LIMIT, "%s: the type would be %d constructors deep; the limit is %d",
                        function, depth, PK_MAX_DEPTH);

    struct pk_type_object *type = allocate_with_contents(contents);
    if (!type)
        return PK_ERR_NO_MEMORY;
    type->depth = depth;
    pk_status status = pki_compute_bounds(type);
    if (status != PK_OK) {
        free(type);
        return status;
    }

    for (int64_t i = 0; i < pki_contents_type_count(contents); i++)
        pk_type_ref(pki_contents_type(contents, i));
    *out = type;
    return PK_OK;
}

pk_type *pk_type_ref(pk_type *type)
{
    if (pki_is_derived(type))
        atomic_fetch_add_explicit(&pki_object(type)->references, 1, memory_order_relaxed);
    return type;
}

void pk_type_unref(pk_type *type)
{
    if (!pki_is_derived(type))
        return;
    struct pk_type_object *object = (struct pk_type_object *)type;
    /* No other thread can take a reference while the caller has the only one. */
    if (atomic_load_explicit(&object->references, memory_order_acquire) > 1 &&
        atomic_fetch_sub_explicit(&object->references, 1, memory_order_acq_rel) > 1)
        return;

    pki_release(pki_attached(&object->gpu_tables));
    pki_release(pki_attached(&object->routines[0]));
    pki_release(pki_attached(&object->routines[1]));
    for (int slot = 0; slot < PKI_PLAN_SLOTS; slot++)
        pki_release(pki_attached(&object->plans[slot]));
    for (int64_t i = 0; i < pki_contents_type_count(&object->contents); i++)
        pk_type_unref(pki_contents_type(&object->contents, i));
    free(object);
}
