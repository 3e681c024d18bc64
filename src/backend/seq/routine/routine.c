/* Decides when a routine is made, and keeps its pages. None is writable and executable at once. */
#include "routine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "backend/seq/strategy/strategy.h"
#include "frontend/plan/planner.h"
#include "select.h"

enum {
    PAGE = 4096, /* on x86-64 */

    /* Longer code takes more time to fetch than it saves, when the program has run in between. */
    MOST_CODE = 3072,
    MOST_CONSTANTS = PAGE,
    MAPPED = 2 * PAGE,
    HEADER = 64,

    MOST_ROUTINES = 1024,
};

_Static_assert(sizeof(struct pki_routine) <= HEADER &&
                   HEADER + MOST_CONSTANTS + MOST_CODE <= MAPPED,
               "a routine is written within its mapping");

/* Making one takes some tens of microseconds, and a call saves some nanoseconds. 0 for never. */
static atomic_long hot_calls = 4096;

static atomic_int routine_count;

static int64_t move_no_bytes(const void *to, const void *from)
{
    return 0;
}

static pk_status move_nothing(const void *to, const void *from)
{
    return PK_OK;
}

/* For a type that gets no code. It is the right routine for a count of 0, so callers need not tell
 * it from a real one. */
static const struct pki_routine none = {.blocking = move_no_bytes, .nonblocking = move_nothing};

bool pki_read_hot_calls(const char *setting)
{
    char *end = NULL;
    long calls = setting && *setting ? strtol(setting, &end, 10) : hot_calls;
    if ((end && *end) || calls < 0 || calls > UINT16_MAX)
        return false;
#ifdef __x86_64__
    bool may_use_avx2 = pki_kernels.shuffles->kernel; /* the portable tier has no shuffles */
    hot_calls = may_use_avx2 ? calls : 0;
#else
    hot_calls = 0;
#endif
    return true;
}

static void release(const struct pki_attachment *routine)
{
    munmap((void *)routine, ((const struct pki_routine *)routine)->mapped_bytes);
    routine_count--;
}

/* Moves the constants and the code down, to follow the header, and gives back what is left. */
static void finish(uint8_t *pages, const struct pki_assembler *a, struct pki_routine routine)
{
    size_t constants = (size_t)(a->entry - a->constants + HEADER - 1) / HEADER * HEADER;
    size_t bytes = constants + (size_t)(a->next - a->entry);
    memmove(pages + HEADER, a->entry - constants, bytes);
    routine.mapped_bytes =
        HEADER + bytes <= PAGE && munmap(pages + PAGE, PAGE) == 0 ? PAGE : MAPPED;
    uint8_t *entry = pages + HEADER + constants;
    memcpy(&routine.blocking, &entry, sizeof entry);
    memcpy(&routine.nonblocking, &(uint8_t *){entry + PKI_SECOND_ENTRY}, sizeof entry);
    memcpy(pages, &routine, sizeof routine);
}

static const struct pki_routine *make_routine(struct pk_type_object *type, int64_t count,
                                              enum pki_direction direction)
{
    const struct pki_plan *plan = pki_ready_plan(type, pki_slot_for(count));
    uint8_t *pages = ++routine_count > MOST_ROUTINES ? MAP_FAILED
                                                     : mmap(NULL, MAPPED, PROT_READ | PROT_WRITE,
                                                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        routine_count--;
        return &none;
    }
    uint8_t *entry = pages + HEADER + MOST_CONSTANTS;
    struct pki_assembler assembler = {pages + HEADER, entry, entry, entry, entry + MOST_CODE};
    struct pki_window window = {plan->root, (uintptr_t)plan->origin, 0, 0, count * type->size};
    double cost = pki_select_instructions(&assembler, window, direction);
    double by_kernel =
        pki_lowest_cost(plan->root, direction) * (double)(count * plan->items_per_copy);
    finish(pages, &assembler, (struct pki_routine){{release}, count, window.bytes});

    const struct pki_routine *routine = (const struct pki_routine *)pages;
    if (cost < by_kernel + PKI_COST_KERNEL_SET_UP && !pki_is_aliased(plan->root, direction)) {
        if (mprotect(pages, routine->mapped_bytes, PROT_READ | PROT_EXEC) == 0)
            return routine;
        hot_calls = errno == ENOMEM ? hot_calls : 0; /* the system's policy will not change */
    }
    release(&routine->attachment);
    return &none;
}

/* Threads that race may lose some calls, or each make the routine. */
void pki_count_short_call(struct pk_type_object *type, int64_t count, enum pki_direction direction)
{
    long due = atomic_load_explicit(&hot_calls, memory_order_relaxed);
    uint16_t calls = atomic_load_explicit(&type->short_calls[direction], memory_order_relaxed);
    if (calls + 1 < due) {
        atomic_store_explicit(&type->short_calls[direction], (uint16_t)(calls + 1),
                              memory_order_relaxed);
        return;
    }
    int callers_errno = errno;
    pki_attach(&type->routines[direction],
               &(due ? make_routine(type, count, direction) : &none)->attachment);
    errno = callers_errno;
}
