/* A pattern, by a program of plain moves. It reads and writes exactly, on any processor. */
#include "program.h"

enum { MAX_MOVES = PKI_MAX_PASSES * PKI_PASS_MOVES };

/* Covers a field with moves of powers of two. An odd end is one move that overlaps the one before.
 * Returns the new number of moves, which is more than MAX_MOVES if they do not fit. */
static int cover_field(struct pki_field field, struct pki_field *moves, int count)
{
    for (int64_t done = 0; done < field.bytes && count <= MAX_MOVES; count++) {
        int64_t left = field.bytes - done;
        int64_t width = pki_min((int64_t)1 << pki_log2(left), PKI_WIDEST_MOVE);
        if (done > 0 && width < left && left < PKI_WIDEST_MOVE) {
            width *= 2;
            done = field.bytes - width;
        }
        moves[count] = (struct pki_field){field.to + done, field.from + done, width};
        done += width;
    }
    return count;
}

/* A swap takes a move for each byte, so it is only good for the items that shuffles leave. */
static int list_single_bytes(const struct pki_pattern *pattern, struct pki_field *moves)
{
    int count = 0;
    for (const struct pki_field *f = pattern->fields; count < pattern->size; f++)
        for (int64_t at = 0; at < f->bytes; at++, count++)
            moves[count] =
                (struct pki_field){f->to + at, f->from + at + pki_swap_distance(pattern, count), 1};
    return count;
}

static int list_moves(const struct pki_pattern *pattern, struct pki_field moves[MAX_MOVES + 1])
{
    if (pattern->mirrors)
        return pattern->size > MAX_MOVES ? MAX_MOVES + 1 : list_single_bytes(pattern, moves);
    int count = 0;
    for (int i = 0; i < pattern->field_count; i++)
        count = cover_field(pattern->fields[i], moves, count);
    return count;
}

static int passes_for(int moves)
{
    return (moves + PKI_PASS_MOVES - 1) / PKI_PASS_MOVES;
}

/* Returns the name of its kernel. */
static const char *fill_pass(struct pki_pass *pass, const struct pki_pattern *pattern,
                             const struct pki_field *moves, int64_t count)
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
                widths[filled++] = width;
            }
    const struct pki_pass_entry *kernel = &pki_kernels.moves[pki_move_shape(widths)];
    pass->kernel = kernel->kernel;
    return kernel->name;
}

void pki_draft_moves(const struct pki_pattern *pattern, struct pki_passes *passes)
{
    struct pki_field moves[MAX_MOVES + 1];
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
    struct pki_field moves[MAX_MOVES + 1];
    int count = list_moves(problem->pattern, moves);
    if (count > MAX_MOVES)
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
