/* A type's constructors, or its plan, as indented lines. A large tree is cut short. */
#ifndef INFO_OUTLINE_H
#define INFO_OUTLINE_H

#include <libpack.h>
#include <stdbool.h>

enum { MAX_LINES = 200, LINE_BYTES = 256 };

struct outline {
    int count;
    bool is_cut;
    struct line {
        int depth;
        char text[LINE_BYTES];
        const char *kernels[2]; /* that pack and unpack a plan's node; NULL if it has none */
    } lines[MAX_LINES];
};

/* A type that is used more than once comes first, with the name that pk_type_describe() gives it.
 */
void outline_type(struct outline *outline, pk_type *type);
void outline_plan(struct outline *outline, pk_type *type, int64_t count);

#endif
