/* A ramp: a named, ordered list of colours. */
#pragma once

#include "base/error.h"
#include "image/color.h"

typedef struct
{
  DyeColor color;
  gboolean keep; /* "-" or a transparent cell: the colour underneath stays */
} DyeEntry;

typedef struct
{
  char *name; /* NULL for the only ramp of a palette file that gives it none */
  guint length;
  DyeEntry *entries;
} DyeRamp;

DyeRamp *dye_ramp_new (const char *name);
DyeRamp *dye_ramp_copy (const DyeRamp *ramp, const char *name);
void dye_ramp_free (DyeRamp *ramp);

void dye_ramp_append (DyeRamp *ramp, DyeColor color);
void dye_ramp_append_keep (DyeRamp *ramp);
void dye_ramp_remove (DyeRamp *ramp, guint index);

/* The position of the first entry that is exactly @color, or -1. */
int dye_ramp_find (const DyeRamp *ramp, DyeColor color);

/* An array that owns the ramps put into it. */
GPtrArray *dye_ramps_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeRamp, dye_ramp_free)
