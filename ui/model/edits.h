/* What can be done to a recipe in the studio. Each edit acts on what is selected, is one undo step,
 * and leaves a recipe that dye_recipe_check passes. One that fails has changed nothing. */
#pragma once

#include "effects/presets.h"
#include "model/scene.h"
#include "model/session.h"

/* Variants. A new one changes nothing; a duplicate shares its ramps. The last cannot be deleted. */
void dye_edit_add_variant (DyeSession *session);
void dye_edit_duplicate_variant (DyeSession *session);
void dye_edit_delete_variant (DyeSession *session);

/* Adds a variant that is the art as drawn under a preset, and is named after it. */
gboolean dye_edit_add_preset_variant (DyeSession *session, const DyePreset *preset, GError **error);

/* Ramps that were named after the variant, and serve no other, take the new name too. */
gboolean dye_edit_rename_variant (DyeSession *session, const char *name, GError **error);

/* Adds a variant in which only the locked parts are as in the selected one. Where the artist works
 * with ramps it is a new combination of those while there is one, and otherwise has new colours. */
void dye_edit_shuffle (DyeSession *session, GRand *random);

void dye_edit_show_layer (DyeSession *session, const DyeLayer *layer, gboolean shown);

/* Sets the effects of the whole variant, or of the part in it. @effects may be NULL. */
void dye_edit_set_effects (DyeSession *session, gboolean of_part, DyeFilter *effects);

/* Colours. Gives the whole part @color, and keeps its shading. If the variant lays a ramp on the
 * part, that ramp is rewritten; otherwise the part gets a dye. */
void dye_edit_dye_part (DyeSession *session, DyeColor color);

/* The colour that the part has in that sense. */
DyeColor dye_session_part_color (DyeSession *session);

/* Changes the selected entry alone. The base says how the art is drawn and stays as it is, so a
 * variant without a ramp gets one, which takes the place of its dye. */
void dye_edit_set_entry (DyeSession *session, DyeColor color);

/* The part's colours after its ramps and its dye, but no other effect. */
DyeRamp *dye_session_shades (DyeSession *session);

/* Gives the part, or just the selected entry, the colours that it is drawn in. */
void dye_edit_clear_part (DyeSession *session);
void dye_edit_clear_entry (DyeSession *session);

void dye_edit_set_cycle (DyeSession *session, const DyeCycle *cycle);

/* Ramps, of a part that has a base. The variant takes a ramp that is made. Deleting and renaming
 * need it to have one. */
void dye_edit_add_ramp (DyeSession *session, GRand *random);
void dye_edit_duplicate_ramp (DyeSession *session);
void dye_edit_delete_ramp (DyeSession *session);
gboolean dye_edit_rename_ramp (DyeSession *session, const char *name, GError **error);

/* Adds a ramp from elsewhere, which is resampled by lightness to suit the base. */
void dye_edit_import_ramp (DyeSession *session, const DyeRamp *ramp);

/* With @over, @ramp is laid over the others, or taken off if it is among them. */
void dye_edit_choose_ramp (DyeSession *session, const DyeRamp *ramp, gboolean over);

/* The project's palette. Locks the recipe to a copy of @palette, or with NULL unlocks it. */
void dye_edit_set_palette (DyeSession *session, const DyeRamp *palette);

/* Brings every colour of every variant into the recipe's palette: those of ramps and effects, and
 * those that are in no part. */
gboolean dye_edit_fit_to_palette (DyeSession *session, GError **error);

/* Parts. A new one takes the colours of @layer that no other has; a duplicate has no layers yet. */
gboolean dye_edit_add_part (DyeSession *session, const DyeLayer *layer, GError **error);
void dye_edit_duplicate_part (DyeSession *session);
void dye_edit_delete_part (DyeSession *session);
gboolean dye_edit_rename_part (DyeSession *session, const char *name, GError **error);

/* Adds parts for the colours that are in none, named so that Shuffle leaves them alone. This
 * belongs to an edit that has begun, and is no undo step itself. */
void dye_session_add_details (DyeSession *session);

/* Gives the part a layer or group, which parts with the same colours lose; or takes it away. */
void dye_edit_assign_layer (DyeSession *session, const DyeLayer *layer, gboolean assigned);

/* Whether the part at position @part is on @layer, or on any layer in that group. */
gboolean dye_sprite_has_part_on (const DyeSprite *sprite, guint part, const DyeLayer *layer);

/* Pixels. These are the corrections of analysis/finder.h. @target is the position of a part,
 * DYE_NEW_PART or DYE_NO_PART, and that part is selected afterwards. @pixels holds DyePoints of the
 * session's frame. */
gboolean dye_edit_give_pixels (DyeSession *session, int target, const GArray *pixels,
                               GError **error);
gboolean dye_edit_take_pixels (DyeSession *session, const GArray *pixels, GError **error);

gboolean dye_edit_give_selection (DyeSession *session, int target, GError **error);
gboolean dye_edit_add_channel_part (DyeSession *session, guint channel, GError **error);
gboolean dye_edit_split_part (DyeSession *session, GError **error);
gboolean dye_edit_merge_part (DyeSession *session, guint other, GError **error);

/* The topmost art at one pixel of the selected variant. */
typedef struct
{
  DyePoint pixel;
  const DyeLayer *layer;
  DyeColor color;     /* as it is drawn */
  DyeMatch match;     /* it counts as in a soft part when it is more in than out */
  gboolean is_hidden; /* it is not on top in the image itself, so only its colour can be moved */
} DyeSpot;

/* Returns FALSE where there is no art. */
gboolean dye_session_find_spot (DyeSession *session, DyePoint pixel, DyeSpot *spot);

/* Gives @target the colour of @spot, which the other parts on that layer lose. */
gboolean dye_edit_move_color (DyeSession *session, int target, const DyeSpot *spot, GError **error);

/* A byte for each pixel of the canvas: how far GIMP has selected it. */
GBytes *dye_document_read_selection (DyeDocument *document);
