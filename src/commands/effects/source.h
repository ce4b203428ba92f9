/* What an effect command reads: one layer or group, or art as the compositor draws it. */
#pragma once

#include "effects/anchor.h"
#include "image/compositor.h"
#include "recolor/look.h"

typedef struct
{
  DyeDocument *document; /* borrowed */
  const DyeLayer *layer; /* NULL for art */
  DyeRect rect;
  gboolean in_selection; /* pixels outside the selection stay as they are */

  /* If it is not NULL, these lie in the source, and an outline stays inside each. Borrowed. */
  const DyeFrames *frames;

  /* NULL when the layer's own pixels are read. */
  DyeLook *look;
  DyeCompositor *compositor;
} DyeSource;

/* The own pixels of @layer in @rect, without its opacity and mask, within the selection. */
DyeSource *dye_source_new_for_layer (DyeDocument *document, const DyeLayer *layer,
                                     const DyeRect *rect);

/* The art of @sprite, which it borrows: one @frame, or with NULL the whole canvas. */
DyeSource *dye_source_new_for_art (DyeSprite *sprite, const DyeFrame *frame, GError **error);
void dye_source_free (DyeSource *source);

/* Adds the pixels that a treatment would change to @search. */
gboolean dye_source_survey (DyeSource *source, DyeAnchorSearch *search, GError **error);

/* What is done to a source's pixels. */
typedef struct
{
  const GPtrArray *steps;

  /* The width of a key outline to draw first, for an outline step that is first; or 0. */
  int reach;
  gboolean corners;
} DyeTreatment;

/* What treating found, for warnings once all pictures are made. Members are only ever set. */
typedef struct
{
  gboolean key;      /* a pixel that a first outline step takes as outline */
  gboolean had_key;  /* such a pixel in the art before an outline was added */
  gboolean cut_off;  /* a shape too near the edge for its new outline */
  gboolean selected; /* a pixel that the selection leaves open to change */
} DyeTreatmentNotes;

/* Writes the treated source to @sink in the document's format, a band at a time. Progress is that
 * of number @picture, from 0, of @n_pictures. */
gboolean dye_source_treat (DyeSource *source, const DyeTreatment *treatment, DyeSink *sink,
                           DyeTreatmentNotes *notes, DyeReporter *reporter, guint picture,
                           guint n_pictures, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSource, dye_source_free)
