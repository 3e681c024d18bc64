#include "resident.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>

void pki_stay_loaded(void)
{
    static atomic_bool is_resident;
    Dl_info self;
    if (is_resident)
        return;
    /* This fails if libpack is linked into the program itself, which is never unloaded. */
    if (dladdr(&is_resident, &self) &&
        !dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        dlerror();
    is_resident = true;
}
