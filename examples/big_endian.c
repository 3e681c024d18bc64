#include <libpack.h>
#include <stdio.h>

/* Packs every other short as a netCDF file would hold it. */
int main(void)
{
    short values[] = {0x0102, -1, 0x0304, -1};
    unsigned char file[4];
    pk_options options = {.size = sizeof options, .flags = PK_BIG_ENDIAN};
    pk_type *even;
    pk_request *request;
    if (pk_type_vector(2, 1, 2, PK_SHORT, &even) != PK_OK ||
        pk_ipack(values, 1, even, 0, file, sizeof file, &options, NULL, &request) != PK_OK ||
        pk_wait(&request) != PK_OK)
        return puts(pk_last_error()), 1;
    printf("%d %d %d %d\n", file[0], file[1], file[2], file[3]); /* 1 2 3 4 */
    pk_type_unref(even);
}
