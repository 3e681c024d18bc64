/* A pattern, by a program of plain moves. It reads and writes exactly, on any processor. */
#include "program.h"

enum { MAX_MOVES = PKI_MAX_PASSES * PKI_PASS_MOVES };

/* A field or a part of one. `start` counts bytes through the item's fields. */
struct move {
    int64_t to, from, bytes, start;
};

static struct move part_of(struct move field, int64_t at, int64_t bytes)
{
    return (struct move){field.to + at, field.from + at, bytes, field.start + at};
}

/* Covers a field with moves of powers of two. An odd end is one move that overlaps the one before.
 * Returns the new number of moves, which is more than MAX_MOVES if they do not fit. */
static int cover_field(struct move field, struct move *moves, int count)
{
    for (int64_t done = 0; done < field.bytes && count <= MAX_MOVES; count++) {
        int64_t left = field.bytes - done;
        int64_t width = pki_min((int64_t)1 << pki_log2(left), PKI_WIDEST_MOVE);
        if (done > 0 && width < left && left < PKI_WIDEST_MOVE) {
            width *= 2;
            done = field.bytes - width;
        }
        moves[count] = part_of(field, done, width);
        done += width;
    }
    return count;
}

/* Whether a number starts or ends at byte `at` of the item. Within one, mirrors count down. */
static bool is_between_numbers(const struct pki_pattern *pattern, int64_t at)
{
    return at == 0 || at == pattern->size || pattern->mirrors[at] > pattern->mirrors[at - 1];
}

/* The same for a swap, whose moves hold whole numbers. Each reaches as far as any can; at worst it
 * is one number. */
static int cover_numbers(const struct pki_pattern *pattern, struct move field, struct move *moves,
                         int count)
{
    for (int64_t done = 0, end = 0; done < field.bytes && count <= MAX_MOVES; done = end, count++)
        for (int64_t width = 1; width <= PKI_WIDEST_MOVE; width *= 2)
            for (int64_t at = done; at >= 0 && at + width > end; at--)
                if (at + width <= field.bytes && is_between_numbers(pattern, field.start + at) &&
                    is_between_numbers(pattern, field.start + at + width)) {
                    moves[count] = part_of(field, at, width);
                    end = at + width;
                }
    return count;
}

static int list_moves(const struct pki_pattern *pattern, struct move moves[MAX_MOVES + 1])
{
    int count = 0;
    struct move field = {0};
    for (const struct pki_field *f = pattern->fields; f < pattern->fields + pattern->field_count;
         f++) {
        field = (struct move){f->to, f->from, f->bytes, field.start + field.bytes};
        count = pattern->mirrors ? cover_numbers(pattern, field, moves, count)
                                 : cover_field(field, moves, count);
    }
    return count;
}

static int passes_for(int moves)
{
    return (moves + PKI_PASS_MOVES - 1) / PKI_PASS_MOVES;
}

/* Returns the name of its kernel. */
static const char *fill_pass(struct pki_pass *pass, const struct pki_pattern *pattern,
                             const struct move *moves, int64_t count)
{
    int64_t widths[PKI_PASS_MOVES] = {0};
    int filled = 0;
    *pass = (struct pki_pass){
        .step = 1, .to_step = pattern->to.stride, .from_step = pattern->from.stride};
    for (int64_t width = PKI_WIDEST_MOVE; width > 0; width /= 2)
        for (int64_t i = 0; i < count; i++)
            if (moves[i].bytes == width) {
                pass->to[filled] = moves[i].to;
                pass->from[filled] = moves[i].from;
                for (int64_t at = 0; pattern->mirrors && at < width; at++)
                    pass->picks[(int64_t)filled * PKI_LANE_BYTES + at] =
                        (uint8_t)(at + pki_swap_distance(pattern, moves[i].start + at));
                widths[filled++] = width;
            }
    const struct pki_pass_entry *kernel = &(
        pattern->mirrors ? pki_kernels.swapping.moves : pki_kernels.moves)[pki_move_shape(widths)];
    pass->kernel = kernel->kernel;
    return kernel->name;
}

void pki_draft_moves(const struct pki_pattern *pattern, struct pki_passes *passes)
{
    struct move moves[MAX_MOVES + 1];
    int count = list_moves(pattern, moves);
    assert(count <= MAX_MOVES);
    passes->count = passes_for(count);
    for (int i = passes->count - 1; i >= 0; i--) {
        int first = count * i / passes->count, end = count * (i + 1) / passes->count;
        passes->name = fill_pass(&passes->all[i], pattern, moves + first, end - first);
    }
}

double pki_moves_cost(const struct pki_problem *problem, double limit)
{
    struct move moves[MAX_MOVES + 1];
    int count = list_moves(problem->pattern, moves);
    if (count > MAX_MOVES || (problem->pattern->mirrors && !pki_kernels.swapping.moves[1].kernel))
        return HUGE_VAL;
    return count * PKI_COST_MOVE + PKI_COST_PASS_LOOP +
           (passes_for(count) - 1) * PKI_COST_FURTHER_PASS;
}

const struct pki_binding *pki_moves_bind(const struct pki_problem *problem)
{
    struct pki_passes passes;
    pki_draft_moves(problem->pattern, &passes);
    return pki_bind_program(problem, &passes, NULL);
}
