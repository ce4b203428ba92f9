/* Drawing a session's variants quickly enough to follow a slider. Opaque art of few colours is
 * indexed once, and then only its palette changes. Other art is sketched from a miniature, and
 * drawn exactly when there is time. */
#pragma once

#include "model/scene.h"
#include "model/session.h"

typedef struct DyeEasel DyeEasel;

typedef enum
{
  DYE_VIEW_VARIANT,
  DYE_VIEW_MARKED, /* the selected part has a false colour, if the variant leaves it as drawn */
  DYE_VIEW_PARTS,  /* every part has its false colour */
} DyeView;

typedef struct
{
  DyeView view;
  gboolean is_hurried;  /* a sketch will do */
  guint64 milliseconds; /* how long the colours have been cycling */
} DyeDrawOptions;

/* Borrows @session. Fails when the art cannot be read. */
DyeEasel *dye_easel_new (DyeSession *session, GError **error);
void dye_easel_free (DyeEasel *easel);

/* The art as it is drawn, in the session's frame. Borrowed. */
DyeScene *dye_easel_before (DyeEasel *easel);

/* The selected variant. */
DyeScene *dye_easel_draw (DyeEasel *easel, const DyeDrawOptions *options, GError **error);

/* Whether the art is so large that a sketch should come first after any edit. */
gboolean dye_easel_is_large (const DyeEasel *easel);

/* Whether the last scene would be better without the hurry. */
gboolean dye_easel_was_hurried (const DyeEasel *easel);

/* The art of the fullest frame, and a small sketch of it, which is borrowed until the next call.
 * That is NULL when the variant cannot be drawn. */
DyeRect dye_easel_portrait (const DyeEasel *easel);
DyeScene *dye_easel_thumbnail (DyeEasel *easel, const DyeVariant *variant);

/* The colour that stands for the part at position @part when parts are shown. */
DyeColor dye_false_color (guint part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeEasel, dye_easel_free)
