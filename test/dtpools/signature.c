#include "signature.h"

#include <inttypes.h>

static bool add_term(struct dtp_signature *signature, const struct dtp_layout *basic,
                     int64_t length)
{
    if (!basic || length < 1 || length > DTP_MAX_TERM_LENGTH || signature->terms == DTP_MAX_TERMS)
        return false;
    signature->basics[signature->terms] = basic;
    signature->lengths[signature->terms++] = length;
    signature->size += length * basic->size;
    return true;
}

bool dtp_parse_signature(const char *text, struct dtp_signature *signature)
{
    *signature = (struct dtp_signature){0};
    do {
        char name[32];
        int64_t length = 1;
        int end = 0;
        /* NOLINTNEXTLINE(cert-err34-c): nine digits cannot overflow */
        if (sscanf(text, " %31[^:+ ] %n: %9" SCNd64 " %n", name, &end, &length, &end) < 1 ||
            !add_term(signature, dtp_basic(name), length))
            return false;
        text += end;
    } while (*text++ == '+');
    return text[-1] == '\0';
}

struct dtp_signature dtp_random_signature(struct dtp_rng *rng)
{
    /* Narrow elements are the hard ones, and so come up more often. */
    static const char *const narrow[] = {"char", "short", "int", "double"};
    int64_t basics = 0;
    while (dtp_basics[basics].name)
        basics++;

    struct dtp_signature signature = {0};
    for (int64_t terms = dtp_one_in(rng, 2) ? 1 : dtp_between(rng, 2, 6); terms > 0; terms--) {
        const struct dtp_layout *basic = dtp_one_in(rng, 4)
                                             ? &dtp_basics[dtp_between(rng, 0, basics - 1)]
                                             : dtp_basic(narrow[dtp_between(rng, 0, 3)]);
        add_term(&signature, basic, dtp_one_in(rng, 2) ? 1 : dtp_between(rng, 2, 5));
    }
    return signature;
}
