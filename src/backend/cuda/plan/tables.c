#include "tables.h"

#include <stdlib.h>

const struct pki_tables *pki_tables_of(pk_type *type, const struct pki_context *context)
{
    const struct pki_tables *tables = pki_attached(&pki_object(type)->gpu_tables);
    while (tables && tables->context != context)
        tables = tables->next;
    return tables;
}

bool pki_is_shallow_nest(const struct pki_node *node)
{
    if (node->kind == PK_NODE_LOOP && node->child->size > PKI_JOB_BYTES)
        return false;
    for (int levels = 0; levels < PKI_MAX_LEVELS && node->kind == PK_NODE_LOOP; levels++)
        node = node->child;
    return node->kind == PK_NODE_RUN;
}

static void push(_Atomic(struct pki_tables *) *list, struct pki_tables *tables)
{
    tables->next = *list;
    while (!atomic_compare_exchange_weak(list, &tables->next, tables))
        ;
}

/* A type may die in a driver callback, which must not call the driver, so the free is deferred. */
static void retire(const struct pki_attachment *list)
{
    for (struct pki_tables *tables = (struct pki_tables *)list, *next; tables; tables = next) {
        next = tables->next;
        pki_image_free(&tables->image);
        push(&tables->context->retired_tables, tables);
    }
}

pk_status pki_ensure_tables(pk_type *type, bool reduces, struct pki_context *context,
                            bool may_upload)
{
    struct pk_type_object *object = pki_object(type);
    const struct pki_plan *plan;
    PKI_TRY(pki_get_plan(object, PKI_MANY_COPIES, &plan));
    if ((pki_is_shallow_nest(plan->root) && (!reduces || pki_is_uniform(object))) ||
        pki_tables_of(type, context))
        return PK_OK;
    if (!may_upload)
        return PKI_FAIL(PK_ERR_CAPTURE, "the stream is being captured, but a type has not been "
                                        "prepared for its device; see pk_type_prepare()");

    struct pki_tables *tables = pki_allocate(1, sizeof *tables);
    if (!tables)
        return PK_ERR_NO_MEMORY;
    *tables = (struct pki_tables){{retire}, context};
    pk_status status = pki_image_build(&tables->image, type, plan->root);
    if (status == PK_OK)
        status = pki_upload(context, tables->image.bytes, tables->image.length, &tables->address);
    if (status != PK_OK) {
        pki_image_free(&tables->image);
        free(tables);
        return status;
    }

    /* Threads that race each add a copy. Any of them will do, and all are freed with the type. */
    free(tables->image.bytes);
    tables->image.bytes = NULL;
    push((_Atomic(struct pki_tables *) *)&object->gpu_tables, tables);
    return PK_OK;
}

void pki_free_retired_tables(struct pki_context *context)
{
    if (!context->retired_tables)
        return;
    struct pki_tables *tables = atomic_exchange(&context->retired_tables, NULL);
    for (struct pki_tables *next; tables; tables = next) {
        next = tables->next;
        pki_free_upload(context, tables->address);
        free(tables);
    }
}
