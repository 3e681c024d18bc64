#include "tables.h"

#include <stdlib.h>

const struct pki_tables *pki_tables_of(pk_type *type, const struct pki_context *context)
{
    const struct pki_tables *tables = pki_attached(&pki_object(type)->gpu_tables);
    while (tables && tables->context != context)
        tables = tables->next;
    return tables;
}

bool pki_is_short_nest(const struct pki_node *node)
{
    if (node->kind == PK_NODE_LOOP && node->child->size > PKI_JOB_BYTES)
        return false;
    for (int steps = 0; steps < PKI_STEPS && node->kind == PK_NODE_LOOP; steps++)
        node = node->child;
    return node->kind == PK_NODE_RUN;
}

static void push(_Atomic(struct pki_tables *) *list, struct pki_tables *tables)
{
    tables->next = *list;
    while (!atomic_compare_exchange_weak(list, &tables->next, tables))
        ;
}

/* The last reference may be dropped in one of the driver's callbacks, which must not call it. */
static void retire(const struct pki_attachment *list)
{
    for (struct pki_tables *tables = (struct pki_tables *)list, *next; tables; tables = next) {
        next = tables->next;
        pki_image_free(&tables->image);
        tables->image = (struct pki_image){0};
        push(&tables->context->retired, tables);
    }
}

static void discard(struct pki_tables *tables)
{
    pki_image_free(&tables->image);
    free(tables);
}

/* The stream-ordered allocator, because cuMemFree() waits for all of the device's work. */
static pk_status upload(struct pki_tables *tables)
{
    const struct pki_image *image = &tables->image;
    CUstream stream = tables->context->uploads;
    PKI_TRY(PKI_CUDA(cuMemAllocAsync, &tables->address, image->length, stream));
    pk_status status =
        PKI_CUDA(cuMemcpyHtoDAsync, tables->address, image->bytes, image->length, stream);
    if (status == PK_OK)
        status = PKI_CUDA(cuStreamSynchronize, stream);
    if (status != PK_OK)
        pki_driver.cuMemFreeAsync(tables->address, stream);
    return status;
}

pk_status pki_provide_tables(pk_type *type, bool reduces, struct pki_context *context,
                             bool may_upload)
{
    struct pk_type_object *object = pki_object(type);
    const struct pki_plan *plan;
    PKI_TRY(pki_get_plan(object, PKI_MANY_COPIES, &plan));
    if ((pki_is_short_nest(plan->root) && (!reduces || pki_is_uniform(object))) ||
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
    if (status == PK_OK && (status = pki_enter(context)) == PK_OK)
        status = pki_leave(upload(tables));
    if (status != PK_OK) {
        discard(tables);
        return status;
    }

    /* Threads that race each add theirs. Any of them serves, and all go with the type. */
    free(tables->image.bytes);
    tables->image.bytes = NULL;
    push((_Atomic(struct pki_tables *) *)&object->gpu_tables, tables);
    return PK_OK;
}

void pki_free_retired_tables(struct pki_context *context)
{
    if (!context->retired || pki_enter(context) != PK_OK)
        return;
    for (struct pki_tables *tables = atomic_exchange(&context->retired, NULL), *next; tables;
         tables = next) {
        next = tables->next;
        pki_driver.cuMemFreeAsync(tables->address, context->uploads);
        discard(tables);
    }
    pki_leave(PK_OK);
}
