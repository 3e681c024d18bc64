#include "machine.h"

#include <inttypes.h>

#include "common/output.h"

#ifdef INFO_HAVE_HWLOC
#include <hwloc.h>
#endif

#ifdef INFO_HAVE_CUDA
#include "common/driver.h"
#endif

enum { MAX_GPUS = 64, CACHE_LEVELS = 3, NAME_BYTES = 128 };

static struct {
    const char *no_topology, *no_gpus; /* why each is unknown, or NULL */
    char processor[NAME_BYTES];
    int packages, nodes, cores, threads;
    uint64_t caches[CACHE_LEVELS];

    int gpu_count;
    struct gpu {
        char name[NAME_BYTES];
        size_t bytes;
    } gpus[MAX_GPUS];
} machine;

static const char *read_topology(void)
{
#ifdef INFO_HAVE_HWLOC
    static const hwloc_obj_type_t caches[CACHE_LEVELS] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                                          HWLOC_OBJ_L3CACHE};
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0 || hwloc_topology_load(topology) != 0)
        return "hwloc cannot read it";
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    const char *model = package ? hwloc_obj_get_info_by_name(package, "CPUModel") : NULL;
    snprintf(machine.processor, NAME_BYTES, "%s", model ? model : "unnamed");
    machine.packages = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE);
    machine.nodes = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE);
    machine.cores = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE);
    machine.threads = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
    for (int i = 0; i < CACHE_LEVELS; i++) {
        hwloc_obj_t cache = hwloc_get_obj_by_type(topology, caches[i], 0);
        machine.caches[i] = cache ? cache->attr->cache.size : 0;
    }
    hwloc_topology_destroy(topology);
    return NULL;
#else
    return "built without hwloc";
#endif
}

static const char *find_gpus(void)
{
#ifdef INFO_HAVE_CUDA
    int count;
    const char *reason = open_driver(&count);
    for (CUdevice device; !reason && machine.gpu_count < count && machine.gpu_count < MAX_GPUS;
         machine.gpu_count++) {
        struct gpu *gpu = &machine.gpus[machine.gpu_count];
        if (DRIVER(cuDeviceGet)(&device, machine.gpu_count) ||
            DRIVER(cuDeviceGetName)(gpu->name, NAME_BYTES, device) ||
            DRIVER(cuDeviceTotalMem)(&gpu->bytes, device))
            return "the CUDA driver cannot describe a GPU";
    }
    return reason;
#else
    return "built without CUDA";
#endif
}

static void print_text(const char *version, const char *backend)
{
    printf("%-14s%s\n%-14s%s\n", "libpack", version, "Kernels", pk_isa());
    if (machine.no_topology) {
        printf("%-14sunknown: %s\n", "Topology", machine.no_topology);
    } else {
        printf("%-14s%s\n%-14spackages %d, NUMA nodes %d, cores %d, threads %d\n%-13s", "Processor",
               machine.processor, "Topology", machine.packages, machine.nodes, machine.cores,
               machine.threads, "Caches");
        for (int i = 0; i < CACHE_LEVELS && machine.caches[i]; i++)
            printf("%s L%d %" PRIu64 " KiB", i ? "," : "", i + 1, machine.caches[i] >> 10);
        puts(machine.caches[0] ? "" : " unknown");
    }
    printf("%-14s%s\n", "GPU support", backend);
    for (int i = 0; i < machine.gpu_count; i++)
        printf("GPU %-10d%s, %zu MiB\n", i, machine.gpus[i].name, machine.gpus[i].bytes >> 20);
    if (machine.no_gpus)
        printf("%-14s%s: %s\n", "GPUs", machine.gpu_count ? "no more" : "none", machine.no_gpus);
}

static void print_json(const char *version, const char *backend)
{
    printf("{\"version\": \"%s\", \"isa\": \"%s\",\n \"topology\": ", version, pk_isa());
    if (machine.no_topology) {
        fputs("null", stdout);
    } else {
        fputs("{\"processor\": ", stdout), write_json_text(stdout, machine.processor);
        printf(", \"packages\": %d, \"numa_nodes\": %d, \"cores\": %d, \"threads\": %d, "
               "\"cache_bytes\": [%" PRIu64 ", %" PRIu64 ", %" PRIu64 "]}",
               machine.packages, machine.nodes, machine.cores, machine.threads, machine.caches[0],
               machine.caches[1], machine.caches[2]);
    }
    printf(",\n \"gpu_support\": \"%s\", \"gpus\": [", backend);
    for (int i = 0; i < machine.gpu_count; i++) {
        printf("%s{\"name\": ", i ? ", " : ""), write_json_text(stdout, machine.gpus[i].name);
        printf(", \"bytes\": %zu}", machine.gpus[i].bytes);
    }
    puts("]}");
}

void print_machine(bool as_json)
{
    machine.no_topology = read_topology();
    machine.no_gpus = find_gpus();
    (as_json ? print_json : print_text)(version_text(),
                                        pk_gpu() == PK_GPU_NOT_BUILT ? "none" : "CUDA");
}
