/* Laying layers over each other. All that does so walks the layers with dye_walk_layers, and
 * weighs them with dye_visit_coverage. */
#pragma once

#include "image/document.h"

/* One layer or group that a walk has come to. */
typedef struct
{
  const DyeLayer *layer;
  DyeRect rect;       /* its share of the walk's rectangle; never empty */
  const guint8 *mask; /* a byte for each pixel of that; NULL when it has no mask */
} DyeVisit;

/* How much of pixel number @index of a visit counts, from 0 to 1: its opacity times its mask. */
static inline float
dye_visit_coverage (const DyeVisit *visit, gsize index)
{
  return (float) visit->layer->opacity * (visit->mask != NULL ? visit->mask[index] / 255.0F : 1);
}

typedef struct
{
  DyeDocument *document;
  const gboolean *shown; /* by layer index; NULL for the visible ones */
  gboolean top_first;

  /* Called for each layer of pixels, and for each group whose layers must be blended before they
   * meet what lies under it. For a group, it walks that group in turn. Other groups are entered
   * without a call. */
  gboolean (*visit) (void *data, const DyeVisit *visit, GError **error);
  void *data;
} DyeWalk;

/* Visits what is shown in @rect of the layers in @group. */
gboolean dye_walk_layers (const DyeWalk *walk, const DyeLayer *group, const DyeRect *rect,
                          GError **error);

/* Draws a document, a rectangle at a time. Where the host has a compositor of its own, only that
 * knows how pixels mix, so it is asked as soon as any do. One thread may use it at a time. */
typedef struct DyeCompositor DyeCompositor;

/* Borrows @document and what @repaint points to. Each member of @repaint may be NULL, for the
 * visible layers as they are. */
DyeCompositor *dye_compositor_new (DyeDocument *document, const DyeRepaint *repaint,
                                   DyeFormat format);
void dye_compositor_free (DyeCompositor *compositor);

/* Draws any @rect of the canvas. A lowest layer keeps the colours that it has under alpha 0. */
gboolean dye_compositor_read (DyeCompositor *compositor, const DyeRect *rect, void *pixels,
                              GError **error);

/* The whole canvas in 8 bits. @shown may be NULL, as above. */
DyeImage *dye_composite_image (DyeDocument *document, const gboolean *shown, GError **error);

/* For hosts without a compositor: what their read gives for a @group. */
gboolean dye_composite_group (DyeDocument *document, const DyeLayer *group, const DyeRect *rect,
                              DyeFormat format, void *pixels, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeCompositor, dye_compositor_free)
