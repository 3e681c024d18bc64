/* A program moves a pattern's elements in a few passes, each by a leaf kernel that a table drives.
 * That is how one small set of kernels serves every struct and every short stride. */
#ifndef PKI_PROGRAM_H
#define PKI_PROGRAM_H

#include "kernels.h"
#include "pattern.h"

enum { PKI_MOST_PASSES = 8 };

struct pki_program {
    int64_t to_stride, from_stride; /* per element */
    int step_log2;                  /* one step of a pass moves 2^step_log2 elements */
    int pass_count;
    int64_t reserve; /* elements after a step that its loads and stores may reach into */
    int64_t chunk_steps;
    const struct pki_program *rest; /* moves what is left of a call, one element per step */
    const struct pki_pass *passes;
};

/* A program in the making. */
struct pki_draft {
    int step_log2, pass_count;
    int64_t reserve;
    int64_t cost; /* per step */
    struct pki_pass passes[PKI_MOST_PASSES];
};

/* Each writes the passes of one family of kernels, or says that the family cannot do the job. The
 * last two are given the bytes of a step, as pki_pattern_bytes() lists them. */
bool pki_draft_records(const struct pki_pattern *pattern, struct pki_draft *draft);
bool pki_draft_shuffles(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                        int64_t count, struct pki_draft *draft);
bool pki_draft_permutes(const struct pki_pattern *pattern, const struct pki_byte *bytes,
                        int64_t count, struct pki_draft *draft);

/* Sets *program to the cheapest one for calls of up to `elements`, or to NULL if none costs less
 * per element than `cost_to_beat`. False if memory ran out. */
bool pki_compile_program(struct pki_arena *arena, const struct pki_pattern *pattern,
                         int64_t elements, int64_t cost_to_beat,
                         const struct pki_program **program);

/* Moves `elements` > 0, and touches nothing beyond the last of them. */
void pki_run_program(const struct pki_program *program, uintptr_t to, uintptr_t from,
                     int64_t elements);

/* For a loop whose binding's table is a program over its items. */
extern pki_kernel *const pki_program_kernels[PKI_DIRECTIONS];

#endif
