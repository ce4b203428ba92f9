/* What can be done to a recipe in the studio. Each edit acts on what is selected, is one undo step,
 * and leaves a recipe that dye_recipe_check passes. One that fails has changed nothing. */
#pragma once

#include "analysis/shading.h"
#include "model/session.h"

/* Variants. A new one changes nothing; a duplicate shares its ramps. The last cannot be deleted. */
void dye_edit_add_variant (DyeSession *session);
void dye_edit_duplicate_variant (DyeSession *session);
void dye_edit_delete_variant (DyeSession *session);

/* Ramps that were named after the variant, and serve no other, take the new name too. */
gboolean dye_edit_rename_variant (DyeSession *session, const char *name, GError **error);

/* Adds a combination of ramps that no variant has yet; failing that, one of new ramps. */
void dye_edit_shuffle (DyeSession *session, GRand *random);

void dye_edit_show_layer (DyeSession *session, const DyeLayer *layer, gboolean shown);

/* Of the whole variant, or of the part in it. @effects may be NULL. */
void dye_edit_set_effects (DyeSession *session, gboolean of_part, DyeFilter *effects);

/* Ramps, of a part that has a base. The variant takes a ramp that is made, and all but the first
 * two need it to have one. */
void dye_edit_add_ramp (DyeSession *session, GRand *random);
void dye_edit_duplicate_ramp (DyeSession *session);
void dye_edit_delete_ramp (DyeSession *session);
gboolean dye_edit_rename_ramp (DyeSession *session, const char *name, GError **error);
void dye_edit_keep_entry (DyeSession *session);

/* With @over, @ramp is laid over the others, or taken off if it is among them. */
void dye_edit_choose_ramp (DyeSession *session, const DyeRamp *ramp, gboolean over);

/* Changes the entry, and shades those within @reach to match. The base says how the art is drawn
 * and stays as it is, so a variant that has no other ramp gets one. */
void dye_edit_set_color (DyeSession *session, DyeColor color, DyeReach reach);

/* Parts. A new one takes the colours of @layer that no other has; a duplicate has no layers yet. */
gboolean dye_edit_add_part (DyeSession *session, const DyeLayer *layer, GError **error);
void dye_edit_duplicate_part (DyeSession *session);
void dye_edit_delete_part (DyeSession *session);
gboolean dye_edit_rename_part (DyeSession *session, const char *name, GError **error);

/* Gives the part a layer or group, which parts with the same colours lose; or takes it away. */
void dye_edit_assign_layer (DyeSession *session, const DyeLayer *layer, gboolean assigned);

/* One colour of the art, and what it means there. */
typedef struct
{
  const DyeLayer *layer;
  DyeColor color;
  DyeMatch match;
} DyeSpot;

#define DYE_NO_PART (-1)
#define DYE_NEW_PART (-2)

/* Takes the colour out of its part, and adds it to the part at position @target. */
gboolean dye_edit_move_color (DyeSession *session, const DyeSpot *spot, int target, GError **error);

/* Whether the part at position @part is on @layer, or on any layer in that group. */
gboolean dye_sprite_has_part_on (const DyeSprite *sprite, guint part, const DyeLayer *layer);
