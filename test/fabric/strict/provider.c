/* The profiles, and the calls that open a provider. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "strict.h"

enum { BASIC_MR = FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY };

/* From each provider's manual and its tables of attributes, in libfabric 1.17 and 2. Where those
 * differ, this is the stricter. shm allows no iov of more than 4. */
/* clang-format off */
static const struct profile profiles[] = {
    /* name           mode                        registration                                       tag iovs     CQ data */
    {"verbs;ofi_rxm", 0,                          BASIC_MR | FI_MR_LOCAL,                            64, 4, 4, 1, 4, .has_hmem = true},
    {"efa",           FI_CONTEXT2,                BASIC_MR | FI_MR_LOCAL,                            64, 4, 4, 1, 4, .has_hmem = true},
    {"cxi",           0,                          FI_MR_ALLOCATED | FI_MR_PROV_KEY | FI_MR_ENDPOINT, 48, 1, 1, 1, 8, .has_hmem = true, .writes_lack_data = true},
    {"opx",           FI_CONTEXT2 | FI_ASYNC_IOV, 0,                                                 64, 1, 1, 1, 4, .hides_limits = true},
    {"psm3",          0,                          0,                                                 60, 4, 1, 1, 4},
};
/* clang-format on */

const struct profile *profile;
static struct fi_info *beneath;

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

int refuse(const char *rule)
{
    fprintf(stderr, "strict %s: %s\n", profile->name, rule);
    return -FI_EINVAL;
}

static const struct profile *profile_named(const char *name)
{
    for (size_t i = 0; name && i < sizeof profiles / sizeof *profiles; i++)
        if (strncmp(name, profiles[i].name, strcspn(profiles[i].name, ";")) == 0)
            return &profiles[i];
    return NULL;
}

static void disguise(struct fi_info *info, bool has_hmem)
{
    free(info->fabric_attr->prov_name);
    info->fabric_attr->prov_name = strdup(profile->name);
    info->mode = profile->mode;
    info->caps |= has_hmem ? FI_HMEM : 0;
    info->domain_attr->mr_mode = profile->mr_mode | (has_hmem ? FI_MR_HMEM : 0);
    info->domain_attr->cq_data_size = profile->cq_data_bytes;
    info->ep_attr->mem_tag_format = 0xAAAAAAAAAAAAAAAA >> (64 - profile->tag_bits);
    info->tx_attr->iov_limit = profile->send_iovs;
    info->rx_attr->iov_limit = profile->receive_iovs;
    info->tx_attr->rma_iov_limit = profile->remote_iovs;
    if (profile->hides_limits) {
        info->tx_attr->iov_limit = info->rx_attr->iov_limit = SIZE_MAX;
        info->tx_attr->size = info->rx_attr->size = SIZE_MAX;
        info->tx_attr->msg_order = info->rx_attr->msg_order = 0;
    }
}

int fi_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags,
               const struct fi_info *hints, struct fi_info **info)
{
    const struct profile *wanted =
        hints && hints->fabric_attr ? profile_named(hints->fabric_attr->prov_name) : NULL;
    if (!wanted)
        return REAL(fi_getinfo)(version, node, service, flags, hints, info);
    profile = wanted;
    bool has_hmem = hints->caps & FI_HMEM;
    if (node || profile->mode & ~hints->mode || (has_hmem && !profile->has_hmem) ||
        (profile->mr_mode | (has_hmem ? FI_MR_HMEM : 0)) & ~hints->domain_attr->mr_mode)
        return -FI_ENODATA;

    struct fi_info *plain = fi_dupinfo(hints);
    free(plain->fabric_attr->prov_name);
    plain->fabric_attr->prov_name = strdup("shm");
    plain->caps &= ~FI_HMEM;
    plain->domain_attr->mr_mode = profile->mr_mode & FI_MR_VIRT_ADDR;
    int result = beneath ? 0 : REAL(fi_getinfo)(version, NULL, NULL, 0, plain, &beneath);
    fi_freeinfo(plain);
    if (result != 0)
        return result;
    beneath->tx_attr->op_flags = 0;
    disguise(*info = fi_dupinfo(beneath), has_hmem);
    return 0;
}

/* ---- Each object is shm's own, with another table of functions ---- */

static struct fi_ops_domain *domain_beneath, domain_functions;
static struct fi_ops_fabric *fabric_beneath, fabric_functions;

static int open_endpoint(struct fid_domain *domain, struct fi_info *info, struct fid_ep **endpoint,
                         void *context)
{
    (void)info;
    int result = domain_beneath->endpoint(domain, beneath, endpoint, context);
    if (result == 0)
        watch_endpoint(*endpoint);
    return result;
}

static int open_queue(struct fid_domain *domain, struct fi_cq_attr *attributes,
                      struct fid_cq **queue, void *context)
{
    if (attributes->size > 1 << 20)
        return refuse("a completion queue has a sane length");
    int result = domain_beneath->cq_open(domain, attributes, queue, context);
    if (result == 0)
        watch_queue(*queue);
    return result;
}

static int open_domain(struct fid_fabric *fabric, struct fi_info *info, struct fid_domain **domain,
                       void *context)
{
    (void)info;
    int result = fabric_beneath->domain(fabric, beneath, domain, context);
    if (result != 0)
        return result;
    OVERRIDE((*domain)->ops, domain_beneath, domain_functions);
    domain_functions.endpoint = open_endpoint;
    domain_functions.cq_open = open_queue;
    region_functions_beneath = (*domain)->mr;
    (*domain)->mr = &region_functions;
    return 0;
}

int fi_fabric(struct fi_fabric_attr *attr, struct fid_fabric **fabric, void *context)
{
    if (!profile_named(attr->prov_name))
        return REAL(fi_fabric)(attr, fabric, context);
    int result = REAL(fi_fabric)(beneath->fabric_attr, fabric, context);
    if (result != 0)
        return result;
    OVERRIDE((*fabric)->ops, fabric_beneath, fabric_functions);
    fabric_functions.domain = open_domain;
    return 0;
}
