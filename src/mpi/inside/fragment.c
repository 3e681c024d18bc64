/* What the hooks into every MPI share. */
#include "inside.h"

atomic_bool pkm_is_inside;

bool pkm_pack_fragment(const struct pkm_buffer *from, int64_t offset, void *to, int64_t bytes)
{
    bool is_done =
        from->may_be_on_gpu
            ? pkm_run_job((pk_job){from->base, from->count, from->type, offset, to, bytes, PK_BYTE})
            : pk_pack(from->base, from->count, from->type, offset, to, bytes) >= 0;
    pkm_note_inside(is_done ? bytes : 0);
    return is_done;
}

bool pkm_unpack_fragment(const void *from, int64_t bytes, const struct pkm_buffer *to,
                         int64_t offset)
{
    bool is_done =
        to->may_be_on_gpu
            ? pkm_run_job((pk_job){from, bytes, PK_BYTE, 0, to->base, to->count, to->type, offset})
            : pk_unpack(from, bytes, to->base, to->count, to->type, offset) >= 0;
    pkm_note_inside(is_done ? bytes : 0);
    return is_done;
}

void *pkm_real_function(const char *name)
{
    void *function = pkm_next_symbol(name);
    if (!function)
        pkm_die("%s was called, but no loaded library has it", name);
    return function;
}
