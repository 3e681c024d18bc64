/* The layouts of DDTBench 1.2 (Schneider, Gerstenberger and Hoefler), at its largest sizes. Those
 * fit in the cache, so they measure latency and have no target. A second set is scaled up. */
#include "lists.cuh"

/* The kernel goes row by row. Rows after the 2-D fields' lie in the 3-D slices 0, 1, 2, 4 and 6. */
template <int64_t I, int64_t J, unsigned width, unsigned depth, int64_t i0, int64_t j0>
static Layout wrf(const char *name, Target target)
{
    constexpr unsigned K = 65, flat_rows = 4 * depth;
    constexpr int64_t flat = I * J, tall = flat * K;
    const long size[] = {I, J, width, depth, i0, j0};
    auto map = [] __host__ __device__(unsigned i, const int *) -> int64_t {
        unsigned row = i / width, field = (row - flat_rows) / (K * depth);
        if (row < flat_rows)
            return row / depth * flat + (j0 + row % depth) * I + i0 + i % width;
        return 4 * flat + (field < 3 ? field : 2 * field - 2) * tall +
               (j0 * K + (row - flat_rows) % (K * depth)) * I + i0 + i % width;
    };
    return mapped<float>({name, target, own(ddtbench_layout(WRF_SUBARRAYS, size))}, map);
}

/* The kernel treats the two arrays as one, so it needs only one index list. */
static Layout specfem_cm(const char *name, Target target, long scale)
{
    const long size[] = {11797 * scale, 3009 * scale, 834917 * std::min(scale, 100L),
                         51153 * scale};
    List list = random_list(size[0], size[2]);
    for (int index : random_list(size[1], size[3]))
        list.push_back(index + static_cast<int>(size[2]));
    return mapped<float>({name, target, own(ddtbench_layout(SPECFEM_CM, size)), {}, list},
                         MAP(static_cast<int64_t>(list[i / 3]) * 3 + i % 3));
}

template <unsigned scale>
static void visit_at(const Visitor &visit, Target hand, Target roof, Target transposing)
{
    constexpr int64_t N = 1020, A = 514, B = 258;
    visit(box<double, 5 * N * scale, 1, 5 * (N + 2) * scale>("NAS_LU_x", roof));
    visit(box<double, 5, N * scale, 5 * (scale > 1 ? 104 : N + 2), 1, 0, 5>("NAS_LU_y", hand));
    visit(box < double, 1, B - 2, A, scale == 1 ? B - 2 : 16384, A * B,
          A * B + 2 * A - 2 > ("NAS_MG_x", hand));
    visit(box < double, A - 2, scale == 1 ? B - 2 : 8192, A * B, 1, 0,
          A * (2 * B - 2) + 1 > ("NAS_MG_y", hand));
    visit(box < double, A - 2, scale == 1 ? B - 2 : 32768, A, 1, 0,
          A * B + A + 1 > ("NAS_MG_z", hand));
    visit(box<uint4, 192, 32 * (scale > 1 ? scale / 2 : 1), 3072>("MILC_su3_zd", roof));
    visit(atoms_of<3062 * (scale / 4 + 1), 6596 * (scale / 4 + 1)>("LAMMPS_full", hand, 5, false));
    visit(atoms_of<243 * (3 * scale - 2), 4327 * (3 * scale - 2)>("LAMMPS_atomic", hand, 3, false));
    visit(gather<1>("SPECFEM3D_oc", hand, 3225 * scale, 88881 * (scale / 2 + 1)));
    visit(specfem_cm("SPECFEM3D_cm", hand, scale / 4 + 1));
    visit(box<float, 3, 7600 * (scale / 2 + 1), 6>("SPECFEM3D_mt", hand));
    visit(transpose < uint4,
          scale == 1 ? 768 : 3072 > ("FFT2", transposing, "contiguous(2,double)"));
    constexpr unsigned more = scale / 4 + 1;
    visit(wrf<32, 8 + 44 * more, 3, 44 * more, 22, 4>("WRF_x", hand));
    visit(wrf<32, 49 + 3 * more, 23, 3 * more, 5, 7>("WRF_y", hand));
}

void visit_applications(const Visitor &visit)
{
    visit_at<1>(visit, Target::NONE, Target::NONE, Target::NONE);
    visit_at<3000>(visit, Target::HAND, Target::ROOF, Target::TRANSPOSE);
}
