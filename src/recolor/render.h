/* Drawing one look of a sprite, a band at a time. The compositor blends the layers as the look
 * recolours them, and the variant's own effects follow. */
#pragma once

#include "recolor/look.h"

typedef struct DyeRenderer DyeRenderer;

/* Borrows @sprite and @look. */
DyeRenderer *dye_renderer_new (DyeSprite *sprite, const DyeLook *look, DyeFormat format);
void dye_renderer_free (DyeRenderer *renderer);

/* Draws any @rect of the canvas. A transparent pixel comes out as all zeros. */
gboolean dye_renderer_read (DyeRenderer *renderer, const DyeRect *rect, void *pixels,
                            GError **error);

/* Draws the whole canvas into @sink, with progress if there is a @reporter. */
gboolean dye_render (DyeSprite *sprite, const DyeLook *look, DyeFormat format, DyeSink *sink,
                     DyeReporter *reporter, GError **error);

/* Draws the whole canvas into memory. @variant and @only are as for dye_look_new. */
DyeImage *dye_render_image (DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeRenderer, dye_renderer_free)
