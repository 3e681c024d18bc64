/* This library is in use from the first MPI_Init or session until the last of them ends. */
#ifndef PKM_LIFE_H
#define PKM_LIFE_H

/* Begins that, if the program has started its MPI by a call that libpack did not see. */
void pkm_catch_up(void);

#endif
