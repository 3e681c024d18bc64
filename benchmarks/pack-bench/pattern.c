#include "pattern.h"

#include <inttypes.h>
#include <stdlib.h>

struct pattern pattern_of(pk_type *type, int64_t count)
{
    struct pattern pattern = {type, count};
    require(pk_iov_count(count, type)); /* fails if the count overflows */
    pk_type_extent(type, NULL, &pattern.extent);
    pk_type_true_extent(type, &pattern.low, &pattern.span);
    int64_t last = (count - 1) * pattern.extent;
    pattern.bytes = count * pk_type_size(type);
    pattern.low += last < 0 ? last : 0;
    pattern.span += llabs(last);
    if (pattern.span > settings.memory_limit || pattern.bytes > settings.memory_limit)
        fail("%" PRId64 " packed bytes in a span of %" PRId64
             " are past the --memory-limit of %" PRId64 "; raise that, or lower --sizes",
             pattern.bytes, pattern.span, settings.memory_limit);
    return pattern;
}

pk_type *layout_or(const char *text)
{
    settings.layout = settings.layout ? settings.layout : read_layout(text);
    char *description = text_of(settings.layout);
    report_note("Layout", "%s", description);
    free(description);
    return settings.layout;
}

int64_t next_size(int64_t size)
{
    int64_t min = settings.sizes.min, doubled = min;
    while (doubled <= size)
        doubled *= settings.factor;
    int64_t between = doubled / 4 * 3;
    int64_t next = settings.half_steps && between > size && between > min ? between : doubled;
    return next <= settings.sizes.max ? next : 0;
}

struct pattern pattern_of_size(pk_type *type, int64_t size)
{
    return pattern_of(type, size > pk_type_size(type) ? size / pk_type_size(type) : 1);
}

struct pattern largest_pattern(pk_type *type)
{
    int64_t size = 0;
    while (next_size(size))
        size = next_size(size);
    return pattern_of_size(type, size);
}

bool next_pattern(struct sweep *sweep, pk_type *type)
{
    if (sweep->size == 0)
        largest_pattern(type); /* fails now, not mid-sweep, if that is past --memory-limit */
    while ((sweep->size = next_size(sweep->size))) {
        int64_t last_count = sweep->pattern.count;
        sweep->pattern = pattern_of_size(type, sweep->size);
        if (sweep->pattern.count > last_count)
            return true;
    }
    return false;
}
