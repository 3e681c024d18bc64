#ifndef INFO_REPORT_H
#define INFO_REPORT_H

#include "analysis.h"

void print_as_text(const struct analysis *analysis);
void print_as_json(const struct analysis *analysis);

#endif
