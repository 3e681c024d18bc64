/* yaksa.h on device memory, called as MPICH calls it. */
#include <driver_types.h>
#include <yaksa.h>

#include "run.h"

#define YES(call) REQUIRE((call) == YAKSA_SUCCESS, "%s: %s", #call, pk_last_error())

enum { ROWS = 300, PITCH = 3, WAYS = 4 };
enum way { BLOCKING, WAITED, TESTED, STREAMED };

static void describe(yaksa_info_t info, const char *key, const struct mirror *mirror)
{
    const enum cudaMemoryType types[] = {[PK_MEMORY_HOST] = cudaMemoryTypeUnregistered,
                                         [PK_MEMORY_PINNED] = cudaMemoryTypeHost,
                                         [PK_MEMORY_MANAGED] = cudaMemoryTypeManaged,
                                         [PK_MEMORY_DEVICE] = cudaMemoryTypeDevice};
    struct cudaPointerAttributes attributes = {types[mirror->memory.kind], mirror->memory.device,
                                               mirror->copy, mirror->copy};
    YES(yaksa_info_keyval_append(info, key, &attributes, sizeof attributes));
}

static yaksa_info_t hints_for(const struct mirror *in, const struct mirror *out)
{
    yaksa_info_t info;
    YES(yaksa_info_create(&info));
    YES(yaksa_info_keyval_append(info, "yaksa_gpu_driver", "cuda", 5));
    describe(info, "yaksa_cuda_inbuf_ptr_attr", in);
    describe(info, "yaksa_cuda_outbuf_ptr_attr", out);
    return info;
}

struct column {
    yaksa_type_t type;
    struct mirror grid, packed;
    yaksa_op_t op;
    CUstream stream;
};

/* The limit ends inside an element, which must be left out. */
static uintptr_t move(const struct column *c, bool packs, enum way way, yaksa_info_t info)
{
    const uintptr_t limit = sizeof(int[ROWS]) - 1;
    void *grid = c->grid.copy, *packed = c->packed.copy, *stream = (void *)&c->stream;
    yaksa_request_t request = YAKSA_REQUEST__NULL;
    uintptr_t actual;
    if (way == BLOCKING)
        YES(packs ? yaksa_pack(grid, 1, c->type, 0, packed, limit, &actual, info, c->op)
                  : yaksa_unpack(packed, limit, grid, 1, c->type, 0, &actual, info, c->op));
    else if (way == STREAMED)
        YES(packs ? yaksa_pack_stream(grid, 1, c->type, 0, packed, limit, &actual, info, c->op,
                                      stream)
                  : yaksa_unpack_stream(packed, limit, grid, 1, c->type, 0, &actual, info, c->op,
                                        stream));
    else
        YES(packs ? yaksa_ipack(grid, 1, c->type, 0, packed, limit, &actual, info, c->op, &request)
                  : yaksa_iunpack(packed, limit, grid, 1, c->type, 0, &actual, info, c->op,
                                  &request));

    for (int completed = way != TESTED; !completed;)
        YES(yaksa_request_test(request, &completed));
    if (way == WAITED)
        YES(yaksa_request_wait(request));
    if (way == STREAMED)
        CUDA(cuStreamSynchronize, c->stream);
    return actual;
}

/* Packs a column, and adds it to itself. */
static void check_column(pk_memory typed, pk_memory dense, enum way way, bool hints)
{
    int grid[ROWS][PITCH], packed[ROWS] = {0};
    for (int i = 0; i < ROWS * PITCH; i++)
        grid[i / PITCH][i % PITCH] = i;
    struct column c = {.grid = mirror_of(grid, sizeof grid, typed),
                       .packed = mirror_of(packed, sizeof packed, dense),
                       .stream = make_stream(0)};
    synchronize_gpus();
    YES(yaksa_type_create_vector(ROWS, 1, PITCH, YAKSA_TYPE__INT, NULL, &c.type));
    for (int packs = 1; packs >= 0; packs--) {
        yaksa_info_t info = !hints  ? NULL
                            : packs ? hints_for(&c.grid, &c.packed)
                                    : hints_for(&c.packed, &c.grid);
        c.op = packs ? YAKSA_OP__REPLACE : YAKSA_OP__SUM;
        REQUIRE(move(&c, packs, way, info) == sizeof(int[ROWS - 1]), "the length is wrong");
        YES(yaksa_info_free(info));
    }
    YES(yaksa_type_free(c.type));

    fetch_mirror(&c.grid);
    for (int i = 0; i < ROWS * PITCH; i++)
        REQUIRE(grid[i / PITCH][i % PITCH] == (i % PITCH == 0 && i / PITCH < ROWS - 1 ? 2 * i : i),
                "int %d is wrong", i);
    free_mirror(&c.grid);
    free_mirror(&c.packed);
}

START_TEST(every_pairing_by_every_call)
{
    YES(yaksa_init(NULL));
    for (int i = 0; i < 2 * WAYS; i++)
        check_column(memory_number(_i / MEMORIES), memory_number(_i % MEMORIES), (enum way)(i / 2),
                     i % 2);
    YES(yaksa_finalize());
}
END_TEST

/* The attributes are of the first block alone, or name the device that exported the memory. */
START_TEST(attributes_that_mislead_are_not_followed)
{
    int first = 1, second = 2, packed[2];
    struct mirror host = mirror_of(&first, sizeof first, ON_HOST);
    struct mirror device = mirror_of(&second, sizeof second, ON_GPU(0));
    synchronize_gpus();
    yaksa_info_t info = hints_for(&host, &host);
    yaksa_type_t both;
    uintptr_t actual;
    YES(yaksa_type_create_hindexed_block(2, 1,
                                         (intptr_t[]){(intptr_t)host.copy, (intptr_t)device.copy},
                                         YAKSA_TYPE__INT, NULL, &both));
    YES(yaksa_pack(NULL, 1, both, 0, packed, sizeof packed, &actual, info, YAKSA_OP__REPLACE));
    REQUIRE(packed[0] == 1 && packed[1] == 2, "%d %d", packed[0], packed[1]);

    YES(yaksa_info_keyval_append(info, "yaksa_mapped_device", &(int){0}, sizeof(int)));
    YES(yaksa_unpack(packed, 4, device.copy, 1, YAKSA_TYPE__INT, 0, &actual, info, YAKSA_OP__SUM));
    fetch_mirror(&device);
    REQUIRE(second == 3, "%d", second);
    free_mirror(&device);
    YES(yaksa_type_free(both));
    YES(yaksa_info_free(info));
}
END_TEST

/* MPICH gives a peer's mapped memory the number of the peer's device, and says no more. */
START_TEST(the_device_in_the_attributes_is_not_followed)
{
    int from = 1, to = 0;
    struct mirror source = mirror_of(&from, sizeof from, ON_GPU(0)), named = source;
    struct mirror target = mirror_of(&to, sizeof to, ON_GPU(0));
    synchronize_gpus();
    named.memory.device = 99;
    yaksa_info_t info = hints_for(&named, &target);
    YES(yaksa_unpack(source.copy, 4, target.copy, 1, YAKSA_TYPE__INT, 0, &(uintptr_t){0}, info,
                     YAKSA_OP__REPLACE));
    fetch_mirror(&target);
    REQUIRE(to == 1, "%d", to);
    free_mirror(&source), free_mirror(&target);
    YES(yaksa_info_free(info));
}
END_TEST

/* Only with a GPU is MPICH to map a peer's memory, whatever its blocks. */
START_TEST(a_flattened_type_is_not_padded)
{
    yaksa_type_t type;
    uintptr_t length;
    gpu_count();
    YES(yaksa_type_create_vector(512, 32, 64, YAKSA_TYPE__DOUBLE, NULL, &type));
    YES(yaksa_flatten_size(type, &length));
    REQUIRE(length < 100, "%zu bytes", length);
    YES(yaksa_type_free(type));
}
END_TEST

SUITE("gpu yaksa", {every_pairing_by_every_call, MEMORIES *MEMORIES},
      {attributes_that_mislead_are_not_followed}, {the_device_in_the_attributes_is_not_followed},
      {a_flattened_type_is_not_padded})
