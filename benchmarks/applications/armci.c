/* Strided puts, gets and accumulates with ARMCI-MPI: patches of a neighbour's matrix, as Global
 * Arrays moves them. */
#include <armci.h>
#include <stdlib.h>

#include "driver.h"

enum { ORDER = 1024, ELEMENTS = ORDER * ORDER, PATCH = 64 };

static double *local, *remote;
static int neighbour;

/* Of both sides, in bytes; the last length is in rows. */
static int strides[] = {ORDER * sizeof(double)}, lengths[] = {PATCH * sizeof(double), PATCH};

static int put_patch(double *here, double *there)
{
    return ARMCI_PutS(here, strides, there, strides, lengths, 1, neighbour);
}

static int get_patch(double *here, double *there)
{
    return ARMCI_GetS(there, strides, here, strides, lengths, 1, neighbour);
}

static int accumulate_patch(double *here, double *there)
{
    return ARMCI_AccS(ARMCI_ACC_DBL, &(double){1}, here, strides, there, strides, lengths, 1,
                      neighbour);
}

static int (*move_patch)(double *here, double *there);

static void move_all_patches(void)
{
    for (size_t row = 0; row < ORDER; row += PATCH)
        for (size_t corner = row * ORDER; corner < (row + 1) * ORDER; corner += PATCH)
            if (move_patch(local + corner, remote + corner) != 0)
                fail("ARMCI", "it could not move a patch");
    ARMCI_Barrier();
}

static void run_phase(const char *name, int (*move)(double *, double *), const double *changed)
{
    move_patch = move;
    time_phase(name, "patches", 15, move_all_patches);
    save_result(changed, ELEMENTS * sizeof *changed);
    ARMCI_Barrier();
}

int main(void)
{
    start_driver();
    ARMCI_Init();
    void *parts[ranks];
    ARMCI_Malloc(parts, ELEMENTS * sizeof(double));
    neighbour = (rank + 1) % ranks;
    remote = parts[neighbour];
    local = random_numbers(ELEMENTS);

    run_phase("put", put_patch, parts[rank]);
    run_phase("accumulate", accumulate_patch, parts[rank]);
    run_phase("get", get_patch, local);

    free(local);
    ARMCI_Free(parts[rank]);
    ARMCI_Finalize();
    return finish_driver();
}
