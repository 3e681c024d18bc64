/* A task is one transfer whose arguments are checked and whose plans are ready, so that doing any
 * part of it cannot fail. */
#ifndef PKI_TASK_H
#define PKI_TASK_H

#include "frontend/type/elements.h"
#include "operand.h"

/* The side of a task whose numbers are in the other byte order than the processor's. */
enum pki_swapped_side { PKI_NONE_SWAPPED, PKI_SOURCE_SWAPPED, PKI_DESTINATION_SWAPPED };

struct pki_task {
    struct pki_operand from, to;

    /* Filled in by pki_task_open(). */
    int64_t bytes;
    pk_op op;
    uint8_t swapped;   /* an enum pki_swapped_side */
    bool in_any_order; /* its parts may be done at once; checked only where that matters */

    /* The type and the offset that say what the elements are: of a side that is not PK_BYTE. */
    pk_type *signature_type;
    int64_t signature_offset;
};

/* A bounce buffer that stays in the first-level cache. */
enum { PKI_STACK_BUFFER_BYTES = 8192 };

struct pki_stack_buffer {
    _Alignas(64) char bytes[PKI_STACK_BUFFER_BYTES];
};

static inline bool pki_asks_swap(const pk_options *options)
{
    return options->flags & PK_BIG_ENDIAN && __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__;
}

/* Checks a task whose operands hold the caller's arguments, and fills in the rest. `shared` says
 * that threads may split it. */
pk_status pki_task_open(const char *function, struct pki_task *task, const pk_options *options,
                        bool shared);

struct pki_task pki_task_of_job(const pk_job *job);

/* Sets `in_any_order` if that can be proved. */
pk_status pki_task_check_overlap(struct pki_task *task);

/* The same, but where the proof fails it looks at every run. That takes about as long as moving
 * them on a CPU, which is far less than a GPU needs to keep their order. */
pk_status pki_task_search_overlap(struct pki_task *task);

/* The part from `start` up to `end`, which are boundaries, as a task of its own. */
struct pki_task pki_task_slice(const struct pki_task *task, int64_t start, int64_t end);

/* Whether it moves bytes without regard to what they mean. */
static inline bool pki_task_is_plain(const struct pki_task *task)
{
    return task->op == PK_REPLACE && !task->swapped;
}

/* Whether it reduces, but no single kernel can: a run of its plans may hold unlike elements, or
 * part of one, or they must be swapped first. */
static inline bool pki_task_reduces_in_steps(const struct pki_task *task)
{
    return task->op != PK_REPLACE &&
           (task->swapped || !pki_holds_one_scalar(pki_object(task->signature_type)) ||
            !pki_holds_one_scalar(pki_object(task->from.type)));
}

/* Rounds a number of bytes into the task down to where it may be split. */
int64_t pki_task_boundary(const struct pki_task *task, int64_t bytes);

/* Does the part from `start` up to `end`, which are boundaries. */
void pki_task_run(const struct pki_task *task, int64_t start, int64_t end);

/* Threads claim a task in chunks of this many bytes; all of it, if its order matters. */
int64_t pki_task_chunk_bytes(const struct pki_task *task);

/* Does `chunk` bytes from `start`, with both ends moved to boundaries; returns its bytes. */
int64_t pki_task_run_chunk(const struct pki_task *task, int64_t start, int64_t chunk);

#endif
