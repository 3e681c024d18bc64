/* Chooses the instructions of a routine: plain moves, or for each vector of the destination a
 * gather from vectors of the source, whichever is cheaper there. */
#ifndef PKI_SELECT_H
#define PKI_SELECT_H

#include "frontend/plan/window.h"
#include "x86.h"

/* For a window from offset 0, whose `user` is the plan's origin. Gives the cost, in the units of
 * tuning.h; or HUGE_VAL if the window has too many runs, lies too wide, or is written twice. */
double pki_select_instructions(struct pki_assembler *assembler, struct pki_window window,
                               enum pki_direction direction);

#endif
