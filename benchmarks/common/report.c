#include "report.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"

enum { FIRST_WIDTH = 10, WIDTH = 20, MAX_COLUMNS = 16, MAX_NOTE = 300, REASON_BYTES = 200 };

struct report_options report_options;

struct text {
    FILE *file;
    char *bytes;
    size_t length;
};

static struct {
    struct text notes, tables; /* the two parts of the JSON, which grow side by side */
    char name[80], header[400];
    const char *columns[MAX_COLUMNS];
    int column, given_columns, table_count;
    int64_t rows;
} report;

static bool writes(enum format format)
{
    return world.rank == 0 && report_options.format == format;
}

static void flush(void)
{
    if (fflush(stdout) != 0)
        fail("cannot write the results: %m");
}

void report_begin(const char *name, const char *summary)
{
    if (writes(JSON)) {
        report.notes.file = open_memstream(&report.notes.bytes, &report.notes.length);
        report.tables.file = open_memstream(&report.tables.bytes, &report.tables.length);
        if (!report.notes.file || !report.tables.file)
            fail("out of memory");
        fprintf(report.notes.file, "\"Benchmark\": \"%s\"", name);
    } else if (writes(TABLE)) {
        printf("# pack-bench %s: %s\n", name, summary);
    }
}

void report_note(const char *name, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail("out of memory");
    if (writes(JSON)) {
        fprintf(report.notes.file, ", \"%s\": ", name);
        write_json_text(report.notes.file, text);
    } else if (writes(TABLE)) {
        for (char *end = text; (end = strchr(end, '\n'));)
            *end = ' ';
        printf("# %s: %.*s%s\n", name, MAX_NOTE, text, length > MAX_NOTE ? "..." : "");
        flush();
    }
    free(text);
}

bool report_skipped(const char *reason)
{
    char own[REASON_BYTES] = "";
    snprintf(own, sizeof own, "%s", reason ? reason : "");
    char(*all)[REASON_BYTES] = allgather(own, sizeof own);
    int first = 0;
    while (first < world.ranks && !*all[first])
        first++;
    if (first < world.ranks) {
        report_note("Skipped", "%.*s", REASON_BYTES, all[first]);
        if (writes(CSV))
            fprintf(stderr, "pack-bench: skipped: %.*s\n", REASON_BYTES, all[first]);
    }
    free(all);
    return first < world.ranks;
}

void report_end(void)
{
    if (timer_options.validations > 0 && report.table_count > 0)
        report_note("Validation", "passed");
    if (writes(JSON)) {
        if (fclose(report.notes.file) != 0 || fclose(report.tables.file) != 0)
            fail("out of memory");
        printf("{\"notes\": {%s},\n \"tables\": [%s%s]}\n", report.notes.bytes, report.tables.bytes,
               report.table_count > 0 ? "]}" : "");
        free(report.notes.bytes);
        free(report.tables.bytes);
    }
    flush();
}

/* ---- Tables. No cell holds text from the user, so CSV needs no quoting. ---- */

/* CSV repeats its header only if the columns change. */
static void write_header(int count)
{
    char header[sizeof report.header] = "Table", *end = header + strlen(header);
    for (int i = 0; i < count; i++)
        end += snprintf(end, (size_t)(header + sizeof header - end), ",%s", report.columns[i]);
    if (writes(CSV) && strcmp(header, report.header) != 0)
        puts(header);
    memcpy(report.header, header, sizeof header);

    if (writes(TABLE)) {
        printf("\n# %s\n# %-*s", report.name, FIRST_WIDTH - 2, report.columns[0]);
        for (int i = 1; i < count; i++)
            printf(" %*s", WIDTH - 1, report.columns[i]);
        putchar('\n');
    } else if (writes(JSON)) {
        fprintf(report.tables.file, "%s\n  {\"name\": \"%s\", \"rows\": [",
                report.table_count > 0 ? "]}," : "", report.name);
    }
}

void report_table(const char *name, bool is_timed, const char *const *columns)
{
    static const char *const timed[] = {"Spread (%)", "P90 (us)", "P99 (us)"};
    int count = 0;
    for (; columns[count]; count++)
        report.columns[count] = columns[count];
    report.given_columns = count;
    for (int i = 0; is_timed && i < (report_options.shows_tails ? LENGTH(timed) : 1); i++)
        report.columns[count++] = timed[i];
    snprintf(report.name, sizeof report.name, "%s", name);
    write_header(count);
    report.table_count++;
    report.rows = 0;
}

static void put_cell(const char *text, bool is_number)
{
    bool is_first = report.column == 0;
    if (writes(TABLE)) {
        printf(is_first ? "%-*s" : " %*s", is_first ? FIRST_WIDTH : WIDTH - 1, *text ? text : "-");
    } else if (writes(CSV)) {
        printf("%s,%s", is_first ? report.name : "", text);
    } else if (writes(JSON)) {
        fprintf(report.tables.file, "%s\"%s\": ",
                !is_first         ? ", "
                : report.rows > 0 ? ",\n   {"
                                  : "\n   {",
                report.columns[report.column]);
        if (is_number)
            fputs(*text ? text : "null", report.tables.file);
        else
            write_json_text(report.tables.file, text);
    }
    report.column++;
}

void put_text(const char *text)
{
    put_cell(text, false);
}

void put_count(int64_t count)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, count);
    put_cell(text, true);
}

void put_real(double value)
{
    char text[40] = "";
    if (isfinite(value))
        snprintf(text, sizeof text, report_options.format == TABLE ? "%.2f" : "%.6g", value);
    put_cell(text, true);
}

void end_row(void)
{
    if (writes(JSON))
        fputc('}', report.tables.file);
    else if (world.rank == 0)
        putchar('\n');
    report.column = 0;
    report.rows++;
    flush();
}

void end_timed_row(struct timing timing, int64_t bytes)
{
    while (report.column < report.given_columns) {
        const char *unit = strchr(report.columns[report.column], '(');
        if (!unit)
            put_count(timing.iterations);
        else if (strcmp(unit, "(MB/s)") == 0)
            put_real((double)bytes / timing.median / 1e6);
        else
            put_real(timing.median * (strcmp(unit, "(ns)") == 0 ? 1e9 : 1e6));
    }
    put_real(100 * timing.spread);
    if (report_options.shows_tails) {
        put_real(timing.p90 * 1e6);
        put_real(timing.p99 * 1e6);
    }
    end_row();
}

void report_methods(int64_t size, const char *const *names, int64_t bytes, struct timings timings)
{
    for (int method = 0; method < timings.methods; method++) {
        put_count(size);
        if (names)
            put_text(names[method]);
        end_timed_row(timings.of[method], bytes);
    }
}

/* ---- Speedups ---- */

double add_gain(struct gains *gains, double gain, double weight)
{
    gains->worst = gains->weights > 0 ? fmin(gains->worst, gain) : gain;
    gains->logs += weight * log(gain);
    gains->weights += weight;
    return gain;
}

double geometric_mean(struct gains gains)
{
    return exp(gains.logs / gains.weights);
}

/* ---- For the CPU and GPU programs ---- */

void print_machine(void)
{
    require(pk_isa() ? PK_OK : PK_ERR_ARGUMENT);
    char line[200], model[200] = "an unnamed processor";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file))
        sscanf(line, "model name : %199[^\n]", model);
    if (file)
        fclose(file);
    printf("%s kernels on %s\n", pk_isa(), model);
}

void print_rate(int width, int decimals, int64_t bytes, double seconds)
{
    if (seconds > 0)
        printf("%*.*f", width, decimals, (double)bytes / seconds / 1e9);
    else
        printf("%*s", width, "-");
}
