/* Memory for a pattern, where --memory says, with hand-written loops and validation for it. */
#ifndef BENCH_BUFFER_H
#define BENCH_BUFFER_H

#include "pattern.h"

/* A loop that one would write by hand: over runs of one width, at a stride or from a list. */
struct hand_loop {
    int64_t width, count, stride;
    const int64_t *offsets;
    bool is_strided;
};

struct buffer {
    struct pattern pattern;
    char *memory, *base; /* the start of the span, and the address that the type counts from */
    bool owns_memory;
    struct hand_loop *loops; /* those that move one copy of the type */
    int64_t loop_count, *offsets;
};

/* Page-aligned on the host, and touched. Fails if the pattern could not receive a message. */
struct buffer make_buffer(struct pattern pattern);

/* In the caller's memory, which holds the pattern's span. */
struct buffer buffer_in(void *memory, struct pattern pattern);
void free_buffer(const struct buffer *buffer);

/* Fills the data with random bytes made from the seed, and the gaps with one fixed byte. */
void fill(const struct buffer *buffer, uint64_t seed);

/* Fails unless the buffer, gaps included, is as fill() would leave it. */
void verify(const struct buffer *buffer, uint64_t seed, const char *what);

/* The same check, without failing. */
int64_t count_wrong_bytes(const struct buffer *buffer, uint64_t seed);

/* Both work in any kind of memory, and return once the bytes are in place. */
void move_data(pk_job job);
void copy_bytes(void *to, const void *from, int64_t bytes);

/* ---- hand.c, for host memory ---- */

void find_hand_loops(struct buffer *buffer);
void pack_by_hand(const struct buffer *from, char *packed);
void unpack_by_hand(const char *packed, const struct buffer *to);

/* ---- device.c ---- */

/* Where make_buffer() gets memory: from the host, until open_device() succeeds. */
extern struct allocator {
    void *(*allocate)(int64_t bytes);
    void (*free)(void *memory);
} allocator;

/* Returns NULL, or the reason why there is no GPU to use. */
const char *open_device(void);

#endif
