#include "scanner.h"

#include <stdio.h>
#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"

enum { EXCERPT_BYTES = 20 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c)
{
    return is_digit(c) || c == '_' || (pki_lower(c) >= 'a' && pki_lower(c) <= 'z');
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool starts_with(const char *at, const char *end, const char *prefix)
{
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end) {
        if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        else if (starts_with(at, end, "\xC2\xA0")) /* the no-break space of pasted text */
            at += 2;
        else if (*at != '#')
            break;
        else
            while (at < end && !is_line_end(*at))
                at++;
    }
    return at;
}

static struct pki_word token_from(const char *at, const char *end)
{
    const char *start = skip_blanks(at, end);
    if (start == end)
        return (struct pki_word){start, 0};
    at = start + 1;
    if (is_word_character(*start) || *start == '-' || *start == '+')
        while (at < end && is_word_character(*at))
            at++;
    return (struct pki_word){start, (size_t)(at - start)};
}

struct pki_scanner pki_scan(const char *text, int64_t length)
{
    const char *end = text + length;
    if (starts_with(text, end, "\xEF\xBB\xBF")) /* a byte order mark */
        text += 3;
    return (struct pki_scanner){text, end, token_from(text, end)};
}

struct pki_word pki_next_token(struct pki_scanner *scanner)
{
    struct pki_word token = scanner->token;
    scanner->token = token_from(token.start + token.length, scanner->end);
    return token;
}

bool pki_accept(struct pki_scanner *scanner, char punctuation)
{
    bool found = scanner->token.length == 1 && *scanner->token.start == punctuation;
    if (found)
        pki_next_token(scanner);
    return found;
}

pk_status pki_expect(struct pki_scanner *scanner, char punctuation)
{
    if (pki_accept(scanner, punctuation))
        return PK_OK;
    char cause[16];
    snprintf(cause, sizeof cause, "expected '%c'", punctuation);
    return PKI_FAIL_AT(PK_ERR_SYNTAX, scanner, scanner->token.start, cause);
}

static size_t sign_length(struct pki_word token)
{
    return token.length > 0 && (*token.start == '-' || *token.start == '+');
}

bool pki_is_number(struct pki_word token)
{
    size_t i = sign_length(token);
    while (i < token.length && is_digit(token.start[i]))
        i++;
    return i == token.length && i > sign_length(token);
}

bool pki_is_name(struct pki_word token)
{
    return token.length > 0 && is_word_character(*token.start) && !pki_is_number(token);
}

/* Not strtoll(), because the text need not end in a NUL. */
pk_status pki_scan_number(struct pki_scanner *scanner, int64_t *number)
{
    struct pki_word token = pki_next_token(scanner);
    if (!pki_is_number(token))
        return PKI_FAIL_AT(PK_ERR_SYNTAX, scanner, token.start, "expected a whole number");

    bool overflow = false;
    int64_t sign = *token.start == '-' ? -1 : 1;
    *number = 0;
    for (size_t i = sign_length(token); i < token.length && !overflow; i++)
        *number =
            pki_add(pki_multiply(*number, 10, &overflow), sign * (token.start[i] - '0'), &overflow);
    if (overflow)
        return PKI_FAIL_AT(PK_ERR_OVERFLOW, scanner, token.start,
                           "the number does not fit in int64_t");
    return PK_OK;
}

/* The rest of the line, cut short. Only printable ASCII goes out as it is, since the message may
 * reach a terminal. */
static void quote(char *excerpt, const char *place, const char *end)
{
    for (const char *at = place; at < end && at < place + EXCERPT_BYTES && !is_line_end(*at); at++)
        if (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
            *excerpt++ = *at;
        else
            excerpt += snprintf(excerpt, sizeof "\\xFF", "\\x%02X", (unsigned char)*at);
    *excerpt = '\0';
}

void pki_describe_position(const struct pki_scanner *scanner, const char *place, const char *cause)
{
    int line = 1, column = 1;
    for (const char *at = scanner->text; at < place; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && !starts_with(at, scanner->end, "\r\n"));
        line += ends_line;
        column = ends_line ? 1 : column + ((*at & 0xC0) != 0x80); /* UTF-8 characters */
    }

    char excerpt[4 * EXCERPT_BYTES + 1];
    quote(excerpt, place, scanner->end);
    if (place == scanner->end)
        pki_describe_error("pk_type_parse: line %d, column %d, at the end of the text: %s", line,
                           column, cause);
    else
        pki_describe_error("pk_type_parse: line %d, column %d, at \"%s\": %s", line, column,
                           excerpt, cause);
}
