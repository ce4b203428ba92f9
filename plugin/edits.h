/* Changes to a GIMP image. They are prepared outside it, where a failure can drop them, and a
 * commit makes them all as one undo step. These are members of DyeDocumentClass. */
#pragma once

#include "image/document.h"

DyeSink *dye_edits_add_picture (DyeDocument *document, const DyePictureRequest *picture,
                                GError **error);
gboolean dye_edits_add_filter (DyeDocument *document, const DyeLayer *layer, const char *name,
                               const char *effects, GError **error);
gboolean dye_edits_set_live_filter (DyeDocument *document, const DyeLayer *layer,
                                    const DyeLiveFilter *live, GError **error);
void dye_edits_remove_layer (DyeDocument *document, const DyeLayer *layer);
void dye_edits_store_recipe (DyeDocument *document, const char *text);
void dye_edits_add_palette (DyeDocument *document, const DyeRamp *ramp);
void dye_edits_commit (DyeDocument *document);
void dye_edits_discard (DyeDocument *document);
