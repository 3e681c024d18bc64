/* Hand-written loops for a pattern: the baseline, and the oracle of --validate. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "buffer.h"

/* pk_iov() merges neighbours in a list that happen to touch. A programmer would not, so a run of
 * up to this many of the list's entries is split again. */
enum { MAX_TOUCHING = 4 };

/* `slot` follows the loop's last offset in the array. */
static void add_run(struct hand_loop *loop, int64_t *slot, int64_t offset)
{
    *slot = offset;
    if (loop->count == 1)
        loop->stride = offset - slot[-1];
    loop->is_strided &= loop->count < 2 || offset - slot[-1] == loop->stride;
    loop->count++;
}

void find_hand_loops(struct buffer *buffer)
{
    int64_t count = pk_iov_count(1, buffer->pattern.type);
    if (count > settings.memory_limit / (int64_t)sizeof(struct hand_loop))
        fail("a list of the layout's %" PRId64 " blocks is past the --memory-limit", count);
    struct iovec *runs = ALLOCATE(struct iovec, count);
    require(pk_iov(NULL, 1, buffer->pattern.type, 0, INT64_MAX, runs, count, NULL));

    buffer->loops = ALLOCATE(struct hand_loop, count);
    buffer->offsets = ALLOCATE(int64_t, MAX_TOUCHING * count);
    struct hand_loop *last = NULL;
    for (int64_t i = 0, *slot = buffer->offsets; i < count; i++) {
        int64_t length = (int64_t)runs[i].iov_len;
        bool splits = last && !last->is_strided && length % last->width == 0 &&
                      length / last->width <= MAX_TOUCHING;
        if (!splits && !(last && last->width == length))
            *(last = &buffer->loops[buffer->loop_count++]) =
                (struct hand_loop){length, .offsets = slot, .is_strided = true};
        for (int64_t at = 0; at < length; at += last->width)
            add_run(last, slot++, (intptr_t)runs[i].iov_base + at);
    }
    free(runs);
}

#define INLINE static inline __attribute__((always_inline))

INLINE void move(bool packs, char *user, char *packed, int64_t bytes)
{
    memcpy(packs ? packed : user, packs ? user : packed, (size_t)bytes);
}

INLINE void move_runs(bool packs, char *base, char *packed, struct hand_loop l, int64_t width)
{
    char *first = base + *l.offsets;
    if (l.is_strided)
        for (int64_t i = 0; i < l.count; i++)
            move(packs, first + i * l.stride, packed + i * width, width);
    else
        for (int64_t i = 0; i < l.count; i++)
            move(packs, base + l.offsets[i], packed + i * width, width);
}

/* A programmer would know the width, so the common ones are constants. */
INLINE void move_loop(bool packs, char *base, char *packed, struct hand_loop l)
{
#define WIDTH(width)                                                                               \
    case width:                                                                                    \
        move_runs(packs, base, packed, l, width);                                                  \
        break
    switch (l.width) {
        WIDTH(1);
        WIDTH(2);
        WIDTH(3);
        WIDTH(4);
        WIDTH(8);
        WIDTH(12);
        WIDTH(16);
        WIDTH(24);
        WIDTH(32);
        WIDTH(40);
        WIDTH(64);
        WIDTH(128);
    default:
        move_runs(packs, base, packed, l, l.width);
    }
}

INLINE void by_hand(bool packs, const struct buffer *buffer, char *packed)
{
    const struct pattern *p = &buffer->pattern;
    const struct hand_loop *first = buffer->loops, *end = first + buffer->loop_count;
    char *base = buffer->base;
    if (buffer->loop_count == 1 && first->count == 1) { /* one run: the loop is over the copies */
        if (first->width == p->extent)
            move(packs, base + *first->offsets, packed, p->bytes);
        else
            move_loop(packs, base, packed,
                      (struct hand_loop){first->width, p->count, p->extent, first->offsets, true});
        return;
    }
    for (int64_t copy = 0; copy < p->count; copy++, base += p->extent) {
        for (const struct hand_loop *loop = first; loop < end; loop++) {
            move_loop(packs, base, packed, *loop);
            packed += loop->count * loop->width;
        }
    }
}

void pack_by_hand(const struct buffer *from, char *packed)
{
    by_hand(true, from, packed);
}

void unpack_by_hand(const char *packed, const struct buffer *to)
{
    by_hand(false, to, (char *)packed);
}
