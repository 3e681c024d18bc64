/* A library that has nothing to do with libpack, for dlclose.c to load and unload. */
const int bystander = 1;
