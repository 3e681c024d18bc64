#include "unstaged.h"

static enum pkm_outcome outcome_of(MPI_Datatype type, int64_t count)
{
    if (pkm_is_contiguous(type, count))
        return PKM_CONTIGUOUS;
    const struct pkm_layout *layout = pkm_layout_of(type);
    if (!layout)
        return pkm_entry_of(type) ? PKM_TOO_NEW : PKM_NOT_COMMITTED;
    return layout->doubt == PKM_TAKEN ? PKM_NO_WAY_IN : layout->doubt;
}

void pkm_note_unstaged(const char *call, struct pkm_unstaged data, int64_t moved_inside)
{
    int64_t bytes = pkm_bytes_in(data.type, data.count);
    enum pkm_outcome outcome = data.count == 0 ? PKM_NO_DATA : outcome_of(data.type, data.count);
    if (outcome == PKM_CONTIGUOUS && data.other_count != 0)
        outcome = outcome_of(data.other_type, data.other_count);
    pkm_note(call, outcome == PKM_NO_WAY_IN && moved_inside > 0 ? PKM_TAKEN_INSIDE : outcome,
             bytes);
}
