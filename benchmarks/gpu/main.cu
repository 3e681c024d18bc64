/* Usage: gpu [--json] [--rehearse] PART...
 * Times libpack on a GPU beside its baselines. A missed target is printed; only wrong bytes fail.
 *
 *     maps           needs no GPU, and checks the hand-written kernels' index arithmetic
 *     device         only names the GPU, and allocates on it
 *     small, host    small calls, and packing to the host
 *     families, applications
 *     a group of sweep.cu
 */
#include <random>

#include "layout.cuh"

/* Compares the hand-written kernel's map with pk_iov(), on the last, the first and random words. */
static void check_map(const Layout &layout)
{
    size_t words = layout.bytes() / layout.word_bytes;
    int64_t width = static_cast<int64_t>(layout.word_bytes);
    std::mt19937_64 rng;
    for (size_t n = 0; n < 2000; n++) {
        size_t word = n == 0 ? words - 1 : n < 100 ? n - 1 : rng() % words;
        iovec entry;
        require(pk_iov(nullptr, 1, layout.type.get(), static_cast<int64_t>(word) * width, width,
                       &entry, 1, nullptr));
        if (entry.iov_len != layout.word_bytes ||
            reinterpret_cast<int64_t>(entry.iov_base) !=
                layout.word_at(word, layout.list.data()) * width)
            fail("%s: the hand-written kernel misplaces word %zu", layout.name.c_str(), word);
    }
}

static void by_libpack(const Layout &layout, Buffers buffers)
{
    pk_type *type = layout.type.get();
    int64_t bytes = static_cast<int64_t>(layout.bytes());
    pk_job job = buffers.packs
                     ? pk_job{buffers.user, 1, type, 0, buffers.packed, bytes, PK_BYTE, 0}
                     : pk_job{buffers.packed, bytes, PK_BYTE, 0, buffers.user, 1, type, 0};
    require(pk_enqueue(&job, 1, nullptr, nullptr, nullptr));
}

static void check_bytes(const Layout &layout, char *user, char *packed, const int *list)
{
    size_t span = span_of(layout.type.get());
    Owned<char> expected = on_device(layout.bytes());
    fill_with_noise(user, span);
    require(cudaMemsetAsync(packed, 0, layout.bytes()));
    for (bool packs : {true, false}) {
        if (!packs)
            require(cudaMemsetAsync(user, 0, span));
        by_libpack(layout, {user, packed, packs});
        layout.by_hand(true, user, expected.get(), list);
        require_equal(layout.name, packed, expected.get(), layout.bytes());
    }
}

static void print_row(const Layout &layout, Buffers buffers, const int *list, double roof)
{
    double libpack = device_seconds([&] { by_libpack(layout, buffers); });
    double hand =
        device_seconds([&] { layout.by_hand(buffers.packs, buffers.user, buffers.packed, list); });
    put_text(layout.name.c_str()), put_text(buffers.packs ? "pack" : "unpack");
    put_real(layout.bytes() / 1e6);
    for (double seconds : {libpack, hand, time_pitched_copy(layout, buffers),
                           time_cub(layout, buffers), time_copy_per_block(layout, buffers), roof})
        put_rate(layout.bytes(), seconds);
    put_real(100 * hand / libpack), put_real(100 * roof / libpack);
    if (layout.target == Target::HAND)
        put_target(100 * hand / libpack, 90);
    else
        put_target(100 * roof / libpack, static_cast<int>(layout.target));
}

static void time_layout(const Layout &layout)
{
    size_t span = span_of(layout.type.get()), free_bytes, total_bytes;
    require(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (span + 8 * layout.bytes() > free_bytes) {
        fprintf(stderr, "%s is skipped: it spans %zu MB\n", layout.name.c_str(), span / 1000000);
        return;
    }
    check_map(layout);
    Owned<char> user = on_device(span), packed = on_device(layout.bytes());
    Owned<int> list = layout.list.empty() ? nullptr : upload(layout.list);
    check_bytes(layout, user.get(), packed.get(), list.get());
    double roof = time_roof(layout.bytes());
    for (bool packs : {true, false})
        print_row(layout, {user.get(), packed.get(), packs}, list.get(), roof);
}

static void open_device()
{
    cudaDeviceProp card;
    require(cudaSetDevice(0));
    require(cudaGetDeviceProperties(&card, 0));
    on_device(1);
    report_note("Device", "%s, with %d MB of L2", card.name, card.l2CacheSize / 1000000);
}

static void run_part(const std::string &part)
{
    if (part == "families" || part == "applications") {
        report_table("GB/s of packed bytes", false,
                     Columns{"Layout", "Call", "MB", "libpack", "Hand", "2D or 3D", "CUB",
                             "Per block", "Roof", "Of hand (%)", "Of roof (%)", "Wanted", "Target"}
                         .data());
        (part == "families" ? visit_families : visit_applications)(time_layout);
    } else if (part == "small") {
        time_small_calls();
    } else if (part == "host") {
        time_packing_to_host();
    } else if (part != "device") {
        time_probes(part.c_str());
    }
}

int main(int argc, char **argv)
{
    std::vector<std::string> parts(argv + 1, argv + argc);
    auto take = [&](const char *word) {
        auto end = std::remove(parts.begin(), parts.end(), word);
        bool is_found = end != parts.end();
        parts.erase(end, parts.end());
        return is_found;
    };
    report_options.format = take("--json") ? JSON : TABLE;
    if ((is_rehearsal = take("--rehearse")))
        timer_options = {1, 0, 0};
    if (parts.empty())
        fail("usage: %s [--json] [--rehearse] PART...", argv[0]);
    if (take("maps")) {
        visit_families(check_map);
        visit_applications(check_map);
    }
    if (parts.empty())
        return EXIT_SUCCESS;

    report_begin("gpu", "libpack on a GPU");
    open_device();
    for (const std::string &part : parts)
        run_part(part);
    report_end();
    return EXIT_SUCCESS;
}
