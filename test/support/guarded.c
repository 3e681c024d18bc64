#include "guarded.h"

#include <sys/mman.h>
#include <unistd.h>

#include "suite.h"

int64_t page_size(void)
{
    return sysconf(_SC_PAGESIZE);
}

struct guarded map_guarded(int64_t bytes, bool at_end)
{
    int64_t page = page_size(), inner = (bytes + page - 1) / page * page;
    uint8_t *all = mmap(NULL, (size_t)(inner + 2 * page), PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(all != MAP_FAILED && mprotect(all + page, (size_t)inner, PROT_READ | PROT_WRITE) == 0,
            "cannot map %" PRId64 " bytes", bytes);
    return (struct guarded){all + page + (at_end ? inner - bytes : 0), all + page, inner};
}

void unmap_guarded(struct guarded guarded)
{
    munmap(guarded.pages - page_size(), (size_t)(guarded.page_bytes + 2 * page_size()));
}
