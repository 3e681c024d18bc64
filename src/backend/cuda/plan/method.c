#include "method.h"

#include "divisor.h"
#include "frontend/base/arithmetic.h"

/* These follow from the hardware's published figures. None has been tuned on a GPU. */
enum {
    SECTOR_BYTES = 32,  /* the unit of a memory transaction */
    WARP_BITS = 5,      /* a tile is as high as a warp, if it can be */
    ENOUGH_TILES = 256, /* to occupy every multiprocessor; a smaller job takes smaller tiles */
    MIN_BYTES_WITH_EDGES = 256, /* below this, an extra tile for odd ends does not pay */
};

_Static_assert((int)PKI_MAX_WORD <= PKI_MAX_ALIGNMENT, "a plan knows no coarser alignment");
_Static_assert(PKI_UNROLL == 4, "a gather joins four words, of 1 or 2 bytes");

static uint32_t tiles_of(uint32_t units, uint32_t per_tile)
{
    return (units - 1) / per_tile + 1;
}

/* The lowest set bit is the widest word that the layout allows, whatever the window. */
static uint64_t alignment_bits_of(const struct pki_subtree *subtree)
{
    const struct pki_window *window = &subtree->window;
    return window->node->kind == PK_NODE_RUN ? 0 : window->node->alignment | window->user;
}

/* A word is aligned if the skew plus its position in the job is a multiple of its width. */
static uint64_t skew_of(const struct pki_subtree *subtree)
{
    const struct pki_window *window = &subtree->window;
    return (uint64_t)window->offset + (window->node->kind == PK_NODE_RUN ? window->user : 0);
}

static void set_units(struct pki_job *job, enum pki_method method, uint64_t width, uint32_t first)
{
    job->method = (uint8_t)method;
    job->width = (uint8_t)width;
    job->first = first;
    job->last = first + ((job->bytes - first) / job->width - 1) * job->width;
}

static uint32_t units_in(const struct pki_job *job)
{
    return (job->last - job->first) / job->width + 1;
}

static struct pki_grid by_words(struct pki_job *job, enum pki_method method, uint64_t width,
                                uint32_t first)
{
    set_units(job, method, width, first);
    int64_t max_unroll = method == PKI_BY_GATHER ? 1 : PKI_UNROLL;
    job->unroll = (uint8_t)pki_min(max_unroll, tiles_of(units_in(job), PKI_THREADS * ENOUGH_TILES));
    job->tiles = tiles_of(units_in(job), job->unroll * (uint32_t)PKI_THREADS);
    return (struct pki_grid){job->tiles + (units_in(job) * job->width < job->bytes)};
}

static struct pki_grid by_units(struct pki_job *job, uint64_t width, bool in_any_order)
{
    set_units(job, in_any_order ? PKI_BY_UNITS : PKI_IN_ORDER, width, 0);
    return in_any_order ? (struct pki_grid){tiles_of(units_in(job), PKI_THREADS)}
                        : (struct pki_grid){1, sizeof(struct pki_round_state)};
}

/* ---- Transposes ---- */

struct rows {
    uint32_t bytes, count;
};

/* Detects a transpose: an outer loop whose stride is under a sector, around a wider inner level. */
static struct rows rows_of(const struct pki_map *map, uint32_t bytes)
{
    for (uint32_t i = 0; i + 1 < map->depth; i++) {
        const struct pki_level *level = &map->levels[i], *inner = &map->levels[map->depth - 1];
        uint64_t stride = pki_magnitude(level->stride);
        bool is_spread = inner->kind != PK_NODE_LOOP || pki_magnitude(inner->stride) > stride;
        if (level->kind == PK_NODE_LOOP && stride > 0 && stride < SECTOR_BYTES && is_spread &&
            bytes / 2 >= level->item.value)
            return (struct rows){level->item.value, bytes / level->item.value};
        if (level->kind != PK_NODE_RAGGED)
            bytes = (uint32_t)pki_min(bytes, level->item.value);
    }
    return (struct rows){0};
}

static struct pki_grid by_matrix(struct pki_job *job, uint64_t width, struct rows from,
                                 struct rows to)
{
    set_units(job, PKI_BY_MATRIX, width, 0);
    struct rows rows = to.bytes ? to : from;
    uint32_t columns = rows.bytes / job->width, cells = PKI_THREADS * PKI_UNROLL;
    int bits = pki_ceiling_log(cells);
    int column_bits = (int)pki_min(bits - pki_min(pki_ceiling_log(rows.count), WARP_BITS),
                                   pki_ceiling_log(columns));
    uint32_t height = cells >> column_bits, across = tiles_of(columns, 1U << column_bits);

    job->matrix = (struct pki_matrix){.rows = tiles_of(job->bytes, rows.bytes),
                                      .columns = columns,
                                      .tiles_across = pki_divisor_of(across),
                                      .row_bits = (uint8_t)(bits - column_bits),
                                      .column_bits = (uint8_t)column_bits,
                                      .from_by_columns = from.bytes == rows.bytes,
                                      .to_by_columns = to.bytes == rows.bytes};
    return (struct pki_grid){across * tiles_of(job->matrix.rows, height),
                             (cells + height) * job->width};
}

/* ---- The choice ---- */

static bool walks(const struct pki_map *map)
{
    return map->depth > 0 && map->levels[map->depth - 1].kind == PKI_WALK;
}

/* The widest word if odd ends are copied separately, and the widest that divides the whole job. */
struct widths {
    uint64_t interior, whole, skew;
};

static struct pki_grid choose_copy(const struct pki_task *task, struct widths widths,
                                   struct pki_job *job)
{
    if (!task->in_any_order || walks(&job->from) || walks(&job->to))
        return by_units(job, widths.whole, task->in_any_order);

    struct rows from = rows_of(&job->from, job->bytes), to = rows_of(&job->to, job->bytes);
    if (from.bytes || to.bytes)
        return by_matrix(job, widths.whole, from, to);

    if (job->bytes < MIN_BYTES_WITH_EDGES)
        return by_words(job, PKI_BY_WORDS, widths.whole, 0);
    bool gathers = widths.interior < sizeof(uint32_t) && job->to.depth == 0;
    uint64_t width = gathers ? PKI_UNROLL * widths.interior : widths.interior;
    return by_words(job, gathers ? PKI_BY_GATHER : PKI_BY_WORDS, width,
                    (uint32_t)(-widths.skew % width));
}

static struct pki_grid choose_reduction(const struct pki_task *task, struct widths widths,
                                        const struct pki_context *context, struct pki_job *job)
{
    const struct pk_type_object *type = pki_object(task->signature_type);
    if (!pki_is_uniform(type)) {
        const struct pki_tables *tables = pki_tables_of(task->signature_type, context);
        job->elements.root = tables->address + tables->image.elements;
        job->elements.skipped = (uint64_t)task->signature_offset;
        uint64_t sizes = PKI_MAX_WORD;
        for (uint32_t left = type->builtins; left; left &= left - 1)
            sizes |= (uint64_t)pki_object(pki_first_builtin(left))->size;
        return by_units(job, pki_lowest_bit(sizes), task->in_any_order);
    }

    struct pki_element element = job->element = pki_element_of(pki_first_builtin(type->builtins));
    bool are_scalars = element.second_part == PKI_NO_SECOND_PART ||
                       (element.second_part == PKI_IMAGINARY_PART && task->op == PK_SUM);
    if (are_scalars && element.scalar != PKI_AS_LONG_DOUBLE &&
        widths.whole >= element.scalar_bytes && task->in_any_order && !walks(&job->from) &&
        !walks(&job->to))
        return by_words(job, PKI_BY_WORDS, element.scalar_bytes, 0);
    return by_units(job, (uint64_t)type->element_size, task->in_any_order);
}

struct pki_grid pki_build_job(const struct pki_task *task, const struct pki_context *context,
                              struct pki_job *job)
{
    struct pki_subtree from = pki_subtree_of(&task->from, 0, task->bytes, context);
    struct pki_subtree to = pki_subtree_of(&task->to, 0, task->bytes, context);
    *job = (struct pki_job){.bytes = (uint32_t)task->bytes, .op = (uint8_t)task->op};
    pki_build_map(&from, &job->from);
    pki_build_map(&to, &job->to);

    uint64_t skew = skew_of(&to);
    uint64_t bits =
        PKI_MAX_WORD | alignment_bits_of(&from) | alignment_bits_of(&to) | (skew_of(&from) - skew);
    struct widths widths = {pki_lowest_bit(bits), pki_lowest_bit(bits | skew | job->bytes), skew};
    return task->op == PK_REPLACE ? choose_copy(task, widths, job)
                                  : choose_reduction(task, widths, context, job);
}
