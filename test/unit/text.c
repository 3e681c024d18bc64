/* Types as text. */
#include "support/guarded.h"
#include "support/sample.h"

/* As typed, and as the library writes it. Users keep such texts, so every later version must read
 * both. */
static const char *const spellings[][2] = {
    {"vector(1024,3,4,float)", "vector(1024,3,4,float)"},
    {"struct([1,2],[0,8],[char,double])", "struct([1,2],[0,8],[char,double])"},
    {"subarray([64,64,64],[62,62,2],[1,1,1],double)",
     "subarray([64,64,64],[62,62,2],[1,1,1],double)"},
    {"  Vector (\t2 ,\r\n +1 , -003 , MPI_DOUBLE ) ;\r\n\r\n", "vector(2,1,-3,double)"},
    {"\xEF\xBB\xBF# a halo, \xC3\xA9t\xC3\xA9\rcontig(2,\xC2\xA0mpi_int) # two",
     "contiguous(2,int32)"},
    {"MPI_Type_create_hvector(2,1,9,MPI_UNSIGNED_LONG_LONG)", "hvector(2,1,9,uint64)"},
    {"MPI_Type_indexed(3,{2,2,2,},{0,1,4},MPI_2INT)", "indexed([2,2,2],[0,1,4],2int)"},
    {"hindexed(0,[],[],PK_BF16)", "hindexed([],[],bf16)"},
    {"indexed_block(1,16,[4],MPI_C_BOOL)", "indexed_block(16,[4],bool)"},
    {"hindexed_block(3,[8,0],MPI_DOUBLE_PRECISION)", "hindexed_block(3,[8,0],double)"},
    {"subarray(1,[4],[2],[1],MPI_ORDER_FORTRAN,real)", "subarray([4],[2],[1],fortran,float)"},
    {"c = char subarray([4],[2],[1],C,c)", "subarray([4],[2],[1],char)"},
    {"ndarray([2,3],[4,-8],MPI_C_DOUBLE_COMPLEX)", "ndarray([2,3],[4,-8],double_complex)"},
    {"resized(empty,-9223372036854775808,0)", "resized(empty,-9223372036854775808,0)"},
    {"Row = vector(2,1,2,short)\nunused = int\nstruct([1,1],[0,7],[row,ROW])",
     "t1=vector(2,1,2,int16);struct([1,1],[0,7],[t1,t1])"},
    {"half = contiguous(2,half); half", "contiguous(2,fp16)"},
    {"darray(6,4,[9,8,7],[Block,cyclic,none],[default,2,-1],[2,3,1],c,int)",
     "darray(6,4,[9,8,7],[block,cyclic,none],[default,2,default],[2,3,1],int32)"},
    {"MPI_Type_create_darray(4, 3, 2, {10, 10}, {MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_BLOCK},\n"
     "    {3, MPI_DISTRIBUTE_DFLT_DARG}, {2, 2}, MPI_ORDER_FORTRAN, MPI_DOUBLE);",
     "darray(4,3,[10,10],[cyclic,block],[3,default],[2,2],fortran,double)"},
    {"pk_type_darray(1,0,[5],[PK_DISTRIBUTE_NONE],[PK_DEFAULT_BLOCK],[1],PK_ORDER_C,PK_BYTE)",
     "darray(1,0,[5],[none],[default],[1],byte)"},
    {"block=char darray=darray(2,0,[4],[block],[2],[2],block) darray(1,0,[],[],[],[],darray)",
     "darray(1,0,[],[],[],[],darray(2,0,[4],[block],[2],[2],char))"},

    /* What release 0.1.0 made of texts that use darray's words as names. */
    {"darray = vector(2,1,3,int); contiguous(2,darray)", "contiguous(2,vector(2,1,3,int32))"},
    {"MPI_Type_create_darray=char pk_type_darray=MPI_Type_create_darray pk_type_darray", "char"},
    {"block=int cyclic=float none=empty default=char struct([1,1,1,1],[0,4,8,8],"
     "[block,cyclic,none,default])",
     "struct([1,1,1,1],[0,4,8,8],[int32,float,empty,char])"},
    {"MPI_DISTRIBUTE_BLOCK=short dflt_darg=bool PK_DEFAULT_BLOCK=dflt_darg "
     "struct([1,1],[0,2],[MPI_DISTRIBUTE_BLOCK,PK_DEFAULT_BLOCK])",
     "struct([1,1],[0,2],[int16,bool])"},
    {"none=double; subarray([4],[2],[1],none)", "subarray([4],[2],[1],double)"},
};

START_TEST(every_spelling_reads_like_the_plain_one)
{
    /* Against a guard page, since a text with a length has no NUL. */
    size_t length = strlen(spellings[_i][0]);
    struct guarded typed = map_guarded((int64_t)length, true);
    pk_type *type;
    REQUIRE_OK(
        pk_type_parse(memcpy(typed.start, spellings[_i][0], length), (int64_t)length, &type));
    ck_assert_str_eq(text_of(keep(type)), spellings[_i][1]);
    ck_assert_str_eq(text_of(type_of("%s", spellings[_i][1])), spellings[_i][1]);
}
END_TEST

static const struct {
    const char *text;
    pk_status status;
    const char *message;
} mistakes[] = {
    {"", PK_ERR_SYNTAX, "line 1, column 1, at the end of the text: expected a type"},
    {"vector(2,1,\r\n  2,flaot)", PK_ERR_SYNTAX, "line 2, column 5, at \"flaot)\": no type has"},
    {"\n\r\rvectr(1,int)", PK_ERR_SYNTAX, "line 4, column 1, at \"vectr(1,int)\": no constructor"},
    {"vector(2,1,int)", PK_ERR_SYNTAX, "column 12, at \"int)\": expected a whole number"},
    {"vector(2,1,2,int", PK_ERR_SYNTAX, "column 17, at the end of the text: expected ')'"},
    {"vector 2", PK_ERR_SYNTAX, "expected '(' after"},
    {"contiguous(1.5,int)", PK_ERR_SYNTAX, "column 13, at \".5,int)\": expected ','"},
    {"contiguous(1e3,int)", PK_ERR_SYNTAX, "at \"1e3,int)\": expected a whole number"},
    {"contiguous(1 000,int)", PK_ERR_SYNTAX, "column 14"},
    {"indexed([1 2],[0,4],int)", PK_ERR_SYNTAX,
     "column 12, at \"2],[0,4],int)\": expected ',' or ']'"},
    {"indexed([1,2],[0],int)", PK_ERR_SYNTAX,
     "displacements has 1 entries, but the first list has 2"},
    {"indexed(3,[1,2],[0,4],int)", PK_ERR_SYNTAX, "lengths has 2 entries, but the count is 3"},
    {"struct([1],[0],[int,int])", PK_ERR_SYNTAX, "members has 2 entries"},
    {"darray(2,0,[4],[1],[2],[2],int)", PK_ERR_SYNTAX,
     "column 17, at \"1],[2],[2],int)\": expected none, block or cyclic"},
    {"darray(2,0,[4],[block],[dflt],[2],int)", PK_ERR_SYNTAX,
     "column 25, at \"dflt],[2],int)\": expected a whole number or default"},
    {"darray(2,0,[4],[block],[2],[default],int)", PK_ERR_SYNTAX, "expected a whole number"},
    {"darray(2,0,[4],[block,none],[2],[2],int)", PK_ERR_SYNTAX, "distributions has 2 entries"},
    {"darray(2,[4],[block],[2],[2],int)", PK_ERR_SYNTAX, "column 10"},
    {"int int", PK_ERR_SYNTAX, "column 5, at \"int\": expected the end"},
    {"a=int;A=int;a", PK_ERR_SYNTAX, "column 7, at \"A=int;a\": this name is defined already"},
    {"a=contiguous(1,a);a", PK_ERR_SYNTAX, "no type has this name"},
    {"\x1B[2J\"\xFF", PK_ERR_SYNTAX, "at \"\\x1B[2J\\x22\\xFF\": expected a type"},
    {"contiguous(9223372036854775808,int)", PK_ERR_OVERFLOW, "column 12"},
    {"contiguous(2,\n vector(-1,1,1,int))", PK_ERR_ARGUMENT,
     "line 2, column 2, at \"vector(-1,1,1,int))\": pk_type_vector: count is -1"},
};

START_TEST(an_error_shows_the_place)
{
    pk_type *type = PK_INT;
    REQUIRE_ERROR(pk_type_parse(mistakes[_i].text, -1, &type), mistakes[_i].status,
                  mistakes[_i].message);
    ck_assert_ptr_null(type);
}
END_TEST

START_TEST(a_nul_does_not_end_a_text_with_a_length)
{
    pk_type *type;
    REQUIRE_ERROR(pk_type_parse("int\0x", 5, &type), PK_ERR_SYNTAX, "at \"\\x00x\"");
}
END_TEST

START_TEST(limits_are_enforced_before_the_work)
{
    static const char opening[] = "contiguous(1,";
    enum { LEVELS = 100000, EACH = sizeof opening - 1 };
    char *deep = (char *)noise((int64_t)LEVELS * EACH, 0);
    for (size_t i = 0; i < LEVELS; i++)
        memcpy(deep + i * EACH, opening, EACH);
    pk_type *type;
    REQUIRE_ERROR(pk_type_parse(deep, (int64_t)LEVELS * EACH, &type), PK_ERR_LIMIT,
                  "column 13313, at \"contiguous(1,contigu\": constructors are nested deeper than "
                  "PK_MAX_DEPTH, 1024");
    REQUIRE_ERROR(pk_type_parse("int", PK_MAX_TEXT + 1, &type), PK_ERR_LIMIT, "268435456 bytes");
}
END_TEST

START_TEST(too_little_room_is_left_untouched)
{
    char text[] = "......!";
    ck_assert_int_eq(pk_type_describe(PK_DOUBLE, text, 6), 6);
    ck_assert_str_eq(text, "......!");
    ck_assert_int_eq(pk_type_describe(PK_DOUBLE, text, 7), 6);
    ck_assert_str_eq(text, "double");
}
END_TEST

START_TEST(random_types_come_back)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 500; i++) {
        struct sample sample = any_sample(&rng, true);
        const char *text = text_of(sample.type);
        pk_type *copy = type_of("%s", text);
        require_equivalent(&sample, copy);
        REQUIRE(strcmp(text_of(copy), text) == 0, "another text for %s", sample.text);
        free_sample(&sample);
    }
}
END_TEST

SUITE("text", {every_spelling_reads_like_the_plain_one, LENGTH(spellings)},
      {an_error_shows_the_place, LENGTH(mistakes)}, {a_nul_does_not_end_a_text_with_a_length},
      {limits_are_enforced_before_the_work}, {too_little_room_is_left_untouched},
      {random_types_come_back, 2})
