/* What a picture file is to hold, and the ways to make it without drawing every pixel. */
#pragma once

#include "formats/image/image-file.h"

typedef struct
{
  const DyeImageFormat *format;
  DyeDocument *source; /* the art, or NULL for a picture that is no copy of any */
  DyeFormat depth;
  gboolean is_true_color; /* even if the source is indexed */
  gboolean may_overwrite; /* the user lets it replace an input, which may be the source's file */

  /* The picture is put together from views, each of which shows its rect of the source's canvas in
   * its cell. They are the frames of @sheet, or if that is NULL the one @view. */
  DyeFrames *sheet;
  DyeFrame view;

  DyeFrames *played; /* the frames of an animation, by their cells; NULL for a still */
} DyeFilePlan;

/* The view of @frame alone. */
static inline DyeFrame
dye_view_of (DyeFrame frame)
{
  frame.cell = (DyeRect){ 0, 0, frame.rect.width, frame.rect.height };
  return frame;
}

static inline guint
dye_file_plan_count_views (const DyeFilePlan *plan)
{
  return plan->sheet != NULL ? plan->sheet->count : 1;
}

static inline const DyeFrame *
dye_file_plan_view (const DyeFilePlan *plan, guint index)
{
  return plan->sheet != NULL ? &plan->sheet->list[index] : &plan->view;
}

/* The whole picture. Its sides stop at what an int holds, which is far past the limits. */
static inline DyeRect
dye_file_plan_size (const DyeFilePlan *plan)
{
  return plan->sheet != NULL ? (DyeRect){ 0, 0, (int) MIN (plan->sheet->width, G_MAXINT),
                                          (int) MIN (plan->sheet->height, G_MAXINT) }
                             : plan->view.cell;
}

/* Whether the file is the source's own one over again, in other colours. */
gboolean dye_file_plan_repeats_source (const DyeFilePlan *plan);

/* The source's own file with the colours of @recoloring, for which nothing is drawn. Sets @bytes to
 * NULL, without an error, when that is not enough. With @plan->format->paint_layers it always is.
 */
gboolean dye_file_plan_repaint (const DyeFilePlan *plan, const DyeRecoloring *recoloring,
                                GBytes **bytes, GError **error);

/* Whether the file is to have the indices of the source. */
gboolean dye_file_plan_keeps_indices (const DyeFilePlan *plan);

/* For such a file, these give the source's indices, laid out as the picture is, and its table's new
 * colours. Of several layers, those that are @shown count, or with NULL the visible ones. */
guint8 *dye_file_plan_read_indices (const DyeFilePlan *plan, const gboolean *shown, GError **error);
GArray *dye_file_plan_paint_table (const DyeFilePlan *plan, const DyeRecoloring *recoloring);

/* The picture of @plan, as yet without pixels. */
DyePicture dye_file_plan_picture (const DyeFilePlan *plan);

/* The file of @plan for a byte of @indices for each pixel. @table is an array of DyeColor. */
GBytes *dye_file_plan_encode (const DyeFilePlan *plan, const guint8 *indices, const GArray *table,
                              GError **error);

/* The indexed @file with @table instead of its own, or NULL when it cannot hold that. */
GBytes *dye_replace_table (const DyeImageFormat *format, GBytes *file, const GArray *table);
