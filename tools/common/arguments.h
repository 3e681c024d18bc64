/* What users type on a command line. A mistake ends the program, with its cause. */
#ifndef TOOLS_ARGUMENTS_H
#define TOOLS_ARGUMENTS_H

#include <libpack.h>

enum { USAGE_ERROR = 2 };

/* The value of --option, which may end in K, M or G: powers of 1024. */
int64_t number_in(const char *option, const char *text, int64_t min, int64_t max);

/* A file's bytes, which the caller frees. They end with a NUL, which the length does not count. */
char *read_file(const char *path, int64_t *length);

/* Parses the text of a layout, or the file that @FILE names. */
pk_type *read_layout(const char *text);

#endif
