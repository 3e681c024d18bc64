/* pack-bench SUBCOMMAND [OPTION]... [HOST] */
#include <err.h>
#include <signal.h>

#include "commands.h"

static alias_list multi_pair = {"p pairs", "w window", "W window", "v vary-window", "r rate", NULL};
static alias_list rma = {"o operation", "W window", NULL};

/* clang-format off */
static alias_list fabtests = {
    "p provider", "f fabric", "d domain", "e endpoint", "s listen", "B port", "P port", "b port?", "E port?",
    "I iterations", "w warmup", "S sizes", "v validate", "m format=csv", "t completion", "c wait", "U", "l", NULL};

static const struct command commands[] = {
    {"pack",          "local packing and unpacking, beside a hand loop and memcpy", run_pack,              0, 0,         0, {osu, osu_version}},
    {"fragments",     "local packing and unpacking in rising pieces, and whole",    run_fragments,         0, 0,         0, {osu, osu_version}, .key = "pack"},
    {"pingpong",      "latency and bandwidth of a layout, by each method",          run_pingpong,          2, 2,         2, {osu, osu_version}},
    {"multi-pair",    "bandwidth and message rate of several pairs",                run_multi_pair,        2, MAX_RANKS, 2, {osu, multi_pair}},
    {"rma",           "write, read and writedata sweeps",                           run_rma,               2, 2,         2, {fabtests, rma}},
    {"tagged-search", "peeking for messages, and claiming them",                    run_tagged_search,     2, 2,         2, {fabtests}},
    {"shared-ctx",    "endpoints that share a transmit or receive context",         run_shared_contexts,   2, 2,         2, {fabtests}},
    {"scalable-ep",   "the contexts of a scalable endpoint",                        run_scalable_endpoint, 2, 2,         2, {fabtests}},
    {"put",           "puts on a symmetric heap, by element width and order",       run_put,               2, MAX_RANKS, 2},
    {"get",           "a verified get from the opposite rank",                      run_get,               1, MAX_RANKS, 2},
    {"cas",           "a compare-and-swap that has one winner",                     run_cas,               2, MAX_RANKS, 4},
    {"halo",          "a periodic 2-D exchange, by writes that notify",             run_halo,              1, MAX_RANKS, 4},
    {"coop-copy",     "two processes copying together, beside one alone",           run_cooperative_copy,  2, 2,         2, {osu, osu_version}, map_cooperative_memory},
};
/* clang-format on */

const struct program program = {commands, LENGTH(commands),
                                "pack-bench SUBCOMMAND [OPTION]... [HOST]", launch_advice};

/* A library that libfabric loads catches these signals, writes a backtrace file, and exits. */
static void restore_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGILL, SIGABRT};
    for (int i = 0; i < LENGTH(signals); i++)
        signal(signals[i], SIG_DFL);
}

int main(int argc, char **argv)
{
    restore_signals();
    const struct command *command = find_command(argc, argv);
    int started = count_started_ranks();
    settings.ranks = started;
    parse_options(command, argc - 1, argv + 1);
    if (started > 0 && settings.ranks != started)
        errx(USAGE_ERROR, "mpiexec has started %d ranks; leave out --ranks", started);
    return launch(command);
}
