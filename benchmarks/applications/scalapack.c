/* A transpose and an LU factorisation with ScaLAPACK. Its BLACS makes a new type for each message.
 */
#include <stdlib.h>
#include <string.h>

#include "driver.h"

/* ScaLAPACK installs no header. */
void Cblacs_get(int context, int what, int *value);
void Cblacs_gridinit(int *context, const char *order, int rows, int columns);
void Cblacs_gridexit(int context);
int numroc_(const int *n, const int *block, const int *place, const int *first, const int *places);
void descinit_(int *descriptor, const int *m, const int *n, const int *row_block,
               const int *column_block, const int *first_row, const int *first_column,
               const int *context, const int *leading, int *info);
void pdtran_(const int *m, const int *n, const double *alpha, const double *a, const int *ia,
             const int *ja, const int *a_descriptor, const double *beta, double *c, const int *ic,
             const int *jc, const int *c_descriptor);
void pdgetrf_(const int *m, const int *n, double *a, const int *ia, const int *ja,
              const int *descriptor, int *pivots, int *info);

enum { ORDER = 2048, BLOCK = 64 };
static const int order = ORDER, block = BLOCK, zero = 0, one = 1;

static double *matrix, *result;
static size_t elements;
static int descriptor[9], pivots[ORDER + BLOCK];

static void transpose(void)
{
    pdtran_(&order, &order, &(double){1}, matrix, &one, &one, descriptor, &(double){0}, result,
            &one, &one, descriptor);
}

static void factorise(void)
{
    int info;
    memcpy(result, matrix, elements * sizeof *matrix);
    pdgetrf_(&order, &order, result, &one, &one, descriptor, pivots, &info);
    if (info != 0)
        fail("pdgetrf", "it could not factorise the matrix");
}

/* One of the grid's two lengths is 1. */
static void run_on(const char *name, int grid_rows, int grid_columns)
{
    int context, info, row = rank % grid_rows, column = rank % grid_columns;
    Cblacs_get(0, 0, &context);
    Cblacs_gridinit(&context, "Row", grid_rows, grid_columns);
    int rows = numroc_(&order, &block, &row, &zero, &grid_rows);
    int columns = numroc_(&order, &block, &column, &zero, &grid_columns);
    descinit_(descriptor, &order, &order, &block, &block, &zero, &zero, &context, &rows, &info);
    elements = (size_t)rows * (size_t)columns;
    matrix = random_numbers(elements);
    result = random_numbers(elements);

    time_phase("transpose", name, 9, transpose);
    save_result(result, elements * sizeof *result);
    time_phase("LU", name, 3, factorise);
    save_result(result, elements * sizeof *result);

    free(matrix);
    free(result);
    Cblacs_gridexit(context);
}

/* A large run has a grid of two axes, and sends along both. A few ranks can fill only one axis at a
 * time. */
int main(void)
{
    start_driver();
    run_on("by rows", ranks, 1);
    run_on("by columns", 1, ranks);
    return finish_driver();
}
