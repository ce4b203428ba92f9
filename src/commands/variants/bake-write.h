/* Writing one file of a sprite, such as its sheet or one frame, for variants that show the same
 * layers. What they have in common is worked out once, so that most cost only a colour table. */
#pragma once

#include "formats/image/picture-file.h"
#include "recolor/piles.h"

typedef struct DyeBatch DyeBatch;

/* Whether such files need the art indexed as piles, or else would be slow. @look is any of the
 * variants, from dye_look_in_file. */
gboolean dye_batch_wants_piles (const DyeFilePlan *plan, const DyeLook *look);

/* Borrows all that it is given, but @look only for this call. @piles may be NULL. They are those of
 * the canvas, or if frames are layers those of @plan's views side by side. */
DyeBatch *dye_batch_new (DyeSprite *sprite, const DyeFilePlan *plan, const DyePiles *piles,
                         const DyeLook *look, GError **error);
void dye_batch_free (DyeBatch *batch);

/* Whether several threads may write variants at once. */
gboolean dye_batch_is_thread_safe (const DyeBatch *batch);

gboolean dye_batch_write (const DyeBatch *batch, const DyeVariant *variant, DyeOutputs *outputs,
                          const char *path, DyeReporter *reporter, GError **error);

/* What @variant looks like in @view. Listing the variant has checked it, so this cannot fail. */
DyeLook *dye_look_in_view (const DyeSprite *sprite, const DyeVariant *variant,
                           const DyeFrame *view);

/* The same for the first view of @plan, but with the colours of the parts in all its views. */
DyeLook *dye_look_in_file (const DyeSprite *sprite, const DyeVariant *variant,
                           const DyeFilePlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeBatch, dye_batch_free)
