/* The lines of a recipe, sorted into sections and keys but not yet understood. */
#pragma once

#include "base/error.h"

typedef struct
{
  char *word;      /* "ramp" in "ramp.teal=...", "part" in "[part hair]"; in lower case */
  char *name;      /* "teal", "hair"; NULL when there is none */
  char *value;     /* what follows the "=" of a key; NULL for a section */
  GPtrArray *keys; /* the DyeLines of a section; NULL for a key */
  guint line;
} DyeLine;

/* The sections of @text. Refuses a newer version before anything that it might have added, and a
 * repeated section or key. Errors start with "@origin:LINE: ". */
GPtrArray *dye_sections_parse (const char *text, gsize length, const char *origin, GError **error);
