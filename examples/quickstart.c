#include <libpack.h>
#include <stdio.h>

int main(void)
{
    double grid[3][4] = {{0, 1, 2, 3}, {10, 11, 12, 13}, {20, 21, 22, 23}}, edge[3];
    pk_type *column;
    if (pk_type_vector(3, 1, 4, PK_DOUBLE, &column) != PK_OK ||
        pk_pack(&grid[0][3], 1, column, 0, edge, sizeof edge) < 0 ||
        pk_unpack(edge, sizeof edge, &grid[0][0], 1, column, 0) < 0) {
        fprintf(stderr, "%s\n", pk_last_error());
        return 1;
    }
    printf("%g %g %g\n", grid[0][0], grid[1][0], grid[2][0]); /* 3 13 23 */
    pk_type_unref(column);
    return 0;
}
