/* The results of every benchmark, which rank 0 alone writes. A table or CSV appears row by row;
 * JSON is written whole at the end, or not at all. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>

#include "timer.h"

enum format { TABLE, CSV, JSON };

extern struct report_options {
    int64_t format, shows_tails;
} report_options;

void report_begin(const char *name, const char *summary);
void report_end(void);

/* A fact about the whole run. CSV leaves these out. */
__attribute__((format(printf, 2, 3))) void report_note(const char *name, const char *format, ...);

/* Collective; each rank passes its reason to skip, or NULL. True, with a note, if any has one. */
bool report_skipped(const char *reason);

/* Starts a table. A timed one gets more columns: the spread, and perhaps the tails. */
void report_table(const char *name, bool is_timed, const char *const *columns);
#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

void put_text(const char *text);
void put_count(int64_t count);
void put_real(double value);
void end_row(void);

/* Fills the rest of a timed row, going by the unit in each column's name: (us), (ns), or (MB/s) of
 * `bytes`. A column without a unit gets the number of iterations. */
void end_timed_row(struct timing timing, int64_t bytes);

/* A timed row for each method, which starts with `size` and, if there are names, the method's. */
void report_methods(int64_t size, const char *const *names, int64_t bytes, struct timings timings);

/* ---- Speedups ---- */

/* Sums for the weighted geometric mean of speedups, and the lowest one. Start from zeros. */
struct gains {
    double logs, weights, worst;
};

/* Returns `gain`, so that the caller can print it in the same expression. */
double add_gain(struct gains *gains, double gain, double weight);
double geometric_mean(struct gains gains);

/* ---- For the CPU and GPU programs, which print fixed tables and have no CSV or JSON ---- */

void print_machine(void);

/* A cell of GB/s, or a dash for a time of 0. */
void print_rate(int width, int decimals, int64_t bytes, double seconds);

#endif
