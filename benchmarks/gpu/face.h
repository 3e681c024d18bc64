/* A face of a cube of doubles, and the kernel that one would write for it by hand. */
#ifndef BENCH_FACE_H
#define BENCH_FACE_H

#include <stdbool.h>

/* `side` rows of `side` cells. The rest counts cells. */
struct face {
    long side, corner, row_stride, cell_stride;
};

/* Queues it on the legacy CUDA stream. */
void move_face_by_hand(struct face face, bool packs, double *cube, double *packed);

#endif
