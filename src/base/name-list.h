/* Lists of names, as in "hair;beard" and "raven+streak". A name that could be mistaken for
 * punctuation stands in double quotes; there are no escapes. */
#pragma once

#include "base/error.h"

/* The first of @marks in @text that is not inside a quoted name, or NULL. */
const char *dye_list_find (const char *text, const char *marks);

/* @text trimmed, and without the quotes round it. */
char *dye_list_unquote (const char *text);

/* The unquoted names between @separators. Empty ones are left out. */
GStrv dye_list_split (const char *text, const char *separators);

void dye_list_append_name (GString *text, const char *name);
void dye_list_append (GString *text, const char *const *names, const char *separator);
