/* A ramp: a named, ordered list of colours. */
#pragma once

#include "base/error.h"
#include "image/color.h"

typedef struct
{
  DyeColor color;
  gboolean keep; /* "-" or a transparent cell: the colour underneath stays */
} DyeEntry;

typedef struct DyeRamp DyeRamp;

struct DyeRamp
{
  char *name; /* NULL for the only ramp of a palette file that gives it none */
  guint length;
  DyeEntry *entries;

  /* For a map from old colours to new ones, the old colour of each entry; otherwise NULL. Such a
   * ramp goes by key, and is put in the order of its base when it joins a part. */
  DyeRamp *keys;
};

DyeRamp *dye_ramp_new (const char *name);
DyeRamp *dye_ramp_copy (const DyeRamp *ramp, const char *name);

/* A nameless ramp with each colour of @ramp once, opaque, and without the transparent ones. */
DyeRamp *dye_ramp_copy_distinct (const DyeRamp *ramp);
void dye_ramp_free (DyeRamp *ramp);

void dye_ramp_append (DyeRamp *ramp, DyeColor color);
void dye_ramp_append_keep (DyeRamp *ramp);
void dye_ramp_remove (DyeRamp *ramp, guint index);

/* The position of the first entry that is exactly @color, or -1. */
int dye_ramp_find (const DyeRamp *ramp, DyeColor color);

/* Whether any entry is not opaque. One that keeps is not. */
gboolean dye_ramp_has_alpha (const DyeRamp *ramp);

/* Whether two ramps list the same entries, whatever they are called. */
gboolean dye_ramp_equal (const DyeRamp *a, const DyeRamp *b);

/* An array that owns the ramps put into it. */
GPtrArray *dye_ramps_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeRamp, dye_ramp_free)
