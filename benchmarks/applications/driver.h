/* What the drivers in C share. job.py describes how a driver is run. */
#ifndef APPLICATIONS_DRIVER_H
#define APPLICATIONS_DRIVER_H

#include <stddef.h>

extern int rank, ranks;

void start_driver(void);
int finish_driver(void);

/* Ends all ranks. */
_Noreturn void fail(const char *what, const char *why);

/* Numbers from 0 to 1, which differ between ranks and are the same in every run. */
double *random_numbers(size_t count);

/* Collective. */
void time_phase(const char *name, const char *shape, int repetitions, void (*run)(void));

void save_result(const void *data, size_t bytes);

#endif
