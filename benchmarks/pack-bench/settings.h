/* What the command line asks for. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

#include "common/arguments.h"
#include "common/output.h"
#include "common/report.h"
#include "layouts/layouts.h"

enum { MAX_RANKS = 256, MAX_IN_FLIGHT = 128, MAX_CONTEXTS = 128, ALL = -1 };

struct range {
    int64_t min, max;
};

/* An option with a choice of words stores the word's index in options.c, or ALL. The timer and the
 * report have their own options. */
extern struct settings {
    const char *provider, *fabric, *domain;
    const char *listen, *host;
    pk_type *layout; /* NULL for the subcommand's default */
    const char *process_list, *only;
    int64_t port, chunk, memory_limit, shows_rate;
    int64_t ignored; /* takes the options that have only one value */

    /* Two hosts must agree on every field from here on. */
    int64_t ranks, timeout;
    struct range sizes, blocks, iov_counts;
    struct grid {
        int64_t width, height;
    } grid;
    int64_t has_sizes, half_steps, on_device, validate, validations, method;
    int64_t pairs, in_flight, varies_in_flight, mode;
    int64_t operation, contexts, share, elements, order, cells;
    int64_t test, factor, operations, per_node, is_cyclic, is_nearest, shows_pairs, skips_barrier;
    int64_t sums_ranks, depth, largest_only, access;
} settings;

/* A short flag stands for a long option, perhaps with its value: "m format=csv". A question
 * mark makes the value optional. */
typedef const char *const alias_list[];
extern alias_list osu, osu_version;

struct command {
    const char *name, *summary;
    void (*run)(void);
    int min_ranks, max_ranks, usual_ranks; /* all 0 if it starts no ranks itself */
    const char *const *aliases[2];
    void (*before_ranks)(void); /* runs before they are forked, so all must be on one host */
    const char *key;            /* its name in the table of options, if that differs */
};

/* Each program defines this. */
extern const struct program {
    const struct command *commands;
    int count;
    const char *usage, *advice;
} program;

/* These end the program if the arguments make no sense, or ask for help. */
const struct command *find_command(int argc, char **argv);
void parse_options(const struct command *command, int argc, char **argv);

/* Runs on every rank, and writes the report. */
void run_command(const struct command *command);

#endif
