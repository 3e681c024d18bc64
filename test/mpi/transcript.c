/* transcript FILE_PREFIX MEMORY SEED [SCENARIO TRIALS]...
 * With SHOW_TYPES set, it prints each random type. */
#include "transcript.h"

#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "dtpools/buffer.h"

enum { MARGIN = 64, MAX_BYTES = 2 << 20 };

int rank, ranks;
const char *prefix;
struct dtp_rng rng;
struct dtp_pool pool;
pk_memory data_memory = {PK_MEMORY_HOST};

static FILE *transcript;

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(transcript, format, arguments);
    va_end(arguments);
}

void expect(bool condition, const char *format, ...)
{
    if (condition)
        return;
    va_list arguments;
    va_start(arguments, format);
    verrx(EXIT_FAILURE, format, arguments);
}

void say_if_wrong(bool is_right)
{
    if (!is_right)
        say(" UNLIKE THE ORACLE");
}

int class_of(int error)
{
    int class;
    MPI_Error_class(error, &class);
    return class;
}

uint64_t digest(const void *bytes, int64_t count)
{
    uint64_t hash = 0;
    for (int64_t at = 0; at < count; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, count - at < 8 ? (size_t)(count - at) : 8);
        hash = dtp_hash(hash + word + 1);
    }
    return hash;
}

void say_status(const MPI_Status *status, MPI_Datatype type)
{
    int count, elements, bytes;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    MPI_Get_count(status, MPI_BYTE, &bytes);
    say(" [%d copies, %d elements, %d bytes from %d, tag %d]", count, elements, bytes,
        status->MPI_SOURCE, status->MPI_TAG);
}

struct dtp_signature random_signature(void)
{
    static const char *const texts[] = {"int",        "char",           "double",
                                        "short",      "c_complex",      "short_int",
                                        "double_int", "int:3+double:2", "char+short+double"};
    struct dtp_signature signature;
    dtp_parse_signature(texts[between(0, LENGTH(texts) - 1)], &signature);
    return signature;
}

int random_repeats(const struct dtp_signature *signature, int bits, int copies)
{
    int repeats = between(1, 1 << between(0, bits)), size = (int)signature->size;
    bool is_mixed = size & (size - 1);
    return is_mixed && IS_MPICH_4_0 ? repeats % (7000 / size / copies) + 1 : repeats;
}

struct data make_data(MPI_Datatype type, int count, uint64_t seed)
{
    MPI_Aint lb, extent, true_lb, span;
    MPI_Type_get_extent(type, &lb, &extent);
    MPI_Type_get_true_extent(type, &true_lb, &span);
    int64_t last = count > 1 ? (count - 1) * extent : 0;
    int64_t bytes = labs(span) + labs(last) + 2 * (int64_t)MARGIN;
    uint8_t *memory = malloc((size_t)bytes);
    expect(memory, "out of memory");
    dtp_fill(memory, bytes, seed * 64 + (uint64_t)rank);
    struct data data = {NULL, type, count, .memory = mirror_of(memory, bytes, data_memory),
                        .low = true_lb + (last < 0 ? last : 0) - MARGIN};
    data.base = (void *)((uintptr_t)data.memory.copy - (uintptr_t)data.low);
    return data;
}

struct data every_other(MPI_Datatype element, int count)
{
    MPI_Datatype type;
    MPI_Type_vector(count, 1, 2, element, &type);
    MPI_Type_commit(&type);
    return make_data(type, 1, dtp_random(&rng));
}

/* Left to themselves, the MPIs send wrong bytes for some types that run backwards, have empty parts
 * or resize a resized part. */
static bool is_tame(const struct dtp_layout *l, bool is_resized)
{
    bool tame =
        l->size > 0 && l->extent > 0 && l->stride >= 0 && !(is_resized && l->kind == DTP_RESIZED);
    for (int64_t i = 0; l->strides && i < l->count; i++)
        tame &= l->strides[i] >= 0;
    is_resized |= l->kind == DTP_RESIZED;
    for (int64_t i = 0; l->members && i < l->count; i++)
        tame &= l->lengths[i] > 0 && is_tame(l->members[i], is_resized);
    return tame && (!l->element || is_tame(l->element, is_resized));
}

struct data random_data(const struct dtp_signature *signature, int64_t repeats, int freedoms)
{
    int64_t least = dtp_least_bytes(signature, repeats);
    struct dtp_request request = {signature, repeats, least > MAX_BYTES ? least : MAX_BYTES,
                                  freedoms & MAY_OVERLAP};
    for (;;) {
        const struct dtp_layout *layout = dtp_generate(&pool, &rng, request);
        if (!(freedoms & MAY_BE_WILD) && !is_tame(layout, false))
            continue;
        bool agrees;
        MPI_Datatype type = any_datatype_of(layout->element, &agrees);
        if (agrees ||
            request.may_overlap) { /* with other extents than the oracle's, it may overlap */
            struct data data = make_data(type, (int)layout->count, dtp_random(&rng));
            data.layout = agrees ? layout : NULL;
            if (getenv("SHOW_TYPES")) {
                dtp_print(stderr, layout);
                fputc('\n', stderr);
            }
            return data;
        }
        MPI_Type_free(&type);
    }
}

void move_to_bottom(struct data *data)
{
    MPI_Datatype relative = data->type;
    MPI_Type_create_hindexed(1, &data->count, &(MPI_Aint){(MPI_Aint)data->base}, relative,
                             &data->type);
    MPI_Type_commit(&data->type);
    MPI_Type_free(&relative);
    data->base = MPI_BOTTOM;
    data->count = 1;
}

uint8_t *stream_of(const struct data *data)
{
    uint8_t *stream = dtp_allocate(&pool, data->layout->size, 1);
    fetch_mirror(&data->memory);
    dtp_gather(data->layout, (uintptr_t)data->memory.original - (uintptr_t)data->low, stream);
    return stream;
}

void say_and_free(struct data *data)
{
    fetch_mirror(&data->memory);
    say(" %016" PRIx64, digest(data->memory.original, data->memory.bytes));
    free_mirror(&data->memory);
    free(data->memory.original);
    if (data->type != MPI_DATATYPE_NULL)
        MPI_Type_free(&data->type);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(int trials);
    } scenarios[] = {{"packing", test_packing},
                     {"external_layouts", test_external_layouts},
                     {"external_types", test_external_types},
                     {"messages", test_messages},
                     {"collectives", test_collectives},
                     {"edges", test_edges},
                     {"exchanges", test_exchanges},
                     {"threads", test_threads},
                     {"files", test_files},
                     {"short_files", test_short_files},
                     {"long_reads", test_long_reads},
                     {"records", test_records},
                     {"windows", test_windows},
                     {"reductions", test_reductions}};
    int provided;
    char path[4096];
    expect(argc > 5 && argc % 2 == 0, "usage: transcript PREFIX MEMORY SEED [SCENARIO TRIALS]...");
    bool has_threads = strcmp(argv[4], "threads") == 0;
    MPI_Init_thread(NULL, NULL, has_threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    expect(ranks >= 2, "the launcher is not this MPI's");
    prefix = argv[1];
    snprintf(path, sizeof path, "%s%d", argv[1], rank);
    expect((transcript = fopen(path, "w")), "cannot write %s", path);
    setlinebuf(transcript);
    data_memory.kind = strcmp(argv[2], "device") == 0    ? PK_MEMORY_DEVICE
                       : strcmp(argv[2], "managed") == 0 ? PK_MEMORY_MANAGED
                                                         : PK_MEMORY_HOST;
    for (int i = 4; i < argc; i += 2) {
        for (int s = 0; s < LENGTH(scenarios); s++) {
            rng.state = strtoull(argv[3], NULL, 10);
            if (strcmp(argv[i], scenarios[s].name) == 0)
                scenarios[s].run((int)strtol(argv[i + 1], NULL, 10));
        }
    }
    say("\ndone\n");
    fclose(transcript);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
