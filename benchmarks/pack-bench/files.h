/* Reads tables of numbers that users type or export. A mistake is fatal, and names its line. */
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

#include "settings.h"

/* The numbers row by row, and each row's line in the file. The caller frees both. */
struct rows {
    int64_t count, *numbers, *lines;
};

/* Each line has `columns` whole numbers, with spaces or one comma or semicolon between; # starts a
 * comment. With 0 columns, each number is a row. `meaning` describes a line, for error messages. */
struct rows read_rows(const char *path, int columns, const char *meaning);

/* The layout of -D indx:FILE. */
pk_type *read_index_file(const char *path);

#endif
