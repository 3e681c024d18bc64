#include "buffer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 0x5A };

struct allocator allocator = {allocate_pages, free};

void move_data(pk_job job)
{
    pk_request *request;
    require(pk_start(&job, 1, NULL, NULL, &request));
    require(pk_wait(&request));
}

void copy_bytes(void *to, const void *from, int64_t bytes)
{
    move_data((pk_job){from, bytes, PK_BYTE, 0, to, bytes, PK_BYTE});
}

struct buffer buffer_in(void *memory, struct pattern pattern)
{
    struct buffer buffer = {pattern, memory, (char *)((uintptr_t)memory - (uintptr_t)pattern.low)};
    find_hand_loops(&buffer);
    return buffer;
}

struct buffer make_buffer(struct pattern pattern)
{
    struct buffer buffer = buffer_in(allocator.allocate(pattern.span), pattern);
    buffer.owns_memory = true;
    fill(&buffer, 0);
    if (pattern.type != PK_BYTE && (settings.validate || world.transport) &&
        count_wrong_bytes(&buffer, 0) > 0)
        fail("the layout names a byte twice, so it cannot be a destination");
    return buffer;
}

void free_buffer(const struct buffer *buffer)
{
    if (buffer->owns_memory)
        allocator.free(buffer->memory);
    free(buffer->loops), free(buffer->offsets);
}

/* Random bytes that depend only on the seed. The caller frees them. */
static char *stream_of(int64_t bytes, uint64_t seed)
{
    uint64_t *stream = allocate(bytes + 8);
    for (int64_t i = 0; i <= bytes / 8; i++) {
        uint64_t mixed = ((uint64_t)i + 1 + (seed << 36)) * 0x9E3779B97F4A7C15;
        stream[i] = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 ^ mixed >> 33;
    }
    return (char *)stream;
}

/* The buffer itself, or a host copy of one on the device, which the caller frees. */
static struct buffer on_host(const struct buffer *buffer)
{
    if (!settings.on_device)
        return *buffer;
    struct buffer copy = buffer_in(allocate(buffer->pattern.span), buffer->pattern);
    copy_bytes(copy.memory, buffer->memory, buffer->pattern.span);
    return copy;
}

/* Uses the hand loops, so that validation does not rely on the kernels that it checks. */
void fill(const struct buffer *buffer, uint64_t seed)
{
    const struct pattern *pattern = &buffer->pattern;
    struct buffer host = on_host(buffer);
    char *stream = stream_of(pattern->bytes, seed);
    memset(host.memory, GAP, (size_t)pattern->span);
    unpack_by_hand(stream, &host);
    if (settings.on_device) {
        copy_bytes(buffer->memory, host.memory, pattern->span);
        free(host.memory), free_buffer(&host);
    }
    free(stream);
}

struct errors {
    int64_t in_data, in_gaps, first;
};

/* To check the gaps, it overwrites the data with the gaps' byte, scans the whole span, and then
 * puts the data back. */
static struct errors find_errors(const struct buffer *buffer, uint64_t seed)
{
    const struct pattern *pattern = &buffer->pattern;
    struct errors errors = {0};
    struct buffer host = on_host(buffer);
    char *expected = stream_of(pattern->bytes, seed), *found = allocate(pattern->bytes);
    pack_by_hand(&host, found);
    if (memcmp(found, expected, (size_t)pattern->bytes) != 0)
        for (int64_t at = 0; at < pattern->bytes; at++)
            if (found[at] != expected[at] && errors.in_data++ == 0)
                errors.first = at;

    unpack_by_hand(memset(expected, GAP, (size_t)pattern->bytes), &host);
    if (*host.memory != GAP || memcmp(host.memory, host.memory + 1, (size_t)pattern->span - 1) != 0)
        for (int64_t at = 0; at < pattern->span; at++)
            if (host.memory[at] != GAP && errors.in_gaps++ == 0 && errors.in_data == 0)
                errors.first = pattern->low + at;
    unpack_by_hand(found, &host);
    if (settings.on_device)
        free(host.memory), free_buffer(&host);
    free(expected), free(found);
    return errors;
}

int64_t count_wrong_bytes(const struct buffer *buffer, uint64_t seed)
{
    struct errors errors = find_errors(buffer, seed);
    return errors.in_data + errors.in_gaps;
}

void verify(const struct buffer *buffer, uint64_t seed, const char *what)
{
    struct errors errors = find_errors(buffer, seed);
    if (errors.in_data + errors.in_gaps > 0)
        fail("validation failed: %s of %" PRId64 " bytes left %" PRId64
             " of them wrong and wrote %" PRId64 " in the gaps, from byte %" PRId64 " of the %s on",
             what, buffer->pattern.bytes, errors.in_data, errors.in_gaps, errors.first,
             errors.in_data ? "stream" : "buffer");
}
