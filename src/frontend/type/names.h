/* The names of built-in types, constructors and constants in text. Case never matters. */
#ifndef PKI_NAMES_H
#define PKI_NAMES_H

#include "contents.h"

/* A part of a text, without a NUL. */
struct pki_word {
    const char *start;
    size_t length;
};

static inline int pki_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* The one name that is written for each. */
const char *pki_builtin_name(pk_type *builtin);
const char *pki_constructor_name(pk_constructor constructor);
const char *pki_distribution_name(pk_distribution distribution);
#define PKI_DEFAULT_BLOCK_NAME "default"

/* These also know C's and MPI's names. They give NULL, PK_CONSTRUCTOR_NONE, -1 or false for any
 * other word. */
pk_type *pki_builtin_named(struct pki_word word);
pk_constructor pki_constructor_named(struct pki_word word);
int pki_order_named(struct pki_word word);
int pki_distribution_named(struct pki_word word);
bool pki_names_default_block(struct pki_word word);

#endif
