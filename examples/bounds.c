#include <libpack.h>
#include <stdio.h>

/* Transposes a matrix: a column whose extent is one int, four times over. */
int main(void)
{
    int matrix[3][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}}, turned[4][3];
    pk_type *column, *narrow;
    if (pk_type_vector(3, 1, 4, PK_INT, &column) != PK_OK ||
        pk_type_resized(column, 0, sizeof(int), &narrow) != PK_OK ||
        pk_pack(matrix, 4, narrow, 0, turned, sizeof turned) < 0)
        return puts(pk_last_error()), 1;
    printf("%d %d %d\n", turned[1][0], turned[1][1], turned[1][2]); /* 1 5 9 */
    pk_type_unref(narrow), pk_type_unref(column);
}
