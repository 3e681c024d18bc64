#include "arguments.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int64_t number_in(const char *option, const char *text, int64_t min, int64_t max)
{
    static const char units[] = "KMG";
    char *end;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    const char *unit = end > text && *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    bool overflows =
        errno || (unit && __builtin_mul_overflow(value, 1 << 10 * (unit - units + 1), &value));
    if (overflows || end == text || end[unit != NULL] || value < min || value > max)
        errx(USAGE_ERROR,
             "--%s has \"%s\"; it takes a whole number from %" PRId64 " to %" PRId64
             ", perhaps with K, M or G",
             option, text, min, max);
    return value;
}

char *read_file(const char *path, int64_t *length)
{
    if (!*path)
        errx(USAGE_ERROR, "the name of a file is missing");
    FILE *file = fopen(path, "rb");
    if (!file)
        err(USAGE_ERROR, "%s", path);
    char *text = calloc(1, PK_MAX_TEXT + 2); /* untouched pages cost nothing */
    if (!text)
        errx(EXIT_FAILURE, "out of memory");
    *length = (int64_t)fread(text, 1, PK_MAX_TEXT + 1, file);
    if (ferror(file))
        err(USAGE_ERROR, "%s", path);
    if (*length > PK_MAX_TEXT)
        errx(USAGE_ERROR, "%s is longer than %d bytes", path, PK_MAX_TEXT);
    fclose(file);
    return text;
}

pk_type *read_layout(const char *text)
{
    int64_t length = -1;
    char *contents = *text == '@' ? read_file(text + 1, &length) : NULL;
    pk_type *type;
    if (pk_type_parse(contents ? contents : text, length, &type) != PK_OK)
        errx(USAGE_ERROR, "%s: %s%s", contents ? text + 1 : "the layout", pk_last_error(),
             !contents && access(text, R_OK) == 0 ? "; to read that file, put @ before its name"
                                                  : "");
    free(contents);
    return type;
}
