/* What one palette format implements. To add a format, write its file and list it in formats.c. */
#pragma once

#include "formats/palette/palette.h"

/* A file on its way in. */
typedef struct
{
  const char *path;
  GBytes *bytes;
  const guint8 *data;
  gsize size;
  const DyePaletteOptions *options;
  GPtrArray *ramps; /* what has been read; empty ones are dropped afterwards */
  guint n_cmyk;     /* colours that had no exact RGB */
} DyePaletteReader;

/* A file on its way out. */
typedef struct
{
  const char *path;
  const char *title; /* one line of UTF-8 */
  const DyePaletteOptions *options;
  const GPtrArray *ramps; /* each with a name, unless it is the only one */
  const DyeRamp *colors;  /* all of them end to end, with no entry that keeps */
  gboolean has_alpha;
  GString *out;
} DyePaletteWriter;

typedef struct
{
  const char *name;  /* for --format */
  const char *label; /* for dialogs; it is a product's name, and so is not translated */
  const char *extensions[3];
  gboolean holds_alpha;
  gboolean holds_ramps;
  guint most_entries; /* or 0 for any number */

  /* Whether the content is of this format, whatever the file is called. It is NULL for a format
   * that the user has to name. */
  gboolean (*recognizes) (const DyePaletteReader *reader);

  /* The caller puts the file's name before errors. A format that is only read has no write. */
  gboolean (*read) (DyePaletteReader *reader, GError **error);
  gboolean (*write) (const DyePaletteWriter *writer, GError **error);
} DyePaletteFormat;

extern const DyePaletteFormat dye_palette_aco, dye_palette_act, dye_palette_ase,
    dye_palette_aseprite, dye_palette_gpl, dye_palette_hex, dye_palette_jasc, dye_palette_json,
    dye_palette_paint_net, dye_palette_png, dye_palette_riff, dye_palette_vga;

/* Starts a ramp, which the reader owns. */
DyeRamp *dye_palette_add_ramp (DyePaletteReader *reader, const char *name);

/* Reads the colour table of a picture file as the only ramp. */
gboolean dye_palette_read_table (DyePaletteReader *reader, GError **error);

/* The error for a file that holds another number of colours than it says. */
gboolean dye_palette_fail_count (guint said, guint found, GError **error);
