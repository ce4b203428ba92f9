/* Names for new parts, ramps and variants. @named holds structs whose first member is their name.
 */
#pragma once

#include "base/error.h"

/* @wish, or if that is taken, @wish with the next free number. */
char *dye_name_unused (const GPtrArray *named, const char *wish);

/* @typed, trimmed, if it can be the new name of @self. */
char *dye_name_accept (const GPtrArray *named, const void *self, const char *typed, GError **error);

/* Takes @name, in any letter case, out of a list that may be NULL. Returns whether it was in it. */
gboolean dye_names_remove (GStrv names, const char *name);
void dye_names_add (GStrv *names, const char *name);
