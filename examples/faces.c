#include <libpack.h>
#include <stdio.h>

/* Fills the ghosts of a periodic grid from its far edges, with no buffer between. */
int main(void)
{
    int grid[2][5] = {{0, 1, 2, 3, 0}, {0, 4, 5, 6, 0}};
    pk_type *columns[5];
    for (int64_t j = 0; j < 5; j++)
        if (pk_type_subarray(2, (int64_t[]){2, 5}, (int64_t[]){2, 1}, (int64_t[]){0, j}, PK_ORDER_C,
                             PK_INT, &columns[j]) != PK_OK)
            return puts(pk_last_error()), 1;

    /* The source's base, count, type and offset; then the destination's. */
    const pk_job jobs[] = {{grid, 1, columns[3], 0, grid, 1, columns[0], 0},
                           {grid, 1, columns[1], 0, grid, 1, columns[4], 0}};
    int64_t bytes[2];
    pk_request *request;
    if (pk_start(jobs, 2, NULL, bytes, &request) != PK_OK || pk_wait(&request) != PK_OK)
        return puts(pk_last_error()), 1;
    printf("%d %d %d\n", grid[1][0], grid[1][4], (int)bytes[0]); /* 6 4 8 */
    for (int j = 0; j < 5; j++)
        pk_type_unref(columns[j]);
}
