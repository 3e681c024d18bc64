/* The hooks into Open MPI's copies from one typed buffer to another: a rank's own block of a
 * collective, and one-sided calls on shared memory. */
#include <stdlib.h>

#include "convertor.h"

/* False if Open MPI must do it after all; see pkm_pack_fragment(). */
static bool copy(const void *from, int64_t from_count, const struct pkm_layout *source, void *to,
                 int64_t to_count, const struct pkm_layout *target)
{
    bool is_done =
        pkm_may_meet_gpu()
            ? pkm_run_job((pk_job){from, from_count, source->type, 0, to, to_count, target->type})
            : pk_copy(from, from_count, source->type, to, to_count, target->type) >= 0;

    /* It stands for a pack and an unpack, as a message would need. */
    if (is_done)
        pkm_note_inside(from_count * source->size * (!source->is_seamless + !target->is_seamless));
    return is_done;
}

/* Sides of unequal length are left to Open MPI, which may report an error; and so are equal types,
 * for which it calls the other hook. */
int32_t ompi_datatype_sndrcv(const void *from, uintptr_t from_count, MPI_Datatype from_type,
                             void *to, uintptr_t to_count, MPI_Datatype to_type)
{
    const struct pkm_layout *source =
        from_type != to_type && pkm_is_inside ? pkm_trusted_layout_of(from_type) : NULL;
    const struct pkm_layout *target = source ? pkm_trusted_layout_of(to_type) : NULL;
    if (!target || (source->is_seamless && target->is_seamless) || (int32_t)from_count <= 0 ||
        (int32_t)from_count * source->size != (int32_t)to_count * target->size ||
        !copy(from, (int32_t)from_count, source, to, (int32_t)to_count, target))
        return PKM_REAL(ompi_datatype_sndrcv)(from, from_count, from_type, to, to_count, to_type);
    return MPI_SUCCESS;
}

/* Open MPI lets these two buffers overlap, and libpack does not. */
static bool keep_apart(const struct pkm_layout *layout, int64_t count, const void *one,
                       const void *other)
{
    return llabs((intptr_t)((uintptr_t)one - (uintptr_t)other)) >=
           layout->true_extent + (count - 1) * llabs(layout->extent);
}

int32_t opal_datatype_copy_content_same_ddt(MPI_Datatype type, uintptr_t count, void *to,
                                            const void *from)
{
    const struct pkm_layout *layout = pkm_is_inside ? pkm_trusted_layout_of(type) : NULL;
    if (!layout || layout->is_seamless || (int32_t)count <= 0 ||
        !keep_apart(layout, (int32_t)count, to, from) ||
        !copy(from, (int32_t)count, layout, to, (int32_t)count, layout))
        return PKM_REAL(opal_datatype_copy_content_same_ddt)(type, count, to, from);
    return MPI_SUCCESS;
}
