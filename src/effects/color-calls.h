/* Colours as a Ren'Py script writes them: a string, a tuple, or its Color class with that class's
 * methods and sums, such as Color(hls=(0.6, 0.8, 1)).tint(0.5). */
#pragma once

#include "effects/cursor.h"

/* Gives red, green, blue and alpha from 0 to 255. As in Ren'Py, they may be fractions, or lie
 * outside that range. */
gboolean dye_cursor_read_color (DyeCursor *cursor, double channels[4], GError **error);
