/* yaksa's I/O vectors. It clamps where libpack refuses. */
#include "handle.h"

static int64_t at_most(uintptr_t value, int64_t limit)
{
    return value < (uintptr_t)limit ? (int64_t)value : limit;
}

int yaksa_iov_len(uintptr_t count, yaksa_type_t type, uintptr_t *iov_len)
{
    return report(pk_iov_count((int64_t)count, type_of(type)), iov_len);
}

int yaksa_iov_len_max(uintptr_t count, yaksa_type_t type, uintptr_t max_bytes, uintptr_t *iov_len,
                      uintptr_t *actual_bytes)
{
    int64_t offset = at_most(max_bytes, (int64_t)(count * handle_of(type)->size));
    int64_t entries = pk_iov_entry_at((int64_t)count, type_of(type), offset);
    report(entries < 0 ? entries : pk_iov_offset_of((int64_t)count, type_of(type), entries),
           actual_bytes);
    return report(entries, iov_len);
}

int yaksa_iov(const char *buf, uintptr_t count, yaksa_type_t type, uintptr_t first_entry,
              struct iovec *iov, uintptr_t max_entries, uintptr_t *actual_entries)
{
    int64_t all = pk_iov_count((int64_t)count, type_of(type));
    if (all < 0)
        return report(all, actual_entries);
    int64_t offset = pk_iov_offset_of((int64_t)count, type_of(type), at_most(first_entry, all));
    return report(pk_iov(buf, (int64_t)count, type_of(type), offset, INT64_MAX, iov,
                         at_most(max_entries, all), NULL),
                  actual_entries);
}
