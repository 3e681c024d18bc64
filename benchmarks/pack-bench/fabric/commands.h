/* The subcommands, each of which runs on every rank, and their launcher. */
#ifndef BENCH_COMMANDS_H
#define BENCH_COMMANDS_H

#include "settings.h"

void run_pack(void);
void run_fragments(void);
void run_pingpong(void);
void run_multi_pair(void);
void run_rma(void);
void run_tagged_search(void);
void run_shared_contexts(void);
void run_scalable_endpoint(void);
void run_put(void);
void run_get(void);
void run_cas(void);
void run_halo(void);
void run_cooperative_copy(void);

void map_cooperative_memory(void);

/* ---- The launcher: launch.c, or launch_by_mpi.c ---- */

extern const char launch_advice[];

/* 0 if the launcher starts the ranks itself. */
int count_started_ranks(void);

/* Runs this host's ranks. Returns the exit status, once all have ended and left no files. */
int launch(const struct command *command);

#endif
