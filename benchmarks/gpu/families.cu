/* The families of layout that programs use, each at about 128 MiB: more than any L2 cache. */
#include "lists.cuh"

constexpr unsigned SIZE = 128 << 20;
constexpr Target HAND = Target::HAND, ROOF = Target::ROOF;

template <class Word, unsigned length, int64_t pitch>
static Layout rows(const char *name, Target target = HAND)
{
    constexpr unsigned count = SIZE / sizeof(Word) / length;
    return box < Word, length, count, pitch, 1, 0,
           pitch < 0 ? (count - 1) * -pitch : 0 > (name, target);
}

static void visit_strides(const Visitor &visit)
{
    visit(rows<char, 1, 2>("1 byte of 2"));
    visit(rows<char, 3, 4>("rgb of rgba"));
    visit(rows<short, 1, 3>("1 short of 3"));
    visit(rows<float, 1, 2>("1 float of 2"));
    visit(rows<float, 3, 4>("xyz of xyzw"));
    visit(rows<double, 1, 2>("1 double of 2"));
    visit(rows<double, 1, 3>("8 bytes of 24"));
    visit(rows<double, 1, 5>("1 double of 5"));
    visit(rows<double, 1, 25>("column"));
    visit(rows<double, 1, -1>("backwards"));
    visit(rows<double, 5, 9>("rows of 40"));
    visit(rows<char, 131, 197>("odd rows of 131"));
    visit(rows<char, 4099, 4200>("odd rows of 4099"));
    visit(rows<uint4, 8, 16>("rows of 128", ROOF));
    visit(rows<uint4, 16, 25>("rows of 256", ROOF));
    visit(rows<uint4, 256, 320>("rows of 4096", ROOF));

    constexpr unsigned side = 2896, wide = side + 4;
    visit(box<uint4, 1, side, 12, side, wide * 12, (2 * wide + 2) * 12 + 1>("face x", HAND));
    visit(box<uint4, side / 2, 2, wide / 2, side, 12 * wide, 25 * wide + 1>("face y", ROOF));
    constexpr unsigned cells = 1672 * 1672;
    visit(box<float, 3, cells, 46, 4, 46 * (cells + 6 * 1672) + 80, 46 * 3 * 1672 + 3>(
        "weather halo", HAND));
    constexpr unsigned run = SIZE / 16 / 16;
    visit(box<uint4, run, 8, 8 * run, 2, 57 * run + 256>("lattice halo", ROOF));
}

static Layout array_of(const char *name, const char *text)
{
    return {name, HAND, own(layout_of("contiguous(%ld,%s)", SIZE / size_of(text), text))};
}

static void visit_structs(const Visitor &visit)
{
    visit(
        mapped<short>(array_of("{short, int}", "short_int"), MAP(i / 3 * 4 + i % 3 + (i % 3 > 0))));
    visit(mapped<int>(array_of("{int[3], double[2]}", "struct([3,2],[0,16],[int,double])"),
                      MAP(i / 7 * 8 + i % 7 + (i % 7 > 2))));
    visit(mapped<char>(array_of("{flag, id, value}", "struct([1,1,1],[0,4,16],[char,int,double])"),
                       MAP(i / 13 * 24 + i % 13 + (i % 13 > 0) * 3 + (i % 13 > 4) * 8)));
    visit(mapped<short>(
        array_of("particle fields",
                 "resized(struct([3,1,1,1],[0,48,56,80],[double,float,long,short]),0,96)"),
        MAP(i / 19 * 48 + i % 19 + (i % 19 > 11) * 12 + (i % 19 > 13) * 2 + (i % 19 > 17) * 8)));
    visit(mapped<int>(array_of("five deep", "ndarray([2,2,2,2,2],[168,76,36,16,8],int)"),
                      MAP(i / 32 * 77 + (i >> 4 & 1) * 42 + (i >> 3 & 1) * 19 + (i >> 2 & 1) * 9 +
                          (i >> 1 & 1) * 4 + (i & 1) * 2)));
}

static void visit_lists(const Visitor &visit)
{
    visit(gather<1>("mesh points", HAND, SIZE / 4, SIZE));
    visit(gather<3>("mesh vectors", HAND, SIZE / 12, SIZE / 3));
    visit(atoms_of<SIZE / 64, SIZE / 8>("atoms", HAND, 5, true));
    visit(ragged<int32_t, 8>("ragged", ragged_layout(SIZE / 32, 15, 8, "int")));
    visit(ragged<int64_t, THREADS>("triangle", triangle_layout(5792)));
}

void visit_families(const Visitor &visit)
{
    visit_strides(visit);
    visit_structs(visit);
    visit_lists(visit);
    visit(transpose<float, 5792>("transposed floats", Target::TRANSPOSE, "float"));
    visit(transpose<uint4, 2912>("transposed complex", Target::TRANSPOSE, "contiguous(2,double)"));
    constexpr unsigned pixels = SIZE / 3;
    visit(mapped<char>({"planes of rgb", HAND, own(columns_layout(pixels, 3, 3, "char"))},
                       MAP(i % pixels * 3 + i / pixels)));
}
