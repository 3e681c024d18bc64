/* What each call takes to pack a small vector. */
#include <yaksa.h>

#include "driver.h"

enum { CALLS = 100, METHODS = 4, ITERATIONS = 2500 };
static _Alignas(64) double data[256], packed[64];
static yaksa_type_t handle;

static void run(void *type, int which)
{
    const pk_job job = {data, 1, type, 0, packed, sizeof packed, PK_BYTE};
    int64_t moved;
    pk_request *request;
    for (int i = 0; which == 0 && i < CALLS; i++)
        pk_pack(data, 1, type, 0, packed, sizeof packed);
    for (int i = 0; which == 1 && i < CALLS; i++)
        pk_ipack(data, 1, type, 0, packed, sizeof packed, NULL, &moved, &request);
    for (int i = 0; which == 2 && i < CALLS; i++)
        yaksa_ipack(data, 1, handle, 0, packed, sizeof packed, (uintptr_t *)&moved, NULL,
                    YAKSA_OP__REPLACE, (yaksa_request_t *)&request);
    for (int i = 0; which == 3 && i < CALLS; i++)
        pk_start(&job, 1, NULL, &moved, &request);
}

int main(void)
{
    static const int shapes[][3] = {{4, 1, 25}, {2, 32, 50}, {12, 5, 9}, {64, 1, 2}};
    print_machine();
    puts("Nanoseconds, doubles     pk_pack    pk_ipack yaksa_ipack    pk_start");
    for (int i = 0; i < LENGTH(shapes); i++) {
        const int *s = shapes[i];
        pk_type *type = layout_of("vector(%d,%d,%d,double)", s[0], s[1], s[2]);
        yaksa_type_create_vector(s[0], s[1], s[2], YAKSA_TYPE__DOUBLE, NULL, &handle);
        struct timings t = measure((struct trial){run, NULL, (void *)type, METHODS, ITERATIONS});
        printf("vector(%2d,%2d,%2d)    ", s[0], s[1], s[2]);
        for (int m = 0; m < METHODS; m++)
            printf("%12.1f%s", t.of[m].median / CALLS * 1e9, m == METHODS - 1 ? "\n" : "");
        pk_type_unref(type), yaksa_type_free(handle);
    }
}
