extern "C" {
#include "face.h"
}

constexpr unsigned THREADS = 256;

static __global__ void move_face(face face, bool packs, double *cube, double *packed)
{
    long cell = blockIdx.x * THREADS + threadIdx.x, row = blockIdx.y;
    if (cell >= face.side)
        return;
    double *typed = cube + face.corner + row * face.row_stride + cell * face.cell_stride;
    if (packs)
        packed[row * face.side + cell] = *typed;
    else
        *typed = packed[row * face.side + cell];
}

void move_face_by_hand(face face, bool packs, double *cube, double *packed)
{
    unsigned side = static_cast<unsigned>(face.side);
    move_face<<<dim3((side + THREADS - 1) / THREADS, side), THREADS>>>(face, packs, cube, packed);
}
