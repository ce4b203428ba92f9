/* What the panels of the recolouring studio share. A panel edits the session, calls
 * dye_studio_update, and shows the session when it is called back. */
#pragma once

#include "dialog.h"
#include "model/easel.h"
#include "model/edits.h"
#include "preview/preview.h"
#include "widgets/menu.h"

/* What the image gets when the studio closes, besides the recipe and its channels. */
typedef enum
{
  DYE_OUTCOME_LAYER,  /* the variant on a new layer, as OK gives it */
  DYE_OUTCOME_FILTER, /* the variant as live filters on the art's own layers */
  DYE_OUTCOME_RECIPE, /* nothing more, so that no result covers the art */
} DyeOutcome;

typedef struct
{
  DyeDialog *dialog;
  GtkBuilder *builder;
  DyeSession *session;
  DyeEasel *easel;
  DyePreview *preview;
  GRand *random;

  gboolean
      is_proposal; /* the image had no recipe, so the session began with parts that were found */
  gboolean starts_part; /* the next stroke of the brush makes a new part */
  DyeOutcome outcome;

  GArray *watchers;
  gboolean updating; /* the widgets are following the session, so their signals mean nothing */
  gboolean shows_problem;
  guint settle_source;
} DyeStudio;

static inline void *
dye_studio_get (const DyeStudio *studio, const char *id)
{
  return dye_builder_get (studio->builder, id);
}

static inline gboolean
dye_studio_is_pressed (const DyeStudio *studio, const char *id)
{
  return gtk_toggle_button_get_active (dye_studio_get (studio, id));
}

static inline void
dye_studio_press (const DyeStudio *studio, const char *id, gboolean pressed)
{
  gtk_toggle_button_set_active (dye_studio_get (studio, id), pressed);
}

/* Has @show called at each update. Frees @panel, if there is a @free_panel, with the window. */
void dye_studio_watch (DyeStudio *studio, DyeChanged show, void *panel, GDestroyNotify free_panel);
void dye_studio_update (DyeStudio *studio);

/* Shows why an edit failed, until the next one. */
void dye_studio_refuse (DyeStudio *studio, const GError *error);

/* Ends an edit that may have failed: refuses it if there is an @error, and otherwise updates. */
void dye_studio_conclude (DyeStudio *studio, const GError *error);

/* Whether the studio has a control for @option. Its panels stand in for the others. */
gboolean dye_studio_offers_option (const DyeOption *option);

/* Each fills its place in studio.ui. */
void dye_studio_add_stage (DyeStudio *studio);
void dye_studio_add_parts (DyeStudio *studio);
void dye_studio_add_brush (DyeStudio *studio);
void dye_studio_add_layers (DyeStudio *studio);
void dye_studio_add_gallery (DyeStudio *studio);
void dye_studio_add_colors (DyeStudio *studio);
void dye_studio_add_palette (DyeStudio *studio);
void dye_studio_add_ramps (DyeStudio *studio);
void dye_studio_add_effects (DyeStudio *studio);
void dye_studio_add_cycle (DyeStudio *studio);
void dye_studio_add_outputs (DyeStudio *studio);
void dye_studio_add_options (DyeStudio *studio);

/* The stage: gives the preview the frames of the session's sprite. */
void dye_studio_find_frames (DyeStudio *studio);

/* The brush: what the preview's listener calls, and taking it up to start a new part. */
void dye_studio_on_click (DyePoint pixel, gboolean wants_menu, void *data);
void dye_studio_on_stroke (const GArray *pixels, gboolean erases, void *data);
void dye_studio_start_part (DyeStudio *studio);

/* The layers: whether there are several of art, other than frames, to choose among. */
gboolean dye_studio_has_layers (const DyeStudio *studio);

/* The colours: gives @color to the selected part or shade, whichever is being edited. */
void dye_studio_apply_color (DyeStudio *studio, DyeColor color);

/* The ramps: the menu for copying, pasting, loading and keeping them. */
void dye_studio_offer_ramps (DyeStudio *studio, GtkWidget *button);

/* The outputs: acts as OK does, but with another @outcome. */
void dye_studio_close_with (DyeStudio *studio, DyeOutcome outcome);

/* Stores the recipe and makes the outcome, as one undo step. A failure is shown. */
gboolean dye_studio_accept (DyeStudio *studio);
