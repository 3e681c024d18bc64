/* One table of long options serves every subcommand, and its help. */
#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "files.h"

#define MAX_BYTES ((int64_t)1 << 40)

struct settings settings = {.port = 47592,
                            .timeout = 30,
                            .sizes = {1, 4 << 20},
                            .iov_counts = {1, 8},
                            .memory_limit = (int64_t)4 << 30,
                            .validations = 1,
                            .method = ALL,
                            .in_flight = 64,
                            .shows_rate = 1,
                            .mode = ALL,
                            .operation = ALL,
                            .contexts = 4,
                            .elements = 1000000,
                            .order = ALL,
                            .test = ALL,
                            .access = ALL,
                            .factor = 2,
                            .per_node = 1,
                            .depth = 1};

struct spec;
typedef void parser(const struct spec *spec, char *value);

struct spec {
    const char *name, *argument; /* choices are the words of the argument */
    parser *parse;
    void *field;
    const char *help;
    const char *commands; /* those that take it, each between spaces; NULL for all */
    int64_t min, max;
};

/* Stores 1, unless the spec has another value as its `min`. */
static void flag(const struct spec *spec, char *value)
{
    *(int64_t *)spec->field = MAX(spec->min, 1);
}

static void text(const struct spec *spec, char *value)
{
    *(const char **)spec->field = value;
}

static void number(const struct spec *spec, char *value)
{
    *(int64_t *)spec->field = number_in(spec->name, value, spec->min, spec->max);
}

static void choice(const struct spec *spec, char *value)
{
    char words[80], *rest = words;
    snprintf(words, sizeof words, "%s", spec->argument);
    for (int64_t i = 0; rest; i++) {
        if (strcasecmp(strsep(&rest, "|"), value) == 0) {
            *(int64_t *)spec->field = i;
            return;
        }
    }
    errx(USAGE_ERROR, "--%s is \"%s\"; it must be %s", spec->name, value, spec->argument);
}

static void range(const struct spec *spec, char *value)
{
    struct range *field = spec->field;
    field->min = number_in(spec->name, strsep(&value, ":"), spec->min, spec->max);
    field->max = value ? number_in(spec->name, value, field->min, spec->max) : field->min;
}

static void sizes(const struct spec *spec, char *value)
{
    settings.has_sizes |= strcasecmp(value, "all") != 0;
    if (strcasecmp(value, "all") == 0)
        settings.half_steps = true;
    else
        range(spec, value);
}

/* OSU's [MIN:]MAX. Either end may be left out, and a MIN of 0 means 1. */
static void sizes_up_to(const struct spec *spec, char *value)
{
    const char *min = strchr(value, ':') ? strsep(&value, ":") : "";
    struct range *field = spec->field;
    field->min = *min ? number_in(spec->name, min, 0, spec->max) : 1;
    field->min += field->min == 0;
    if (*value || field->min > field->max)
        field->max = *value ? number_in(spec->name, value, field->min, spec->max) : field->min;
}

static void first_letter(const struct spec *spec, char *value)
{
    choice(spec, strcmp(value, "b") == 0 ? "block" : strcmp(value, "c") == 0 ? "cyclic" : value);
}

static void grid(const struct spec *spec, char *value)
{
    settings.grid.width = number_in(spec->name, strsep(&value, "xX"), 1, MAX_RANKS);
    settings.grid.height = value ? number_in(spec->name, value, 1, MAX_RANKS) : 1;
}

static pk_type *read_osu_layout(char *text)
{
    const char *kind = strsep(&text, ":");
    if (strcasecmp(kind, "cont") == 0 && !text)
        return PK_BYTE;
    if (strcasecmp(kind, "indx") == 0 && text)
        return read_index_file(text);
    if (strcasecmp(kind, "vect") != 0)
        errx(USAGE_ERROR, "-D takes cont, vect:STRIDE:BLOCK or indx:FILE");
    int64_t stride = text ? number_in("ddt", strsep(&text, ":"), 1, INT32_MAX) : 8;
    int64_t block = text ? number_in("ddt", text, 1, INT32_MAX) : 4;
    if (block > stride)
        errx(USAGE_ERROR,
             "-D vect: the block of %" PRId64 " is longer than the stride of %" PRId64
             ", which comes first",
             block, stride);
    return block_layout(block, stride);
}

static void layout(const struct spec *spec, char *value)
{
    pk_type_unref(settings.layout);
    settings.layout =
        strcmp(spec->name, "layout") == 0 ? read_layout(value) : read_osu_layout(value);
    if (pk_type_size(settings.layout) == 0)
        errx(USAGE_ERROR, "the layout \"%.60s\" holds no data", value);
}

#define FABRIC                                                                                     \
    " pingpong multi-pair rma tagged-search shared-ctx scalable-ep put get cas halo coop-copy "
#define SWEEPS                                                                                     \
    " pack pingpong multi-pair rma tagged-search shared-ctx scalable-ep coop-copy presta mpi-rma " \
    "mpi-pack "
#define TIMED    SWEEPS "put halo ddtbench mpi-halo "
#define FABTESTS " rma tagged-search shared-ctx scalable-ep "
#define S(field) &settings.field

/* clang-format off */
static const struct spec specs[] = {
    {"provider", "NAME", text, S(provider), "shm, tcp, sockets...; shm on one host, and tcp across two", " pack" FABRIC},
    {"layout", "TEXT|@FILE", layout, NULL, "repeated to make each size; such as 'vector(64,3,4,double)'", SWEEPS "put get cas halo "},
    {"ddt", "cont|vect:STRIDE:BLOCK|indx:FILE", layout, NULL, "a layout in OSU's words, in bytes", SWEEPS "put get cas halo "},
    {"sizes", "MIN:MAX", sizes, S(sizes), "packed bytes, doubling; one size; or all, with steps between [1:4M]", SWEEPS "put ", 1, MAX_BYTES},
    {"message-size", "[MIN:]MAX", sizes_up_to, S(sizes), "the same, as OSU has it", SWEEPS, 1, MAX_BYTES},
    {"iterations", "N", number, &timer_options.iterations, "timed ones, where anything is timed [as many as take a moment]", NULL, 1, 10000000},
    {"warmup", "N", number, &timer_options.warmup, "untimed ones before those", NULL, 0, 10000000},
    {"ranks", "N", number, S(ranks), "in all; two hosts start half each", " pack" FABRIC, 1, MAX_RANKS},
    {"memory", "host|device", choice, S(on_device), "where the buffers lie"},
    {"memory-limit", "BYTES", number, S(memory_limit), "for one buffer, gaps included [4G]", NULL, 1, MAX_BYTES},
    {"validate", NULL, flag, S(validate), "check every byte and every gap, apart from the timing"},
    {"validations", "N", number, S(validations), "how often, for each row [1]", SWEEPS, 1, 1000000},
    {"format", "table|csv|json", choice, &report_options.format, "of the results"},
    {"json", NULL, flag, &report_options.format, "the same as --format json", NULL, JSON},
    {"tails", NULL, flag, &report_options.shows_tails, "add the 90th and 99th percentiles", TIMED},
    {"method", "auto|pack|iov", choice, S(method), "force libpack's method", " pingpong rma tagged-search shared-ctx scalable-ep halo "},
    {"chunk", "BYTES", number, S(chunk), "of a pipeline's stage", FABRIC, 1 << 10, 16 << 20},
    {"timeout", "SECONDS", number, S(timeout), "for any wait without progress [30]", FABRIC, 1, 86400},
    {"listen", "ADDRESS", text, S(listen), "wait there for the host that runs the other ranks", FABRIC},
    {"port", "N", number, S(port), "of --listen and HOST [47592]", FABRIC, 1, 65535},
    {"fabric", "NAME", text, S(fabric), "libfabric's name for it", FABRIC},
    {"domain", "NAME", text, S(domain), "likewise", FABRIC},
    {"endpoint", "rdm", choice, S(ignored), "the only type that libpack uses", FABTESTS},
    {"completion", "queue", choice, S(ignored), "the only kind", FABTESTS},
    {"wait", "spin", choice, S(ignored), "the only way", FABTESTS},
    {"blocks", "MIN:MAX", range, S(blocks), "sweep the block, in a stride of two, at the largest size", " pingpong ", 1, 1 << 30},
    {"pairs", "N", number, S(pairs), "[half the ranks]", " multi-pair ", 1, MAX_RANKS / 2},
    {"window", "N", number, S(in_flight), "transfers in flight [64]", " multi-pair rma ", 1, MAX_IN_FLIGHT},
    {"vary-window", NULL, flag, S(varies_in_flight), "from 8 to 128", " multi-pair "},
    {"rate", "0|1", choice, S(shows_rate), "show messages per second [1]", " multi-pair "},
    {"mode", "send/recv|sendv/recvv|send/recvv|sendv/recv", choice, S(mode), "[all four]", " multi-pair "},
    {"iov-counts", "MIN:MAX", range, S(iov_counts), "pieces in a message [1:8]", " multi-pair ", 1, 1024},
    {"operation", "write|read|writedata", choice, S(operation), "[all three]", " rma "},
    {"contexts", "N", number, S(contexts), "endpoints or contexts [4]", " shared-ctx scalable-ep ", 1, MAX_CONTEXTS},
    {"share", "both|tx|rx", choice, S(share), "which context", " shared-ctx "},
    {"elements", "N", number, S(elements), "sweep below 16 times as many bytes [1000000]", " put ", 2, 1 << 28},
    {"order", "strict|relaxed", choice, S(order), "[both]", " put "},
    {"grid", "XxY", grid, NULL, "of ranks [as square as can be]", " halo "},
    {"cells", "N", number, S(cells), "along each side of a rank's grid [1024; 96 in three dimensions]", " halo mpi-halo ", 1, 1 << 15},
    {"depth", "N", number, S(depth), "of the ghost cells [1]", " mpi-halo ", 1, 64},
    {"access", "put|get|accumulate|cas", choice, S(access), "[all four]", " mpi-rma "},
    {"only", "NAME", text, S(only), "the applications or families whose names hold that", " ddtbench mpi-pack "},
    {"largest", NULL, flag, S(largest_only), "size of each alone", " ddtbench "},
    {"test", "unidirectional|bidirectional|isend|waitall|latency", choice, S(test), "[all five]", " presta "},
    {"first-size", "BYTES", number, S(sizes.min), "the start of --sizes", " presta ", 1, MAX_BYTES},
    {"last-size", "BYTES", number, S(sizes.max), "its end", " presta ", 1, MAX_BYTES},
    {"factor", "N", number, S(factor), "from one size to the next [2]", " presta ", 2, 1024},
    {"operations", "N", number, S(operations), "in one timed iteration [from 100 down to 1, by size]", " presta ", 1, 1 << 20},
    {"processes", "FILE", text, S(process_list), "the numbers of them to run with [2, 4, 8... and all]", " presta "},
    {"per-node", "N", number, S(per_node), "processes on each node [1]", " presta ", 1, 1 << 20},
    {"placement", "block|cyclic", first_letter, S(is_cyclic), "of the active ones over the nodes", " presta "},
    {"nearest", NULL, flag, S(is_nearest), "pair with the next node, not with the other half", " presta "},
    {"show-pairs", NULL, flag, S(shows_pairs), "list them", " presta "},
    {"no-barrier", NULL, flag, S(skips_barrier), "leave the closing barrier out of the timing", " presta "},
    {"sum", NULL, flag, S(sums_ranks), "add up each rank's own bandwidth; do not go by the slowest", " presta "},
    {"version", NULL, NULL, NULL, "of libpack"},
    {"help", NULL, NULL, NULL, "this"},
};
/* clang-format on */

enum { SPECS = LENGTH(specs), FIRST_LONG = 256, MAX_ALIASES = 32 };

static bool applies(const struct spec *spec, const struct command *command)
{
    char word[40];
    snprintf(word, sizeof word, " %s ", command->key ? command->key : command->name);
    return !spec->commands || strstr(spec->commands, word);
}

/* A short flag. One without a spec is accepted and ignored: fabtests' -l, for instance, asks for
 * aligned buffers, which they always are. */
struct alias {
    char letter;
    const struct spec *spec;
    const char *value;
    bool may_lack_value;
};

static int aliases_of(const struct command *command, struct alias *aliases)
{
    static alias_list common = {"h help", "D ddt", NULL};
    const char *const *lists[] = {common, command->aliases[0], command->aliases[1]};
    int count = 0;
    for (int i = 0; i < LENGTH(lists); i++) {
        for (const char *const *text = lists[i]; text && *text; text++) {
            const char *name = *text + 1 + ((*text)[1] != 0), *value = strchr(name, '=');
            struct alias alias = {**text, .value = value ? value + 1 : NULL,
                                  .may_lack_value = strchr(name, '?')};
            for (const struct spec *spec = specs; spec < specs + SPECS; spec++)
                if (strlen(spec->name) == strcspn(name, "=?") &&
                    strncmp(spec->name, name, strlen(spec->name)) == 0)
                    alias.spec = spec;
            if (!alias.spec || applies(alias.spec, command))
                aliases[count++] = alias;
        }
    }
    return count;
}

static void print_help(const struct command *command, const struct alias *aliases, int count)
{
    printf("Usage: %s %s [OPTION]...%s\nMeasures %s. Numbers may end in K, M or G.\n\n",
           program_invocation_short_name, command->name,
           command->max_ranks > 0 && !command->before_ranks ? " [HOST]" : "", command->summary);
    for (const struct spec *spec = specs; spec < specs + SPECS; spec++) {
        if (!applies(spec, command))
            continue;
        int width = printf("  ");
        for (int i = 0; i < count; i++)
            if (aliases[i].spec == spec && !aliases[i].value)
                width += printf("-%c, ", aliases[i].letter);
        width += printf("--%s %s", spec->name, spec->argument ? spec->argument : "");
        printf("%s%*s%s\n", width < 32 ? "" : "\n", width < 32 ? 32 - width : 32, "", spec->help);
    }
    for (int i = 0; i < count; i++)
        if (aliases[i].value)
            printf("  -%-29c--%s %s\n", aliases[i].letter, aliases[i].spec->name, aliases[i].value);
    exit(EXIT_SUCCESS);
}

static void read_arguments(const struct command *command, int argc, char **argv)
{
    struct alias aliases[MAX_ALIASES];
    struct option longs[SPECS + 1] = {0};
    char shorts[3 * MAX_ALIASES + 1] = "", *next = shorts;
    int count = aliases_of(command, aliases);
    for (int i = 0; i < SPECS; i++)
        longs[i] = (struct option){specs[i].name, specs[i].argument != NULL, NULL, FIRST_LONG + i};
    for (const struct alias *alias = aliases; alias < aliases + count; alias++)
        next += sprintf(next, "%c%s", alias->letter,
                        alias->may_lack_value                                   ? "::"
                        : alias->spec && alias->spec->argument && !alias->value ? ":"
                                                                                : "");

    for (int key; (key = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
        if (key == '?')
            errx(USAGE_ERROR, "--help lists the options of %s", command->name);
        struct alias given = {.spec = key >= FIRST_LONG ? &specs[key - FIRST_LONG] : NULL};
        for (int i = 0; i < count; i++)
            given = aliases[i].letter == key ? aliases[i] : given;
        if (!given.spec || (given.may_lack_value && !optarg))
            continue;
        if (given.may_lack_value && *optarg == '=')
            optarg++;
        if (!applies(given.spec, command))
            errx(USAGE_ERROR, "%s has no use for --%s", command->name, given.spec->name);
        if (given.spec->parse)
            given.spec->parse(given.spec, given.value ? (char *)given.value : optarg);
        else if (strcmp(given.spec->name, "help") == 0)
            print_help(command, aliases, count);
        else
            print_version();
    }
}

static void choose_ranks(const struct command *command)
{
    int64_t implied =
        settings.grid.width ? settings.grid.width * settings.grid.height : 2 * settings.pairs;
    if (command->max_ranks == 0 && settings.ranks > 1)
        errx(USAGE_ERROR, "%s is one process", command->name);
    settings.ranks = settings.ranks ? settings.ranks : implied ? implied : command->usual_ranks;
    if (command->min_ranks == command->max_ranks && command->max_ranks > 0 &&
        settings.ranks != command->max_ranks)
        errx(USAGE_ERROR, "%s takes exactly %d ranks, not %" PRId64, command->name,
             command->max_ranks, settings.ranks);
    if (command->max_ranks > 0 &&
        (settings.ranks < command->min_ranks || settings.ranks > command->max_ranks))
        errx(USAGE_ERROR, "%s takes from %d to %d ranks, not %" PRId64, command->name,
             command->min_ranks, command->max_ranks, settings.ranks);
    if (implied > settings.ranks || (settings.grid.width && implied != settings.ranks))
        errx(USAGE_ERROR, "--%s needs %" PRId64 " ranks, not %" PRId64,
             settings.pairs ? "pairs" : "grid", implied, settings.ranks);
}

void parse_options(const struct command *command, int argc, char **argv)
{
    read_arguments(command, argc, argv);
    bool may_span = command->max_ranks > 0 && !command->before_ranks;
    settings.host = may_span && optind < argc && !settings.listen ? argv[optind++] : NULL;
    if (optind < argc)
        errx(USAGE_ERROR, "\"%s\" is one argument too many", argv[optind]);
    choose_ranks(command);
    timer_options.validations = settings.validate ? settings.validations : 0;
    if (!pk_isa())
        errx(USAGE_ERROR, "%s", pk_last_error());
    if (settings.sizes.min > settings.sizes.max)
        errx(USAGE_ERROR, "the first size, %" PRId64 ", is past the last, %" PRId64,
             settings.sizes.min, settings.sizes.max);
    if (settings.blocks.min && settings.layout)
        errx(USAGE_ERROR, "--blocks makes its own layouts; leave out --layout and -D");

    bool spans = settings.host || settings.listen;
    bool is_shm = settings.provider && strcmp(settings.provider, "shm") == 0;
    if (spans && (!may_span || settings.ranks < 2 || is_shm))
        errx(USAGE_ERROR, "%s stays on one host",
             !may_span            ? command->name
             : settings.ranks < 2 ? "one rank"
                                  : "shm");
}
