/* Times libpack on a GPU beside its baselines. A missed target is printed; only wrong bytes fail.
 * With --maps it needs no GPU, and just checks the hand-written kernels' index arithmetic. */
#include <cstring>
#include <err.h>
#include <random>

#include "layout.cuh"

void time_small_calls();
void time_packing_to_host();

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
    printf("%-20s %-6s %9.3f", layout.name.c_str(), buffers.packs ? "pack" : "unpack",
           layout.bytes() / 1e6);
    for (double seconds : {libpack, hand, time_pitched_copy(layout, buffers),
                           time_cub(layout, buffers), time_copy_per_block(layout, buffers), roof})
        print_rate(10, 2, static_cast<int64_t>(layout.bytes()), seconds);
    printf(" %7.0f%% %7.0f%%", 100 * hand / libpack, 100 * roof / libpack);

    int share = static_cast<int>(layout.target);
    if (layout.target == Target::HAND)
        printf("  90%% of hand: %s", met_or_missed(hand >= 0.9 * libpack));
    else if (layout.target != Target::NONE)
        printf("  %d%% of roof: %s", share, met_or_missed(100 * roof >= share * libpack));
    printf("\n");
    fflush(stdout);
}

static void time_layout(const Layout &layout)
{
    size_t span = span_of(layout.type.get()), free_bytes, total_bytes;
    require(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (span + 8 * layout.bytes() > free_bytes) {
        printf("%-20s skipped: it spans %zu MB\n", layout.name.c_str(), span / 1000000);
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

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--maps") != 0))
        errx(2, "usage: %s [--maps]", argv[0]);
    if (argc == 2) {
        visit_families(check_map);
        visit_applications(check_map);
        return EXIT_SUCCESS;
    }

    cudaDeviceProp card;
    require(cudaSetDevice(0));
    require(cudaGetDeviceProperties(&card, 0));
    printf("%s, with %d MB of L2\n", card.name, card.l2CacheSize / 1000000);
    time_small_calls();
    time_packing_to_host();
    printf("\nGB/s of packed bytes.\n%-27s %9s %9s %9s %9s %9s %9s %9s %8s %8s\n", "", "MB",
           "libpack", "hand", "2D or 3D", "CUB", "per block", "roof", "of hand", "of roof");
    visit_families(time_layout);
    visit_applications(time_layout);
    return EXIT_SUCCESS;
}
