#ifndef INFO_SVG_H
#define INFO_SVG_H

#include "analysis.h"

/* Draws the maps; "-" is stdout. If that fails, the program ends, and a file that was there is left
 * as it was. */
void save_svg(const struct analysis *analysis, const char *path);

#endif
