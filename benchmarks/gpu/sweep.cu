/* libpack alone, on layouts whose speed depends on a group of the constants in
 * src/backend/cuda/plan/tuning.h. scripts/gpu_check.py runs this once for each value. */
#include <cstring>

#include "support.cuh"

enum class Place { DEVICE, PINNED, PAGEABLE };

/* The copies of a type that pack to about `bytes`. */
struct Probe {
    const char *group, *type;
    int64_t bytes;
    Place typed, packed;
};

constexpr int64_t KIB = 1 << 10, MIB = 1 << 20;

static const Probe probes[] = {
    {"words", "resized(double,0,16)", 128 * MIB},
    {"words", "resized(contiguous(3,float),0,16)", 128 * MIB},
    {"words", "resized(contiguous(256,byte),0,400)", 128 * MIB},
    {"words", "resized(double,0,16)", MIB},
    {"words", "resized(contiguous(256,byte),0,400)", 4 * MIB},
    {"transposes", "resized(vector(4096,1,4096,float),0,4)", 64 * MIB},
    {"transposes", "resized(vector(2048,3,6144,float),0,12)", 48 * MIB},
    {"transposes", "resized(vector(2048,2,4096,double),0,16)", 64 * MIB},
    {"narrow", "resized(contiguous(3,char),0,4)", 128 * MIB},
    {"narrow", "struct([1,1,1],[0,4,16],[char,int,double])", 128 * MIB},
    {"narrow", "resized(contiguous(75,byte),0,101)", 128 * MIB},
    {"narrow", "resized(contiguous(131,byte),0,197)", 128 * MIB},
    {"narrow", "resized(contiguous(251,float),0,1100)", 128 * MIB},
    {"pinned", "resized(double,0,16)", 128 * KIB, Place::PINNED},
    {"pinned", "resized(double,0,16)", 512 * KIB, Place::PINNED},
    {"pinned", "resized(contiguous(32,byte),0,64)", 16 * MIB, Place::PINNED},
    {"pinned", "resized(contiguous(128,byte),0,256)", 16 * MIB, Place::PINNED},
    {"pageable", "resized(double,0,16)", 4 * KIB, Place::DEVICE, Place::PAGEABLE},
    {"pageable", "resized(double,0,16)", 48 * KIB, Place::DEVICE, Place::PAGEABLE},
    {"pageable", "resized(double,0,16)", 4 * MIB, Place::DEVICE, Place::PAGEABLE},
    {"pageable", "resized(double,0,16)", 64 * MIB, Place::DEVICE, Place::PAGEABLE},
};

static Owned<char> noise_in(Place place, size_t bytes)
{
    Owned<char> noise = on_device(bytes);
    fill_with_noise(noise.get(), bytes);
    if (place == Place::DEVICE)
        return noise;
    Owned<char> memory = place == Place::PINNED ? pinned(bytes) : pageable(bytes);
    require(cudaMemcpy(memory.get(), noise.get(), bytes, cudaMemcpyDeviceToHost));
    return memory;
}

static void time_probe(const Probe &probe)
{
    int64_t count = std::max<int64_t>(scaled(probe.bytes) / size_of(probe.type), 2);
    Owned<pk_type> type = own(layout_of("contiguous(%ld,%s)", count, probe.type));
    int64_t bytes = pk_type_size(type.get());
    Owned<char> typed = noise_in(probe.typed, span_of(type.get()));
    Owned<char> packed = noise_in(probe.packed, static_cast<size_t>(bytes));
    put_text(probe.type), put_count(bytes);
    for (pk_job job : {pk_job{typed.get(), 1, type.get(), 0, packed.get(), bytes, PK_BYTE, 0},
                       pk_job{packed.get(), bytes, PK_BYTE, 0, typed.get(), 1, type.get(), 0}})
        put_real(host_seconds([&] { start_and_wait({job}); }, bytes > 8 * MIB ? 9 : 201) * 1e6);
    end_row();
}

void time_probes(const char *group)
{
    auto is_in_group = [=](const Probe &probe) { return strcmp(probe.group, group) == 0; };
    if (std::none_of(std::begin(probes), std::end(probes), is_in_group))
        fail("there is no part \"%s\"", group);
    report_table("Probes", false, Columns{"Layout", "Bytes", "Pack (us)", "Unpack (us)"}.data());
    for (const Probe &probe : probes)
        if (is_in_group(probe))
            time_probe(probe);
}
