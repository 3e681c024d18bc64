/* Two ranks, each the other's left and right neighbour. Run it with mpiexec -n 2. */
#include <libpack.h>
#include <mpi.h>
#include <stdio.h>

enum { N = 4 }; /* the interior's side; a ring of ghost cells lies around it */

static void check(int64_t result)
{
    if (result < 0) {
        fprintf(stderr, "%s\n", pk_last_error());
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int other = 1 - rank;

    double grid[N + 2][N + 2] = {{0}};
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= N; j++)
            grid[i][j] = 100 * rank + 10 * i + j;

    /* N blocks of 1 double, a row apart. One type serves every column: only the base differs. */
    pk_type *column;
    check(pk_type_vector(N, 1, N + 2, PK_DOUBLE, &column));

    /* The last column goes to the neighbour's left ghosts, and the first to its right ones. */
    const int edges[] = {N, 1}, ghosts[] = {0, N + 1};
    for (int side = 0; side < 2; side++) {
        double outgoing[N], incoming[N];
        check(pk_pack(&grid[1][edges[side]], 1, column, 0, outgoing, sizeof outgoing));
        MPI_Sendrecv(outgoing, N, MPI_DOUBLE, other, 0, incoming, N, MPI_DOUBLE, other, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        check(pk_unpack(incoming, sizeof incoming, &grid[1][ghosts[side]], 1, column, 0));
    }

    if (rank == 0)
        printf("%g %g\n", grid[N][0], grid[N][N + 1]); /* 144 141 */
    pk_type_unref(column);
    MPI_Finalize();
}
