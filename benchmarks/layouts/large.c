#include "layouts.h"

const char *const large_layouts[] = {
    "vector(8388608,1,2,double)",           "vector(5592405,3,4,float)",
    "vector(262144,32,50,double)",          "contiguous(2396745,struct([3,2],[0,16],[int,double]))",
    "ndarray([4096,4096],[4,16400],float)", NULL,
};

const char *const layout_pairs[][2] = {
    {"vector(1048576,1,2,double)", "vector(1048576,1,2,double)"},
    {"vector(1048576,1,2,double)", "vector(32768,32,50,double)"},
    {"vector(699050,3,4,float)", "vector(139810,15,16,float)"},
    {"vector(209715,5,9,double)", "vector(1048575,1,3,double)"},
    {"vector(32768,32,50,double)", "vector(2048,512,640,double)"},
    {"subarray([104,104,104],[102,102,102],[1,1,1],double)",
     "subarray([110,110,110],[102,102,102],[4,4,4],double)"},
    {"contiguous(299593,struct([3,2],[0,16],[int,double]))",
     "contiguous(299593,struct([3,2],[20,0],[int,double]))"},
    {"ndarray([1448,1448],[4,5792],float)", "vector(1448,1448,1456,float)"},
    {NULL},
};
