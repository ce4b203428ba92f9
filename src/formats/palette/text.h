/* What the formats written as text share. */
#pragma once

#include "formats/palette/format.h"

/* Whether the text starts with @signature, in any letter case, after any byte order mark and blank
 * space. */
gboolean dye_palette_text_has_signature (const DyePaletteReader *reader, const char *signature);

/* The lines of the file, trimmed. */
GStrv dye_palette_text_lines (const DyePaletteReader *reader, GError **error);

/* Reads up to @most whole numbers from 0 to 255 at the start of @line, and returns how many. @rest
 * gets what follows them. */
guint dye_palette_text_bytes (const char *line, guint8 *bytes, guint most, const char **rest);

/* The error for the line at @index, from 0, which shows the start of @text. @expected is a
 * sentence that says what belongs there. */
gboolean dye_palette_text_fail (guint index, const char *text, const char *expected,
                                GError **error);
