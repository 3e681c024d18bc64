#include "options.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "dtpools/generate.h"

enum { USAGE_ERROR = 2, MAX_SEGMENTS = 1 << 20, MAX_THREADS = 1024 };

static const char *const orderings[] = {"normal", "reverse", "random", NULL};
static const char *const overlaps[] = {"none", "regular", "irregular", NULL};
static const char *const memories[] = {"unreg-host", "reg-host", "managed", "device", NULL};

static const char help[] =
    "Packs a random type in segments, unpacks into another of the same signature, and checks\n"
    "every byte.\n"
    "\n"
    "  -datatype SIGNATURE  a built-in type, or several as in int:3+double:2  [int]\n"
    "  -count N             repeats of the signature in each buffer  [1075]\n"
    "  -seed N              [1]\n"
    "  -iters N             trials per thread  [10]\n"
    "  -segments N          [1]\n"
    "  -num-threads N       [1]\n"
    "  -ordering normal|reverse|random\n"
    "  -overlap none|regular|irregular\n"
    "                       regular: each segment is twice its step; irregular: random lengths,\n"
    "                       no multiples of the element, some past the end\n"
    "  -sbuf-memtype, -dbuf-memtype, -tbuf-memtype unreg-host|reg-host|managed|device\n"
    "                       the memory of the source, the destination and the packed bytes\n"
    "  -device-start-id N, -device-stride N\n"
    "                       the device of each successive allocation, among two  [0, 0]\n"
    "  -verbose             print each trial's types\n"
    "\n"
    "Built-in types:";

static void print_help(void)
{
    fputs(help, stdout);
    for (int i = 0; dtp_basics[i].name; i++)
        printf("%s%s", i % 6 ? " " : "\n  ", dtp_basics[i].name);
    putchar('\n');
}

static int64_t number(const char *flag, int64_t min, int64_t max)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(optarg, &end, 10);
    if (errno || end == optarg || *end || value < min || value > max)
        errx(USAGE_ERROR, "-%s is \"%s\"; it must be a whole number from %" PRId64 " to %" PRId64,
             flag, optarg, min, max);
    return value;
}

static unsigned choice(const char *flag, const char *const *names)
{
    char known[80] = "";
    for (unsigned i = 0; names[i]; i++) {
        if (strcasecmp(optarg, names[i]) == 0)
            return i;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", names[i]);
    }
    errx(USAGE_ERROR, "-%s is \"%s\"; it must be one of %s", flag, optarg, known);
}

static pk_memory_kind memory_kind(const char *flag)
{
    unsigned chosen = choice(flag, memories);
    if (chosen > 0 && pk_gpu() == PK_GPU_NOT_BUILT)
        errx(USAGE_ERROR, "-%s %s needs a GPU back end, which this libpack lacks; use unreg-host",
             flag, memories[chosen]);
    return (pk_memory_kind)(PK_MEMORY_HOST + chosen);
}

static const char *name_of(pk_memory_kind kind)
{
    return memories[kind - PK_MEMORY_HOST];
}

static const struct option flags[] = {
    {"datatype", required_argument, NULL, 'D'},
    {"count", required_argument, NULL, 'c'},
    {"seed", required_argument, NULL, 'r'},
    {"iters", required_argument, NULL, 'i'},
    {"segments", required_argument, NULL, 'g'},
    {"num-threads", required_argument, NULL, 'n'},
    {"ordering", required_argument, NULL, 'o'},
    {"overlap", required_argument, NULL, 'O'},
    {"sbuf-memtype", required_argument, NULL, 's'},
    {"dbuf-memtype", required_argument, NULL, 'd'},
    {"tbuf-memtype", required_argument, NULL, 't'},
    {"device-start-id", required_argument, NULL, 'f'},
    {"device-stride", required_argument, NULL, 'S'},
    {"verbose", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static void apply(struct options *options, int key, const char *flag)
{
    /* clang-format off */
    switch (key) {
    case 'D': options->datatype = optarg; break;
    case 'c': options->count = number(flag, 1, DTP_MAX_BUFFER_BYTES); break;
    case 'r': options->seed = number(flag, 0, INT64_MAX); break;
    case 'i': options->iterations = number(flag, 1, INT32_MAX); break;
    case 'g': options->segments = number(flag, 1, MAX_SEGMENTS); break;
    case 'n': options->threads = number(flag, 1, MAX_THREADS); break;
    case 'o': options->ordering = choice(flag, orderings); break;
    case 'O': options->overlap = choice(flag, overlaps); break;
    case 's': options->memory[SOURCE] = memory_kind(flag); break;
    case 'd': options->memory[DESTINATION] = memory_kind(flag); break;
    case 't': options->memory[PACKED] = memory_kind(flag); break;
    case 'f': options->first_device = number(flag, 0, INT32_MAX); break;
    case 'S': options->device_stride = number(flag, 0, INT32_MAX); break;
    case 'v': options->verbose = true; break;
    case 'h': print_help(); exit(EXIT_SUCCESS);
    default: errx(USAGE_ERROR, "-help lists the flags");
    }
    /* clang-format on */
}

struct options parse_options(int argc, char **argv)
{
    struct options options = {.program = argv[0],
                              .datatype = "int",
                              .count = 1075,
                              .seed = 1,
                              .iterations = 10,
                              .segments = 1,
                              .threads = 1,
                              .memory = {PK_MEMORY_HOST, PK_MEMORY_HOST, PK_MEMORY_HOST}};
    for (int key, index = 0; (key = getopt_long_only(argc, argv, "", flags, &index)) != -1;)
        apply(&options, key, flags[index].name);
    if (optind < argc)
        errx(USAGE_ERROR, "\"%s\" is no flag; -help lists them", argv[optind]);

    if (!dtp_parse_signature(options.datatype, &options.signature))
        errx(USAGE_ERROR,
             "-datatype is \"%s\"; it must be up to %d terms NAME or NAME:LENGTH joined by +, with "
             "lengths from 1 to %d and the names that -help lists",
             options.datatype, DTP_MAX_TERMS, DTP_MAX_TERM_LENGTH);
    int64_t bytes = dtp_least_bytes(&options.signature, options.count);
    if (bytes > DTP_MAX_BUFFER_BYTES)
        errx(USAGE_ERROR, "-count %" PRId64 " of %s takes %" PRId64 " bytes; the limit is %d MiB",
             options.count, options.datatype, bytes, DTP_MAX_BUFFER_BYTES >> 20);
    return options;
}

void print_command(FILE *file, const struct options *options, int64_t seed)
{
    fprintf(file, "PACK_ISA=%s %s -datatype ", pk_isa(), options->program);
    for (int64_t i = 0; i < options->signature.terms; i++)
        fprintf(file, "%s%s:%" PRId64, i ? "+" : "", options->signature.basics[i]->name,
                options->signature.lengths[i]);
    fprintf(file,
            " -count %" PRId64 " -seed %" PRId64 " -iters 1 -segments %" PRId64
            " -ordering %s -overlap %s -sbuf-memtype %s -dbuf-memtype %s -tbuf-memtype %s"
            " -device-start-id %" PRId64 " -device-stride %" PRId64 "\n",
            options->count, seed, options->segments, orderings[options->ordering],
            overlaps[options->overlap], name_of(options->memory[SOURCE]),
            name_of(options->memory[DESTINATION]), name_of(options->memory[PACKED]),
            options->first_device, options->device_stride);
}
