/* What the fuzzers of picture files share. */
#pragma once

#include "tests/support/support.h"

/* A copy of a PNG file with its checksums mended, or hardly any mutation would get past them. */
GBytes *seal_png (const guint8 *data, gsize size);

/* If @bytes are of the format called @name, reads them, and checks that what opens can be drawn,
 * and written again as the same picture. */
void try_picture_file (GBytes *bytes, const char *name);
