#include "method.h"

#include "access.h"
#include "divisor.h"
#include "frontend/base/arithmetic.h"
#include "tuning.h"

/* Below this, an extra tile for odd ends does not pay, and nor does realigning. */
enum { MIN_BYTES_WITH_EDGES = 256 };

_Static_assert((int)PKI_MAX_WORD <= PKI_MAX_ALIGNMENT, "a plan knows no coarser alignment");

static uint32_t tiles_of(uint32_t units, uint32_t per_tile)
{
    return (units - 1) / per_tile + 1;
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

static struct pki_grid by_words(struct pki_job *job, uint64_t width, uint32_t first)
{
    set_units(job, PKI_BY_WORDS, width, first);
    job->unroll =
        (uint8_t)pki_min(pki_tuning.words_per_thread,
                         tiles_of(units_in(job), PKI_THREADS * (uint32_t)pki_tuning.enough_tiles));
    job->tiles = tiles_of(units_in(job), job->unroll * (uint32_t)PKI_THREADS);
    return (struct pki_grid){job->tiles + (units_in(job) * job->width < job->bytes)};
}

static struct pki_grid by_units(struct pki_job *job, uint64_t width, bool in_any_order)
{
    set_units(job, in_any_order ? PKI_BY_UNITS : PKI_IN_ORDER, width, 0);
    return in_any_order ? (struct pki_grid){tiles_of(units_in(job), PKI_THREADS)}
                        : (struct pki_grid){1, sizeof(struct pki_round_state)};
}

/* A tile has at least a word for each thread, and is a power of two. */
static struct pki_grid realigned(struct pki_job *job, const struct pki_subtree *from,
                                 const struct pki_subtree *to)
{
    job->method = PKI_REALIGNED;
    job->realigned.from = pki_choose_access(from, job, &job->from);
    job->realigned.to = pki_choose_access(to, job, &job->to);
    int64_t widest = pki_max(job->realigned.from.width, job->realigned.to.width);
    int64_t wanted = pki_max(job->bytes / pki_tuning.enough_tiles, PKI_THREADS * widest);
    job->tile_bits = (uint8_t)pki_ceiling_log((uint64_t)pki_min(wanted, pki_tuning.realigned_tile));
    uint32_t tile = 1U << job->tile_bits;
    return (struct pki_grid){tiles_of(job->bytes, tile), tile + (uint32_t)sizeof(uint32_t)};
}

/* ---- Transposes ---- */

struct rows {
    uint32_t bytes, count, run_bytes;
};

/* Detects a transpose: an outer loop whose stride is under a sector, and whose items interleave,
 * since each is spread over several sectors. */
static struct rows rows_of(const struct pki_job *job, const struct pki_map *map,
                           const struct pki_node *node)
{
    const struct pki_level *levels = &job->levels[map->first_level];
    uint32_t bytes = job->bytes;
    for (int i = 0; i + 1 < map->depth; i++, node = node->child) {
        const struct pki_level *level = &levels[i], *inner = &levels[map->depth - 1];
        uint64_t stride = pki_magnitude(level->stride);
        bool is_spread = node->child->shape.high - node->child->shape.low > PKI_SECTOR_BYTES &&
                         (inner->kind != PK_NODE_LOOP || pki_magnitude(inner->stride) > stride);
        if (level->kind == PK_NODE_LOOP && stride > 0 && stride < PKI_SECTOR_BYTES && is_spread &&
            bytes / 2 >= level->item.value)
            return (struct rows){level->item.value, bytes / level->item.value,
                                 inner->kind == PK_NODE_RAGGED ? 0 : inner->item.value};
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
    int row_bits = pki_ceiling_log((uint64_t)pki_min(rows.count, pki_tuning.transposed_rows));
    int column_bits = (int)pki_min(bits - row_bits, pki_ceiling_log(columns));
    uint32_t height = cells >> column_bits, room = 1U << column_bits;
    uint32_t run_words = rows.run_bytes / job->width;
    run_words =
        run_words > 0 && run_words <= room && rows.run_bytes < PKI_SECTOR_BYTES ? run_words : 1;
    uint32_t tile_columns = room - room % run_words, across = tiles_of(columns, tile_columns);

    job->matrix = (struct pki_matrix){.rows = tiles_of(job->bytes, rows.bytes),
                                      .columns = columns,
                                      .tiles_across = pki_divisor_of(across),
                                      .reciprocal = tiles_of(1 << 16, run_words),
                                      .tile_columns = (uint16_t)tile_columns,
                                      .run_words = (uint8_t)run_words,
                                      .row_bits = (uint8_t)(bits - column_bits),
                                      .column_bits = (uint8_t)column_bits,
                                      .from_by_columns = from.bytes == rows.bytes,
                                      .to_by_columns = to.bytes == rows.bytes};
    return (struct pki_grid){across * tiles_of(job->matrix.rows, height),
                             (cells + height) * job->width};
}

/* ---- The choice ---- */

static bool walks(const struct pki_job *job)
{
    bool found = false;
    for (int i = 0; i < job->from.depth + job->to.depth; i++)
        found |= job->levels[i].kind == PKI_WALK;
    return found;
}

/* The widest word of the layouts by themselves; of both at their places in this job, if odd ends
 * are copied separately; and the widest that divides the whole job. */
struct widths {
    uint64_t own, interior, whole, skew;
};

static struct pki_grid choose_copy(const struct pki_task *task, struct widths widths,
                                   const struct pki_subtree *from, const struct pki_subtree *to,
                                   struct pki_job *job)
{
    if (!task->in_any_order || walks(job))
        return by_units(job, widths.whole, task->in_any_order);

    /* A transpose in narrowed words asks for each sector once for every part of an element, and
     * any other method once for every element. */
    struct rows from_rows = rows_of(job, &job->from, from->window.node);
    struct rows to_rows = rows_of(job, &job->to, to->window.node);
    if ((from_rows.bytes || to_rows.bytes) &&
        widths.own / widths.whole <= PKI_SECTOR_BYTES / widths.own)
        return by_matrix(job, widths.whole, from_rows, to_rows);

    if (job->bytes < MIN_BYTES_WITH_EDGES)
        return by_words(job, widths.whole, 0);
    uint32_t first = (uint32_t)(-widths.skew % widths.interior);
    if ((int64_t)widths.interior < pki_tuning.narrowest_word || (job->swap && first % job->swap))
        return realigned(job, from, to);
    return by_words(job, widths.interior, first);
}

static struct pki_grid choose_reduction(const struct pki_task *task, struct widths widths,
                                        const struct pki_context *context, struct pki_job *job)
{
    const struct pk_type_object *type = pki_object(task->signature_type);
    job->from_is_swapped = task->swapped == PKI_SOURCE_SWAPPED;
    job->to_is_swapped = task->swapped == PKI_DESTINATION_SWAPPED;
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
    if (are_scalars && !task->swapped && element.scalar != PKI_AS_LONG_DOUBLE &&
        widths.whole >= element.scalar_bytes && task->in_any_order && !walks(job))
        return by_words(job, element.scalar_bytes, 0);
    return by_units(job, (uint64_t)type->element_size, task->in_any_order);
}

struct pki_grid pki_build_job(const struct pki_task *task, const struct pki_context *context,
                              struct pki_job *job)
{
    struct pki_subtree from = pki_subtree_of(&task->from, 0, task->bytes, context);
    struct pki_subtree to = pki_subtree_of(&task->to, 0, task->bytes, context);
    *job = (struct pki_job){.bytes = (uint32_t)task->bytes, .op = (uint8_t)task->op};
    job->from = pki_build_map(&from, job->levels, 0);
    job->to = pki_build_map(&to, job->levels, job->from.depth);

    uint64_t skew = skew_of(&to), own = pki_own_width(&from) | pki_own_width(&to);
    uint64_t bits = own | (skew_of(&from) - skew);
    struct widths widths = {pki_lowest_bit(own), pki_lowest_bit(bits),
                            pki_lowest_bit(bits | skew | job->bytes), skew};
    if (pki_follows_elements(task->signature_type, task->op, task->swapped))
        return choose_reduction(task, widths, context, job);
    job->swap = task->swapped ? (uint8_t)pki_number_width(pki_object(task->signature_type)) : 0;
    return choose_copy(task, widths, &from, &to, job);
}
