/* The encodings are those of Intel's Software Developer's Manual, volume 2. */
#include "x86.h"

#include <string.h>

enum base { RCX = 1, RIP = 5, RSI = 6, RDI = 7, NO_BASE };
enum prefix { NO_PREFIX, PREFIX_66, PREFIX_F3, PREFIX_F2 };
enum map { MAP_0F = 1, MAP_0F38, MAP_0F3A };

/* The vector registers. Those from FIRST_PICKS on hold picks. */
enum { RESULT, LOADED, FIRST_PICKS };

enum { LONGEST_INSTRUCTION = 15 };

struct opcode {
    enum prefix prefix;
    enum map map;
    bool is_w1;
    uint8_t byte;
};

static const struct opcode load_vector = {NO_PREFIX, MAP_0F, false, 0x10}, /* vmovups */
    store_vector = {NO_PREFIX, MAP_0F, false, 0x11};

/* The last operand: memory, a constant, or with NO_BASE the vector register `offset`. */
struct operand {
    enum base base;
    int32_t offset; /* of a constant, from the entry */
};

static void put(struct pki_assembler *a, const void *bytes, size_t count)
{
    a->is_full |= a->end - a->next < LONGEST_INSTRUCTION;
    if (!a->is_full)
        a->next = mempcpy(a->next, bytes, count);
}

#define PUT(a, ...) put(a, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

/* A short displacement counts in units of `scale` bytes. */
static void put_operands(struct pki_assembler *a, int reg, struct operand last, int scale)
{
    uint8_t fields =
        (uint8_t)((reg & 7) << 3 | (last.base == NO_BASE ? last.offset & 7 : (int)last.base));
    int32_t units = last.offset / scale;
    if (last.base == NO_BASE) {
        PUT(a, 0xC0 | fields);
    } else if (last.base == RIP) {
        PUT(a, fields);
        put(a, &(int32_t){last.offset - (int32_t)(a->next + sizeof(int32_t) - a->entry)},
            sizeof(int32_t));
    } else if (units * scale == last.offset && units >= INT8_MIN && units <= INT8_MAX) {
        PUT(a, 0x40 | fields, (uint8_t)units);
    } else {
        PUT(a, 0x80 | fields);
        put(a, &last.offset, sizeof last.offset);
    }
}

/* For registers below 8. An instruction without a second source has 0 for it. */
static void put_vex(struct pki_assembler *a, struct opcode op, int bytes, int reg, int second,
                    struct operand last)
{
    uint8_t tail = (uint8_t)((~second & 15) << 3 | (bytes == 32) << 2 | (int)op.prefix);
    if (op.map == MAP_0F && !op.is_w1)
        PUT(a, 0xC5, 0x80 | tail, op.byte);
    else
        PUT(a, 0xC4, (uint8_t)(0xE0 | op.map), (uint8_t)(op.is_w1 << 7 | tail), op.byte);
    put_operands(a, reg, last, 1);
    a->has_wide_registers |= bytes == 32;
}

struct masking {
    int mask; /* 0 for none */
    bool zeroes;
};

/* On 64 bytes, for registers below 16, or as the last operand below 8. */
static void put_evex(struct pki_assembler *a, struct opcode op, int reg, int second,
                     struct operand last, struct masking masking)
{
    PUT(a, 0x62, (uint8_t)((reg < 8) << 7 | 0x70 | (int)op.map),
        (uint8_t)(op.is_w1 << 7 | (~second & 15) << 3 | 4 | (int)op.prefix),
        (uint8_t)(masking.zeroes << 7 | 0x48 | masking.mask), op.byte);
    put_operands(a, reg, last, PKI_PERMUTE_BYTES);
    a->has_wide_registers = true;
}

/* ---- Constants ---- */

/* Equal ones are stored once. Each is aligned to its size. */
static struct operand constant(struct pki_assembler *a, const void *value, int32_t bytes)
{
    int32_t offset = -bytes;
    while (a->entry + offset >= a->constants &&
           memcmp(a->entry + offset, value, (size_t)bytes) != 0)
        offset -= bytes;
    if (a->entry + offset < a->constants) {
        offset = (int32_t)(a->constants - a->entry - bytes) & -bytes;
        a->is_full |= offset < a->lowest - a->entry;
        if (!a->is_full)
            a->constants = memcpy(a->entry + offset, value, (size_t)bytes);
    }
    return (struct operand){RIP, a->is_full ? 0 : offset};
}

static int mask_register(struct pki_assembler *a, uint64_t mask)
{
    for (int i = 0; i < a->mask_count && i < PKI_CACHED_MASKS; i++)
        if (a->masks[i] == mask)
            return 1 + i;
    int i = a->mask_count++ % PKI_CACHED_MASKS;
    a->masks[i] = mask;
    put_vex(a, (struct opcode){NO_PREFIX, MAP_0F, true, 0x90}, 0, 1 + i, 0, /* kmovq */
            constant(a, &mask, sizeof mask));
    return 1 + i;
}

static int picks_register(struct pki_assembler *a, const uint8_t *picks)
{
    struct operand stored = constant(a, picks, PKI_PERMUTE_BYTES);
    for (int i = 0; i < a->pick_count && i < PKI_CACHED_PICKS; i++)
        if (a->picks[i] == a->entry + stored.offset)
            return FIRST_PICKS + i;
    int i = a->pick_count++ % PKI_CACHED_PICKS;
    a->picks[i] = a->entry + stored.offset;
    put_evex(a, load_vector, FIRST_PICKS + i, 0, stored, (struct masking){0});
    return FIRST_PICKS + i;
}

/* ---- Routines ---- */

void pki_x86_begin(struct pki_assembler *a, enum pki_direction direction, int64_t origin,
                   int32_t bytes)
{
    PUT(a, 0xF3, 0x0F, 0x1E, 0xFA, 0xB8); /* endbr64; mov eax, bytes */
    put(a, &bytes, sizeof bytes);
    PUT(a, 0xEB, 6);                            /* jmp past the second entry */
    PUT(a, 0xF3, 0x0F, 0x1E, 0xFA, 0x31, 0xC0); /* endbr64; xor eax, eax */
    if (origin != 0) {
        PUT(a, 0x48, 0xB9); /* mov rcx, origin; add rsi or rdi, rcx */
        put(a, &origin, sizeof origin);
        PUT(a, 0x48, 0x01, (uint8_t)(0xC8 | (direction == PKI_PACK ? RSI : RDI)));
    }
}

void pki_x86_end(struct pki_assembler *a)
{
    if (a->has_wide_registers)
        PUT(a, 0xC5, 0xF8, 0x77); /* vzeroupper */
    PUT(a, 0xC3);
}

static void move_by_rcx(struct pki_assembler *a, struct operand to, struct operand from, int width)
{
    if (width == 8)
        PUT(a, 0x48);
    if (width < 4)
        PUT(a, 0x0F, width == 1 ? 0xB6 : 0xB7); /* movzx */
    else
        PUT(a, 0x8B);
    put_operands(a, RCX, from, 1);
    if (width == 2 || width == 8)
        PUT(a, width == 2 ? 0x66 : 0x48);
    PUT(a, width == 1 ? 0x88 : 0x89);
    put_operands(a, RCX, to, 1);
}

void pki_x86_move(struct pki_assembler *a, int32_t to, int32_t from, int width)
{
    const struct operand target = {RDI, to}, source = {RSI, from};
    if (width <= 8) {
        move_by_rcx(a, target, source, width);
    } else if (width <= 32) {
        put_vex(a, load_vector, width, RESULT, 0, source);
        put_vex(a, store_vector, width, RESULT, 0, target);
    } else {
        put_evex(a, load_vector, RESULT, 0, source, (struct masking){0});
        put_evex(a, store_vector, RESULT, 0, target, (struct masking){0});
    }
}

void pki_x86_join(struct pki_assembler *a, int32_t to, int32_t first, int32_t second)
{
    const struct opcode load_low = {PREFIX_F3, MAP_0F, false, 0x7E};  /* vmovq */
    const struct opcode load_high = {NO_PREFIX, MAP_0F, false, 0x16}; /* vmovhps */
    put_vex(a, load_low, 16, RESULT, 0, (struct operand){RSI, first});
    put_vex(a, load_high, 16, RESULT, RESULT, (struct operand){RSI, second});
    put_vex(a, store_vector, 16, RESULT, 0, (struct operand){RDI, to});
}

static void permute_64(struct pki_assembler *a, const struct pki_vector_gather *gather)
{
    /* vpermb, vpermw or vpermd; and vmovdqu8, vmovdqu16 or vmovdqu32. */
    const int group = gather->group;
    const struct opcode permute = {PREFIX_66, MAP_0F38, group == 2, group == 4 ? 0x36 : 0x8D};
    const struct opcode load = {group == 4 ? PREFIX_F3 : PREFIX_F2, MAP_0F, group == 2, 0x6F};
    const struct opcode store = {load.prefix, MAP_0F, load.is_w1, 0x7F};
    const uint64_t all = UINT64_MAX >> (64 - PKI_PERMUTE_BYTES / group);

    int picks = picks_register(a, gather->picks);
    for (int i = 0; i < gather->source_count; i++) {
        const struct pki_vector_source *source = &gather->sources[i];
        struct operand from = {RSI, source->from};
        if (source->from_mask != all) {
            put_evex(a, load, LOADED, 0, from,
                     (struct masking){mask_register(a, source->from_mask), .zeroes = true});
            from = (struct operand){NO_BASE, LOADED};
        }
        put_evex(a, permute, RESULT, picks, from,
                 (struct masking){i > 0 ? mask_register(a, source->to_mask) : 0});
    }
    put_evex(a, store, RESULT, 0, (struct operand){RDI, gather->to},
             (struct masking){gather->to_mask != all ? mask_register(a, gather->to_mask) : 0});
}

static void permute_32(struct pki_assembler *a, const struct pki_vector_gather *gather)
{
    const struct opcode permute = {PREFIX_66, MAP_0F38, false, 0x36}; /* vpermd */
    const struct opcode blend = {PREFIX_66, MAP_0F3A, false, 0x02};   /* vpblendd */
    put_vex(a, load_vector, 32, FIRST_PICKS, 0, constant(a, gather->picks, 32));
    for (int i = 0; i < gather->source_count; i++) {
        put_vex(a, permute, 32, i == 0 ? RESULT : LOADED, FIRST_PICKS,
                (struct operand){RSI, gather->sources[i].from});
        if (i > 0) {
            put_vex(a, blend, 32, RESULT, RESULT, (struct operand){NO_BASE, LOADED});
            PUT(a, (uint8_t)gather->sources[i].to_mask);
        }
    }
    put_vex(a, store_vector, 32, RESULT, 0, (struct operand){RDI, gather->to});
}

static void shuffle_16(struct pki_assembler *a, const struct pki_vector_gather *gather)
{
    enum { NO_BYTE = 0x80 };
    const struct opcode shuffle = {PREFIX_66, MAP_0F38, false, 0x00}; /* vpshufb */
    const struct opcode merge = {PREFIX_66, MAP_0F, false, 0xEB};     /* vpor */
    for (int i = 0; i < gather->source_count; i++) {
        const struct pki_vector_source *source = &gather->sources[i];
        uint8_t picks[PKI_LANE_BYTES];
        for (int byte = 0; byte < PKI_LANE_BYTES; byte++)
            picks[byte] = source->to_mask >> byte & 1 ? gather->picks[byte] : NO_BYTE;
        int reg = i == 0 ? RESULT : LOADED;
        put_vex(a, load_vector, 16, reg, 0, (struct operand){RSI, source->from});
        put_vex(a, shuffle, 16, reg, reg, constant(a, picks, sizeof picks));
        if (i > 0)
            put_vex(a, merge, 16, RESULT, RESULT, (struct operand){NO_BASE, LOADED});
    }
    put_vex(a, store_vector, 16, RESULT, 0, (struct operand){RDI, gather->to});
}

void pki_x86_gather(struct pki_assembler *a, const struct pki_vector_gather *gather, int bytes)
{
    (bytes == 64 ? permute_64 : bytes == 32 ? permute_32 : shuffle_16)(a, gather);
}
