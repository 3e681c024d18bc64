/* What MPICH's calls to its datatype engine take, other than packing a whole message. It calls only
 * yaksa.h, so LD_LIBRARY_PATH can put yaksa itself in libpack's place. */
#include <yaksa.h>

#include "driver.h"

#define CHECK(call)                                                                                \
    ((call) == YAKSA_SUCCESS ? (void)0 : (fputs(#call " failed\n", stderr), exit(1)))

enum { BYTES = 64 << 10, SPAN = 32 * BYTES, ITERATIONS = 300, CALLS = 100 };

/* What one cell of MPICH 5's shared memory holds. */
enum { FRAGMENT = 8128 };

static char *user, *packed;
static yaksa_info_t on_host;

/* ---- Types, built as MPICH builds them: it counts the entries of each part ---- */

static yaksa_type_t counted(yaksa_type_t type, yaksa_type_t spent_part)
{
    CHECK(yaksa_iov_len(2, type, &(uintptr_t){0}));
    CHECK(yaksa_type_free(spent_part));
    return type;
}

static yaksa_type_t make_column(void)
{
    yaksa_type_t type;
    CHECK(yaksa_type_create_vector(BYTES / 8, 1, 25, YAKSA_TYPE__DOUBLE, NULL, &type));
    return counted(type, YAKSA_TYPE__NULL);
}

static yaksa_type_t make_face(void)
{
    yaksa_type_t rows, planes, placed, type;
    CHECK(yaksa_type_create_vector(64, 2, 24, YAKSA_TYPE__DOUBLE, NULL, &rows));
    CHECK(yaksa_type_create_hvector(64, 1, 13056, counted(rows, YAKSA_TYPE__NULL), NULL, &planes));
    CHECK(yaksa_type_create_hindexed_block(1, 1, &(intptr_t){16}, counted(planes, rows), NULL,
                                           &placed));
    CHECK(yaksa_type_create_resized(counted(placed, planes), 0, SPAN, NULL, &type));
    return counted(type, placed);
}

static yaksa_type_t make_records(void)
{
    yaksa_type_t record, type;
    CHECK(yaksa_type_create_struct(2, (intptr_t[]){2, 3}, (intptr_t[]){0, 16},
                                   (yaksa_type_t[]){YAKSA_TYPE__INT, YAKSA_TYPE__DOUBLE}, NULL,
                                   &record));
    CHECK(yaksa_type_create_contig(BYTES / 32, counted(record, YAKSA_TYPE__NULL), NULL, &type));
    return counted(type, record);
}

enum { BLOCKS = BYTES / 32 };
static intptr_t lengths[BLOCKS], places[BLOCKS];

static yaksa_type_t make_list(void)
{
    yaksa_type_t type;
    CHECK(yaksa_type_create_indexed_block(BLOCKS, 4, places, YAKSA_TYPE__DOUBLE, NULL, &type));
    return counted(type, YAKSA_TYPE__NULL);
}

static yaksa_type_t make_ragged(void)
{
    yaksa_type_t type;
    CHECK(yaksa_type_create_indexed(BLOCKS, lengths, places, YAKSA_TYPE__DOUBLE, NULL, &type));
    return counted(type, YAKSA_TYPE__NULL);
}

/* ---- Calls for a type ---- */

struct subject {
    const char *name;
    yaksa_type_t (*make)(void);
    yaksa_type_t type;
};

enum { WHOLE, FRAGMENTS, ENTRIES, CREATION, FLATTENING, METHODS };

static void pack(yaksa_type_t type, uintptr_t piece)
{
    for (uintptr_t done = 0, bytes; done < BYTES; done += bytes)
        CHECK(yaksa_pack(user, 1, type, done, packed + done, piece, &bytes, on_host,
                         YAKSA_OP__REPLACE));
}

static void run_for_type(void *context, int which)
{
    static struct iovec entries[BYTES / 8];
    const struct subject *subject = context;
    yaksa_type_t type = subject->type;
    if (which == WHOLE || which == FRAGMENTS) {
        pack(type, which == WHOLE ? BYTES : FRAGMENT);
    } else if (which == ENTRIES) {
        CHECK(yaksa_iov(user, 1, type, 0, entries, LENGTH(entries), &(uintptr_t){0}));
    } else if (which == CREATION) {
        CHECK(yaksa_type_free(subject->make()));
    } else {
        CHECK(yaksa_flatten(type, packed));
        CHECK(yaksa_unflatten(&type, packed));
        CHECK(yaksa_type_free(type));
    }
}

/* ---- Calls for none ---- */

static void make_hints(void)
{
    static const char attributes[88]; /* a struct cudaPointerAttributes, of pageable memory */
    yaksa_info_t info;
    CHECK(yaksa_info_create(&info));
    CHECK(yaksa_info_keyval_append(info, "yaksa_gpu_driver", "cuda", sizeof "cuda"));
    CHECK(yaksa_info_keyval_append(info, "yaksa_cuda_inbuf_ptr_attr", attributes, 88));
    CHECK(yaksa_info_keyval_append(info, "yaksa_cuda_outbuf_ptr_attr", attributes, 88));
    CHECK(yaksa_info_free(info));
}

static void run_small(void *unused, int which)
{
    for (int i = 0; which < 2 && i < CALLS; i++)
        CHECK(yaksa_unpack(packed, 8, user, 2, YAKSA_TYPE__INT, 0, &(uintptr_t){0}, on_host,
                           which == 0 ? YAKSA_OP__REPLACE : YAKSA_OP__SUM));
    for (int i = 0; which == 2 && i < CALLS; i++)
        make_hints();
}

int main(void)
{
    struct subject subjects[] = {{"column", make_column},
                                 {"face", make_face},
                                 {"records", make_records},
                                 {"list", make_list},
                                 {"ragged list", make_ragged}};
    user = make_buffer(SPAN, NULL), packed = make_buffer(BYTES, NULL);
    for (intptr_t i = 0; i < BLOCKS; i++) {
        lengths[i] = i % 2 ? 8 - lengths[i - 1] : 1 + lrand48() % 7;
        places[i] = 16 * i + lrand48() % 8;
    }
    CHECK(yaksa_info_create(&on_host));
    CHECK(yaksa_info_keyval_append(on_host, "yaksa_gpu_driver", "nogpu", sizeof "nogpu"));
    CHECK(yaksa_init(NULL));

    print_machine();
    puts("Microseconds, 64 KiB    whole   fragments  I/O vector    creation  flattening");
    for (struct subject *s = subjects; s < subjects + LENGTH(subjects); s++) {
        s->type = s->make();
        struct timings t = measure((struct trial){run_for_type, NULL, s, METHODS, ITERATIONS});
        printf("%-17s", s->name);
        for (int m = 0; m < METHODS; m++)
            printf("%12.2f%s", t.of[m].median * 1e6, m == METHODS - 1 ? "\n" : "");
        CHECK(yaksa_type_free(s->type));
    }
    struct timings t = measure((struct trial){run_small, NULL, NULL, 3, ITERATIONS, CALLS});
    printf("Nanoseconds: %.1f to copy 8 bytes, %.1f to add them, %.1f for a GPU call's hints\n",
           t.of[0].median * 1e9, t.of[1].median * 1e9, t.of[2].median * 1e9);
    CHECK(yaksa_info_free(on_host));
    return yaksa_finalize();
}
