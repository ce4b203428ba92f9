/* What snap and fit share: both change the art itself, in its layers or as a copy in a file. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

/* --output. */
extern const DyeOption dye_mend_options[];

/* Strays go to their base entries, and then all colours go through the filter. */
typedef struct
{
  DyeJob *job;
  DyeSprite *sprite;
  const GPtrArray *layers; /* those to mend */
  DyeFilter *filter;       /* may be NULL */
} DyeMending;

/* Returns an array of guint: for each of the layers, how many of its pixels would change. */
GArray *dye_mending_count (const DyeMending *mending, GError **error);

/* Writes the mended art to --output, or else into the layers that @counts says will change. */
gboolean dye_mending_write (const DyeMending *mending, const GArray *counts, GError **error);
