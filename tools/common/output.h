/* What the tools write in the same way. */
#ifndef TOOLS_OUTPUT_H
#define TOOLS_OUTPUT_H

#include <libpack.h>
#include <stdio.h>

/* Writes a quoted JSON string. A byte outside ASCII is escaped as Latin-1. */
void write_json_text(FILE *file, const char *text);

/* The type's canonical text, which the caller frees. A failure ends the program. */
char *text_of(pk_type *type);

/* The version of the libpack that is loaded. */
const char *version_text(void);
__attribute__((noreturn)) void print_version(void);

#endif
