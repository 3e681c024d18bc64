/* The one buffer of a send, a receive or a file access: the program's at first, and then what the
 * MPI is given. */
#ifndef PKM_MESSAGE_H
#define PKM_MESSAGE_H

#include "ending.h"

struct pkm_message {
    void *buffer;
    int64_t count;
    MPI_Datatype type;
    struct pkm_stage *stage;
};

/* As the MPI's arguments. */
#define DATA(message) (message).buffer, (count_t)(message).count, (message).type

void pkm_stage_message(const struct pkm_call *call, struct pkm_message *message, int peer,
                       enum pkm_flow flow);

#endif
