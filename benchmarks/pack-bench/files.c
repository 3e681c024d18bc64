#include "files.h"

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Also skips quotes, no-break spaces and byte order marks, which editors and exports add. */
static char *skip_blanks(char *next)
{
    for (char *last = NULL; next != last;) {
        last = next;
        next += strspn(next, " \t\"");
        next += strncmp(next, "\xC2\xA0", 2) == 0       ? 2
                : strncmp(next, "\xEF\xBB\xBF", 3) == 0 ? 3
                                                        : 0;
    }
    return next;
}

/* A spreadsheet's error values also start with #, and must not pass for comments. */
static bool starts_comment(const char *text)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (int i = 0; i < LENGTH(errors); i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0)
            return false;
    return *text == '#';
}

/* Returns how many numbers the line has, or -1 if it is malformed. Only its last cells may be
 * empty. */
static int64_t read_numbers(char *next, int64_t *numbers)
{
    int64_t count = 0;
    for (bool has_empty_cell = false;; count++) {
        int separators = 0;
        while (*(next = skip_blanks(next)) == ',' || *next == ';')
            next++, separators++;
        has_empty_cell |= separators > (count > 0);
        if (!*next || starts_comment(next))
            return count;
        char *end;
        errno = 0;
        numbers[count] = strtoll(next, &end, 10);
        bool ends_well = !*end || strchr(",;#", *end) || skip_blanks(end) > end;
        if (errno || end == next || !ends_well || has_empty_cell)
            return -1;
        next = end;
    }
}

struct rows read_rows(const char *path, int columns, const char *meaning)
{
    int64_t bytes, stored = 0;
    char *text = read_file(path, &bytes), *rest = text;
    if ((int64_t)strlen(text) < bytes)
        errx(USAGE_ERROR, "%s holds a NUL byte; save it as UTF-8, not UTF-16", path);
    struct rows rows = {0, ALLOCATE(int64_t, bytes / 2 + 2), ALLOCATE(int64_t, bytes / 2 + 2)};
    for (int64_t number = 1; *rest; number++) {
        char *line = rest, *end = rest + strcspn(rest, "\r\n");
        rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != 0);
        *end = 0;
        int64_t found = read_numbers(line, rows.numbers + stored);
        if (found < 0 || (found > 0 && columns > 0 && found != columns))
            errx(USAGE_ERROR, "%s, line %" PRId64 ": \"%.60s\" is not %s%s", path, number, line,
                 meaning, rows.count == 0 ? "; a heading must start with #" : "");
        for (stored += found; found > 0; found -= columns > 0 ? columns : 1)
            rows.lines[rows.count++] = number;
    }
    if (rows.count == 0)
        errx(USAGE_ERROR, "%s holds no data; each line should be %s", path, meaning);
    free(text);
    return rows;
}

pk_type *read_index_file(const char *path)
{
    struct rows rows = read_rows(path, 2, "a displacement and a length, in whole bytes");
    int64_t *lengths = ALLOCATE(int64_t, rows.count);
    for (int64_t i = 0; i < rows.count; i++) {
        if ((lengths[i] = rows.numbers[2 * i + 1]) < 0)
            errx(USAGE_ERROR, "%s, line %" PRId64 ": the length is negative", path, rows.lines[i]);
        rows.numbers[i] = rows.numbers[2 * i];
    }
    pk_type *type;
    if (pk_type_hindexed(rows.count, lengths, rows.numbers, PK_BYTE, &type) != PK_OK)
        errx(USAGE_ERROR, "%s: %s", path, pk_last_error());
    free(lengths), free(rows.numbers), free(rows.lines);
    return type;
}
