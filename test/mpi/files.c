/* Random types in memory, by every way to write a file and to read it. */
#include <stdio.h>
#include <string.h>

#include "transcript.h"

enum { WAYS = 14, HOLE = 24 };

#if MPI_VERSION >= 4
#define SIZED(name, ...)                                                                           \
    (is_large ? MPI_File_##name##_c(__VA_ARGS__) : MPI_File_##name(__VA_ARGS__))
#else
#define SIZED(name, ...) MPI_File_##name(__VA_ARGS__)
#endif
#define DATA data->base, data->count, data->type

static bool is_large;

/* The ways from 3 to 6 use the shared file pointer. */
#define ACCESS(verb)                                                                               \
    switch (way) {                                                                                 \
    case 0:                                                                                        \
        return SIZED(verb, file, DATA, status);                                                    \
    case 1:                                                                                        \
        return SIZED(verb##_at, file, 0, DATA, status);                                            \
    case 2:                                                                                        \
        return SIZED(i##verb, file, DATA, request);                                                \
    case 3:                                                                                        \
        return SIZED(verb##_shared, file, DATA, status);                                           \
    case 4:                                                                                        \
        return SIZED(i##verb##_shared, file, DATA, request);                                       \
    case 5:                                                                                        \
        return SIZED(verb##_ordered, file, DATA, status);                                          \
    case 6:                                                                                        \
        SIZED(verb##_ordered_begin, file, DATA);                                                   \
        return MPI_File_##verb##_ordered_end(file, data->base, status);                            \
    case 7:                                                                                        \
        return SIZED(i##verb##_at, file, 0, DATA, request);                                        \
    case 8:                                                                                        \
        return SIZED(verb##_all, file, DATA, status);                                              \
    case 9:                                                                                        \
        return SIZED(verb##_at_all, file, 0, DATA, status);                                        \
    case 10:                                                                                       \
        return SIZED(i##verb##_all, file, DATA, request);                                          \
    case 11:                                                                                       \
        return SIZED(i##verb##_at_all, file, 0, DATA, request);                                    \
    case 12:                                                                                       \
        SIZED(verb##_all_begin, file, DATA);                                                       \
        return MPI_File_##verb##_all_end(file, data->base, status);                                \
    default:                                                                                       \
        SIZED(verb##_at_all_begin, file, 0, DATA);                                                 \
        return MPI_File_##verb##_at_all_end(file, data->base, status);                             \
    }

static int start_write(int way, MPI_File file, struct data *data, MPI_Request *request,
                       MPI_Status *status)
{
    ACCESS(write)
}

static int start_read(int way, MPI_File file, struct data *data, MPI_Request *request,
                      MPI_Status *status)
{
    ACCESS(read)
}

static bool shares_pointer(int way)
{
    return way >= 3 && way <= 6;
}

/* Each rank has a file of its own, or its own blocks of a common one. */
static MPI_File open_file(bool is_common, int block)
{
    char path[4096];
    MPI_File file;
    snprintf(path, sizeof path, "%sdata%d", prefix, is_common ? ranks : rank);
    expect(MPI_File_open(is_common ? MPI_COMM_WORLD : MPI_COMM_SELF, path,
                         MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                         &file) == MPI_SUCCESS,
           "cannot open %s", path);
    if (is_common) {
        MPI_Datatype own, view;
        MPI_Type_contiguous(block, MPI_BYTE, &own);
        MPI_Type_create_resized(own, 0, (MPI_Aint)ranks * block + HOLE, &view);
        MPI_Type_commit(&view);
        MPI_File_set_view(file, (MPI_Offset)rank * block, MPI_BYTE, view, "native", MPI_INFO_NULL);
        MPI_Type_free(&own), MPI_Type_free(&view);
    }
    return file;
}

static void access_file(bool writes, int way, MPI_File file, struct data *data, bool tells_count)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Status status, *given = tells_count ? &status : MPI_STATUS_IGNORE;
    MPI_File_seek(file, 0, MPI_SEEK_SET);
    if (shares_pointer(way))
        MPI_File_seek_shared(file, 0, MPI_SEEK_SET);
    say(" %d", class_of((writes ? start_write : start_read)(way, file, data, &request, given)));
    if (request != MPI_REQUEST_NULL && way % 2)
        MPI_Waitany(1, &request, &(int){0}, given);
    for (int is_done = way != 2 || request == MPI_REQUEST_NULL; !is_done;)
        MPI_Request_get_status(request, &is_done, given);
    for (int is_done; request != MPI_REQUEST_NULL;)
        MPI_Test(&request, &is_done, given);
    int count;
    if (tells_count && MPI_Get_count(&status, MPI_BYTE, &count) == MPI_SUCCESS)
        say(" (%d)", count);
}

/* ROMIO alone misplaces some contiguous types, and hangs on others. */
static struct data data_with_gaps(const struct dtp_signature *signature, int repeats)
{
    for (;;) {
        struct data data = random_data(signature, repeats, 0);
        if (data.layout->true_extent > data.layout->size)
            return data;
        say_and_free(&data);
    }
}

static void run_trial(int trial)
{
    int writing = trial % WAYS, reading = between(0, WAYS - 1);
    struct dtp_signature signature = random_signature();
    int repeats = between(2, 1 << between(1, 11));
    struct data from = data_with_gaps(&signature, repeats),
                to = data_with_gaps(&signature, repeats);
    bool is_common = between(0, 1) && !shares_pointer(writing) && !shares_pointer(reading);
    MPI_File file = open_file(is_common, between(64, 4000));
    is_large = between(0, 3) == 0;
    say("\nfile %d, ways %d and %d, common %d:", trial, writing, reading, is_common);
    access_file(true, writing, file, &from, writing < 2);
    MPI_File_sync(file);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_sync(file);
    access_file(false, reading, file, &to, reading < 2 || (reading == 7 && !is_common));
    say_if_wrong(memcmp(stream_of(&from), stream_of(&to), (size_t)to.layout->size) == 0);
    MPI_File_close(&file);
    say_and_free(&from), say_and_free(&to);
}

/* The file ends within an element, and the rest of the buffer stays as it was. ROMIO alone fills it
 * with whatever it has, so this is for ranks that are all preloaded. */
void test_short_files(int trials)
{
#ifdef OPEN_MPI /* whose nonblocking collective read would never end */
    static const int ways[] = {1, 7, 8, 9};
#else
    static const int ways[] = {1, 7, 9, 11};
#endif
    static const char text[] = "twenty-one characters";
    for (int trial = 0; trial < trials; trial++) {
        int size = trial % 2 ? sizeof(int) : sizeof(double);
        struct data to = every_other(trial % 2 ? MPI_INT : MPI_DOUBLE, 500);
        uint8_t *wanted = memcpy(dtp_allocate(&pool, to.memory.bytes, 1), to.memory.original,
                                 (size_t)to.memory.bytes);
        for (int i = 0; text[i]; i++)
            wanted[i + i / size * size - to.low] = (uint8_t)text[i];
        MPI_File file = open_file(false, 0);
        MPI_File_write_at(file, 0, text, sizeof text - 1, MPI_CHAR, MPI_STATUS_IGNORE);
        say("\nshort file %d:", trial);
        access_file(false, ways[trial / 2 % LENGTH(ways)], file, &to, false);
        MPI_File_close(&file);
        say_if_wrong(memcmp(wanted, to.memory.original, (size_t)to.memory.bytes) == 0);
        say_and_free(&to);
    }
    dtp_empty(&pool);
}

/* Reads of megabytes, through a view with holes or without, that end just before the end of the
 * file, at it, or just past it. As in test_short_files(), all ranks must be preloaded. */
void test_long_reads(int trials)
{
    enum { WORDS = 300000, WORD = sizeof(double) };
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool)) {
        int step = between(1, 2), displacement = WORD * between(0, 2), start = between(0, 3);
        int missing = trial % 3 - 1,
            length = displacement + (start + WORDS - missing) * step * WORD;
        length -= (step - 1) * WORD;
        uint8_t *contents = dtp_allocate(&pool, length, 1);
        for (int i = 0; i < length; i++)
            contents[i] = (uint8_t)dtp_random(&rng);
        struct data to = every_other(MPI_DOUBLE, WORDS);
        uint8_t *wanted = memcpy(dtp_allocate(&pool, to.memory.bytes, 1), to.memory.original,
                                 (size_t)to.memory.bytes);
        for (int64_t i = 0; i < WORDS - (missing > 0); i++)
            memcpy(wanted + 2 * i * WORD - to.low,
                   contents + displacement + (start + i) * step * WORD, WORD);

        MPI_File file = open_file(false, 0);
        MPI_Datatype view;
        MPI_File_write_at(file, 0, contents, length, MPI_BYTE, MPI_STATUS_IGNORE);
        MPI_Type_create_resized(MPI_DOUBLE, 0, (MPI_Aint)step * WORD, &view);
        MPI_Type_commit(&view);
        MPI_File_set_view(file, displacement, MPI_DOUBLE, view, "native", MPI_INFO_NULL);
        MPI_File_seek(file, start, MPI_SEEK_SET);
        if (between(0, 1))
            MPI_File_read(file, to.base, to.count, to.type, MPI_STATUS_IGNORE);
        else
            MPI_File_read_at_all(file, start, to.base, to.count, to.type, MPI_STATUS_IGNORE);
        MPI_File_close(&file);
        MPI_Type_free(&view);

        /* Through a view with holes, ROMIO gives any bytes for what lies past the end. */
        int64_t last_word = (int64_t)2 * (WORDS - 1) * WORD - to.low;
        int64_t known = step > 1 && missing > 0 ? last_word : to.memory.bytes;
        say("\nlong read %d, step %d, missing %d:", trial, step, missing);
        say_if_wrong(memcmp(wanted, to.memory.original, (size_t)known) == 0);
        say_and_free(&to);
    }
}

/* The representation changes the bytes in the file. */
static void convert(void)
{
    struct data from = every_other(MPI_INT, 500);
    int stored[500];
    MPI_File file = open_file(false, 0);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    access_file(true, 1, file, &from, false);
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
    MPI_File_read_at(file, 0, stored, sizeof stored, MPI_BYTE, MPI_STATUS_IGNORE);
    say("\nconverted: %llx", (unsigned long long)digest(stored, sizeof stored));
    MPI_File_close(&file);
    say_and_free(&from);
}

void test_files(int trials)
{
    for (int trial = 0; trial < trials; trial++, dtp_empty(&pool))
        run_trial(trial);
    if (data_memory.kind == PK_MEMORY_HOST)
        convert();
}
