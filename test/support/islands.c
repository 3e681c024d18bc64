#include "islands.h"

#include <sys/mman.h>

#include "guarded.h"

/* The displacement of each byte of the stream. */
static void note_places(void *context, struct dtp_run run)
{
    int64_t **next = context;
    for (int64_t i = 0; i < run.bytes; i++)
        *(*next)++ = run.offset + i;
}

/* A copy of a sample's data in which only the pages of one window can be reached. */
struct islands {
    struct guarded memory;
    uint8_t *lowest, *base;
};

static struct islands make_islands(struct dtp_rng *rng, struct sample *sample,
                                   struct dtp_run window, int protection)
{
    int64_t *places = dtp_numbers(&sample->pool, sample->size), *next = places, page = page_size();
    dtp_walk(sample->layout, note_places, &next);
    places += window.offset;

    /* Puts the window's lowest byte, its highest or some other at the edge of a page. */
    int64_t low = places[0], high = places[0], true_lb = sample->layout->true_lb;
    for (int64_t i = 0; i < window.bytes; i++) {
        low = places[i] < low ? places[i] : low;
        high = places[i] > high ? places[i] : high;
    }
    int64_t some = places[dtp_between(rng, 0, window.bytes - 1)];
    int64_t edge = (int64_t[]){low, high + 1, some, some + 1}[dtp_between(rng, 0, 3)];

    struct islands islands = {map_guarded(sample->layout->true_extent + page, false)};
    islands.lowest = islands.memory.pages + page - 1 - (edge - true_lb + page - 1) % page;
    islands.base = (uint8_t *)((uintptr_t)islands.lowest - (uintptr_t)true_lb);
    memcpy(islands.lowest, (void *)(sample->expected_base + (uintptr_t)true_lb),
           (size_t)sample->layout->true_extent);

    int page_bits = __builtin_ctzll((uint64_t)page);
    bool *open = dtp_allocate(&sample->pool, islands.memory.page_bytes / page, sizeof *open);
    mprotect(islands.memory.pages, (size_t)islands.memory.page_bytes, PROT_NONE);
    for (int64_t i = 0; i < window.bytes; i++) {
        int64_t number = (islands.lowest - islands.memory.pages + places[i] - true_lb) >> page_bits;
        if (!open[number])
            mprotect(islands.memory.pages + number * page, (size_t)page, protection);
        open[number] = true;
    }
    return islands;
}

/* Moves a window by any of the calls that can. All must do the same, and leave no request. */
static int64_t move_somehow(struct dtp_rng *rng, pk_job job, bool packs)
{
    const pk_options *choices[] = {NULL, OPTIONS(.flags = 0),
                                   OPTIONS(.from = {PK_MEMORY_HOST}, .to = {PK_MEMORY_HOST})};
    const pk_options *options = choices[dtp_between(rng, 0, 2)];
    int64_t call = dtp_between(rng, 0, 2), moved = -1;
    if (call == 0)
        return packs ? pk_pack(job.from, job.from_count, job.from_type, job.from_offset, job.to,
                               job.to_count)
                     : pk_unpack(job.from, job.from_count, job.to, job.to_count, job.to_type,
                                 job.to_offset);
    pk_request *request = (pk_request *)&job;
    if (call == 1)
        REQUIRE_OK(pk_start(&job, 1, options, &moved, &request));
    else if (packs)
        REQUIRE_OK(pk_ipack(job.from, job.from_count, job.from_type, job.from_offset, job.to,
                            job.to_count, options, &moved, &request));
    else
        REQUIRE_OK(pk_iunpack(job.from, job.from_count, job.to, job.to_count, job.to_type,
                              job.to_offset, options, &moved, &request));
    REQUIRE(!request, "host work left a request");
    return moved;
}

void check_pack(struct dtp_rng *rng, struct sample *s, struct dtp_run window)
{
    struct islands data = make_islands(rng, s, window, PROT_READ);
    struct guarded packed = map_guarded(window.bytes, dtp_one_in(rng, 2));
    pk_job job = {data.base, s->count, s->type, window.offset, packed.start, window.bytes, PK_BYTE};
    int64_t moved = move_somehow(rng, job, true);
    REQUIRE(moved == window.bytes, "%" PRId64 ": %s", moved, pk_last_error());

    uint8_t *right = dtp_allocate(&s->pool, packed.page_bytes, 1);
    memcpy(right + (packed.start - packed.pages), expected_stream(s) + window.offset,
           (size_t)moved);
    REQUIRE(dtp_first_difference(packed.pages, right, packed.page_bytes) < 0,
            "wrong pack of %" PRId64 " bytes at %" PRId64 " of %s", moved, window.offset, s->text);
    unmap_guarded(packed);
    unmap_guarded(data.memory);
}

void check_unpack(struct dtp_rng *rng, struct sample *s, struct dtp_run window)
{
    struct islands data = make_islands(rng, s, window, PROT_READ | PROT_WRITE);
    struct guarded packed = map_guarded(window.bytes, dtp_one_in(rng, 2));
    uint8_t *stream = dtp_allocate(&s->pool, s->size, 1);
    dtp_fill(stream, s->size, dtp_random(rng));
    memcpy(packed.start, stream + window.offset, (size_t)window.bytes);
    mprotect(packed.pages, (size_t)packed.page_bytes, PROT_READ);
    pk_job job = {packed.start, window.bytes, PK_BYTE, 0,
                  data.base,    s->count,     s->type, window.offset};
    int64_t moved = move_somehow(rng, job, false);
    REQUIRE(moved == window.bytes, "%" PRId64 ": %s", moved, pk_last_error());

    dtp_scatter(s->layout, s->expected_base, stream, window);
    mprotect(data.memory.pages, (size_t)data.memory.page_bytes, PROT_READ);
    REQUIRE(memcmp(data.lowest, (void *)(s->expected_base + (uintptr_t)s->layout->true_lb),
                   (size_t)s->layout->true_extent) == 0,
            "wrong unpack of %" PRId64 " bytes at %" PRId64 " of %s", moved, window.offset,
            s->text);
    unmap_guarded(packed);
    unmap_guarded(data.memory);
}

void check_first_uses(struct dtp_rng *rng, struct sample *s, const struct dtp_layout *one)
{
    for (int packs = 0; packs < 2; packs++) {
        pk_type_unref(s->type);
        s->type = dtp_build(one);
        (packs ? check_pack : check_unpack)(rng, s, (struct dtp_run){0, s->size});
    }
}

void check_whole(struct dtp_rng *rng, const struct dtp_layout *layout, const char *text)
{
    struct sample s = {.layout = layout, .count = 1, .size = layout->size, .text = text};
    uint8_t *data = dtp_allocate(&s.pool, layout->true_extent, 1);
    dtp_fill(data, layout->true_extent, dtp_random(rng));
    s.expected_base = (uintptr_t)data - (uintptr_t)layout->true_lb;
    check_first_uses(rng, &s, layout);
    REQUIRE_OK(pk_type_prepare(s.type, NULL));
    for (int i = 0; i < (s.size < 20000 ? 4 : 1); i++) {
        struct dtp_run window = i == 0 ? (struct dtp_run){0, s.size} : any_window(rng, s.size);
        check_pack(rng, &s, window);
        check_unpack(rng, &s, window);
    }
    free_sample(&s);
}
