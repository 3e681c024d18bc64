/* Moves a type's whole stream straight from its contents. A type that is used once is then never
 * compiled, if that would take longer than the move. */
#ifndef PKI_DIRECT_H
#define PKI_DIRECT_H

#include "frontend/plan/plan.h"
#include "frontend/type/type.h"

/* Fills in type->effort, for a type that has been measured. */
void pki_estimate_effort(struct pk_type_object *type);

/* Whether to move `count` > 0 copies so. It says yes to each type at most once, races apart. */
bool pki_claim_direct_move(struct pk_type_object *type, int64_t count);

void pki_move_directly(enum pki_direction direction, const struct pk_type_object *type,
                       int64_t count, uintptr_t base, uintptr_t packed);

#endif
