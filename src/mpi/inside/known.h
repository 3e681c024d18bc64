/* The known type, against which a private interface is checked. No two of its numbers are equal, so
 * a field that has moved cannot pass for another. */
#ifndef PKM_KNOWN_H
#define PKM_KNOWN_H

#include "mpi/base/beneath.h"

enum { PKM_KNOWN_COUNT = 3, PKM_KNOWN_SIZE = 13, PKM_KNOWN_EXTENT = 23 };
enum { PKM_KNOWN_BYTES = PKM_KNOWN_COUNT * PKM_KNOWN_SIZE };
enum { PKM_KNOWN_SPAN = PKM_KNOWN_COUNT * PKM_KNOWN_EXTENT };

struct pkm_known {
    MPI_Datatype type;            /* committed, and with a layout */
    uint8_t data[PKM_KNOWN_SPAN]; /* its gaps are 0, and no other byte is */
    uint8_t stream[PKM_KNOWN_BYTES];
};

/* False if the MPI cannot make the type, or libpack cannot translate it. Close it even then. */
bool pkm_open_known(struct pkm_known *known);
void pkm_close_known(struct pkm_known *known);

#endif
