#include <stdlib.h>

#include "common/world.h"
#include "layouts.h"

/* p[0] of the p[1] atoms that a rank owns, each with p[2] scalars. */
static pk_type *lammps_sent(const long *p)
{
    int *chosen = random_indices(p[0], p[1]);
    pk_type *type = atoms_layout(p[0] + p[1], p[2], gather_layout(p[0], chosen, 3, PK_DOUBLE),
                                 gather_layout(p[0], chosen, 1, PK_DOUBLE));
    free(chosen);
    return type;
}

/* p[0] and p[1] points from two arrays, which have p[2] and p[3]. */
static pk_type *crust_and_mantle(const long *p)
{
    pk_type *members[] = {random_gather_layout(p[0], p[2], 3), random_gather_layout(p[1], p[3], 3)};
    pk_type *type;
    require(pk_type_struct(2, (int64_t[]){1, 1}, (int64_t[]){0, 12 * p[2]}, members, &type));
    pk_type_unref(members[0]), pk_type_unref(members[1]);
    return type;
}

/* WRF: a patch of i by j cells at (i0, j0), in a grid of I by J. It is taken from four 2-D fields,
 * from three 3-D fields of 65 levels, and from the second slice of two 4-D fields. */
static pk_type *wrf(const long *p, bool as_subarrays)
{
    enum { FIELDS = 9, LEVELS = 65 };
    long I = p[0], J = p[1], i = p[2], j = p[3], i0 = p[4], j0 = p[5];
    long flat = 4 * I * J, tall = flat * LEVELS, at[FIELDS];
    for (long n = 0, start = 0; n < FIELDS; start += n < 4 ? flat : n < 7 ? tall : 2 * tall, n++) {
        long corner = 4 * (i0 + j0 * I * (n < 4 ? 1 : LEVELS)) + (n < 7 ? 0 : tall);
        at[n] = start + (as_subarrays ? 0 : corner);
    }
#define WRF_STRUCT                                                                                 \
    "struct([1,1,1,1,1,1,1,1,1],[%ld,%ld,%ld,%ld,%ld,%ld,%ld,%ld,%ld],[a,a,a,a,b,b,b,c,c])"
#define WRF_DISPLACEMENTS at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8]
    if (as_subarrays)
        return layout_of(
            "a = subarray([%ld,%ld],[%ld,%ld],[%ld,%ld],float);"
            "b = subarray([%ld,65,%ld],[%ld,65,%ld],[%ld,0,%ld],float);"
            "c = subarray([2,%ld,65,%ld],[1,%ld,65,%ld],[1,%ld,0,%ld],float);" WRF_STRUCT,
            J, I, j, i, j0, i0, J, I, j, i, j0, i0, J, I, j, i, j0, i0, WRF_DISPLACEMENTS);
    return layout_of(
        "a = vector(%ld,%ld,%ld,float); b = hvector(%ld,1,%ld,vector(65,%ld,%ld,float));"
        "c = hvector(1,1,%ld,b);" WRF_STRUCT,
        j, i, I, j, 4 * I * LEVELS, i, I, tall, WRF_DISPLACEMENTS);
}

/* For LU, MG, MILC and FFT, `p` has the sides of the grid. */
pk_type *ddtbench_layout(enum ddtbench layout, const long *p)
{
    long plane = p[0] * p[1], half = p[0] / 2;
    switch (layout) {
    case LU_X:
        return layout_of("contiguous(%ld,double)", 5 * p[0]);
    case LU_Y:
        return layout_of("vector(%ld,1,%ld,contiguous(5,double))", p[0], p[0] + 2);
    case MG_X:
        return layout_of("hvector(%ld,1,%ld,vector(%ld,1,%ld,double))", p[2] - 2, 8 * plane,
                         p[1] - 2, p[0]);
    case MG_Y:
        return layout_of("vector(%ld,%ld,%ld,double)", p[2] - 2, p[0] - 2, plane);
    case MG_Z:
        return layout_of("vector(%ld,%ld,%ld,double)", p[1] - 2, p[0] - 2, p[0]);
    case MILC:
        return layout_of("hvector(2,1,%ld,vector(%ld,%ld,%ld,contiguous(6,float)))",
                         12 * plane * p[2] * p[3], p[3], plane / 2, plane * p[2] / 2);
    case LAMMPS_SENT:
        return lammps_sent(p);
    case LAMMPS_RECEIVED: /* behind the receiver's own atoms */
        return atoms_layout(p[0] + p[1], p[2],
                            layout_of("indexed_block(%ld,[%ld],double)", 3 * p[0], 3 * p[1]),
                            layout_of("indexed_block(%ld,[%ld],double)", p[0], p[1]));
    case SPECFEM_OC:
        return random_gather_layout(p[0], p[1], 1);
    case SPECFEM_CM:
        return crust_and_mantle(p);
    case SPECFEM_MT_SENT:
        return layout_of("vector(%ld,1,2,contiguous(3,float))", p[0]);
    case SPECFEM_MT_RECEIVED:
        return layout_of("contiguous(%ld,float)", 3 * p[0]);
    case FFT_SENT:
        return layout_of("resized(vector(%ld,%ld,%ld,contiguous(2,double)),0,%ld)", half, half,
                         p[0], 8 * p[0]);
    case FFT_RECEIVED:
        return columns_layout(half, half, p[0], "contiguous(2,double)");
    default:
        return wrf(p, layout == WRF_SUBARRAYS);
    }
}

/* clang-format off */
#define LU    {{1020}, {408}, {162}, {102}, {64}, {33}, {12}}
#define MG    {{514, 258, 258}, {258, 130, 130}, {130, 66, 66}, {34, 18, 18}}
#define WRF_X {{32, 52, 3, 44, 22, 4}, {24, 34, 3, 26, 14, 4}, {19, 24, 3, 16, 9, 4}}
#define WRF_Y {{32, 52, 23, 3, 5, 7}, {27, 41, 19, 3, 4, 7}, {24, 34, 16, 3, 4, 7}, \
               {22, 30, 14, 3, 4, 7}, {19, 24, 11, 3, 4, 7}}

const struct application applications[] = {
    {"NAS_LU_x", LU_X, LU_X, LU},
    {"NAS_LU_y", LU_Y, LU_Y, LU},
    {"NAS_MG_x", MG_X, MG_X, MG},
    {"NAS_MG_y", MG_Y, MG_Y, MG},
    {"NAS_MG_z", MG_Z, MG_Z, MG},
    {"MILC_su3_zd", MILC, MILC, {{16, 16, 16, 16}, {8, 16, 16, 16}, {8, 8, 8, 16}, {8, 8, 8, 8}}},
    {"LAMMPS_full", LAMMPS_SENT, LAMMPS_RECEIVED, {{3062, 3534, 5}, {2243, 2597, 5}, {1662, 1907, 5}}},
    {"LAMMPS_atomic", LAMMPS_SENT, LAMMPS_RECEIVED, {{243, 4084, 3}, {145, 2157, 3}, {114, 1217, 3}}},
    {"SPECFEM3D_oc", SPECFEM_OC, SPECFEM_OC, {{3225, 88881}, {1897, 38585}, {877, 12857}, {493, 3697}}},
    {"SPECFEM3D_cm", SPECFEM_CM, SPECFEM_CM,
     {{11797, 3009, 834917, 51153}, {7125, 1729, 396849, 22477},
      {3801, 801, 152001, 7209}, {1957, 245, 39929, 1225}}},
    {"SPECFEM3D_mt", SPECFEM_MT_SENT, SPECFEM_MT_RECEIVED, {{7600}, {6400}, {6200}, {5600}}},
    {"FFT2", FFT_SENT, FFT_RECEIVED, {{1536}, {1024}, {768}, {512}, {256}}, true},
    {"WRF_x_vec", WRF_VECTORS, WRF_VECTORS, WRF_X},
    {"WRF_x_sa", WRF_SUBARRAYS, WRF_SUBARRAYS, WRF_X},
    {"WRF_y_vec", WRF_VECTORS, WRF_VECTORS, WRF_Y},
    {"WRF_y_sa", WRF_SUBARRAYS, WRF_SUBARRAYS, WRF_Y},
    {0},
};
/* clang-format on */
