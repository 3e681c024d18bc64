#include "buffer.h"

#include <string.h>
#include <sys/param.h>

#include "rng.h"

enum { WORD = sizeof(uint64_t) };

static uint64_t noise_word(uint64_t seed, int64_t position)
{
    return dtp_hash(dtp_hash(seed + 1) + (uint64_t)position);
}

void dtp_fill(uint8_t *bytes, int64_t count, uint64_t seed)
{
    int64_t whole = count - count % WORD;
    for (int64_t at = 0; at < whole; at += WORD)
        memcpy(bytes + at, &(uint64_t){noise_word(seed, at)}, WORD);
    memcpy(bytes + whole, &(uint64_t){noise_word(seed, whole)}, (size_t)(count - whole));
}

int64_t dtp_first_change(const uint8_t *bytes, int64_t count, uint64_t seed)
{
    for (int64_t at = 0; at < count; at += WORD) {
        uint64_t noise = noise_word(seed, at), word = ~noise;
        if (count - at >= WORD)
            memcpy(&word, bytes + at, WORD);
        int64_t changed = word == noise
                              ? -1
                              : dtp_first_difference(bytes + at, (uint8_t *)&noise,
                                                     count - at < WORD ? count - at : WORD);
        if (changed >= 0)
            return at + changed;
    }
    return -1;
}

int64_t dtp_first_difference(const uint8_t *a, const uint8_t *b, int64_t count)
{
    if (memcmp(a, b, (size_t)count) == 0)
        return -1;
    int64_t at = 0;
    while (a[at] == b[at])
        at++;
    return at;
}

struct gathering {
    uintptr_t base;
    uint8_t *next;
};

static void gather_run(void *context, struct dtp_run run)
{
    struct gathering *gathering = context;
    memcpy(gathering->next, (void *)(gathering->base + (uintptr_t)run.offset), (size_t)run.bytes);
    gathering->next += run.bytes;
}

void dtp_gather(const struct dtp_layout *layout, uintptr_t base, uint8_t *stream)
{
    dtp_walk(layout, gather_run, &(struct gathering){base, stream});
}

struct scattering {
    uintptr_t base;
    const uint8_t *stream;
    struct dtp_run window;
    int64_t position;
};

static void scatter_run(void *context, struct dtp_run run)
{
    struct scattering *s = context;
    int64_t first = MAX(s->position, s->window.offset);
    int64_t end = MIN(s->position + run.bytes, s->window.offset + s->window.bytes);
    if (first < end)
        memcpy((void *)(s->base + (uintptr_t)(run.offset + (first - s->position))),
               s->stream + first, (size_t)(end - first));
    s->position += run.bytes;
}

void dtp_scatter(const struct dtp_layout *layout, uintptr_t base, const uint8_t *stream,
                 struct dtp_run window)
{
    dtp_walk(layout, scatter_run, &(struct scattering){base, stream, window, 0});
}
