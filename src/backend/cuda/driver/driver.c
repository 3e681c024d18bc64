#include "driver.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "detect.h"
#include "frontend/base/compiler.h"
#include "frontend/base/resident.h"

struct pki_driver pki_driver;

static atomic_bool loaded;
static const char *missing_function;

atomic_bool pki_gpu_ruled_out;

/* Asking the loader for a library that it lacks searches the disk, so a miss is remembered until
 * the process loads something else. */
static atomic_ullong loads_at_miss;

#define NAME_OF(function) #function

static void look_up(void *library, const char *name, void *member)
{
    void *function = dlsym(library, name);
    memcpy(member, &function, sizeof function);
    if (!function)
        missing_function = name;
}

static void adopt(void *library)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct pki_driver found;
#define LOOK_UP(function) look_up(library, NAME_OF(function), &found.function);
    pki_stay_loaded(); /* the driver may call back at any time */
    pthread_mutex_lock(&lock);
    if (!loaded) {
        PKI_DRIVER_FUNCTIONS(LOOK_UP)
        pki_driver = found;
        loaded = true;
    }
    pthread_mutex_unlock(&lock);
}

static int note_loads(struct dl_phdr_info *info, size_t size, void *loads)
{
    *(unsigned long long *)loads = info->dlpi_adds;
    return 1;
}

/* The kernel driver's files on Linux, on WSL and on Jetson. */
static bool has_device_files(void)
{
    return access("/dev/nvidiactl", F_OK) == 0 || access("/dev/dxg", F_OK) == 0 ||
           access("/dev/nvmap", F_OK) == 0;
}

/* Whether the program has loaded the driver by now, or the CUDA runtime has for it. libpack keeps
 * its reference, since it keeps the driver's functions and objects. */
PKI_OUT_OF_LINE bool probe(void)
{
    if (loaded)
        return true;
    unsigned long long loads = 0;
    dl_iterate_phdr(note_loads, &loads);
    if (loads == atomic_load_explicit(&loads_at_miss, memory_order_relaxed))
        return false;

    /* With RTLD_NOLOAD, a library that is installed but not loaded gives NULL and no error. */
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    bool is_installed = library || !dlerror() || has_device_files();
    if (library)
        adopt(library);
    else
        loads_at_miss = loads;
    pki_gpu_ruled_out = !is_installed;
    if (loaded) /* by another thread, whose store this one may just have undone */
        pki_gpu_ruled_out = false;
    return library != NULL;
}

pk_gpu_state pki_gpu_state(void)
{
    return !pki_gpu_ruled_out && probe() ? PK_GPU_DRIVER_LOADED : PK_GPU_NO_DRIVER;
}

pk_status pki_require_driver(void)
{
    if (!probe())
        return PKI_FAIL(PK_ERR_DRIVER, "the program has not loaded the CUDA driver");
    if (missing_function)
        return PKI_FAIL(PK_ERR_DRIVER, "the CUDA driver lacks %s, and so is older than 12.0",
                        missing_function);
    return PK_OK;
}

pk_status pki_driver_status(const char *function, CUresult result)
{
    if (result == CUDA_SUCCESS)
        return PK_OK;
    const char *name = NULL, *text = NULL;
    pki_driver.cuGetErrorName(result, &name);
    pki_driver.cuGetErrorString(result, &text);
    return PKI_FAIL(PK_ERR_DRIVER, "%s failed with %s (%d): %s", function,
                    name ? name : "an unknown error", (int)result,
                    text ? text : "the driver has no text for it");
}
