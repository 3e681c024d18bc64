/* Compiles a type into its plans, on first use and without locks. */
#ifndef PKI_PLANNER_H
#define PKI_PLANNER_H

#include "frontend/type/type.h"
#include "plan.h"

static inline enum pki_plan_slot pki_slot_for(int64_t count)
{
    return count == 1 ? PKI_ONE_COPY : PKI_MANY_COPIES;
}

/* The plan, if it has been made. */
static inline const struct pki_plan *pki_ready_plan(const struct pk_type_object *type,
                                                    enum pki_plan_slot slot)
{
    return pki_attached(&type->plans[slot]);
}

const struct pki_plan *pki_make_plan(struct pk_type_object *type, enum pki_plan_slot slot);

/* The plan of a type that has data. It lives as long as the type. NULL if memory ran out. */
static inline const struct pki_plan *pki_plan_for(struct pk_type_object *type,
                                                  enum pki_plan_slot slot)
{
    const struct pki_plan *plan = pki_ready_plan(type, slot);
    return plan ? plan : pki_make_plan(type, slot);
}

static inline pk_status pki_get_plan(struct pk_type_object *type, enum pki_plan_slot slot,
                                     const struct pki_plan **plan)
{
    *plan = pki_plan_for(type, slot);
    return *plan ? PK_OK : PK_ERR_NO_MEMORY;
}

#endif
