/* Results: the layers that recolor and index-map make, in their group at the top of the image. They
 * are not art. Each knows its own checksum, so that one that was painted on is never thrown away.
 */
#pragma once

#include "plugin/image.h"

/* Hides the results that show, so that neither a new one nor a live variant lies behind them. */
void dye_results_hide (const DyeGimpDocument *self);

/* The group of results, shown and at the top of the image. It is made if there is none. */
DyeHandle dye_results_open (const DyeGimpDocument *self);

/* Puts the new @layer on top in @group, in the stead of an earlier result of its name. @checksum is
 * that of the pixels as they were written, in the document's format. */
void dye_results_add (const DyeGimpDocument *self, DyeHandle group, DyeHandle layer,
                      const char *name, guint32 checksum);

/* A member of DyeDocumentClass. */
gboolean dye_result_is_painted_on (DyeDocument *document, const DyeLayer *result);
