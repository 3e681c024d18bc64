/* A signature is a series of built-in elements, wherever they lie: "int", "int:3+double:2". */
#ifndef DTP_SIGNATURE_H
#define DTP_SIGNATURE_H

#include <stdbool.h>

#include "layout.h"
#include "rng.h"

enum { DTP_MAX_TERMS = 16, DTP_MAX_TERM_LENGTH = 1 << 20 };

struct dtp_signature {
    int64_t terms, size;
    const struct dtp_layout *basics[DTP_MAX_TERMS];
    int64_t lengths[DTP_MAX_TERMS];
};

/* Reads NAME or NAME:LENGTH terms, joined by "+". False if the text is anything else. */
bool dtp_parse_signature(const char *text, struct dtp_signature *signature);

/* A few terms of a few elements each, as a program's struct has. */
struct dtp_signature dtp_random_signature(struct dtp_rng *rng);

#endif
