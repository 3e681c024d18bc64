/* Memory between two pages that fault on any access. */
#ifndef TEST_GUARDED_H
#define TEST_GUARDED_H

#include <stdbool.h>
#include <stdint.h>

struct guarded {
    uint8_t *start; /* of the bytes that were asked for */
    uint8_t *pages; /* all that lies between the guards */
    int64_t page_bytes;
};

int64_t page_size(void);

/* Zero bytes that take no memory until they are written. They end at the upper guard page if
 * `at_end`, and otherwise start at the lower one. */
struct guarded map_guarded(int64_t bytes, bool at_end);
void unmap_guarded(struct guarded guarded);

#endif
