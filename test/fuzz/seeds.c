/* Usage: seeds text|blob FOLDER
 * Writes the valid inputs from which a fuzz target starts. */
#include <err.h>
#include <libpack.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/format/blob.h"

/* Between them, these use every constructor. */
static const char *const texts[] = {
    "contiguous(8,short_int)",
    "vector(40,3,4,float)",
    "hvector(9,1,-7,resized(int,0,16))",
    "indexed([2,0,5],[7,1,-9],char)",
    "hindexed([1,3],[40,0],double_complex)",
    "indexed_block(3,[0,9,4,20,13],int8)",
    "hindexed_block(1,[8,0],long_double)",
    "contiguous(20,struct([1,2],[0,8],[char,double]))",
    "subarray([4,6],[2,3],[1,2],fortran,int)",
    "ndarray([16,16],[4,68],int)",
    "darray(4,2,[11,7,2],[cyclic,block,none],[2,default,0],[2,2,1],fortran,short)",
    "a=vector(3,1,2,short) struct([1,1,0],[0,96,7],[a,a,empty])",
};

static void save(const char *folder, const void *bytes, size_t count)
{
    static int saved;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%d", folder, saved++);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, count, file) != count || fclose(file) != 0)
        err(EXIT_FAILURE, "%s", path);
}

/* In both of the forms that blob.c reads: whole, and as a one-byte record count and the body. */
static void save_blob(const char *folder, pk_type *type)
{
    uint8_t blob[4096];
    int64_t length = pk_type_serialize(type, blob, sizeof blob);
    if (length < 0 || length > (int64_t)sizeof blob)
        errx(EXIT_FAILURE, "a seed cannot be serialized");
    save(folder, blob, (size_t)length);

    size_t body_bytes = (size_t)length - PKI_BLOB_HEADER_BYTES - PKI_BLOB_CHECKSUM_BYTES;
    uint8_t *before_body = blob + PKI_BLOB_HEADER_BYTES - 1;
    *before_body = blob[PKI_BLOB_RECORDS_AT];
    save(folder, before_body, 1 + body_bytes);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(EXIT_FAILURE, "usage: seeds text|blob FOLDER");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        pk_type *type;
        if (pk_type_parse(texts[i], -1, &type) != PK_OK)
            errx(EXIT_FAILURE, "%s: %s", texts[i], pk_last_error());
        if (strcmp(argv[1], "blob") == 0)
            save_blob(argv[2], type);
        else
            save(argv[2], texts[i], strlen(texts[i]));
        pk_type_unref(type);
    }
    return EXIT_SUCCESS;
}
