/* Which reductions mean something for which elements. */
#ifndef PKI_OPERATION_H
#define PKI_OPERATION_H

#include "libpack.h"

enum { PKI_OPERATIONS = PK_MAXLOC + 1 };

/* Fails with PK_ERR_OPERATION if one of a set of built-in types lacks the operation. */
pk_status pki_check_operation(const char *function, pk_op op, uint32_t builtins);

#endif
