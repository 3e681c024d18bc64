/* The stress test's command line. */
#ifndef PACK_OPTIONS_H
#define PACK_OPTIONS_H

#include "dtpools/signature.h"

enum ordering { ORDER_NORMAL, ORDER_REVERSE, ORDER_RANDOM };
enum overlap { OVERLAP_NONE, OVERLAP_REGULAR, OVERLAP_IRREGULAR };
enum buffer_role { SOURCE, DESTINATION, PACKED, BUFFER_ROLES };

struct options {
    const char *program, *datatype;
    struct dtp_signature signature;
    int64_t count, seed, iterations, segments, threads;
    enum ordering ordering;
    enum overlap overlap;
    pk_memory_kind memory[BUFFER_ROLES];
    int64_t first_device, device_stride;
    bool verbose;
};

/* Ends the program with status 2 if the arguments make no sense, or ask for what is not built. */
struct options parse_options(int argc, char **argv);

/* The command that runs just the trial with this seed. */
void print_command(FILE *file, const struct options *options, int64_t seed);

#endif
