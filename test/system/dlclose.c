/* Usage: dlclose SCENARIO LIBPACK LIBYAKSA BYSTANDER
 * dlclose() must unload what the program unloads. This program links none of the three libraries,
 * so that nothing but its own dlopen() holds them. */
#include <dlfcn.h>
#include <err.h>
#include <glob.h>
#include <libpack.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <yaksa.h>

enum { SKIPPED = 77, RELOADS = 200, SMALL_COUNT = 100, LARGE_COUNT = 1 << 22 };

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : errx(EXIT_FAILURE, "line %d: %s does not hold", __LINE__, #condition))

#define CALL(library, function, ...) ((__typeof__(function) *)find(library, #function))(__VA_ARGS__)

static const char *libpack_path, *libyaksa_path, *bystander_path;
static int from[2 * LARGE_COUNT], packed[LARGE_COUNT];

static void *load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        errx(EXIT_FAILURE, "%s", dlerror());
    return library;
}

static void *find(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    if (!symbol)
        errx(EXIT_FAILURE, "%s", dlerror());
    return symbol;
}

static bool is_loaded(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library != NULL;
}

static size_t count_threads(void)
{
    glob_t tasks;
    REQUIRE(glob("/proc/self/task/*", 0, NULL, &tasks) == 0);
    size_t count = tasks.gl_pathc;
    globfree(&tasks);
    return count;
}

/* ---- Each library packs every second int ---- */

static void check_and_clear_packed(int count)
{
    for (size_t i = 0; i < (size_t)count; i++)
        REQUIRE(packed[i] == from[2 * i]);
    memset(packed, 0, (size_t)count * sizeof *packed);
}

static void pack(void *libpack, int count, int threads)
{
    pk_type *type;
    pk_request *request;
    const pk_options options = {.size = sizeof options, .threads = threads};
    REQUIRE(CALL(libpack, pk_type_vector, count, 1, 2, PK_INT, &type) == PK_OK);
    REQUIRE(CALL(libpack, pk_ipack, from, 1, type, 0, packed, sizeof packed, &options, NULL,
                 &request) == PK_OK);
    REQUIRE(CALL(libpack, pk_wait, &request) == PK_OK);
    CALL(libpack, pk_type_unref, type);
    check_and_clear_packed(count);
}

static void use_libpack(void *libpack)
{
    pack(libpack, SMALL_COUNT, 0);
    /* An error's text is thread-local, and a destructor for it would keep the library loaded. */
    REQUIRE(CALL(libpack, pk_type_size, NULL) < 0);
}

static void use_libyaksa(void *libyaksa)
{
    yaksa_type_t type;
    yaksa_request_t request;
    uintptr_t actual;
    REQUIRE(CALL(libyaksa, yaksa_init, NULL) == YAKSA_SUCCESS);
    REQUIRE(CALL(libyaksa, yaksa_type_create_vector, SMALL_COUNT, 1, 2, YAKSA_TYPE__INT, NULL,
                 &type) == YAKSA_SUCCESS);
    REQUIRE(CALL(libyaksa, yaksa_ipack, from, 1, type, 0, packed, sizeof packed, &actual, NULL,
                 YAKSA_OP__REPLACE, &request) == YAKSA_SUCCESS);
    REQUIRE(CALL(libyaksa, yaksa_request_wait, request) == YAKSA_SUCCESS);
    REQUIRE(CALL(libyaksa, yaksa_type_free, type) == YAKSA_SUCCESS);
    REQUIRE(CALL(libyaksa, yaksa_finalize, ) == YAKSA_SUCCESS);
    check_and_clear_packed(SMALL_COUNT);
}

/* ---- Scenarios ---- */

/* libpack looks among the loaded libraries for the CUDA driver, and must hold on to no other. */
static void unload_a_bystander(const char *path, void (*use)(void *))
{
    void *library = load(path), *bystander = load(bystander_path);
    use(library);
    REQUIRE(is_loaded(bystander_path));
    REQUIRE(dlclose(bystander) == 0);
    REQUIRE(!is_loaded(bystander_path));
    use(library);
}

static void reload(const char *path, void (*use)(void *))
{
    for (int i = 0; i < RELOADS; i++) {
        void *library = load(path);
        use(library);
        REQUIRE(dlclose(library) == 0);
        REQUIRE(!is_loaded(libpack_path) && !is_loaded(libyaksa_path));
    }
}

/* The thread pool's workers and its fork handlers are libpack's code, which must therefore stay. */
static void close_after_a_threaded_call(void)
{
    void *libpack = load(libpack_path);
    pack(libpack, LARGE_COUNT, 2);
    if (count_threads() == 1)
        errx(SKIPPED, "libpack started no worker here");
    REQUIRE(dlclose(libpack) == 0);
    REQUIRE(is_loaded(libpack_path));

    int status;
    pid_t child = fork();
    if (child == 0)
        _exit(EXIT_SUCCESS);
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);

    libpack = load(libpack_path);
    pack(libpack, LARGE_COUNT, 2);
    REQUIRE(dlclose(libpack) == 0);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    const char *scenario = argv[1];
    libpack_path = argv[2], libyaksa_path = argv[3], bystander_path = argv[4];
    for (int i = 0; i < 2 * LARGE_COUNT; i++)
        from[i] = i + 1;

    if (strcmp(scenario, "bystander of libpack") == 0)
        unload_a_bystander(libpack_path, use_libpack);
    else if (strcmp(scenario, "bystander of libyaksa") == 0)
        unload_a_bystander(libyaksa_path, use_libyaksa);
    else if (strcmp(scenario, "libpack") == 0)
        reload(libpack_path, use_libpack);
    else if (strcmp(scenario, "libyaksa") == 0)
        reload(libyaksa_path, use_libyaksa);
    else if (strcmp(scenario, "after threads") == 0)
        close_after_a_threaded_call();
    else
        errx(EXIT_FAILURE, "no scenario is named \"%s\"", scenario);
    return EXIT_SUCCESS;
}
