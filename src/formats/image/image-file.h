/* The picture files that the program reads and writes without GIMP. They are known by content. */
#pragma once

#include "image/document.h"

/* A finished picture on its way into a file. It borrows all that it points to. */
typedef struct
{
  int width, height;
  DyeFormat format;
  const void *pixels;    /* NULL for an indexed picture, which has the next three instead */
  const guint8 *indices; /* a byte for each pixel */
  const DyeColor *table;
  guint table_length;

  const DyeFrames *frames;   /* whose cells are to be played; NULL for a still picture */
  const DyeDocument *source; /* whose file may have notes that the new one keeps; may be NULL */
  gboolean keeps_mode; /* it is grey, or has no alpha, if that file is so and its pixels allow it */
} DyePicture;

/* Changes @count colours of a table in place. */
typedef void (*DyeTablePainter) (void *data, DyeColor *table, guint count);

/* A change of colours, told in a way that can be applied to the insides of a file. A layer that is
 * the document's root stands for colours that belong to no layer. */
typedef struct
{
  const gboolean *shown;  /* by layer index; NULL leaves each layer as visible as it was */
  gboolean goes_by_place; /* only paint can tell what a pixel becomes, as when there are masks */

  /* The pixels that lie in @rect of @layer. If it is NULL, paint_colors does that too. */
  gboolean (*paint) (void *data, const DyeLayer *layer, const DyeRect *rect, DyeColor *pixels,
                     GError **error);

  /* Colours that lie nowhere on the canvas. */
  void (*paint_colors) (void *data, const DyeLayer *layer, DyeColor *colors, gsize count);

  /* The document's table, where an entry's place may count. If it is NULL, paint_colors does that
   * too. */
  void (*paint_table) (void *data, const DyeLayer *layer, DyeColor *table, guint count);
  void *data;
} DyeRecoloring;

typedef struct
{
  const char *name; /* as --format has it */
  const char *extensions[2];
  gboolean holds_frames;

  gboolean (*recognizes) (const guint8 *data, gsize size);

  /* A format without layers calls its only one @layer_name. */
  DyeDocument *(*read) (GBytes *file, const char *layer_name, GError **error);
  GBytes *(*write) (const DyePicture *picture, GError **error);

  /* For formats with colour tables: @file with each table painted, and its pixels not even
   * unpacked. NULL when the file cannot hold the new alphas. Safe to call from several threads. */
  GBytes *(*paint_tables) (GBytes *file, DyeTablePainter paint, void *data);

  /* For formats with layers: the file that @document was read from, with only its colours
   * changed. Its frames last as long as those of @timing. */
  GBytes *(*paint_layers) (const DyeDocument *document, const DyeRecoloring *recoloring,
                           const DyeFrames *timing, GError **error);
} DyeImageFormat;

/* What a document keeps of the file that it was read from. */
typedef struct
{
  DyeOrigin parent;
  const DyeImageFormat *format;
  GBytes *bytes;
  gboolean is_all_tables; /* every pixel is an entry of one of the file's colour tables */
} DyeFileOrigin;

/* All formats, and then NULL. */
extern const DyeImageFormat *const dye_image_formats[];

/* The format called @name, or that has the extension of @path; or NULL. */
const DyeImageFormat *dye_image_format_find (const char *name);
const DyeImageFormat *dye_image_format_for_path (const char *path);

/* The format of a file that starts with @data, or NULL. Eight bytes are enough to tell whether
 * there is one, but an APNG is told from a PNG only by the whole file. */
const DyeImageFormat *dye_image_format_recognize (const void *data, gsize size);

/* Opens the file @path as a document called @name, which may be read from several threads. A format
 * without layers calls its only one @layer_name. Errors name the file. */
DyeDocument *dye_image_file_open (const char *path, const char *name, const char *layer_name,
                                  GError **error);

/* The same for the bytes of a file. */
DyeDocument *dye_image_file_decode (GBytes *bytes, const char *name, GError **error);

/* The colour table of an indexed PNG or GIF, or the palette of an Aseprite file. Entries keep their
 * own alpha: the one that only stands for transparent is opaque. */
DyeRamp *dye_image_file_read_table (GBytes *bytes, GError **error);

/* What to save instead of the file @path, if it is of a kind that cannot be opened; or NULL. */
const char *dye_image_file_advice (const char *path);

/* NULL unless @document, which may be NULL, was read from one file. */
static inline const DyeFileOrigin *
dye_document_file (const DyeDocument *document)
{
  return document != NULL ? (const DyeFileOrigin *) document->origin : NULL;
}

/* The place in @picture of frame number @frame, and how many frames there are. */
static inline DyeRect
dye_picture_cell (const DyePicture *picture, guint frame)
{
  return picture->frames != NULL ? picture->frames->list[frame].cell
                                 : (DyeRect){ 0, 0, picture->width, picture->height };
}

static inline guint
dye_picture_count_frames (const DyePicture *picture)
{
  return picture->frames != NULL ? picture->frames->count : 1;
}

/* The colours of @count pixels of row @y from column @x, in 8 bits. */
void dye_picture_read_row (const DyePicture *picture, int x, int y, int count, DyeColor *colors);
