/* MPI_Pack_external and MPI_Unpack_external. */
#include <inttypes.h>
#include <string.h>

#include "dtpools/buffer.h"
#include "transcript.h"

static const char external32[] = "external32";

static void pack(const struct data *from, void *packed, MPI_Aint size, MPI_Aint *position)
{
#if MPI_VERSION >= 4
    if (between(0, 1)) {
        MPI_Count wide = *position;
        MPI_Pack_external_c(external32, from->base, from->count, from->type, packed, size, &wide);
        *position = (MPI_Aint)wide;
        return;
    }
#endif
    MPI_Pack_external(external32, from->base, from->count, from->type, packed, size, position);
}

static void reverse_element(void *next, const struct dtp_layout *basic, int64_t at)
{
    dtp_reverse(basic, *(uint8_t **)next);
    *(uint8_t **)next += basic->size;
}

static uint8_t *external_stream_of(const struct data *data)
{
    uint8_t *stream = stream_of(data);
    dtp_walk_basics(data->layout, reverse_element, &(uint8_t *){stream});
    return stream;
}

/* Against the oracle. */
void test_external_layouts(int trials)
{
    static const char *const signatures[] = {
        "short",     "int",        "double", "c_complex", "char:3+int+double:2", "int:2+short",
#ifdef OPEN_MPI /* MPICH refuses pairs */
        "short_int", "double_int",
#endif
    };
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool)) {
        struct dtp_signature signature;
        dtp_parse_signature(signatures[trial % LENGTH(signatures)], &signature);
        int repeats = between(1, 1 << between(0, 11));
        struct data from = random_data(&signature, repeats, 0);
        struct data to = random_data(&signature, repeats, 0);
        MPI_Aint size = from.layout->size, start = between(0, 9), packed_to = start,
                 read_to = start;
        uint8_t *packed = dtp_allocate(&pool, start + size, 1);

        pack(&from, packed, start + size, &packed_to);
        MPI_Unpack_external(external32, packed, packed_to, &read_to, to.base, to.count, to.type);
        say("\nexternal %d:", trial);
        expect(packed_to == start + size && read_to == packed_to, "a position is wrong");
        expect(memcmp(packed + start, external_stream_of(&from), (size_t)size) == 0,
               "the packed bytes are wrong");
        expect(memcmp(stream_of(&to), stream_of(&from), (size_t)size) == 0,
               "the unpacked bytes are wrong");
        say_and_free(&from);
        say_and_free(&to);
    }
}

/* Those that libpack takes, and those that external32 resizes or converts, against the MPI's own.
 */
void test_external_types(int trials)
{
    /* clang-format off */
    const MPI_Datatype types[] = {
        MPI_BYTE, MPI_CHAR, MPI_SIGNED_CHAR, MPI_UINT8_T, MPI_SHORT, MPI_UINT16_T, MPI_INT,
        MPI_UNSIGNED, MPI_INT32_T, MPI_LONG_LONG, MPI_UINT64_T, MPI_AINT, MPI_OFFSET, MPI_COUNT,
        MPI_FLOAT, MPI_DOUBLE, MPI_C_FLOAT_COMPLEX, MPI_C_DOUBLE_COMPLEX, MPI_INTEGER, MPI_REAL,
        MPI_DOUBLE_PRECISION, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_LONG, MPI_UNSIGNED_LONG,
        MPI_C_BOOL};
    /* clang-format on */
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool)) {
        struct data data = every_other(types[trial % LENGTH(types)], between(2, 300));
        MPI_Aint size, position = 0;
        MPI_Pack_external_size(external32, data.count, data.type, &size);
        uint8_t *packed = dtp_allocate(&pool, size, 1);
        pack(&data, packed, size, &position);
        say("\nexternal type %d: %ld %016" PRIx64, trial, (long)position, digest(packed, size));

        dtp_fill(packed, size, (uint64_t)trial);
        position = 0;
        MPI_Unpack_external(external32, packed, size, &position, data.base, data.count, data.type);
        say(" %ld", (long)position);
        say_and_free(&data);
    }
}
