#include <math.h>

#include "layouts.h"

static long copies(long size, long each)
{
    return size / each > 2 ? size / each : 2;
}

static long square_side(long size, long each)
{
    return (long)sqrt((double)copies(size, each)) + (size < 4 * each);
}

pk_type *family_layout(const struct family *f, long size)
{
    long width = size_of(f->element), n;
    switch (f->shape) {
    case ARRAY:
        return layout_of("contiguous(%ld,%s)", copies(size, width), f->element);
    case VECTOR: /* blocks of `a`, with a stride of `b` */
        return layout_of("vector(%ld,%ld,%ld,%s)", copies(size, width * f->a), f->a, f->b,
                         f->element);
    case RAGGED: /* blocks of up to `a`, with gaps of up to `b` */
        return ragged_layout(copies(2 * size, width * (f->a + 1)), f->a, f->b, f->element);
    case GATHER: /* a quarter of the entries of `a` floats */
        n = copies(size, width * f->a);
        return random_gather_layout(n, 4 * n, f->a);
    case FACE: /* 2 cells thick along axis `a`, of a grid that is 20 thick there */
        n = square_side(size, 2 * width);
        return layout_of(f->a == 1 ? "subarray([%1$ld,20,%1$ld],[%2$ld,2,%2$ld],[2,2,2],double)"
                                   : "subarray([%1$ld,%1$ld,20],[%2$ld,%2$ld,2],[2,2,2],double)",
                         n + 4, n);
    case BOX:
        n = (long)cbrt((double)copies(size, 4 * width)) + 1;
        return layout_of("subarray([%ld,%ld,%ld,10],[%ld,%ld,%ld,4],[1,1,1,3],float)", n + 3, n + 2,
                         n + 1, n, n, n);
    case TILES: /* of 4 by 3, in a matrix whose rows have 8n + 5 floats */
        n = square_side(size, 12 * width);
        return layout_of("ndarray([%ld,%ld,4,3],[%ld,32,%ld,4],float)", n, n,
                         5 * width * (8 * n + 5), width * (8 * n + 5));
    case NEST:
        return layout_of("ndarray([%ld,2,2,2,2,2],[400,192,88,40,20,8],int)", copies(size, 128));
    case SEPARATE: /* n values from each of four arrays */
        n = copies(size, 22);
        return layout_of("struct([1,1,%ld,1],[0,%ld,%ld,%ld],[vector(%ld,1,2,double),"
                         "vector(%ld,1,3,float),long,vector(%ld,1,2,short)])",
                         n, 16 * n + 64, 32 * n + 128, 40 * n + 256, n, n, n);
    case TRIANGLE:
        return triangle_layout(square_side(size, width / 2));
    default: /* TRANSPOSE: a matrix of `a` columns, or else a square one */
        n = f->a ? f->a : square_side(size, width);
        return columns_layout(f->a ? copies(size, width * n) : n, n, n, f->element);
    }
}

#define FLAGGED "struct([1,1,1],[0,4,16],[char,int,double])"

const struct family families[] = {
    {"1 byte of 3", VECTOR, "char", 1, 3},
    {"3 bytes of 4", VECTOR, "char", 3, 4},
    {"7 bytes of 10", VECTOR, "char", 7, 10},
    {"5 shorts of 8", VECTOR, "short", 5, 8},
    {"1 float of 2", VECTOR, "float", 1, 2},
    {"1 float of 7", VECTOR, "float", 1, 7},
    {"pairs backwards", VECTOR, "float", 2, -3},
    {"column", VECTOR, "double", 1, 30},
    {"rows of 24", VECTOR, "double", 3, 8},
    {"rows of 100", VECTOR, "float", 25, 31},
    {"rows of 1000", VECTOR, "double", 125, 160},
    {"rows of 5000", VECTOR, "double", 625, 700},
    {"face, across", FACE, "double", 2},
    {"face, along", FACE, "double", 1},
    {"4-D box", BOX, "float"},
    {"small tiles", TILES, "float"},
    {"deep nest", NEST, "int"},
    {"pair records", ARRAY, "struct([1,1],[0,4],[short,int])"},
    {"flagged records", ARRAY, FLAGGED},
    {"shuffled records", ARRAY, "struct([1,1,1,1],[16,0,12,4],[double,int,short,float])"},
    {"particles", ARRAY, "resized(struct([3,2,1],[0,48,72],[double,float,short]),0,88)"},
    {"wide records", ARRAY,
     "resized(struct([9,3,10,1,4],[0,80,128,200,224],[double,int,float,char,double]),0,320)"},
    {"vector of records", VECTOR, FLAGGED, 3, 5},
    {"list of records", RAGGED, FLAGGED, 1, 6},
    {"separate arrays", SEPARATE, "byte"},
    {"scattered floats", GATHER, "float", 1},
    {"scattered vectors", GATHER, "float", 3},
    {"sorted doubles", RAGGED, "double", 1, 3},
    {"ragged bytes", RAGGED, "char", 23, 9},
    {"ragged floats", RAGGED, "float", 12, 6},
    {"triangle", TRIANGLE, "double"},
    {"transposed shorts", TRANSPOSE, "short"},
    {"transposed floats", TRANSPOSE, "float"},
    {"transposed doubles", TRANSPOSE, "double"},
    {"planes of bytes", TRANSPOSE, "char", 3},
    {"planes of floats", TRANSPOSE, "float", 4},
    {0},
};
