/* Runs programs. */
#include "program.h"

#include "frontend/arithmetic.h"
#include "general.h"

static void run_in_chunks(const struct pki_program *program, uintptr_t to, int64_t to_step,
                          uintptr_t from, int64_t from_step, int64_t steps)
{
    for (; steps > 0; steps -= program->chunk_steps) {
        for (int i = 0; i < program->pass_count; i++)
            program->passes[i].leaf.run(&program->passes[i], to, to_step, from, from_step,
                                        pki_min(steps, program->chunk_steps));
        to += (uintptr_t)program->chunk_steps * (uintptr_t)to_step;
        from += (uintptr_t)program->chunk_steps * (uintptr_t)from_step;
    }
}

static inline void run_steps(const struct pki_program *program, uintptr_t to, uintptr_t from,
                             int64_t steps)
{
    int64_t to_step = program->to_stride * (1 << program->step_log2);
    int64_t from_step = program->from_stride * (1 << program->step_log2);
    if (program->pass_count == 1)
        program->passes->leaf.run(program->passes, to, to_step, from, from_step, steps);
    else
        run_in_chunks(program, to, to_step, from, from_step, steps);
}

static __attribute__((noinline)) void run_with_rest(const struct pki_program *program, uintptr_t to,
                                                    uintptr_t from, int64_t elements)
{
    int64_t steps = pki_max(elements - program->reserve, 0) >> program->step_log2;
    int64_t done = steps << program->step_log2;
    if (steps > 0)
        run_steps(program, to, from, steps);
    run_steps(program->rest, to + (uintptr_t)(done * program->to_stride),
              from + (uintptr_t)(done * program->from_stride), elements - done);
}

static inline void run_program(const struct pki_program *program, uintptr_t to, uintptr_t from,
                               int64_t elements)
{
    if (program->reserve > 0 || elements & ((1 << program->step_log2) - 1))
        run_with_rest(program, to, from, elements);
    else
        run_steps(program, to, from, elements >> program->step_log2);
}

void pki_run_program(const struct pki_program *program, uintptr_t to, uintptr_t from,
                     int64_t elements)
{
    run_program(program, to, from, elements);
}

static inline void by_program(enum pki_direction direction, const struct pki_node *node,
                              uintptr_t user, uintptr_t packed, int64_t first, int64_t count)
{
    user += (uintptr_t)(first * node->stride);
    run_program(node->cpu[direction].table, direction == PKI_PACK ? packed : user,
                direction == PKI_PACK ? user : packed, count);
}

PKI_BOTH_DIRECTIONS(by_program)

pki_kernel *const pki_program_kernels[PKI_DIRECTIONS] = {pack_by_program, unpack_by_program};
