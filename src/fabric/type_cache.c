#include "type_cache.h"

#include <stdlib.h>

/* Of serialised types, for all origins together. */
enum { ALL_BYTES = 32 << 20, LEAST_BYTES = 64 << 10, SLOTS = 16 };

struct pkf_type_cache {
    struct slot {
        pk_type *type; /* a reference, so that no other type can get its address */
        int64_t bytes, last_use;
    } slots[SLOTS];
    int64_t bytes, uses;

    /* A long command goes by rendezvous, and later ones overtake it. Until it is answered, its type
     * is not used and no other is offered. */
    const pk_fabric_request *filler;
    uint32_t filling;
};

static int64_t budget_of(const pk_fabric *fabric)
{
    return pkf_max(ALL_BYTES / fabric->endpoint.ranks, LEAST_BYTES);
}

/* NULL without memory. */
static struct pkf_type_cache *cache_for(pk_fabric *fabric, int rank, enum pkf_direction direction)
{
    struct pkf_type_cache **cache = &fabric->peers[rank].types[direction];
    return *cache ? *cache : (*cache = calloc(1, sizeof **cache));
}

static void store(struct pkf_type_cache *cache, uint32_t slot, pk_type *type, int64_t bytes)
{
    pk_type_unref(cache->slots[slot].type);
    cache->bytes += bytes - cache->slots[slot].bytes;
    cache->slots[slot] = (struct slot){pk_type_ref(type), bytes, bytes ? ++cache->uses : 0};
}

/* ---- The origin ---- */

bool pkf_find_sent_type(pk_fabric_request *access, pk_type *type, struct pkf_command *command)
{
    struct pkf_type_cache *cache = access->fabric->peers[access->envelope.source].types[PKF_TX];
    for (uint32_t i = 0; cache && i < SLOTS; i++) {
        if (cache->slots[i].type == type && !(cache->filler && cache->filling == i)) {
            cache->slots[i].last_use = ++cache->uses;
            command->type_slot = i;
            return true;
        }
    }
    return false;
}

/* An empty slot counts as the oldest. */
static uint32_t oldest_slot(const struct pkf_type_cache *cache, uint32_t excluded)
{
    uint32_t oldest = (uint32_t)__builtin_ctz(~excluded);
    for (uint32_t i = oldest; i < SLOTS; i++)
        if (!(excluded >> i & 1) && cache->slots[i].last_use < cache->slots[oldest].last_use)
            oldest = i;
    return oldest;
}

void pkf_offer_type(pk_fabric_request *access, pk_type *type, int64_t blob_bytes,
                    struct pkf_command *command)
{
    struct pkf_type_cache *cache = cache_for(access->fabric, access->envelope.source, PKF_TX);
    if (!cache || cache->filler || blob_bytes > budget_of(access->fabric))
        return;
    do {
        command->type_slot = oldest_slot(cache, command->dropped_slots);
        command->dropped_slots |= 1U << command->type_slot;
        store(cache, command->type_slot, NULL, 0);
    } while (cache->bytes + blob_bytes > budget_of(access->fabric));
    store(cache, command->type_slot, type, blob_bytes);
    cache->filler = blob_bytes + (int64_t)sizeof *command > PKF_EAGER_LIMIT ? access : NULL;
    cache->filling = command->type_slot;
}

/* After a failure the target may lack the type. Its bytes stay counted, since it may also have it.
 */
void pkf_settle_type(pk_fabric_request *access, const struct pkf_command *command, bool has_failed)
{
    if (command->type_slot == PKF_NO_SLOT)
        return;
    struct pkf_type_cache *cache = access->fabric->peers[access->envelope.source].types[PKF_TX];
    if (cache->filler == access)
        cache->filler = NULL;
    if (has_failed)
        store(cache, command->type_slot, NULL, cache->slots[command->type_slot].bytes);
}

/* ---- The target ---- */

pk_status pkf_type_of_command(pk_fabric *fabric, int origin, const struct pkf_command *command,
                              int64_t bytes, pk_type **type)
{
    int64_t blob_bytes = bytes - (int64_t)sizeof *command;
    if (command->type_slot == PKF_NO_SLOT)
        return pk_type_deserialize(command + 1, blob_bytes, type);
    if (command->type_slot >= SLOTS)
        return PK_ERR_ARGUMENT;
    struct pkf_type_cache *cache = cache_for(fabric, origin, PKF_RX);
    if (cache && blob_bytes == 0)
        *type = pk_type_ref(cache->slots[command->type_slot].type);
    if (!cache || blob_bytes == 0)
        return *type ? PK_OK : PK_ERR_NO_MEMORY; /* now, or when the type came */

    for (uint32_t i = 0; i < SLOTS; i++)
        if (command->dropped_slots >> i & 1)
            store(cache, i, NULL, 0);
    if (cache->bytes + blob_bytes > budget_of(fabric))
        return PK_ERR_ARGUMENT;
    PKF_TRY(pk_type_deserialize(command + 1, blob_bytes, type));
    store(cache, command->type_slot, *type, blob_bytes);
    return PK_OK;
}

void pkf_free_type_caches(pk_fabric *fabric)
{
    for (int rank = 0; fabric->peers && rank < fabric->endpoint.ranks; rank++) {
        for (int direction = 0; direction < PKF_DIRECTIONS; direction++) {
            struct pkf_type_cache *cache = fabric->peers[rank].types[direction];
            for (uint32_t i = 0; cache && i < SLOTS; i++)
                pk_type_unref(cache->slots[i].type);
            free(cache);
        }
    }
}
