/* One trial: two random types, and the bytes of one sent to the other through the library. */
#ifndef PACK_TRIAL_H
#define PACK_TRIAL_H

#include "options.h"

/* All that it does follows from the options and the seed. A failure goes to standard error. */
bool run_trial(const struct options *options, int64_t seed);

/* Installs signal handlers, so that a crash also prints its trial. */
void report_crashes(void);

#endif
