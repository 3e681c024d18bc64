/* A layout as text, with each constructor's arguments in MPI's order. */
#include <inttypes.h>
#include <stdbool.h>

#include "layout.h"

enum { ENTRIES_SHOWN = 24 };

static void print_number(FILE *file, int64_t number)
{
    fprintf(file, "%" PRId64 ",", number);
}

/* Prints `numbers` or `layouts`, whichever is given; nothing if neither is. */
static void print_list(FILE *file, int64_t count, const int64_t *numbers,
                       const struct dtp_layout *const *layouts)
{
    if (!numbers && !layouts)
        return;
    fputc('[', file);
    for (int64_t i = 0; i < count && i < ENTRIES_SHOWN; i++) {
        fputs(i > 0 ? "," : "", file);
        if (numbers)
            fprintf(file, "%" PRId64, numbers[i]);
        else
            dtp_print(file, layouts[i]);
    }
    if (count > ENTRIES_SHOWN)
        fprintf(file, ",... %" PRId64 " in all", count);
    fputs(numbers ? "]," : "]", file);
}

void dtp_print(FILE *file, const struct dtp_layout *layout)
{
    static const char *const names[DTP_KINDS] = {
        NULL,       "contiguous",    "vector",         "hvector", "indexed",
        "hindexed", "indexed_block", "hindexed_block", "struct",  "subarray",
        "ndarray",  "resized",       "darray"};
    enum dtp_kind kind = layout->kind;
    if (kind == DTP_BASIC) {
        fputs(layout->name, file);
        return;
    }

    fprintf(file, "%s(", names[kind]);
    bool is_vector = kind == DTP_VECTOR || kind == DTP_HVECTOR;
    if (is_vector || kind == DTP_CONTIGUOUS)
        print_number(file, layout->count);
    if (is_vector || kind == DTP_INDEXED_BLOCK || kind == DTP_HINDEXED_BLOCK)
        print_number(file, layout->length);
    if (is_vector)
        print_number(file, layout->stride);
    if (kind == DTP_DARRAY)
        fprintf(file, "%" PRId64 ",%" PRId64 ",", layout->processes, layout->rank);

    const int64_t *const arrays[] = {layout->lengths,  layout->displacements, layout->sizes,
                                     layout->subsizes, layout->starts,        layout->shape,
                                     layout->strides,  layout->distributions, layout->blocks,
                                     layout->grid};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        print_list(file, layout->count, arrays[i], NULL);
    fputs(layout->order == PK_ORDER_FORTRAN ? "fortran," : "", file);

    if (kind == DTP_STRUCT)
        print_list(file, layout->count, NULL, layout->members);
    else
        dtp_print(file, layout->element);
    if (kind == DTP_RESIZED)
        fprintf(file, ",%" PRId64 ",%" PRId64, layout->lb, layout->extent);
    fputc(')', file);
}
