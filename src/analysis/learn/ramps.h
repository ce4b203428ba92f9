/* Fitting a base and ramps to the changes that copies made to a layer. */
#pragma once

#include "image/census.h"
#include "recipe/recipe.h"

/* The changes that no ramp can make: a colour's rarer results, and pixels painted on nothing. */
typedef struct
{
  gulong n_pixels;
  guint n_changes;
  GString *lines; /* about the first few, each starting with a line break */
} DyeSplits;

/* What @changes made of each colour, by majority: a table from the bits of a colour to the
 * DyeCensusRow that won. The others are added to @splits under the names @copy and @layer. */
GHashTable *dye_changes_settle (const DyeCensus *changes, const char *copy, const char *layer,
                                DyeSplits *splits);

/* The smallest part that does what each table of @settled does, with a ramp of each of @names. Its
 * base is empty when nothing changed. */
DyePart *dye_part_fit (const char *name, const GPtrArray *settled, const GPtrArray *names,
                       GError **error);

/* Gives @part the ramps of @other, and the base entries that those need. Its own ramps do what they
 * did, unless @other has one of the same name. */
void dye_part_absorb (DyePart *part, const DyePart *other);
