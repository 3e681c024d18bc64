#include "traits.h"

#include <stdio.h>
#include <string.h>

#include "wire.h"

/* Longer operations would look like a stall to a wait. */
enum { MAX_OPERATION = 64 << 20 };

bool pkf_is_provider(const char *name, const char *core)
{
    return strcspn(name, ";") == strlen(core) && strncasecmp(name, core, strlen(core)) == 0;
}

bool pkf_listens_on_tcp(const char *name)
{
    return pkf_is_provider(name, "tcp") || pkf_is_provider(name, "net") ||
           pkf_is_provider(name, "sockets");
}

bool pkf_is_software(const char *name)
{
    return pkf_listens_on_tcp(name) || pkf_is_provider(name, "udp") ||
           pkf_is_provider(name, "shm") || strncmp(name, "ofi_", strlen("ofi_")) == 0;
}

static int64_t at_most(size_t value, int64_t max)
{
    return value < (size_t)max ? (int64_t)value : max;
}

/* The format's leading zeros are the bits that the provider keeps for itself. */
static uint64_t marker_for(uint64_t tag_format)
{
    enum { USUAL_BIT = 62 };
    return (uint64_t)1 << (tag_format
                               ? at_most(63U - (unsigned)__builtin_clzll(tag_format), USUAL_BIT)
                               : USUAL_BIT);
}

/* The crossovers are those of `pack-bench pingpong --blocks 8:256K`. */
static struct pkf_traits as_advertised(const struct fi_info *info)
{
    int mode = info->domain_attr->mr_mode;
    struct pkf_traits traits = {
        .iov_limit = {at_most(info->tx_attr->iov_limit, PKF_MAX_IOV),
                      at_most(info->rx_attr->iov_limit, PKF_MAX_IOV)},
        .remote_iov_limit = at_most(info->tx_attr->rma_iov_limit, PKF_MAX_IOV),
        .max_message = at_most(info->ep_attr->max_msg_size, MAX_OPERATION),
        .max_chunks =
            PKF_CHUNK_QUOTA +
            (at_most(info->rx_attr->size, INT32_MAX) - PKF_PREPOSTED - PKF_CHUNK_QUOTA) / 2,
        .iov_threshold =
            pkf_is_provider(info->fabric_attr->prov_name, "shm") ? 32 << 10 : 256 << 10,
        .tag_marker = marker_for(info->ep_attr->mem_tag_format),
        .needs_local_mr = mode & FI_MR_LOCAL,
        .needs_bound_mr = mode & FI_MR_ENDPOINT,
        .uses_virt_addr = mode & FI_MR_VIRT_ADDR || mode == FI_MR_BASIC,
        .has_rma = info->caps & FI_RMA,
        .has_cq_data =
            info->domain_attr->cq_data_size >= sizeof(uint64_t) && !(info->mode & FI_RX_CQ_DATA),
        .has_swap = info->caps & FI_RMA && info->caps & FI_ATOMIC,
        .lends_buffers = pkf_is_provider(info->fabric_attr->prov_name, "shm"),
        .has_hmem = info->caps & FI_HMEM,
    };
    snprintf(traits.name, sizeof traits.name, "%s", info->fabric_attr->prov_name);
    return traits;
}

/* What a provider advertises is no proof. */
static void correct(const struct fi_info *info, struct pkf_traits *traits)
{
    const char *name = traits->name;

    /* Before 2.0, net lacks its atomics, and rxd crashes on them. */
    if (FI_MAJOR(fi_version()) < 2 && (strcmp(name, "net") == 0 || strstr(name, "ofi_rxd")))
        traits->has_swap = false;

    /* opx states no limit, and takes one entry. */
    if (pkf_is_provider(name, "opx"))
        traits->iov_limit[PKF_TX] = traits->iov_limit[PKF_RX] = 1;

    /* cxi's CQ data is for messages. Writes have it only if a variable of its own says so. */
    if (pkf_is_provider(name, "cxi"))
        traits->has_cq_data = false;

    /* A shared receive context of sockets has no queue to report a cancellation to. */
    traits->cancels_silently =
        pkf_is_provider(name, "sockets") && info->ep_attr->rx_ctx_cnt == FI_SHARED_CONTEXT;
}

/* opx does not advertise the order of its sends, though MPIs rely on it. Headers are numbered, so a
 * breach would be an error and not a wrong match. */
static bool keeps_order(const struct fi_info *info)
{
    return info->tx_attr->msg_order & info->rx_attr->msg_order & FI_ORDER_SAS ||
           pkf_is_provider(info->fabric_attr->prov_name, "opx");
}

pk_status pkf_find_traits(const struct fi_info *info, struct pkf_traits *traits)
{
    *traits = as_advertised(info);
    correct(info, traits);
    const char *lack = NULL;
    if (info->ep_attr->type != FI_EP_RDM || !(info->caps & FI_TAGGED))
        lack = "FI_EP_RDM with FI_TAGGED";
    else if (!keeps_order(info))
        lack = "FI_ORDER_SAS";
    else if (traits->tag_marker >> PKF_TAG_BITS == 0)
        lack = "tags of at least 37 bits";
    else if (info->domain_attr->mr_mode & FI_MR_RAW)
        lack = "plain keys, without FI_MR_RAW";
    else if (info->rx_attr->size < PKF_PREPOSTED + PKF_CHUNK_QUOTA ||
             traits->max_message < PKF_EAGER_BUFFER_BYTES)
        lack = "a longer receive queue, or longer messages";
    return lack ? PKF_FAIL(PK_ERR_UNSUPPORTED, "libpack needs %s of %s", lack, traits->name)
                : PK_OK;
}
