/* Cuts a type's text into tokens, and says where in it an error lies. */
#ifndef PKI_SCANNER_H
#define PKI_SCANNER_H

#include "frontend/type/names.h"

/* A token is a word (letters, digits and underscores, perhaps after a sign) or any other byte. */
struct pki_scanner {
    const char *text, *end;
    struct pki_word token; /* the next one; empty at the end */
};

struct pki_scanner pki_scan(const char *text, int64_t length);

/* Returns the next token, and goes past it. */
struct pki_word pki_next_token(struct pki_scanner *scanner);

/* Goes past the next token only if it is this character. */
bool pki_accept(struct pki_scanner *scanner, char punctuation);

pk_status pki_expect(struct pki_scanner *scanner, char punctuation);

bool pki_is_name(struct pki_word token);
bool pki_is_number(struct pki_word token);
pk_status pki_scan_number(struct pki_scanner *scanner, int64_t *number);

/* Sets the error to a cause at a place in the text. The cause may be pk_last_error(). */
void pki_describe_position(const struct pki_scanner *scanner, const char *place, const char *cause);

#define PKI_FAIL_AT(status, scanner, place, cause)                                                 \
    (pki_describe_position(scanner, place, cause), (status))

#endif
